import pytest

from kg.values.institutions import institution_in


@pytest.mark.parametrize(
    ("affiliation", "institution"),
    [
        ("Dept. of Physics, University of Oslo, Norway", "University of Oslo"),
        ("Institute for Ponds, Universität Fenheim, Germany", "Universität Fenheim"),
        ("EECS, University of California, Berkeley, CA, USA", "University of California, Berkeley"),
        ("Research Lab, Weirworks, Inc., Ely", "Weirworks, Inc."),
        ("Department of Hospital Pharmacy, Fen Hospital, Ely", "Fen Hospital"),
        ("Center for Eels, Fenheim Medical School, Ely", "Fenheim Medical School"),
        ("School of Medicine, Fen Institute, Ely", "Fen Institute"),
        ("Weirworks, Ely", "Weirworks, Ely"),
    ],
)
def test_the_institution_is_found_and_then_stays(affiliation, institution):
    assert institution_in(affiliation) == institution == institution_in(institution)

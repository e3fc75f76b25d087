import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.sources.mentions import mention
from kg.sources.name_lists import split_names, split_run_together, writes_family_first


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roe, Ana", "Roe, Ana"),
        ("Roe, Ana; Li, Bo; ", "Roe, Ana|Li, Bo"),
        ("Roe, A. B., van Dam, P., & Li, B.-K.", "Roe, A. B.|van Dam, P.|Li, B.-K."),
        ("Roe, AB, LI, B", "Roe, AB|LI, B"),
        ("Roe AB, O'Dam P, Li B.", "Roe AB|O'Dam P|Li B."),
        ("Roe AB, Li B", "Roe AB|Li B"),
        ("AB Roe, B Li", "AB Roe|B Li"),
        ("Ana Roe, Bo Li, and Piet van Dam", "Ana Roe|Bo Li|Piet van Dam"),
        ("Ana Roe, Bo Li and Piet van Dam", "Ana Roe|Bo Li|Piet van Dam"),
        ("Ana Roe, B. Li", "Ana Roe|B. Li"),
        ("Roe, Ana, and Bo Li", "Roe, Ana|Bo Li"),
        ("Roe, Ana, Bo Li, and Piet Dam", "Roe, Ana|Bo Li|Piet Dam"),
        ("Roe, Ana B., van Dam, Piet Jan", "Roe, Ana B.|van Dam, Piet Jan"),
        ("Roe, Ana and Ortega Diaz, Maria Luisa", "Roe, Ana|Ortega Diaz, Maria Luisa"),
        ("Ortega Diaz, Maria L.", "Ortega Diaz, Maria L."),
        ("Roe Jr., A., Li, B.", "Roe Jr., A.|Li, B."),
        ("Roe, A., Jr., Li, B.", "Roe, A., Jr.|Li, B."),
        ("Al Roe, Jr., Bo Li, Piet Dam", "Al Roe, Jr.|Bo Li|Piet Dam"),
        ("Roe AB, Li B; Fen Study Group.", "Roe AB|Li B|Fen Study Group."),
        ("Food and Drug Administration", "Food and Drug Administration"),
        ("Department of Roofs, Fen University", "Department of Roofs, Fen University"),
        ("Ana Roe and the Fen Consortium", "Ana Roe|the Fen Consortium"),
        ("Ana Roe\nBo Li", "Ana Roe|Bo Li"),
        ("{Moss, Eel and Weir}; Bo Li", "{Moss, Eel and Weir}|Bo Li"),
        ("Ana Roe | Bo Li", "Ana Roe|Bo Li"),
        ("['Roe, Ana', \"O'Dam, P.\"]", "Roe, Ana|O'Dam, P."),
        ("Ren&eacute; Roe; Bo Li", "René Roe|Bo Li"),
        ("王小明,李华,张伟,陈静", "王小明|李华|张伟|陈静"),
        ("Roe, Li & Dam", "Roe|Li|Dam"),
    ],
)
def test_lists_in_every_style(text, expected):
    found = split_names(text)
    assert (found.names, found.is_guessed) == (expected.split("|"), False)


@pytest.mark.parametrize(
    "text", ["A Roe, B Li…", "A Roe, B Li, et al.", "A Roe and B Li and others", "A Roe; B Li; ..."]
)
def test_a_list_that_is_cut_short(text):
    assert split_names(text)[:2] == (["A Roe", "B Li"], True)


def test_one_name_or_two_is_settled_by_the_column():
    text = "Ortega Diaz, Maria Luisa"
    assert split_names(text).is_guessed
    assert writes_family_first([text, *["Roe, Ana", "Bo Li"] * 3]) is None
    assert split_names(text, writes_family_first([text, *["Roe, Ana; Li, Bo"] * 3])) == ([text], False, False)
    assert split_names(text, writes_family_first([text, "Ana Roe"])) == (["Ortega Diaz", "Maria Luisa"], False, False)


def test_springers_run_together_names():
    names = ["Ana B. Roe", "XiaoMing Li", "Jo McBride Roe", "Yann DeVries", "Ravi K", "Émile Dvořák"]
    assert split_run_together("Prof. Dr. " + "".join(names)) == names


FAMILIES = st.sampled_from(["Roe", "van Dam", "O'Weir", "Černý", "Fenn-Moss"])
GIVENS = st.sampled_from(["Ana", "A.", "A. B.", "Ana B.", "Jean-Luc"])


@given(
    st.lists(st.tuples(FAMILIES, GIVENS), min_size=3, max_size=6),
    st.sampled_from(["{0}, {1}", "{1} {0}"]),
    st.sampled_from(["; ", ";", " and ", ", ", "\n", " & "]),
)
def test_any_list_gives_back_its_people(people, form, separator):
    found = split_names(separator.join(form.format(*person) for person in people))
    assert [(one.family, one.given) for one in map(mention, found.names)] == people

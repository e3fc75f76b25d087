import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.model import Kind
from kg.sources.field_readers import READERS
from kg.sources.fields import make_record
from kg.sources.limits import FIELD_LENGTH


def record(entry_type="article", **fields):
    return make_record({"title": "Fog", **fields}.items(), entry_type=entry_type)


@pytest.mark.parametrize(
    ("entry_type", "genre", "kind"),
    [
        ("online", "", Kind.MISC),
        ("article", "Conference Paper", Kind.IN_PROCEEDINGS),
        ("inproceedings", "Editorial", Kind.IN_PROCEEDINGS),
        ("thesis", "Thesis (Ph.D. in Fog)", Kind.PHD_THESIS),
        ("phdthesis", "Bachelor's thesis", Kind.THESIS),
        ("techreport", "Deliverable", Kind.TECHNICAL_REPORT),
    ],
)
def test_a_type_field_outranks_the_entry_type_where_it_names_a_kind(entry_type, genre, kind):
    made = record(entry_type, type=genre)
    assert (made.kind, made.genre) == (kind, genre)


@pytest.mark.parametrize(
    "fields",
    [
        {"journal": "CoRR", "volume": "abs/2101.00001"},
        {"journal": "arXiv preprint arXiv:2101.00001"},
        {"journal": "arXiv e-prints", "pages": "arXiv:2101.00001"},
        {"eprint": "2101.00001v3"},
        {"url": "https://arxiv.org/abs/2101.00001"},
        {"doi": "10.48550/arXiv.2101.00001"},
    ],
)
def test_arxiv_preprints(fields):
    made = record(**fields)
    assert (made.is_preprint, made.identifier("arxiv"), made.pages) == (True, "2101.00001", "")


def test_other_preprint_servers():
    assert record(journal="bioRxiv").is_preprint
    assert record("misc", doi="10.1101/2020.01.02.123456").is_preprint
    assert not record("misc", doi="10.1101/gr.123456.111").is_preprint
    assert not record(journal="Corrosion Science").is_preprint


def test_a_published_paper_that_names_its_eprint_is_no_preprint():
    assert not record(journal="Fog Letters", eprint="2101.00001").is_preprint
    assert not record("inproceedings", eprint="2101.00001").is_preprint


def test_a_publishers_doi_on_a_preprint_is_the_published_version():
    made = record(journal="CoRR", eprint="2101.00001", doi="10.5555/fog")
    assert (made.identifiers, made.published_as) == (("arxiv:2101.00001",), ("doi:10.5555/fog",))


def test_a_linked_doi_counts_only_where_there_is_no_other():
    assert record(url="https://doi.org/10.5555/DATA").identifiers == ("doi:10.5555/data",)
    assert record(url="https://doi.org/10.5555/DATA", doi="10.5555/fog").identifiers == ("doi:10.5555/fog",)


def test_a_dblp_key_names_the_venue():
    made = record("proceedings", dblp="conf/exa/2020")
    assert (made.venue_identifiers, made.volume_key) == (("dblp:conf/exa",), "dblp:conf/exa/2020")


def test_parts_are_put_together_and_taken_apart():
    made = record(subtitle="A Survey.", firstpage="209", lastpage="22", volume="5(2)", date="2019-11-03", year="2020")
    assert (made.title, made.pages, made.volume, made.issue) == ("Fog: A Survey", "209-222", "5", "2")
    assert (made.year, made.month) == (2020, "11")


def test_keywords():
    assert record(keywords="fog, dew (cold, wet), rain.").keywords == ("fog", "dew (cold, wet)", "rain")
    assert record(keywords="Fog, Coastal; Dew").keywords == ("Fog, Coastal", "Dew")


def test_what_cannot_be_read_is_reported():
    assert [notice.kind for notice in record(doi="fog.12", year="199").notices] == ["not a DOI", "unreadable year"]
    assert not record(year="in press").notices


def test_rejection():
    assert make_record([("year", "2020")]).rejected == "it has no title, no name and no identifier"
    assert "abstract is longer" in record(abstract="x" * (FIELD_LENGTH + 1)).rejected


@given(st.lists(st.tuples(st.sampled_from(list(READERS)), st.text() | st.text("0129-/.:²arXiv{}\\"))), st.booleans())
def test_any_fields_make_a_record(fields, latex):
    made = make_record(fields, latex=latex)
    assert made.month in ("", *map(str, range(1, 13)))
    assert made.year is None or 0 < made.year < 10000

import pytest

from kg.errors import SourceError
from kg.sources.limits import MACRO_LENGTH
from tests.sources.bibtex.reading import names, notice_kinds, read
from tests.support import entry


def test_macros_of_macros_in_any_order_and_case():
    (record,) = read('@article{k, title = B, journal = cacm, month = jun}@string{a = "Fog"}@STRING(b = A # " II")')
    assert (record.title, record.journal, record.month) == ("Fog II", "Communications of the ACM", "6")


def test_a_macro_may_be_defined_again_from_its_old_value():
    text = "@string{a = {Fog}} @misc{k, title = a} @string{a = a # { II}} @misc{l, title = a}"
    assert [record.title for record in read(text)] == ["Fog", "Fog II"]


def test_an_undefined_macro_is_named_and_joins_no_names():
    (record,) = read('@misc{k, author = "Ann Roe" # And # "Bo Doe", journal = jfog}')
    assert (names(record.authors), record.journal) == (["Ann Roe", "Bo Doe"], "")
    assert "jfog" in record.notices[-1].message


@pytest.mark.parametrize(
    "macros",
    [
        "@string{m0 = m9} @string{m9 = m0}",
        "@string{m0 = {boom}}" + "".join(f"@string{{m{n + 1} = {' # '.join([f'm{n}'] * 10)}}}" for n in range(9)),
    ],
)
def test_a_macro_bomb_or_cycle_costs_only_its_entry(macros):
    bomb, sound = read(macros + "@misc{k, title = m9}" + entry("l", title="Fog"))
    assert ("macros" in bomb.rejected, sound.title) == (True, "Fog")


def test_a_long_macro_in_very_many_entries_is_refused():
    with pytest.raises(SourceError, match="expand"):
        read(f"@string{{m = {{{'x' * MACRO_LENGTH}}}}}" + "@misc{k, title = {T}, crossref = {p}, eprinttype = m}" * 300)


def test_commands_of_the_preamble():
    preamble = (
        r'@preamble{"\newcommand{\swap}[2]{#2#1} \def\tool{\swap{Net}{Fog}} \def\url#1{gone} \def\loop{\loop\loop}"}'
    )
    first, second = read(preamble + entry("k", title=r"\tool{} at \url{a.org}") + entry("l", title=r"\loop"))
    assert (first.title, second.rejected) == ("FogNet at a.org", "")


def test_a_chain_of_parents_lends_all_but_what_identifies_them():
    chapter, book, _ = read(
        entry("c", "inbook", title="Dew", crossref="B", date="2003", pages="1--9")
        + entry(
            "b", "book", title="Fog", subtitle="A Life", crossref="set", doi="10.5555/b", url="http://b.org", volume=2
        )
        + entry("set", "mvbook", title="Weather", author="Ann Roe", year=2001, publisher="Mist")
    )
    assert (chapter.title, chapter.booktitle, chapter.volume, chapter.year) == ("Dew", "Fog: A Life", "2", 2003)
    assert (names(chapter.authors), chapter.publisher, chapter.identifiers, chapter.links) == (
        ["Ann Roe"],
        "Mist",
        (),
        (),
    )
    assert (book.year, book.volume_key) == (2001, chapter.volume_key)


def test_a_chapter_with_no_title_takes_its_books_as_in_bibtex():
    chapter, _ = read(entry("c", "inbook", crossref="b", chapter=2) + entry("b", "book", title="Fog", author="Ann Roe"))
    assert (chapter.title, chapter.booktitle, chapter.rejected) == ("Fog", "Fog", "")


def test_xdata_lends_everything_and_is_no_work():
    data, _, book = read(
        entry("x", "xdata", publisher="Mist", xdata="y")
        + entry("y", "xdata", note="N")
        + entry("b", title="B", xdata="x, z")
    )
    assert (book.publisher, book.note, notice_kinds(book)) == ("Mist", "N", ["missing parent"])
    assert "xdata" in data.rejected


def test_a_cycle_of_parents_is_reported():
    records = read(entry("a", title="A", crossref="b") + entry("b", title="B", crossref="a", year=2001))
    assert [(record.year, notice_kinds(record)) for record in records] == [(2001, ["circular crossref"])] * 2


def test_a_missing_parent_is_named():
    (record,) = read(entry("a", "inproceedings", title="A", crossref="DBLP:conf/exa/2020"))
    assert "DBLP:conf/exa/2020" in record.notices[0].message
    assert record.volume_key == "dblp:conf/exa/2020"

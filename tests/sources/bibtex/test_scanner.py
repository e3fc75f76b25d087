import bibtexparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.sources.bibtex.scanner import scan
from tests.sources.bibtex.reading import names, notice_kinds, read
from tests.support import entry

BEFORE, AFTER = entry("before", title="Before"), entry("after", title="After")

WORDS = st.text("abc ,=#%()é\n", max_size=8)
BALANCED = st.recursive(WORDS, lambda inner: st.lists(inner | inner.map("{{{}}}".format), max_size=3).map("".join))
VALUES = BALANCED.map("{{x{}x}}".format) | BALANCED.map('"x{}x"'.format) | st.integers(0, 9999).map(str)
FIELDS = st.dictionaries(st.sampled_from(["title", "author", "year", "my-field", "note"]), VALUES, min_size=1)


@given(st.lists(FIELDS, max_size=4), st.sampled_from(["", " ", "\n  "]), st.sampled_from(["", ","]))
def test_agrees_with_bibtexparser(entries, gap, last_comma):
    bodies = (",".join(f"{gap}{name}{gap}={gap}{value}" for name, value in fields.items()) for fields in entries)
    text = "\nA comment.\n".join(f"@Article{{k:{n},{body}{last_comma}{gap}}}" for n, body in enumerate(bodies))
    theirs = bibtexparser.parse_string(text).entries
    assert len(theirs) == len(entries)
    assert [(found.type, found.key, found.fields, found.fault) for found in scan(text)] == [
        (found.entry_type, found.key, [(field.key, field.value) for field in found.fields], "") for found in theirs
    ]


@pytest.mark.parametrize(
    "written",
    [
        "@ARTICLE(k, TITLE = {Fog (Wet)}, YEAR = 2001)",
        '@article {k,\n title = "Fog " # {(Wet)}\n year = "2001",,}',
        "@article{k,\n % year = {1999},\n title = {Fog (Wet)}, % sic\n year = 2001}",
        "@article{title = {Fog (Wet)}, year = {2001}}",
        "@article{k\n title = {Fog (Wet)}, year = {2001}}",
        "@article{a=b, title = {Fog (Wet)}, funding_text 1 = {x}, \\url = {y}, volume = , year = {2001}}",
        "@article{k, title = {Fog (Wet)}, note = {Cite as\n@misc{x, title = {X}}\n}, year = {2001}}",
        "% @misc{gone, title = {Gone}}\n@comment{\n@misc{gone, title = {Gone}}\n}@misc{k, title={Fog (Wet)},year=2001}",
    ],
)
def test_untidy_but_sound(written):
    _, record, _ = read(f"{BEFORE}{written}\n{AFTER}")
    assert (record.title, record.year, record.notices) == ("Fog (Wet)", 2001, ())


@pytest.mark.parametrize(
    "title",
    ["{Fog {Wet},", "{Fog Wet}},", '"Fog Wet,', "{Fog Wet,", "{Fog Wet}, oops", "Fog Wet,", "{Fog Wet}, note = {{a},"],
)
def test_a_broken_entry_is_salvaged_and_reported(title):
    before, broken, after = read(
        f"{BEFORE}@article{{k,\n title = {title}\n author = {{Ann Roe}},\n year = 2001\n}}\n{AFTER}"
    )
    assert (before.title, after.title, after.line) == ("Before", "After", 10)
    assert (broken.title, names(broken.authors), broken.year) == ("Fog Wet", ["Ann Roe"], 2001)
    assert notice_kinds(broken) == ["broken entry"]


@pytest.mark.parametrize("end", ["author = {Ann Roe and Bo", 'author = "Ann Roe and Bo', "year = 20", "au"])
def test_half_a_value_at_the_end_of_a_cut_off_file_is_not_taken(end):
    _, cut = read(f"{BEFORE}@article{{k,\n title = {{Fog}},\n {end}")
    assert (cut.title, cut.authors, cut.year, notice_kinds(cut)[0]) == ("Fog", (), None, "broken entry")


def test_an_accent_within_quotes():
    (record,) = read('@book{k, author = "J\\"org M\\"uller", title = "A {"}B{"}"}')
    assert (names(record.authors), record.title) == (["Jörg Müller"], 'A "B"')


DEBRIS = st.lists(st.sampled_from([*'{}()",=#%\\ \n', "@misc", "@string", "author", "title", "crossref", "k", " and "]))


@given(DEBRIS.map("".join))
def test_any_debris_costs_only_itself(debris):
    records = read(f"{BEFORE}@article{{k,{debris}\n{AFTER}")
    assert (records[0].title, records[-1].title, records[-1].notices) == ("Before", "After", ())

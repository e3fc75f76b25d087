"""What speaks for and against two records being one work. Vetoes are not among it."""

from collections.abc import Iterator

from kg.identity.works import findings as found
from kg.identity.works.bylines import compare_bylines
from kg.identity.works.findings import Finding
from kg.identity.works.outlets import Form, compare_outlets
from kg.identity.works.places import compare_pages, compare_volumes
from kg.identity.works.sketch import Imprint, Sketch
from kg.identity.works.titles import MANY_WORDS
from kg.identity.works.wording import adds_a_subtitle, compare_titles
from kg.model import Kind

_ALTERED = (
    found.TITLE_EXTENDED,
    found.SHORT_TITLE_EXTENDED,
    found.TITLE_WORD_ADDED,
    found.TITLE_REORDERED,
    found.TITLE_GARBLED,
)
_SAME_NAMES = (found.SAME_TEAM, found.SAME_AUTHOR, found.TEAM_CUT_SHORT)


def compare(a: Sketch, b: Sketch) -> list[Finding]:
    if a.content == b.content:
        return [found.COPIES]
    if a.decisive & b.decisive:
        return [found.SAME_IDENTIFIER]
    ours, theirs = a.imprint, b.imprint
    titles = compare_titles(a.title, b.title, a.byline.words | b.byline.words)
    venues, pages = compare_outlets(ours.outlet, theirs.outlet), compare_pages(ours.place, theirs.place)
    authors = _compare_authors(a, b)
    findings = (
        titles,
        authors,
        _compare_years(ours, theirs),
        venues,
        compare_volumes(ours.place, theirs.place),
        pages,
        *_wording_in_context(a, b, titles, authors, venues, pages),
        *_hints(a, b),
    )
    return [finding for finding in findings if finding]


def _compare_authors(a: Sketch, b: Sketch) -> Finding | None:
    authors = compare_bylines(a.byline, b.byline)
    if authors is found.TEAM_CUT_SHORT and (a.title.is_stock or b.title.is_stock):
        return found.TEAMS_OVERLAP  # a column's editor signs every instalment
    return authors


def _compare_years(a: Imprint, b: Imprint) -> Finding | None:
    if not a.year or not b.year:
        return None
    return {0: found.SAME_YEAR, 1: found.NEXT_YEAR}.get(abs(a.year - b.year), found.YEARS_DIFFER)


def _wording_in_context(
    a: Sketch, b: Sketch, titles: Finding, authors: Finding | None, venues: Finding | None, pages: Finding | None
) -> Iterator[Finding]:
    """A difference of wording is noise in a scraped citation, and meant in a catalogue."""
    if titles.weight > found.STOCK_TITLE.weight and min(len(a.title.words), len(b.title.words)) >= MANY_WORDS:
        yield found.MANY_WORDS
    if titles not in found.REWORDED and titles not in _ALTERED:
        return
    in_one_venue = venues in (found.SAME_VENUE, found.VENUES_ALIKE)
    is_nearby = pages is found.SAME_FIRST_PAGE or (not pages and a.imprint.place.volume == b.imprint.place.volume > 0)
    if pages is found.PAGES_DIFFER or (is_nearby and titles in found.REWORDED):
        yield found.NEIGHBOURS
    elif _is_loose(a) or _is_loose(b):
        if in_one_venue and authors in _SAME_NAMES:
            yield found.LOOSE_CITATION
    elif not _is_confirmed(a, b, titles, in_one_venue, pages):
        yield found.UNCONFIRMED
        if Kind.ARTICLE not in (a.content.kind, b.content.kind):
            yield found.MEANT


def _is_confirmed(a: Sketch, b: Sketch, titles: Finding, in_one_venue: bool, pages: Finding | None) -> bool:
    if in_one_venue and titles is not found.SHORT_TITLE_EXTENDED:
        return True
    lost_a_subtitle = (in_one_venue or a.content.kind is b.content.kind) and adds_a_subtitle(a.title, b.title)
    return titles in _ALTERED and (pages is not None or lost_a_subtitle)


def _hints(a: Sketch, b: Sketch) -> Iterator[Finding]:
    ours, theirs = a.content, b.content
    if a.identifiers & b.identifiers:
        yield found.COMMON_IDENTIFIER
    if ours.key == theirs.key and ours.key.strip("0123456789"):
        yield found.SAME_KEY
    if ours.kind is not theirs.kind:
        yield found.TYPES_DIFFER
    if a.imprint.form is b.imprint.form is Form.BOOK and ours.isbns and theirs.isbns:
        yield found.ISBNS_DIFFER if set(ours.isbns).isdisjoint(theirs.isbns) else found.SAME_ISBN
    here, there = a.imprint.outlet, b.imprint.outlet
    if here.words and there.words and here.words != there.words and [here.form, there.form].count(Form.JOURNAL) == 1:
        yield found.ONE_JOURNAL


def _is_loose(sketch: Sketch) -> bool:
    """An "article" with no year, volume, page or identifier is what tools make of a line in a list of references."""
    imprint = sketch.imprint
    return sketch.content.kind is Kind.ARTICLE and not (imprint.year or sketch.decisive or any(imprint.place))

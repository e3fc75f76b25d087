"""What speaks for and against two records being one work."""

from kg.identity.works import findings as found
from kg.identity.works.bylines import compare_bylines
from kg.identity.works.findings import Finding
from kg.identity.works.outlets import Form, compare_outlets
from kg.identity.works.places import compare_pages, compare_volumes
from kg.identity.works.sketch import Imprint, Sketch
from kg.identity.works.titles import compare_titles, have_many_words

_REWORDED = (found.TITLE_WORD_CHANGED, found.TITLES_OVERLAP, found.TITLES_DIFFER)
_LOOSELY_ALIKE = (found.SHORT_TITLE_EXTENDED, found.TITLE_WORD_ADDED, found.TITLE_WORD_CHANGED, found.TITLES_OVERLAP)
_AGREEING = (found.SAME_TEAM, found.SAME_AUTHOR, found.TEAM_CUT_SHORT, found.SAME_VENUE, found.VENUES_ALIKE)


def compare(a: Sketch, b: Sketch) -> list[Finding]:
    """Vetoes are not among these."""
    if a.content == b.content:
        return [found.COPIES]
    if a.decisive & b.decisive:
        return [found.SAME_IDENTIFIER]
    ours, theirs = a.imprint, b.imprint
    titles = compare_titles(a.title, b.title, a.byline.words | b.byline.words)
    authors, venues = compare_bylines(a.byline, b.byline), compare_outlets(ours.outlet, theirs.outlet)
    pages = compare_pages(ours.place, theirs.place)
    if authors is found.AUTHORS_DIFFER and venues is not found.VENUES_DIFFER and (_is_stray(a, b) or _is_stray(b, a)):
        authors = found.STRAY_NAME
    elif authors is found.TEAM_CUT_SHORT and (a.title.is_stock or b.title.is_stock):
        authors = found.TEAMS_OVERLAP  # a column's editor signs every instalment
    is_loose = authors in _AGREEING and venues in _AGREEING and (_is_loose(a) or _is_loose(b))
    findings = (
        found.COMMON_IDENTIFIER if a.identifiers & b.identifiers else None,
        titles,
        found.MANY_WORDS if titles.weight > found.STOCK_TITLE.weight and have_many_words(a.title, b.title) else None,
        authors,
        _compare_years(ours, theirs),
        venues,
        _compare_forms(ours, theirs),
        found.LOOSE_CITATION if is_loose and titles in _LOOSELY_ALIKE else None,
        compare_volumes(ours.place, theirs.place),
        pages,
        found.NEIGHBOURS if pages is found.SAME_FIRST_PAGE and titles in _REWORDED else None,
        found.SAME_KEY if a.content.key == b.content.key and a.content.key.strip("0123456789") else None,
    )
    return [finding for finding in findings if finding]


def _is_bare(sketch: Sketch) -> bool:
    """No catalogue gives so little, so it was typed from memory or scraped from a list of references."""
    return not sketch.decisive and not any(sketch.imprint.place)


def _is_loose(sketch: Sketch) -> bool:
    return not sketch.imprint.year and _is_bare(sketch)


def _is_stray(sketch: Sketch, other: Sketch) -> bool:
    """Whether its one name may stand for the other's whole team."""
    is_lone = len(sketch.byline.families) == 1 < len(other.byline.families)
    return is_lone and (_is_bare(sketch) or sketch.content.mentions[0].is_organization)


def _compare_years(a: Imprint, b: Imprint) -> Finding | None:
    if not a.year or not b.year:
        return None
    return {0: found.SAME_YEAR, 1: found.NEXT_YEAR}.get(abs(a.year - b.year), found.YEARS_DIFFER)


def _compare_forms(a: Imprint, b: Imprint) -> Finding | None:
    if not a.outlet.words or not b.outlet.words or a.outlet.words == b.outlet.words:
        return None
    return found.FORMS_DIFFER if (a.outlet.form is Form.JOURNAL) != (b.outlet.form is Form.JOURNAL) else None

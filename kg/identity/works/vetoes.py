"""What keeps two records apart, however alike they are otherwise."""

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.identity.works.marks import are_renumbered
from kg.identity.works.outlets import Form, compare_outlets
from kg.identity.works.places import compare_pages
from kg.identity.works.sketch import Imprint

_IMPLAUSIBLE = 5  # the ratio of two volume numbers of one year
_IN_A_BOOK = {Form.CONFERENCE, Form.CHAPTER}
# Sources do not agree on whether a paper in a proceedings is a chapter, or a department's thesis a report.
_CONFUSED = (_IN_A_BOOK, {Form.REPORT, Form.THESIS})


def veto(a: Imprint, b: Imprint) -> Finding | None:
    if a == b:
        return None
    if a.minted and b.minted and a.minted != b.minted:
        return found.APART_IN_A_GRAPH
    if {a.is_preprint, b.is_preprint} == {True, False}:
        return found.PREPRINT
    if _identifiers_differ(a, b):
        return found.OTHER_IDENTIFIERS
    if a.identifiers & b.identifiers:
        return None
    return title_veto(a, b) or _place_veto(a, b) or _kind_veto(a, b)


def _identifiers_differ(a: Imprint, b: Imprint) -> bool:
    """A catalogue may list a work twice, so one DOI outweighs two keys; nothing outweighs two DOIs."""
    if not a.identifiers or not b.identifiers:
        return False
    agreeing = _schemes(a.identifiers & b.identifiers)
    differing = (_schemes(a.identifiers) & _schemes(b.identifiers)) - agreeing
    return bool(differing) and "doi" not in agreeing and ("doi" in differing or not agreeing)


def _schemes(identifiers: frozenset[str]) -> set[str]:
    return {identifier.partition(":")[0] for identifier in identifiers}


def title_veto(a: Imprint, b: Imprint) -> Finding | None:
    ours, theirs = a.marks, b.marks
    if ours.part and theirs.part and ours.part != theirs.part:
        return found.OTHER_PART
    if _on_one_page(a, b):
        return None
    if ours.notice != theirs.notice:
        return found.NOTICE
    if are_renumbered(ours, theirs):
        return found.OTHER_PART
    is_sequel = ours.part != theirs.part and "1" not in (ours.part, theirs.part)
    return found.OTHER_PART if is_sequel and ours.numbers != theirs.numbers else None


def _on_one_page(a: Imprint, b: Imprint) -> bool:
    pages = compare_pages(a.place, b.place)
    return pages is found.SAME_PAGES or (pages is found.SAME_FIRST_PAGE and a.place.first > 1)


def _place_veto(a: Imprint, b: Imprint) -> Finding | None:
    """A slip in one number is forgiven where the rest leaves no room for two works."""
    ours, theirs = a.place, b.place
    pages = compare_pages(ours, theirs)
    is_distinctive = a.marks.is_long and b.marks.is_long and a.year == b.year
    if a.edition and b.edition and a.edition != b.edition:
        return found.OTHER_EDITION
    if pages is found.SAME_PAGES or (is_distinctive and _on_one_page(a, b)):
        return None
    in_one_journal = is_distinctive and compare_outlets(a.outlet, b.outlet) is found.SAME_VENUE
    low, high = sorted((ours.volume, theirs.volume))
    # No journal has volumes 1 and 16 in one year: the 1 is a supplement's number.
    if 0 < low < high and not (in_one_journal and high >= _IMPLAUSIBLE * low):
        return found.OTHER_VOLUME
    if ours.issue and theirs.issue and ours.issue != theirs.issue:
        return found.OTHER_ISSUE
    if pages is not found.PAGES_DIFFER or ours.last == theirs.last > 0:
        return None
    # A lone page may be an abstract's number, or the page that is quoted.
    is_lone = not ours.last or not theirs.last
    return None if is_lone and in_one_journal else found.OTHER_PAGES


def _kind_veto(a: Imprint, b: Imprint) -> Finding | None:
    if _clash(a.form, b.form):
        return None if _in_one_place(a, b) else found.OTHER_KIND
    for article, other in ((a, b), (b, a)):
        if article.is_article and other.form and not _in_one_place(a, b) and _is_no_article(other, article):
            return found.OTHER_KIND
    return None


def _is_no_article(other: Imprint, article: Imprint) -> bool:
    """Unless the "article" is only a careless entry for the same paper."""
    if article.outlet.form:
        return _clash(other.form, article.outlet.form)
    if other.form not in _IN_A_BOOK:
        return True
    return compare_outlets(article.outlet, other.outlet) not in (found.SAME_VENUE, found.VENUES_ALIKE)


def objection(a: Imprint, b: Imprint) -> Finding | None:
    """Like a veto, but from the fields that citations most often get wrong."""
    if a.identifiers & b.identifiers or _on_one_page(a, b) or _in_one_volume(a, b):
        return None
    venues = compare_outlets(a.outlet, b.outlet)
    ours, theirs = _likely_form(a), _likely_form(b)
    if _clash(ours, theirs) and not _in_one_place(a, b):
        return found.OTHER_FORM
    in_journals = ours is theirs is Form.JOURNAL or (a.is_article and b.is_article and a.place.volume + b.place.volume)
    if in_journals and venues is found.VENUES_DIFFER:
        return found.OTHER_JOURNAL
    if not a.year or not b.year or a.year == b.year or (a.is_preprint and b.is_preprint):
        return None
    # A paper is often online a year before it is in print.
    return found.OTHER_YEAR if abs(a.year - b.year) > 1 or venues not in (None, found.SAME_VENUE) else None


def _likely_form(imprint: Imprint) -> Form | None:
    return (
        imprint.form or imprint.outlet.form or (Form.JOURNAL if imprint.is_article and imprint.place.volume else None)
    )


def _clash(a: Form | None, b: Form | None) -> bool:
    return bool(a and b and a != b and {a, b} not in _CONFUSED)


def _in_one_volume(a: Imprint, b: Imprint) -> bool:
    return a.place.volume == b.place.volume > 0


def _in_one_place(a: Imprint, b: Imprint) -> bool:
    return _on_one_page(a, b) or _in_one_volume(a, b) or (a.outlet == b.outlet and bool(a.outlet.words))

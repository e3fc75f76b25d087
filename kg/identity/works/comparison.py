"""What speaks for and against two records being one work."""

from kg.identity.works import findings as found
from kg.identity.works.bylines import compare_bylines
from kg.identity.works.findings import Finding
from kg.identity.works.outlets import Form, compare_outlets
from kg.identity.works.places import compare_pages, compare_volumes
from kg.identity.works.sketch import Imprint, Sketch
from kg.identity.works.titles import compare_titles


def compare(a: Sketch, b: Sketch) -> list[Finding]:
    """Vetoes are not among these."""
    if a.content == b.content:
        return [found.COPIES]
    if a.decisive & b.decisive:
        return [found.SAME_IDENTIFIER]
    ours, theirs = a.imprint, b.imprint
    findings = (
        found.COMMON_IDENTIFIER if a.identifiers & b.identifiers else None,
        compare_titles(a.title, b.title),
        compare_bylines(a.byline, b.byline),
        _compare_years(ours, theirs),
        compare_outlets(ours.outlet, theirs.outlet),
        _compare_forms(ours, theirs),
        compare_volumes(ours.place, theirs.place),
        compare_pages(ours.place, theirs.place),
        found.SAME_KEY if a.content.key == b.content.key and not a.content.key.isdigit() and a.content.key else None,
    )
    return [finding for finding in findings if finding]


def _compare_years(a: Imprint, b: Imprint) -> Finding | None:
    if not a.year or not b.year:
        return None
    return {0: found.SAME_YEAR, 1: found.NEXT_YEAR}.get(abs(a.year - b.year), found.YEARS_DIFFER)


def _compare_forms(a: Imprint, b: Imprint) -> Finding | None:
    if a.form == b.form or not a.outlet.words or not b.outlet.words:
        return None
    return None if {a.form, b.form} <= {None, Form.CONFERENCE, Form.CHAPTER} else found.FORMS_DIFFER

"""What keeps two records apart, however alike they are otherwise."""

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.identity.works.outlets import Form, compare_outlets
from kg.identity.works.places import compare_pages
from kg.identity.works.sketch import Imprint

# Sources do not agree on whether a paper in a proceedings is a chapter, or on whether a chapter is `@inbook`.
_CONFUSED = ({Form.CONFERENCE, Form.CHAPTER}, {Form.REPORT, Form.THESIS})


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
    return title_veto(a, b) or _place_veto(a, b) or _publication_veto(a, b)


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
    if ours == theirs or _on_one_page(a, b):
        return None
    if ours.notice != theirs.notice:
        return found.NOTICE
    if ours.numbers - theirs.numbers and theirs.numbers - ours.numbers:
        return found.OTHER_PART
    is_sequel = ours.part != theirs.part and "1" not in (ours.part, theirs.part)
    return found.OTHER_PART if is_sequel and ours.numbers != theirs.numbers else None


def _on_one_page(a: Imprint, b: Imprint) -> bool:
    pages = compare_pages(a.place, b.place)
    return pages is found.SAME_PAGES or (pages is found.SAME_FIRST_PAGE and a.place.first > 1)


def _place_veto(a: Imprint, b: Imprint) -> Finding | None:
    """One slip in a number is forgiven where the whole range of pages agrees."""
    ours, theirs = a.place, b.place
    pages = compare_pages(ours, theirs)
    if a.edition and b.edition and a.edition != b.edition:
        return found.OTHER_EDITION
    if pages is found.PAGES_DIFFER and not (ours.last and ours.last == theirs.last):
        return found.OTHER_PAGES
    if pages is found.SAME_PAGES:
        return None
    if ours.volume and theirs.volume and ours.volume != theirs.volume:
        return found.OTHER_VOLUME
    if ours.issue and theirs.issue and ours.issue != theirs.issue:
        return found.OTHER_ISSUE
    return None


def _publication_veto(a: Imprint, b: Imprint) -> Finding | None:
    if _on_one_page(a, b):
        return None
    venues = compare_outlets(a.outlet, b.outlet)
    in_one_volume = a.place.volume and a.place.volume == b.place.volume
    if a.form and b.form and a.form != b.form and {a.form, b.form} not in _CONFUSED:
        if not (a.outlet == b.outlet and a.outlet.words) and not in_one_volume:
            return found.OTHER_FORM
    elif a.form is b.form is Form.JOURNAL and venues is found.VENUES_DIFFER and not in_one_volume:
        return found.OTHER_JOURNAL
    if a.is_article != b.is_article and _declares_otherwise(b if a.is_article else a, venues):
        return found.OTHER_FORM
    apart = abs(a.year - b.year) if a.year and b.year else 0
    if apart and not in_one_volume and not (a.is_preprint and b.is_preprint):
        return found.OTHER_YEAR if apart > 1 or venues is found.VENUES_DIFFER else None
    return None


def _declares_otherwise(imprint: Imprint, venues: Finding | None) -> bool:
    """Whether this is not the article that the other record is."""
    return imprint.form not in (None, Form.JOURNAL) and venues is found.VENUES_DIFFER

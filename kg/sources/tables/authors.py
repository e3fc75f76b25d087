"""A row's authors, with what its other cells say of them."""

import re
from collections.abc import Iterable, Iterator

from kg.model import Mention, Notice
from kg.sources.byline import Byline
from kg.sources.json.openalex import openalex_ids
from kg.sources.mentions import described, mention, orcid_identifiers, organization
from kg.sources.name_lists import NameList, is_braced, split_names, split_run_together
from kg.sources.tables.cells import Cells

_SCOPUS_ID = re.compile(r" ?\((\d{6,12})\)$")
_BRACKETED = re.compile(r"([^;()]{1,200}) \(((?:[^()]++|\([^()]*+\))*+)\)(?:; |$)")
_MOST_COMPARISONS = 10_000_000  # 5,000 authors of 500 institutions need under a third.
_INITIALS_END = re.compile(r"\., ")


def names_in(cells: Cells, fields: Iterable[str], family_first: bool | None) -> NameList:
    """The best column of the first field, and every column of the others."""
    main, *more = fields
    written = [*cells.every(main)[:1], *(cell for field in more for cell in cells.every(field))]
    lists = [_split(cells, cell, family_first) for cell in written]
    for cell, found in zip(written, lists, strict=True):
        if found.is_guessed:
            message = f"{cell[:80]!r} is read as {len(found.names)} names; put semicolons between names to be sure"
            cells.notices.append(Notice("unclear list of names", message))
    return NameList([name for found in lists for name in found.names], any(found.is_cut for found in lists))


def _split(cells: Cells, cell: str, family_first: bool | None) -> NameList:
    if cells.layout.has("item title") and not re.search("[;,]", cell):
        return NameList(split_run_together(cell))
    return split_names(cell, family_first)


def byline_of(cells: Cells, names: list[str]) -> Byline:
    mentions = [cell_mention(name) for name in names]
    _identify(mentions, cells)
    unmatched = _place(mentions, cells)
    groups = (name for cell in cells.every("groupauthor") for name in cell.split(";"))
    byline = Byline([*mentions, *map(organization, groups)])
    for name, _, written in (entry.partition("/") for entry in cells.first("orcids").split(";")):
        byline.add_orcid(name, written)
    for name, places in _BRACKETED.findall(cells.first("authorswithaffiliations")) if unmatched is None else ():
        for place in places.split("; "):
            byline.add_affiliation([name], place)
    is_placed = any(one.affiliations for one in byline.mentions)
    if unmatched is not None:
        byline.unmatched += unmatched
    elif not is_placed:
        byline.add_addresses(cells.first("affiliations", "authoraffiliations").replace("|", "; "))
    return byline


def cell_mention(name: str) -> Mention | None:
    if is_braced(name):
        return organization(name[1:-1])
    found = _SCOPUS_ID.search(name)
    return mention(name[: found.start()], identifiers=[f"scopus:{found[1]}"]) if found else mention(name)


def _slots(cell: str, count: int) -> list[str]:
    """One for each author. A list of another length cannot be matched to them."""
    slots = [slot.strip() for slot in cell.split("|" if "|" in cell else ";")]
    if len(slots) == count + 1 and not slots[-1]:
        slots.pop()
    return slots if cell and len(slots) == count else []


def _identify(mentions: list[Mention | None], cells: Cells) -> None:
    for place, slot in enumerate(_slots(cells.first("authorids"), len(mentions))):
        _describe(mentions, place, identifiers=[f"scopus:{slot}"] if slot.isdigit() else openalex_ids(slot))
    is_by_name = cells.layout.has("oi") or re.search(r"(?<!\.org)/\d", cells.first("orcids"))
    for place, slot in enumerate([] if is_by_name else _slots(cells.first("orcids"), len(mentions))):
        _describe(mentions, place, identifiers=orcid_identifiers(slot))


def _place(mentions: list[Mention | None], cells: Cells) -> list[str] | None:
    """From a column with a slot for each author. Gives the affiliations left over, or None if there is none such."""
    listed = list(dict.fromkeys(filter(None, map(str.strip, cells.first("affiliations").split(";")))))
    named = cells.first("authorswithaffiliations")
    if not _BRACKETED.match(named) and (slots := _slots(named, len(mentions))):
        sought = listed if len(listed) * (len(slots) + len(listed)) < _MOST_COMPARISONS else []
        found = [list(_places_after_name(slot, sought)) for slot in slots]
    elif slots := _slots(cells.first("authoraffiliations"), len(mentions)):
        found = [[place for place in slot.split(";") if place.strip() not in ("NA", "na")] for slot in slots]
    else:
        return None
    for place, affiliations in enumerate(found):
        _describe(mentions, place, affiliations=affiliations)
    taken = {affiliation for affiliations in found for affiliation in affiliations}
    return [place for place in listed if place not in taken]


def _places_after_name(slot: str, listed: list[str]) -> Iterator[str]:
    """Scopus joins a name and all its addresses by commas. Its list of addresses shows where one ends."""
    if not listed:
        yield from _INITIALS_END.split(slot, maxsplit=1)[1:]
    within = [place for place in listed if place in slot]
    yield from (one for one in within if slot.count(one) > sum(other.count(one) for other in within if other != one))


def _describe(
    mentions: list[Mention | None], place: int, identifiers: Iterable[str] = (), affiliations: Iterable[str] = ()
) -> None:
    if named := mentions[place]:
        mentions[place] = described(named, identifiers, affiliations)

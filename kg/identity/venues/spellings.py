"""The distinct ways in which the sources name venues: the items that are clustered."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import IntFlag
from functools import lru_cache

from kg.identity.venues.names import Medium, Name
from kg.identity.venues.reading import read_name
from kg.identity.venues.sightings import Appearance, Sighting
from kg.identity.venues.words import words_of
from kg.values.minted import is_minted
from kg.values.text import fold

_SERIES = re.compile(r"lecture notes |lect notes |.* (?:workshop proceedings|conference proceeding series)$")


class Form(IntFlag):
    """What a name may stand for."""

    JOURNAL = 1
    CONFERENCE = 2
    WORKSHOP = 4
    WORKSHOPS = 8  # all of one conference's, in one volume
    BOOK = 16


_EVENT = int(Form.CONFERENCE | Form.WORKSHOP)
_ANY = int(_EVENT | Form.JOURNAL)


@dataclass(slots=True, eq=False)
class Spelling:
    text: str
    name: Name
    medium: Medium
    forms: int
    identifiers: tuple[str, ...] = ()
    iri: str = ""
    is_series: bool = False  # of books or proceedings, as Lecture Notes in Computer Science is
    alias_of: "Spelling | None" = None
    number: int = 0
    works: list[int] = field(default_factory=list)
    editions: set[tuple[int, int]] = field(default_factory=set)  # (year, ordinal or a journal's volume)
    years: set[int] = field(default_factory=set)

    @property
    def label(self) -> str:
        """What a reason, a close call or a decision calls it."""
        return self.text or next(iter(self.identifiers), self.iri)


def spellings_of(appearances: dict[Appearance, list[int]]) -> tuple[list[Spelling], dict[Sighting, Spelling]]:
    """All spellings, aliases too, and the one that each sighting stands for. Junk has none."""
    read = lru_cache(maxsize=None)(read_name)
    series = {fold(appearance.series) for appearance in appearances if _is_in_series(appearance)}
    spellings: list[Spelling] = []
    of_sighting: dict[Sighting, Spelling] = {}
    for sighting in sorted({sighting for appearance in appearances for sighting in appearance.sightings}):
        named = [(text, read(text, _as_read(sighting.medium))) for text in (sighting.spelling, *sighting.aliases)]
        if found := _spellings(sighting, named, series):
            of_sighting[sighting] = found[0]
            spellings += found
    for number, spelling in enumerate(spellings):
        spelling.number = number
    for appearance, works in appearances.items():
        for spelling in {of_sighting[seen] for seen in appearance.sightings if seen in of_sighting}:
            _count(spelling, appearance, works)
    for spelling in spellings:
        spelling.works.sort()
    return spellings, of_sighting


def _as_read(medium: Medium) -> Medium:
    return Medium.PAPER if medium == Medium.PROCEEDINGS else medium


def _is_in_series(appearance: Appearance) -> bool:
    return bool(appearance.series) and all(seen.spelling != appearance.series for seen in appearance.sightings)


def _spellings(sighting: Sighting, named: list[tuple[str, Name]], series: set[str]) -> list[Spelling]:
    text, name = named[0]
    is_series = bool(text) and (fold(text) in series or _SERIES.match(fold(text)) is not None)
    events = [(alias, other) for alias, other in named[1:] if other.words and other.is_edition]
    if events and (is_series or (sighting.medium >= Medium.PAPER and not name.event and not name.is_acronym)):
        # "Advances in Artificial Intelligence" is the title of many conferences' proceedings.
        text, name = events[0]
        medium, named, is_series = Medium.PROCEEDINGS, events, False
    else:
        medium = sighting.medium
    identifiers = _identifiers(sighting, name, medium)
    has_lost_key = any(found.startswith("dblp:") for found in set(sighting.identifiers) - set(identifiers))
    iri = "" if has_lost_key and not is_minted(sighting.iri) else sighting.iri
    if not (name.words or iri or identifiers):
        return []
    own = Spelling(
        text, name, medium, _ANY if is_series else _forms(name, medium, identifiers), identifiers, iri, is_series
    )
    aliases = [
        Spelling(alias, other, medium, _forms(other, medium, ()), alias_of=own)
        for alias, other in named[1:]
        if other.words and not other.is_cut and other.is_edition <= (name.is_edition or medium >= Medium.PAPER)
    ]
    return [own, *aliases]


def _identifiers(sighting: Sighting, name: Name, medium: Medium) -> tuple[str, ...]:
    """Those that are this venue's own, and not its host's or its book series'."""
    is_serial = medium <= Medium.ARTICLE and (not name.event or not (name.ordinal or _has_year(sighting.spelling)))
    is_serial &= not name.event.startswith("workshop") or "proceedings" in fold(sighting.spelling).split()[-1:]
    kept = []
    for identifier in sighting.identifiers:
        if identifier.startswith("dblp:conf/"):
            is_namesake = identifier.rpartition("/")[2] == name.acronym
            is_guest = sighting.is_guest or name.is_hosted or name.event.startswith("workshop")
            if not name.words or not is_guest or (is_namesake and not name.is_acronym and name.event != "workshops"):
                kept.append(identifier)
        elif is_serial or (not name.words and identifier.startswith("dblp:")):
            kept.append(identifier)
    return tuple(kept)


def _has_year(text: str) -> bool:
    return any(word.role == "year" for word in words_of(text))


def _forms(name: Name, medium: Medium, identifiers: tuple[str, ...]) -> int:
    if name.event == "workshops":
        return (
            int(Form.WORKSHOPS)
            if name.is_acronym or name.letters[-1][0] == "event"
            else int(Form.WORKSHOP | Form.WORKSHOPS)
        )
    if name.event == "workshop" or (name.is_hosted and not name.event):
        return int(Form.WORKSHOP | Form.WORKSHOPS) if name.event and name.is_acronym else int(Form.WORKSHOP)
    if name.event:
        return int(Form.CONFERENCE)
    if any(identifier.startswith("dblp:conf/") for identifier in identifiers):
        return _EVENT
    if name.is_periodical and medium != Medium.BOOK:
        return int(Form.JOURNAL)
    if medium == Medium.JOURNAL and not name.is_edition:
        return _ANY if name.is_acronym and not identifiers else int(Form.JOURNAL)
    if medium == Medium.BOOK and not name.is_edition:
        return _ANY if name.is_acronym else _EVENT | int(Form.BOOK)
    if name.is_acronym:
        return _EVENT if name.is_edition else _ANY
    return _EVENT | int(Form.BOOK) | (0 if medium == Medium.PROCEEDINGS or name.ordinal else int(Form.JOURNAL))


def _count(spelling: Spelling, appearance: Appearance, works: list[int]) -> None:
    spelling.works += works
    if year := appearance.year:
        spelling.years.add(year)
        volume = appearance.volume if spelling.medium == Medium.JOURNAL and not spelling.name.event else ""
        number = spelling.name.ordinal or (int(volume) if volume.isdecimal() and len(volume) < 4 else 0)
        if number:
            spelling.editions.add((year, number))


def commonest(counts: Counter[str]) -> str:
    return min(counts, key=lambda text: (-counts[text], text), default="")

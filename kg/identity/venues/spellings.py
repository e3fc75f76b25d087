"""The distinct ways in which the sources name venues: the items that are clustered."""

import re
from dataclasses import dataclass, field
from enum import IntFlag

from kg.identity.venues.names import Medium, Name
from kg.identity.venues.periodicals import read_periodical
from kg.identity.venues.phrases import phrases_of
from kg.identity.venues.sightings import Appearance, Sighting
from kg.identity.venues.words import words_of
from kg.model import Filing
from kg.values.minted import is_minted
from kg.values.text import fold

_SERIES = re.compile(
    r"lecture notes |lect notes |\w+ (?:workshop|conference) proceedings$|.* (?:proceedings?|conference) series"
)


_SERIES_MAKERS = ("CEUR", "AIP", "IOP")  # whose acronyms name a publisher, and no conference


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
    guest: str = ""
    is_series: bool = False  # of books or proceedings, as Lecture Notes in Computer Science is
    alias_of: "Spelling | None" = None
    filing: Filing | None = None
    number: int = 0
    works: list[int] = field(default_factory=list)
    editions: set[tuple[int, int]] = field(default_factory=set)  # (year, ordinal or a journal's volume)
    years: set[int] = field(default_factory=set)

    @property
    def shown(self) -> str:
        """A work from an earlier graph may have its book series for a book title, which is no name of its venue."""
        return self.filing.venue_title if self.filing else self.text

    @property
    def label(self) -> str:
        """What a reason, a close call or a decision calls it."""
        return self.shown or next(iter(self.identifiers), self.iri)


def spellings_of(
    appearances: dict[Appearance, list[int]], names: dict[Sighting, list[Name]], decided: set[str]
) -> tuple[list[Spelling], dict[Sighting, Spelling]]:
    """All spellings, and the one that each sighting stands for. Junk has none, unless a verdict names it."""
    series = {fold(appearance.series) for appearance in appearances if _is_in_series(appearance)}
    spellings: list[Spelling] = []
    of_sighting: dict[Sighting, Spelling] = {}
    for sighting in sorted(names, key=lambda seen: seen.order):
        named = list(zip((sighting.spelling, *sighting.aliases), names[sighting], strict=True))
        if found := _spellings(sighting, named, series, sighting.spelling in decided):
            of_sighting[sighting] = found[0]
            spellings += found
    for number, spelling in enumerate(spellings):
        spelling.number = number
    for appearance, works in appearances.items():
        for spelling in set(filter(None, map(of_sighting.get, appearance.sightings))):
            _count(spelling, appearance, works)
    for spelling in spellings:
        spelling.works.sort()
    return spellings, of_sighting


def _is_in_series(appearance: Appearance) -> bool:
    return bool(appearance.series) and all(seen.spelling != appearance.series for seen in appearance.sightings)


def _spellings(sighting: Sighting, named: list[tuple[str, Name]], series: set[str], is_decided: bool) -> list[Spelling]:
    """The sighting's own spelling, then its aliases."""
    (text, name), medium = named[0], sighting.medium
    is_series = _is_series(text, name, series)
    events = [(alias, other) for alias, other in named[1:] if other.words and other.is_edition and not is_decided]
    if events and (is_series or (medium >= Medium.PAPER and not name.event and not name.is_acronym)):
        # "Advances in Artificial Intelligence" is the title of many conferences' proceedings.
        (text, name), medium, named, is_series = events[0], Medium.PROCEEDINGS, events, False
    elif is_series:
        name = read_periodical(phrases_of(text), is_cut=False)
    identifiers = sighting.identifiers if sighting.filing else _identifiers(sighting, text, name, medium)
    has_lost_key = any(found.startswith("dblp:") and found not in identifiers for found in sighting.identifiers)
    iri = "" if has_lost_key and not is_minted(sighting.iri) else sighting.iri
    if not name.words:
        name = _name_from_key(identifiers)
    if not (name.words or iri or identifiers or is_decided):
        return []
    forms = _ANY if is_series else _forms(name, medium, identifiers)
    own = Spelling(text, name, medium, forms, identifiers, iri, sighting.guest, is_series)
    own.filing = sighting.filing
    # A journal that prints a meeting's papers is not that meeting.
    may_be_event = name.is_edition or medium >= Medium.PAPER
    aliases = (
        pair for pair in named[1:] if pair[1].words and not pair[1].is_cut and pair[1].is_edition <= may_be_event
    )
    return [own, *(Spelling(alias, other, medium, _forms(other, medium, ()), alias_of=own) for alias, other in aliases)]


def _is_series(text: str, name: Name, series: set[str]) -> bool:
    folded = fold(text)
    if _SERIES.match(folded):
        return not name.is_acronym or text.split()[0] in _SERIES_MAKERS
    return folded in series and bool(name.words) and not (name.event or name.is_acronym)


def _name_from_key(identifiers: tuple[str, ...]) -> Name:
    """dblp's conf/osdi is OSDI."""
    key = next((found.rpartition("/")[2] for found in identifiers if found.startswith("dblp:")), "")
    return Name(key.upper(), (key.replace("-", ""),), is_acronym=True) if key else Name()


def _identifiers(sighting: Sighting, text: str, name: Name, medium: Medium) -> tuple[str, ...]:
    """Those that are this venue's own, and not its host's or its book series'."""
    kept = []
    for identifier in sighting.identifiers:
        if identifier.startswith("dblp:conf/"):
            is_guest = sighting.guest or name.is_hosted or name.event.startswith("workshop")
            is_namesake = identifier.rpartition("/")[2] == name.acronym and not name.is_acronym
            is_own = not is_guest or (is_namesake and name.event != "workshops")
        else:
            is_edition = name.is_edition and (name.ordinal or any(word.role == "year" for word in words_of(text)))
            is_own = (medium <= Medium.ARTICLE and not is_edition) or (not text and identifier.startswith("dblp:"))
        if is_own:
            kept.append(identifier)
    return tuple(kept)


def _forms(name: Name, medium: Medium, identifiers: tuple[str, ...]) -> int:
    if name.event == "workshops":
        return (
            int(Form.WORKSHOPS)
            if name.is_acronym or name.title.lower().endswith("workshops")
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

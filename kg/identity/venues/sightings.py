"""What the records of each work say of where it appeared, gathered a batch at a time."""

import re

from kg.batch.shelf import Shelf
from kg.identity.venues.names import Medium
from kg.model import Data, Filing, Kind, Record, Work

_BOOKS = frozenset((Kind.PROCEEDINGS, Kind.COLLECTION, Kind.BOOK))
_CHAPTERS = frozenset((Kind.IN_BOOK, Kind.IN_COLLECTION))
# A school or a laboratory is no venue, whichever field an exporter puts it in.
_STAND_ALONE = frozenset((Kind.PHD_THESIS, Kind.MASTER_THESIS, Kind.THESIS))
# ACM gives a conference's acronym as its series: "SIGMOD '14".
_EDITION = re.compile(r"[A-Za-z][\w/&+ -]{1,24}(?:['’] ?\d\d|\b(?:19|20)\d\d)")
# dblp keys a conference's own volumes 2014, 2014-2 or 2014c, and its guests' 2014w or 2014cold.
_GUEST_VOLUME = re.compile(r"dblp:conf/([^/]+)/\d+(w|[a-z]{2,}(?<!comp))(?:-?\d+)?")


class Sighting(Data, frozen=True):
    """A venue as one record names it."""

    spelling: str
    medium: Medium
    aliases: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ()
    iri: str = ""
    filing: Filing | None = None  # from a graph that we built: of its venue alone
    guest: str = ""  # "cold@semweb", where dblp files its volume under another conference's key

    @property
    def order(self) -> tuple[object, ...]:
        return self.spelling, self.medium, self.aliases, self.identifiers, self.iri, self.guest, repr(self.filing)


class Binding(Data, frozen=True):
    """What a work says of the volume that it is in, or that it is."""

    title: str
    keys: tuple[str, ...] = ()
    iris: tuple[str, ...] = ()
    isbns: tuple[str, ...] = ()
    describes: Kind | None = None
    is_chapter: bool = False
    editors: int = 0
    file: str = ""  # where a key is of its file's making
    filing: Filing | None = None


class Appearance(Data, frozen=True):
    sightings: tuple[Sighting, ...]  # one for each record that names a venue; the work's best value first
    year: int | None = None
    volume: str = ""
    series: str = ""
    binding: Binding | None = None


class Gathered(Data, frozen=True):
    appearance: Appearance
    works: list[int]


def gather(numbers: range, works: Shelf[Work], records: Shelf[Record]) -> tuple[list[Gathered], None]:
    found: dict[Appearance, list[int]] = {}
    for number, work in zip(numbers, works.read(numbers), strict=True):
        best = work.best
        sources = [best] if len(work.records) == 1 else [records[record] for record in work.records]
        sources.sort(key=lambda record: record.container != best.container)
        sightings = tuple(filter(None, map(sighting_of, sources)))
        binding = _binding(work, sources)
        if sightings or binding:
            found.setdefault(Appearance(sightings, best.year, best.volume, best.series, binding), []).append(number)
    return [Gathered(*item) for item in found.items()], None


def sighting_of(record: Record) -> Sighting | None:
    spelling, aliases = record.container, record.venue_aliases
    if not record.venue_iri and (record.filing or record.kind in _STAND_ALONE):
        return None
    if filing := record.filing:
        venue = Filing(venue_title=filing.venue_title, is_journal=filing.is_journal)
        return Sighting(spelling, _medium(record, spelling), (), record.venue_identifiers, record.venue_iri, venue)
    if record.kind == Kind.PROCEEDINGS or (record.kind in _BOOKS and record.volume_key):
        spelling = record.booktitle or record.title
        aliases += (record.title,) * (record.title not in ("", spelling))
    elif record.kind == Kind.IN_PROCEEDINGS:
        spelling = record.booktitle or record.journal
    if record.series and _EDITION.fullmatch(record.series):
        aliases += (record.series,)
    if not spelling and aliases:
        spelling, aliases = aliases[0], aliases[1:]
    identifiers = record.venue_identifiers
    if not (spelling or record.venue_iri or (identifiers and record.kind not in _BOOKS | _CHAPTERS)):
        return None
    filed = _GUEST_VOLUME.fullmatch(record.volume_key)
    guest = f"{filed[2]}@{filed[1]}" if filed else ""
    if guest and not spelling:
        own, _, host = guest.upper().partition("@")
        spelling = f"{host} Workshops" if own == "W" else f"{own}@{host}"
    return Sighting(spelling, _medium(record, spelling), aliases, identifiers, record.venue_iri, guest=guest)


def _medium(record: Record, spelling: str) -> Medium:
    if spelling == record.journal and (spelling or record.kind == Kind.ARTICLE):
        is_numbered = record.volume or record.venue_identifiers
        return Medium.JOURNAL if is_numbered and record.kind != Kind.IN_PROCEEDINGS else Medium.ARTICLE
    if record.kind == Kind.ARTICLE:
        return Medium.ARTICLE
    if record.kind not in (Kind.IN_PROCEEDINGS, Kind.PROCEEDINGS):
        return Medium.BOOK
    return Medium.PROCEEDINGS if record.isbns or record.series or record.volume_key else Medium.PAPER


def _binding(work: Work, sources: list[Record]) -> Binding | None:
    best = work.best
    keys = tuple(sorted({record.volume_key for record in sources} - {""}))
    iris = {record.volume_iri for record in sources} - {""}
    describes = best.kind if best.kind in _BOOKS else None
    filed = next((record for record in sources if record.filing), None)
    if filed and not iris and all(record.filing for record in sources):
        return None
    if filed and filed.volume_iri:
        describes = best.kind if filed.volume_iri == filed.iri else None
    if describes:
        title = best.title or best.booktitle
        iris.update(work.iris)
    elif (best.journal and best.kind == Kind.ARTICLE and not iris) or not (best.booktitle or keys or iris):
        return None
    else:
        title = best.booktitle
    editors = sum(credit.role == "editor" for credit in work.credits)
    file = next((record.file for record in sources if record.volume_key.startswith("key:")), "")
    is_chapter = best.kind not in (Kind.IN_PROCEEDINGS, Kind.PROCEEDINGS)
    return Binding(
        title,
        keys,
        tuple(sorted(iris)),
        best.isbns,
        describes,
        is_chapter,
        editors,
        file,
        filed.filing if filed and filed.volume_iri else None,
    )

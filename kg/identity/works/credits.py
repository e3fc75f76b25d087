"""Makes a work's credits from the lists of names on its records."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kg.identity.names import fullest
from kg.identity.works.seating import Seating
from kg.model import Credit, Mention, Record, Role

_BORNE_OUT = 0.25  # of the whole lists must have a name; with up to four lists, one is enough


class Listing(NamedTuple):
    """One record's names in one role, as seats."""

    seats: tuple[int, ...]
    is_ordered: bool
    is_cut: bool


def own_credits(record: Record) -> tuple[Credit, ...]:
    """Those of a work that has no other record."""
    unordered = record.names_unordered
    credits = [Credit("author", name, None if unordered else at) for at, name in enumerate(record.authors, 1)]
    if record.editors:
        credits += [Credit("editor", name, None if unordered else at) for at, name in enumerate(record.editors, 1)]
    return tuple(credits)


def align(records: Sequence[Record]) -> tuple[tuple[Credit, ...], tuple[tuple[int, ...], ...]]:
    """The credits, and for each record the credit of each of its mentions. Better records come first."""
    authors, author_seats = _align_role("author", records, [record.authors for record in records])
    editors, editor_seats = _align_role("editor", records, [record.editors for record in records])
    seats = (
        (*first, *(len(authors) + seat for seat in second))
        for first, second in zip(author_seats, editor_seats, strict=True)
    )
    return (*authors, *editors), tuple(seats)


def _align_role(
    role: Role, records: Sequence[Record], lists: list[tuple[Mention, ...]]
) -> tuple[list[Credit], list[list[int]]]:
    seating = Seating()
    listings = [
        Listing(tuple(seating.add(names)), not record.names_unordered, role == "author" and record.authors_cut)
        for record, names in zip(records, lists, strict=True)
    ]
    if not seating.seats:
        return [], [[] for _ in records]
    ordered, listed = _choose([listing for listing in listings if listing.seats])
    number = {seat: at for at, seat in enumerate(dict.fromkeys((*ordered, *listed, *range(len(seating.seats)))))}
    shown = {*ordered, *listed}
    credits = [
        _credit(role, seating.seats[seat], at + 1 if at < len(ordered) else None, seat in shown)
        for seat, at in number.items()
    ]
    return credits, [[number[seat] for seat in listing.seats] for listing in listings]


def _choose(listings: list[Listing]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The best list that has an order, and the fullest list."""
    uses = Counter(seat for listing in listings for seat in listing.seats)
    votes = Counter(listing.seats for listing in listings)
    least = _BORNE_OUT * sum(not listing.is_cut for listing in listings)

    def merit(listing: Listing) -> tuple[int, ...]:
        borne_out = sum(uses[seat] >= least for seat in listing.seats)
        return borne_out, listing.is_ordered, not listing.is_cut, votes[listing.seats]

    ordered = max((listing for listing in listings if listing.is_ordered), key=merit, default=None)
    return ordered.seats if ordered else (), max(listings, key=merit).seats


def _credit(role: Role, mentions: list[Mention], position: int | None, is_listed: bool) -> Credit:
    distinct = list(dict.fromkeys(mentions))
    if len(distinct) == 1:
        return Credit(role, distinct[0], position, (), is_listed)
    best = replace(
        fullest(mentions),
        homonym=next((mention.homonym for mention in distinct if mention.homonym), ""),
        identifiers=_identifiers(distinct),
        affiliations=tuple(dict.fromkeys(place for mention in distinct for place in mention.affiliations)),
        iri=next((mention.iri for mention in distinct if mention.iri), ""),
        same_as=tuple(dict.fromkeys(link for mention in distinct for link in mention.same_as)),
    )
    spellings = {
        (mention.given, mention.family, mention.suffix, mention.iri): mention
        for mention in distinct
        if (mention.given, mention.family, mention.suffix) != (best.given, best.family, best.suffix)
        or mention.iri not in ("", best.iri)
    }
    return Credit(role, best, position, tuple(spellings.values()), is_listed)


def _identifiers(mentions: list[Mention]) -> tuple[str, ...]:
    """One of each scheme: were a record wrong, two ORCIDs on one credit would make two people one."""
    by_scheme: dict[str, str] = {}
    for mention in mentions:
        for identifier in mention.identifiers:
            by_scheme.setdefault(identifier.partition(":")[0], identifier)
    return tuple(by_scheme.values())

"""Finds the pairs of records that are worth weighing, in time that grows with the number of records."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Indel, LCSseq

from kg.batch.crew import Crew, packed
from kg.batch.grouping import Digests, Numbers, digest, grouped
from kg.batch.shelf import Shelf
from kg.identity.works.bylines import main_word, signers
from kg.identity.works.places import number_in
from kg.identity.works.sketch import all_identifiers
from kg.identity.works.titles import folded_title
from kg.model import Data, Record

_ALL_PAIRS = 30  # records in a block; in a larger one, each meets only its neighbours in a few orders
_NEIGHBOURS = 4
_TITLE_END = 20  # letters
_STEM = 5  # letters of a family name
_BATCH = 5000


class Card(Data, frozen=True, array_like=True):
    """Enough of a record to see that it is unlike another."""

    title: str
    families: tuple[str, ...]
    year: int
    volume: int
    page: int
    identifiers: tuple[str, ...]


def candidate_pairs(crew: Crew, records: Shelf[Record]) -> tuple[Numbers, Numbers]:
    """Sorted rows of two records, the lower first; and the records that are not rejected."""
    cards, keyed = crew.shelve(Card, _file_cards, records.batches(), records)
    keys = np.concatenate([np.empty(0, np.uint64), *(keys for keys, _ in keyed)])
    members = np.concatenate([np.empty(0, np.int32), *(members for _, members in keyed)])
    blocks = sorted(set(map(tuple, grouped(keys, members, least=2))))
    screened = crew.map(_screen, packed(blocks, _BATCH), cards)
    codes = np.unique(np.concatenate([np.empty(0, np.int64), *screened]))
    return np.column_stack(np.divmod(codes, max(1, len(records)))).astype(np.int32), np.unique(members)


def _file_cards(numbers: range, records: Shelf[Record]) -> tuple[list[Card], tuple[Digests, Numbers]]:
    cards, keys, counts = [], [], []
    for record in records.read(numbers):
        card = Card(
            folded_title(record.title),
            tuple([main_word(name)[:_STEM] for name in signers(record)]),
            record.year or 0,
            number_in(record.volume),
            number_in(record.pages),
            all_identifiers(record) + record.published_as,
        )
        own = set() if record.rejected else set(_keys(card))
        cards.append(card)
        keys += map(digest, own)
        counts.append(len(own))
    return cards, (np.array(keys, np.uint64), np.repeat(np.array(numbers, np.int32), counts))


def _keys(card: Card) -> Iterator[str]:
    """Each survives some kind of damage that the others do not."""
    yield from card.identifiers
    letters = card.title.replace(" ", "")
    yield letters or f"{card.families} {card.year}"
    if len(letters) >= _TITLE_END:
        yield f"{letters[:_TITLE_END]}…"
        yield f"…{letters[-_TITLE_END:]}"
    longest = sorted(card.title.split(), key=len, reverse=True)[:3]
    if len(longest) > 1:
        yield f"{min(longest[:2])}+{max(longest[:2])}"
    for family in card.families[:2]:
        for word in longest:
            yield f"{family} {word[:7]}"
    if card.page and card.volume:
        yield f"{card.volume}:{card.page} {card.year}"
    if card.page and card.families:
        yield f"{card.families[0]} {card.page}"


def _screen(blocks: list[tuple[int, ...]], cards: Shelf[Card]) -> "np.typing.NDArray[np.int64]":
    """Each pair that passes, as one number."""
    card = {number: cards[number] for number in {number for block in blocks for number in block}}
    pairs = {pair for block in blocks for pair in _pairs(block, card)}
    return np.array([a * len(cards) + b for a, b in pairs if _resemble(card[a], card[b])], np.int64)


def _pairs(block: tuple[int, ...], card: dict[int, Card]) -> Iterator[tuple[int, int]]:
    if len(block) <= _ALL_PAIRS:
        yield from combinations(block, 2)
        return
    for order in (
        sorted(block, key=lambda n: (card[n].title, card[n].year, card[n].volume, card[n].page, card[n].families)),
        sorted(block, key=lambda n: (card[n].families[:1], card[n].year, card[n].page, card[n].title)),
        sorted(block, key=lambda n: (card[n].page, card[n].volume, card[n].title[::-1])),
    ):
        for at, a in enumerate(order, 1):
            yield from ((min(a, b), max(a, b)) for b in order[at : at + _NEIGHBOURS])


def _resemble(a: Card, b: Card) -> bool:
    if a.title == b.title or (a.identifiers and not set(a.identifiers).isdisjoint(b.identifiers)):
        return True
    share_a_name = not set(a.families).isdisjoint(b.families)
    if a.page and a.page == b.page and a.year == b.year and share_a_name:
        return True
    if not share_a_name:
        return Indel.normalized_similarity(a.title, b.title) >= 0.75
    ours, theirs = set(a.title.split()), set(b.title.split())
    if len(ours & theirs) >= 0.6 * min(len(ours), len(theirs)):
        return True
    return LCSseq.similarity(a.title, b.title) >= 0.75 * min(len(a.title), len(b.title))

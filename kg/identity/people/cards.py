"""The one pass over works: a card for each credit, and the numbers that the later steps go by.

A card is small however many authors its work has, so that reading a person's cards is never quadratic.
"""

import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from kg.batch.crew import Crew
from kg.batch.grouping import Digests, Numbers, digest
from kg.batch.shelf import Shelf
from kg.identity.people.marks import marks_of
from kg.identity.people.rules import DECISIVE
from kg.identity.results import Works
from kg.model import Credit, Data, Mention
from kg.values.text import fold

NO_YEAR = 9999  # sorts last

_STEM = re.compile("[a-z]{2}[a-z0-9]{0,4}")
_MOST_WORDS = 40


class Card(Data, frozen=True, array_like=True):
    mentions: tuple[Mention, ...]  # the credit's fullest, then its other spellings
    year: int | None
    evidence: str


class _Heading(Data, frozen=True):
    title: str = ""
    year: int | None = None
    journal: str = ""
    booktitle: str = ""


class _Work(Data, frozen=True):
    """The fields of a `Work` that are read here."""

    best: _Heading
    credits: tuple[Credit, ...] = ()
    evidence: tuple[str, ...] = ()


class Keys(NamedTuple):
    """Digests, each with the number of what bears it."""

    owners: Numbers
    digests: Digests


class Survey(NamedTuple):
    """A seat is one list of names: `2 * work` for the authors, and one more for the editors."""

    names: Keys  # of each credit that is not an organisation
    seats: Keys  # likewise; these are numbers
    years: Keys  # of works; these are numbers
    title_words: Keys  # of seats
    venue_words: Keys  # of seats
    places: Keys  # the words of credits' affiliations
    decisive_marks: Keys  # of credits
    claims: Keys  # credits' identifiers, homonym numbers and IRIs


def survey_credits(crew: Crew, works: Works) -> tuple[Shelf[Card], Survey]:
    batches = works.works.batches() or [range(0)]
    cards, parts = crew.shelve(Card, _survey_batch, batches, works.works.viewed_as(_Work), works.first_credit)
    return cards, Survey(*map(join_keys, zip(*parts, strict=True)))


def join_keys(parts: Iterable[Keys]) -> Keys:
    owners, digests = zip(*parts, strict=True)
    return Keys(np.concatenate(owners), np.concatenate(digests))


@dataclass
class KeyList:
    """`Keys` in the making."""

    owners: list[int] = field(default_factory=list)
    digests: list[int] = field(default_factory=list)

    def add(self, owner: int, digests: list[int] | tuple[int, ...]) -> None:
        self.owners += [owner] * len(digests)
        self.digests += digests

    def done(self) -> Keys:
        return Keys(np.asarray(array("i", self.owners), np.int32), np.asarray(array("Q", self.digests), np.uint64))


def _survey_batch(numbers: range, works: Shelf[_Work], first_credit: Numbers) -> tuple[list[Card], Survey]:
    cards: list[Card] = []
    lists = names, seats, years, title_words, venue_words, places, marks, claims = [KeyList() for _ in Survey._fields]
    seats.owners = names.owners
    first = int(first_credit[numbers.start])
    for number, work in zip(numbers, works.read(numbers), strict=True):
        if not work.credits:
            continue
        best, anchor = work.best, "".join(work.evidence[:1])
        first_seat = 2 * number + (work.credits[0].role == "editor")
        years.add(number, (max(best.year or 0, 0),))
        title_words.add(first_seat, _stems(best.title))
        venue_words.add(first_seat, _recurring_stems(best.journal or best.booktitle))
        year = best.year
        seen: dict[str, int] = {}
        for index, credit in enumerate(work.credits, first + len(cards)):
            mention = credit.mention
            mentions = (mention, *credit.spellings) if credit.spellings else (mention,)
            key, name = _written(mention.given, mention.family, mention.suffix)
            count = seen[name] = seen.get(name, 0) + 1
            cards.append(Card(mentions, year, f"{name} on {anchor}" if count == 1 else f"{name} {count} on {anchor}"))
            if mention.is_organization:
                continue
            names.owners.append(index)
            names.digests.append(key)
            seats.digests.append(2 * number + (credit.role == "editor"))
            if mention.affiliations:
                places.add(index, _recurring_stems(" ".join(mention.affiliations)))
            if is_marked(mention) or (credit.spellings and any(map(is_marked, credit.spellings))):
                marks.add(index, sorted(digest(mark.value) for mark in marks_of(mentions) if mark.rule in DECISIVE))
                claims.add(index, sorted(map(digest, _claims(mentions))))
    return cards, Survey(*(keys.done() for keys in lists))


@lru_cache(maxsize=1 << 16)
def _written(given: str, family: str, suffix: str) -> tuple[int, str]:
    return digest(f"{given}|{family}|{suffix}"), fold(f"{given} {family}")


def is_marked(mention: Mention) -> bool:
    return bool(mention.identifiers or mention.homonym or mention.iri or mention.same_as)


def _claims(mentions: tuple[Mention, ...]) -> set[str]:
    claims = {
        claim for m in mentions for claim in (*m.identifiers, *m.same_as, m.iri, m.homonym and m.name + m.homonym)
    }
    return claims - {""}


def _stems(text: str) -> list[int]:
    return list(filter(None, map(_stem, fold(text).split())))[:_MOST_WORDS]


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> int | None:
    found = _STEM.search(word)
    return crc32(found[0].encode()) if found else None


_recurring_stems = lru_cache(maxsize=1 << 12)(_stems)

"""The one pass over works: a card for each credit, and the numbers that the later steps go by.

A card is small however many authors its work has, so that reading a person's cards is never quadratic.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kg.batch.crew import Crew
from kg.batch.grouping import Digests, Numbers, digest
from kg.batch.shelf import Shelf
from kg.identity.people.marks import is_marked, marks_of
from kg.identity.people.rules import DECISIVE
from kg.identity.results import Works
from kg.model import Data, Mention, Work
from kg.values.text import fold

_WORD = re.compile(r"[a-z]{2}[a-z0-9]*")
_STEM = 6
_MOST_WORDS = 40
_digest = lru_cache(maxsize=1 << 16)(digest)


class Card(Data, frozen=True, array_like=True):
    mentions: tuple[Mention, ...]  # the credit's fullest, then its other spellings
    year: int | None
    evidence: str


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
    cards, parts = crew.shelve(Card, _survey_batch, batches, works.works, works.first_credit)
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
        return Keys(np.array(self.owners, np.int32), np.array(self.digests, np.uint64))


def claims_of(mentions: Iterable[Mention]) -> set[str]:
    """The identifiers and IRIs, which no two people may share in the graph."""
    return {claim for mention in mentions for claim in (*mention.identifiers, mention.iri, *mention.same_as) if claim}


def _survey_batch(numbers: range, works: Shelf[Work], first_credit: Numbers) -> tuple[list[Card], Survey]:
    cards: list[Card] = []
    lists = names, seats, years, title_words, venue_words, places, marks, claims = [KeyList() for _ in Survey._fields]
    for number, work in zip(numbers, works.read(numbers), strict=True):
        if not work.credits:
            continue
        first_seat = 2 * number + (work.credits[0].role == "editor")
        years.add(number, (max(work.best.year or 0, 0),))
        title_words.add(first_seat, _stems(work.best.title))
        venue_words.add(first_seat, _common_stems(work.best.container))
        evidence = _evidence(work)
        for index, credit in enumerate(work.credits, int(first_credit[number])):
            mention, mentions = credit.mention, (credit.mention, *credit.spellings)
            cards.append(Card(mentions, work.best.year, next(evidence)))
            if mention.is_organization:
                continue
            names.add(index, (_digest(f"{mention.given}|{mention.family}|{mention.suffix}"),))
            seats.add(index, (2 * number + (credit.role == "editor"),))
            if mention.affiliations:
                places.add(index, _common_stems(" ".join(mention.affiliations)))
            if any(is_marked(written) or written.same_as for written in mentions):
                marks.add(index, sorted(_digest(mark.value) for mark in marks_of(mentions) if mark.rule in DECISIVE))
                claims.add(index, sorted(map(_digest, claims_of(mentions))) or [0])
    return cards, Survey(*(keys.done() for keys in lists))


def _stems(text: str) -> list[int]:
    stems = dict.fromkeys(word[:_STEM] for word in _WORD.findall(fold(text))[:_MOST_WORDS])
    return list(map(_digest, stems))


_common_stems = lru_cache(maxsize=1 << 12)(_stems)


def _evidence(work: Work) -> Iterator[str]:
    """Each credit's name on the work's most lasting evidence. Namesakes on one work are numbered."""
    anchor = work.evidence[0] if work.evidence else ""
    seen: dict[str, int] = {}
    for credit in work.credits:
        name = _folded(credit.mention.given, credit.mention.family)
        count = seen[name] = seen.get(name, 0) + 1
        yield f"{name} on {anchor}" if count == 1 else f"{name} {count} on {anchor}"


@lru_cache(maxsize=1 << 16)
def _folded(given: str, family: str) -> str:
    return fold(f"{given} {family}")

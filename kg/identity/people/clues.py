"""What surrounds each credit, as numbered clues: co-authors, venue, words and affiliation."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.batch.grouping import Numbers, among, distinct
from kg.identity.people import rules
from kg.identity.people.cards import Keys, Survey
from kg.identity.people.forms import Forms, Shares
from kg.model import NONE

Pairs = tuple[Numbers, NDArray[np.integer]]
"""Owners, and a key of each."""


class Clue(IntEnum):
    SHORT_NAME = 0  # a co-author's family name and initial
    FULL_NAME = 1
    VENUE = 2
    FIELD = 3  # a word of the venue's name
    WORD = 4
    PLACE = 5  # a word of an affiliation


_NAME_KINDS = Clue.SHORT_NAME.value, Clue.FULL_NAME.value


class Bags(NamedTuple):
    """Owner n has `items[starts[n] : starts[n + 1]]`."""

    starts: Numbers
    items: Numbers

    def of(self, owners: Iterable[int]) -> list[int]:
        starts, items = self.starts.data, self.items.data
        found: list[int] = []
        for owner in owners:
            found += items[starts[owner] : starts[owner + 1]].tolist()
        return found


@dataclass(frozen=True)
class Clues:
    names: Bags  # of seats
    topics: Bags  # of seats
    places: Bags  # of credits
    kind: NDArray[np.uint8]
    uses: Numbers
    chance: Shares  # that a work has this clue, by how common the name is; 0 for clues that are not names
    own: Numbers  # for each form, a row of the clues that its own name gives to a seat
    team: Numbers  # how many names of each seat count as co-authors
    works: int
    placed_credits: int  # those that have an affiliation

    def own_of(self, forms: Iterable[int]) -> list[int]:
        own = self.own.data
        return [own[form, kind] for form in forms for kind in _NAME_KINDS]


def gather_clues(survey: Survey, forms: Forms, venue_of_work: Numbers) -> Clues:
    seats = survey.seats.digests.astype(np.int32)
    form = forms.of_credit[survey.seats.owners]
    seat_count = 2 * len(venue_of_work)
    kept = _teams(seats, forms.block[form])
    seats, form = seats[kept], form[kept]

    share = forms.family_share * forms.given_share
    spelled = forms.full_name[form] != NONE
    in_use = distinct(seats)
    in_venue = in_use[venue_of_work[in_use // 2] != NONE]
    table = _Table()
    own = [
        table.add(Clue.SHORT_NAME, (seats, forms.block[form]), forms.block, forms.family_share * rules.INITIAL_SHARE),
        table.add(Clue.FULL_NAME, (seats[spelled], forms.full_name[form[spelled]]), forms.full_name, share),
    ]
    names = table.take_bags(seat_count)
    table.add(Clue.VENUE, (in_venue, venue_of_work[in_venue // 2]))
    table.add(Clue.FIELD, survey.venue_words)
    table.add(Clue.WORD, survey.title_words)
    topics = table.take_bags(seat_count)
    table.add(Clue.PLACE, survey.places)
    return Clues(
        names,
        topics,
        table.take_bags(len(forms.of_credit)),
        np.concatenate(table.kind),
        np.concatenate(table.uses),
        np.concatenate(table.chance),
        np.column_stack(own),
        np.bincount(seats, minlength=seat_count).astype(np.int32),
        len(in_use),
        len(distinct(survey.places.owners)),
    )


class _Table:
    """Numbers the clues of each kind in turn."""

    def __init__(self) -> None:
        self.kind: list[NDArray[np.uint8]] = []
        self.uses: list[Numbers] = []
        self.chance: list[Shares] = []
        self._pairs: list[NDArray[np.int64]] = []

    def add(
        self, kind: Clue, pairs: Pairs | Keys, names: Numbers | None = None, share: Shares | None = None
    ) -> Numbers:
        """Returns the clue of each of `names`, if they are given."""
        first = sum(map(len, self.kind))
        keys, numbers = np.unique(pairs[1], return_inverse=True)
        codes = distinct(pairs[0].astype(np.int64) << 32 | numbers)
        uses = np.bincount(codes & 0xFFFFFFFF, minlength=len(keys)).astype(np.int32)
        chance = np.zeros(len(keys), np.float32)
        own = np.full(0 if names is None else len(names), NONE, np.int32)
        if names is not None and share is not None:
            found = among(names, keys)
            own[found] = np.searchsorted(keys, names[found])
            np.maximum.at(chance, own[found], share[found])
            own[found] += first
        # A clue that occurs once is shared with nobody, but in an affiliation it shows a difference.
        self._pairs.append((codes if kind == Clue.PLACE else codes[uses[codes & 0xFFFFFFFF] > 1]) + first)
        self.kind.append(np.full(len(keys), kind, np.uint8))
        self.uses.append(uses)
        self.chance.append(chance)
        return own

    def take_bags(self, owners: int) -> Bags:
        pairs = np.concatenate(self._pairs)
        self._pairs.clear()
        pairs.sort()
        starts = np.searchsorted(pairs, np.arange(owners + 1) << 32)
        return Bags(starts.astype(np.int32), pairs.astype(np.int32))


def _places_in_run(keys: NDArray[np.integer]) -> NDArray[np.intp]:
    """For sorted keys, how many equal ones stand before each."""
    return np.arange(len(keys)) - np.searchsorted(keys, keys)


def _teams(seats: Numbers, blocks: Numbers) -> NDArray[np.intp]:
    """A few names of each seat. Blocks are in the order of digests, so two long lists keep much the same names."""
    order = np.lexsort((blocks, seats))
    return order[_places_in_run(seats[order]) < rules.LARGEST_TEAM]

"""How a name came into the input, which tells whether to expect namesakes.

A name that is rare among the input's people may still be many people's, if the input came from a search for it.
"""

from collections import Counter
from functools import cached_property
from itertools import chain
from math import log

from kg.identity.people import rules
from kg.identity.people.clues import Clues
from kg.identity.people.group import Group
from kg.identity.people.namesakes import Namesakes


class Prevalence:
    """For the groups of one block, as they stand after the plain cases."""

    def __init__(self, groups: list[Group], names: Namesakes, clues: Clues) -> None:
        self._names, self._clues = names, clues
        self._seats: dict[int, list[list[int]]] = {}  # by form, those of each group that have co-authors
        team = clues.team.data
        for group in groups:
            if seats := [seat for seat in group.seats if team[seat] > 1]:
                for form in group.forms:
                    self._seats.setdefault(form, []).append(seats)
        self._searched: dict[int, float] = {}
        self._reach: dict[int, tuple[int, int]] = {}

    def searched(self, form: int) -> float:
        """The share of all works that have the name, times the log of how many unrelated teams wrote them."""
        if form not in self._searched:
            sizes = [len(seats) for other in self._names.fits[form] for seats in self._seats.get(other, ())] or [1]
            teams = sum(sizes) ** 2 / sum(size * size for size in sizes)
            self._searched[form] = min(sum(sizes) / (self._clues.works + 2), 1) * log(teams)
        return self._searched[form]

    def community(self, a: int, b: int) -> float:
        """The share of the two names' co-authors who are also in the input without them.

        The lesser name's share counts, as it may have come with a paper from another field. Where it has few
        co-authors, it leans on the share of both.
        """
        (ours, our_team), (theirs, their_team) = self._reach_of(a), (0, 0) if a == b else self._reach_of(b)
        both = (ours + theirs + rules.USUAL_COMMUNITY) / (our_team + their_team + 1)
        lean = rules.USUAL_TEAM
        return min(both, (ours + both * lean) / (our_team + lean), (theirs + both * lean) / (their_team + lean))

    def _reach_of(self, form: int) -> tuple[int, int]:
        if form not in self._reach:
            seats = list(chain.from_iterable(self._seats.get(form, ())))
            kinds = self._elsewhere
            elsewhere = [0, 0]  # by short and by full name
            for clue in filter(kinds.__contains__, self._clues.names.of(seats)):
                elsewhere[kinds[clue]] += 1
            self._reach[form] = max(elsewhere), sum(map(self._clues.team.data.__getitem__, seats)) - len(seats)
        return self._reach[form]

    @cached_property
    def _elsewhere(self) -> dict[int, int]:
        """The kind of each co-author's clue that is used outside the block more often than by chance."""
        clues = self._clues
        counts = Counter(clues.names.of({seat for groups in self._seats.values() for some in groups for seat in some}))
        for clue in clues.own_of(self._names.names):
            if clue in counts:
                counts[clue] = clues.works
        kind, uses, chance = clues.kind.data, clues.uses.data, clues.chance.data
        by_accident = rules.BEYOND_CHANCE * rules.USUAL_TEAM * clues.works
        return {clue: kind[clue] for clue, count in counts.items() if uses[clue] - count > by_accident * chance[clue]}

"""Credits that are known to be one person, and what forbids two such groups to be joined."""

from collections import Counter

from kg.identity.people.facts import Facts, Findings
from kg.identity.people.marks import marks_of
from kg.identity.people.rules import EXCLUSIVE, Rule

_NOTHING: frozenset[int] = frozenset()


class Group:
    __slots__ = (
        "apart",
        "clues",
        "credits",
        "first_year",
        "forms",
        "homes",
        "into",
        "last_year",
        "marks",
        "places",
        "seats",
        "team",
    )

    def __init__(self, credits: list[int], seats: set[int], forms: set[int]) -> None:
        self.credits, self.seats, self.forms = credits, seats, forms
        self.marks: dict[tuple[Rule, str], set[str]] = {}
        self.apart = _NOTHING
        self.homes = _NOTHING  # the blocks in which it has been compared already
        self.into: Group | None = None
        # The rest is filled in by `Evidence.describe`, for the few groups that have to be weighed.
        self.clues: Counter[int] | None = None
        self.places: set[int]
        self.team: int
        self.first_year: int
        self.last_year: int

    def current(self) -> "Group":
        """The group that this one has become part of."""
        group = self
        while group.into:
            group = group.into
        return group

    def excludes(self, other: "Group", down_to: Rule = Rule.MINTED_IRI) -> bool:
        """They share a list of names, a verdict parts them, or they differ in a mark as strong as `down_to`."""
        if not self.seats.isdisjoint(other.seats) or (self.apart and self.is_parted_from(other)):
            return True
        return bool(self.marks and other.marks) and any(
            rule <= down_to and rule in EXCLUSIVE for rule in self.differing_marks(other)
        )

    def is_parted_from(self, other: "Group") -> bool:
        return any(side ^ 1 in other.apart for side in self.apart)

    @property
    def is_cast_out(self) -> bool:
        """It is the first side of a `different` verdict, so that what could go either way goes with the second."""
        return bool(self.apart) and any(side % 2 == 0 for side in self.apart)

    def differing_marks(self, other: "Group") -> list[Rule]:
        return [key[0] for key, ours in self.marks.items() if key in other.marks and ours.isdisjoint(other.marks[key])]

    def join(self, other: "Group", findings: Findings, rule: Rule, a: int, b: int) -> "Group":
        """Makes one group of the two, by a rule that holds for the credits `a` and `b`, and returns it."""
        findings.joins.append((a, b, rule))
        large, small = (self, other) if len(self.credits) >= len(other.credits) else (other, self)
        small.into = large
        large.credits += small.credits
        large.seats |= small.seats
        large.forms |= small.forms
        for key, values in small.marks.items() if small.marks else ():
            large.marks.setdefault(key, set()).update(values)
        if small.apart or small.homes:
            large.apart |= small.apart
            large.homes |= small.homes
        if large.clues is None or small.clues is None:
            large.clues = None
        else:
            large.clues.update(small.clues)
            large.places |= small.places
            large.team += small.team
            large.first_year = min(large.first_year, small.first_year)
            large.last_year = max(large.last_year, small.last_year)
        return large


def make_groups(credits: list[int], leaders: list[int], facts: Facts) -> dict[int, Group]:
    """The group of each credit. Credits with one leader are one person already."""
    seat_of, form_of, is_marked = facts.seat_of_credit.data, facts.forms.of_credit.data, facts.is_marked.data
    by_leader: dict[int, Group] = {}
    group_of: dict[int, Group] = {}
    for credit, leader in zip(credits, leaders, strict=True):
        if group := by_leader.get(leader):
            group.credits.append(credit)
            group.seats.add(seat_of[credit])
            group.forms.add(form_of[credit])
        else:
            group = by_leader[leader] = Group([credit], {seat_of[credit]}, {form_of[credit]})
        group_of[credit] = group
        if is_marked[credit]:
            for mark in marks_of(facts.cards[credit].mentions):
                group.marks.setdefault((mark.rule, mark.scheme), set()).add(mark.value)
        if credit in facts.apart:
            group.apart = group.apart.union(facts.apart[credit])
    return group_of


def standing(group_of: dict[int, Group]) -> list[Group]:
    """The groups that have not become part of another."""
    return [group for group in dict.fromkeys(group_of.values()) if not group.into]

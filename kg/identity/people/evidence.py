"""Weighs whether two groups of credits are one person."""

from collections import Counter
from math import fsum, log, log1p, sqrt
from operator import mul

from kg.identity.names import Fit
from kg.identity.people import rules
from kg.identity.people.cards import NO_YEAR
from kg.identity.people.clues import Clue
from kg.identity.people.facts import Facts
from kg.identity.people.group import Group
from kg.identity.people.namesakes import Namesakes
from kg.identity.people.prevalence import Prevalence
from kg.identity.people.rules import Rule, Signs

_USUAL_POPULATION = 10_000
_KINDS = len(Clue)
_SIGNS_OF_NAMES = Signs._fields.index("coauthors")


class Evidence:
    """For the groups of one block, as they stand after the plain cases."""

    def __init__(self, groups: list[Group], names: Namesakes, facts: Facts) -> None:
        self._names, self._facts = names, facts
        clues = facts.clues
        self._kind, self._uses, self._chance = clues.kind.data, clues.uses.data, clues.chance.data
        self._population = log(max(len(facts.forms.names), rules.SMALLEST_LIBRARY))
        self._works = clues.works + rules.WORKS_ASSUMED
        self._placed = clues.placed_credits + rules.WORKS_ASSUMED
        self._prevalence = Prevalence(groups, names, clues)
        self._of_names: dict[tuple[int, int], tuple[float, ...]] = {}

    def describe(self, group: Group) -> Counter[int]:
        """Fills in the group's clues, team and years, and returns how often it has each clue."""
        if group.clues is not None:
            return group.clues
        clues, team, year_of = self._facts.clues, self._facts.clues.team.data, self._facts.year_of_work.data
        places = clues.places.of(group.credits) if clues.placed_credits else []
        group.places = set(places)
        group.clues = Counter(places + clues.names.of(group.seats) + clues.topics.of(group.seats))
        for clue in clues.own_of(group.forms):
            group.clues.pop(clue, None)
        group.team = sum([team[seat] for seat in group.seats]) - len(group.seats)
        years = [year for seat in group.seats if (year := year_of[seat // 2])]
        group.first_year, group.last_year = (min(years), max(years)) if years else (NO_YEAR, 0)
        return group.clues

    def rarity(self, clue: int) -> float:
        return -log(self._uses[clue] / self._works + self._chance[clue])

    def signs(self, a: Group, b: Group) -> Signs | None:
        """None if they cannot be one person."""
        closest = None if not a.homes.isdisjoint(b.homes) or a.excludes(b) else self._names.closest(a, b)
        if closest is None:
            return None
        n, m = len(a.credits), len(b.credits)
        if m < n or (m == n and b.credits[0] < a.credits[0]):
            a, b, n, m = b, a, m, n
        short, full, venue, field, words, _ = self._agreement(a, b)
        coauthors = short if short > full else full
        strangers = log1p(a.team if a.team < b.team else b.team)
        team_size = abs(log1p(a.team / n) - log1p(b.team / m))
        same_place = other_place = years_apart = 0.0
        if a.places and b.places:
            same_place = self._same_place(a, b)
            other_place = 1 - same_place
        if a.last_year and b.last_year and (a.first_year > b.last_year or b.first_year > a.last_year):
            years_apart = max(max(a.first_year - b.last_year, b.first_year - a.last_year) / 10 - 1, 0)
        other_id = bool(a.marks) and Rule.AUTHOR_ID in a.differing_marks(b)
        of_works = coauthors, venue, sqrt(field), words, strangers, team_size, log(n)
        return Signs._make(self._name_signs(*closest) + of_works + (same_place, other_place, years_apart, other_id))

    def _name_signs(self, fit: Fit, x: int, y: int) -> tuple[float, ...]:
        """The first of the signs, which are the same for all who bear the two names."""
        if (x, y) not in self._of_names:
            names, prevalence = self._names, self._prevalence
            spelled = names.is_spelled(x) + names.is_spelled(y)
            self._of_names[x, y] = Signs(
                base=1,
                commonness=log(max(names.share(x, y), rules.RAREST_NAME) * _USUAL_POPULATION),
                population=self._population - log(_USUAL_POPULATION),
                small_library=max(log(rules.SMALL_LIBRARY) - self._population, 0) if spelled else 0,
                searched=min(prevalence.searched(x), prevalence.searched(y)),
                community=prevalence.community(x, y),
                one_initial=spelled == 1,
                two_initials=spelled == 0,
                middle=names.differ_in_middle(x, y),
                spelling=fit == Fit.SPELLING,
                nickname=fit in (Fit.NICKNAME, Fit.SWAPPED),
                part=fit == Fit.PART,
            )[:_SIGNS_OF_NAMES]
        return self._of_names[x, y]

    def _agreement(self, small: Group, large: Group) -> list[float]:
        """By kind of clue, the log of how much likelier a work of `small` is for `large` than for a stranger."""
        ours, theirs = small.clues or self.describe(small), large.clues or self.describe(large)
        n, m = len(small.credits), len(large.credits)
        kind, uses, chance = self._kind, self._uses, self._chance
        others = max(self._works - n - m, rules.WORKS_ASSUMED)
        team = max(rules.USUAL_TEAM, small.team / n)  # a long list of authors holds a common name sooner
        means = [0.0] * _KINDS
        for clue in sorted(ours.keys() & theirs.keys()):
            a, b = ours[clue], theirs[clue]
            elsewhere = uses[clue] - a - b
            by_chance = (elsewhere + 0.5 if elsewhere > 0 else 0.5) / others + team * chance[clue]
            means[kind[clue]] += a / n * log1p(rules.LOYALTY * b / m / by_chance)
        return means

    def _same_place(self, a: Group, b: Group) -> float:
        """How much of the shorter affiliation the other has. Rare words count most."""
        both, shorter = (
            fsum(log(self._placed / self._uses[clue]) for clue in places)
            for places in (a.places & b.places, min(a.places, b.places, key=len))
        )
        return both / shorter


def log_odds(signs: Signs) -> float:
    total: float = sum(map(mul, signs, rules.WEIGHTS))
    return total


def deciding_rule(signs: Signs) -> Rule:
    """The rule that is named for the strongest of the signs."""
    weights = rules.WEIGHTS
    return max(
        (signs.coauthors * weights.coauthors, Rule.COAUTHORS),
        (signs.same_place * weights.same_place, Rule.AFFILIATION),
        (signs.venue * weights.venue + signs.field * weights.field + signs.words * weights.words, Rule.SUBJECT),
        (1.0, Rule.NO_NAMESAKE),
    )[1]

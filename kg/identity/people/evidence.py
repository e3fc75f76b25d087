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

    def describe(self, group: Group) -> Counter[int]:
        """Fills in the group's clues, team and years, and returns how often it has each clue."""
        if group.clues is not None:
            return group.clues
        clues, team, year_of = self._facts.clues, self._facts.clues.team.data, self._facts.year_of_work.data
        places = clues.places.of(group.credits)
        group.places = set(places)
        group.clues = Counter(places + clues.names.of(group.seats) + clues.topics.of(group.seats))
        for form in group.forms:
            for clue in clues.own[form].tolist():
                group.clues.pop(clue, None)
        group.team = sum(team[seat] - 1 for seat in group.seats)
        years = [year for seat in group.seats if (year := year_of[seat // 2])]
        group.first_year, group.last_year = min(years, default=NO_YEAR), max(years, default=0)
        return group.clues

    def rarity(self, clue: int) -> float:
        return -log(self._uses[clue] / self._works + self._chance[clue])

    def signs(self, a: Group, b: Group) -> Signs | None:
        """None if they cannot be one person."""
        closest = None if a.excludes(b) or a.homes & b.homes else self._names.closest(a, b)
        if closest is None:
            return None
        fit, x, y = closest
        small, large = sorted((a, b), key=lambda group: (len(group.credits), group.credits[0]))
        short, full, venue, field, words, _ = self._agreement(small, large)
        spelled = self._names.is_spelled(x) + self._names.is_spelled(y)
        gap = max(a.first_year - b.last_year, b.first_year - a.last_year) if a.last_year and b.last_year else 0
        same_place = self._same_place(small, large) if a.places and b.places else None
        n, m = len(small.credits), len(large.credits)
        return Signs(
            base=1,
            commonness=log(max(self._names.share(x, y), rules.RAREST_NAME) * _USUAL_POPULATION),
            population=self._population - log(_USUAL_POPULATION),
            small_library=max(log(rules.SMALL_LIBRARY) - self._population, 0) if spelled else 0,
            searched=min(self._prevalence.searched(x), self._prevalence.searched(y)),
            community=self._prevalence.community(x, y),
            one_initial=spelled == 1,
            two_initials=spelled == 0,
            middle=self._names.differ_in_middle(x, y),
            spelling=fit == Fit.SPELLING,
            nickname=fit in (Fit.NICKNAME, Fit.SWAPPED),
            part=fit == Fit.PART,
            coauthors=max(short, full),
            venue=venue,
            field=sqrt(field),
            words=words,
            strangers=log1p(min(a.team, b.team)),
            team_size=abs(log1p(small.team / n) - log1p(large.team / m)),
            smaller=log(n),
            same_place=same_place or 0,
            other_place=0 if same_place is None else 1 - same_place,
            years_apart=max(gap / 10 - 1, 0),
            other_id=bool(a.marks) and Rule.AUTHOR_ID in a.differing_marks(b),
        )

    def _agreement(self, small: Group, large: Group) -> list[float]:
        """By kind of clue, the log of how much likelier a work of `small` is for `large` than for a stranger."""
        ours, theirs = self.describe(small), self.describe(large)
        n, m = len(small.credits), len(large.credits)
        kind, uses, chance = self._kind, self._uses, self._chance
        others = max(self._works - n - m, rules.WORKS_ASSUMED)
        means = [0.0] * len(Clue)
        for clue in sorted(ours.keys() & theirs.keys()):
            a, b = ours[clue], theirs[clue]
            by_chance = (max(uses[clue] - a - b, 0) + 0.5) / others + rules.USUAL_TEAM * chance[clue]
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
    part = Signs(*map(mul, signs, rules.WEIGHTS))
    return max(
        (part.coauthors, Rule.COAUTHORS),
        (part.same_place, Rule.AFFILIATION),
        (part.venue + part.field + part.words, Rule.SUBJECT),
        (1.0, Rule.NO_NAMESAKE),
    )[1]

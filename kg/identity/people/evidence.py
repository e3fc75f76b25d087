"""Weighs whether two groups of credits are one person."""

from collections import Counter
from math import log, log1p, sqrt
from operator import mul

from kg.identity.names import Fit
from kg.identity.people import rules
from kg.identity.people.clues import Clue
from kg.identity.people.facts import Facts
from kg.identity.people.group import Group
from kg.identity.people.namesakes import Namesakes
from kg.identity.people.rules import Rule, Signs

_NO_YEAR = 9999
_PLACE = int(Clue.PLACE)


class Evidence:
    """For the groups of one block, as they stand after the plain cases."""

    def __init__(self, groups: list[Group], names: Namesakes, facts: Facts) -> None:
        self._names, self._facts = names, facts
        clues = facts.clues
        self._kind, self._uses, self._chance = clues.kind.data, clues.uses.data, clues.chance.data
        self._population = log(len(facts.forms.names))
        count: Counter[int] = Counter()
        mass: Counter[int] = Counter()
        for group in groups:
            form = max(group.forms, key=lambda form: (names.detail(form), form))
            count[form] += 1
            mass[form] += len(group.credits)
        self._crowd = {form: sum(count[other] for other in fits) for form, fits in names.fits.items()}
        self._mass = {form: sum(mass[other] for other in fits) for form, fits in names.fits.items()}

    def describe(self, group: Group) -> Counter[int]:
        """Fills in the group's clues, team and years, and returns how often it has each clue."""
        if group.clues is not None:
            return group.clues
        clues, year_of = self._facts.clues, self._facts.year_of_work.data
        found: list[int] = []
        starts, items = clues.of_credit.starts.data, clues.of_credit.items.data
        for credit in group.credits:
            found += items[starts[credit] : starts[credit + 1]]
        group.places = set(found)
        starts, items, team = clues.of_seat.starts.data, clues.of_seat.items.data, clues.team.data
        for seat in group.seats:
            found += items[starts[seat] : starts[seat + 1]]
        group.clues = Counter(found)
        for form in group.forms:
            for clue in clues.own[form].tolist():
                group.clues.pop(clue, None)
        group.team = sum(team[seat] - 1 for seat in group.seats)
        years = [year for seat in group.seats if (year := year_of[seat // 2])]
        group.first_year, group.last_year = min(years, default=_NO_YEAR), max(years, default=0)
        return group.clues

    def rarity(self, clue: int) -> float:
        works = self._facts.clues.works + rules.WORKS_ASSUMED
        return -log(self._uses[clue] / works + self._chance[clue])

    def signs(self, a: Group, b: Group) -> Signs | None:
        """None if they cannot be one person."""
        closest = None if a.excludes(b) or a.homes & b.homes else self._names.closest(a, b)
        if closest is None:
            return None
        fit, x, y = closest
        small, large = sorted((a, b), key=lambda group: (len(group.credits), group.credits[0]))
        (short, full, circle, venue, field, words, place), means = self._agreement(small, large)
        spelled = self._names.is_spelled(x) + self._names.is_spelled(y)
        gap = max(a.first_year - b.last_year, b.first_year - a.last_year, 0) if a.last_year and b.last_year else 0
        n, m = len(small.credits), len(large.credits)
        return Signs(
            base=1,
            commonness=log(self._names.share(x, y) * 1e4),
            population=self._population - log(1e4),
            crowd=log(max(self._crowd[x], self._crowd[y], 2) - 1),
            dominance=(n + m) / max(self._mass[x], self._mass[y], n + m),
            larger=log(m),
            smaller=log(n),
            middle=fit == Fit.MIDDLE,
            initial=spelled == 1,
            initials_only=spelled == 0,
            variant=fit in (Fit.SPELLING, Fit.NICKNAME),
            rearranged=fit in (Fit.PART, Fit.SWAPPED),
            coauthors=sqrt(max(short, full)),
            coauthors_mean=sqrt(max(means[:2])),
            circle=sqrt(circle),
            circle_mean=sqrt(means[2]),
            strangers=log1p(min(a.team, b.team)),
            venue=sqrt(venue),
            venue_mean=sqrt(means[3]),
            field=sqrt(field),
            field_mean=sqrt(means[4]),
            words=sqrt(words),
            words_mean=sqrt(means[5]),
            affiliation=sqrt(place),
            affiliation_mean=sqrt(means[6]),
            elsewhere=self._elsewhere(a, b),
            years_apart=log1p(gap),
            other_id=Rule.AUTHOR_ID in a.differing_marks(b),
        )

    def _agreement(self, small: Group, large: Group) -> tuple[list[float], list[float]]:
        """By kind, how much likelier the smaller group's clues are for the larger one than for a stranger, as logs."""
        ours, theirs = self.describe(small), self.describe(large)
        n, m = len(small.credits), len(large.credits)
        kinds, uses, chance = self._kind, self._uses, self._chance
        others = max(self._facts.clues.works - n - m, 0) + rules.WORKS_ASSUMED
        placed = self._facts.clues.placed_credits + rules.WORKS_ASSUMED
        sums, means = [0.0] * len(Clue), [0.0] * len(Clue)
        for clue in sorted(ours.keys() & theirs.keys()):
            kind = kinds[clue]
            by_chance = (max(uses[clue] - ours[clue] - theirs[clue], 0) + 0.5) / (
                placed if kind == _PLACE else others
            ) + 4 * chance[clue]
            weight = log1p(rules.LOYALTY * theirs[clue] / m / by_chance)
            sums[kind] += weight
            means[kind] += weight * ours[clue] / n
        return sums, means

    def _elsewhere(self, a: Group, b: Group) -> float:
        """From 0 to 1: how much of the shorter affiliation the other lacks, rare words counting most."""
        if not a.places or not b.places:
            return 0
        placed = self._facts.clues.placed_credits + rules.WORKS_ASSUMED
        ours, theirs, both = (
            sum(log(placed / self._uses[clue]) for clue in sorted(places))
            for places in (a.places, b.places, a.places & b.places)
        )
        return 1 - both / min(ours, theirs)


def log_odds(signs: Signs) -> float:
    total: float = sum(map(mul, signs, rules.WEIGHTS))
    return total


def deciding_rule(signs: Signs) -> Rule:
    """The rule that is named for the strongest of the signs."""
    part = Signs(*map(mul, signs, rules.WEIGHTS))
    return max(
        (part.coauthors, Rule.COAUTHORS),
        (part.circle, Rule.CIRCLE),
        (part.affiliation, Rule.AFFILIATION),
        (part.venue + part.words, Rule.SUBJECT),
        (1.0, Rule.NO_NAMESAKE),
    )[1]

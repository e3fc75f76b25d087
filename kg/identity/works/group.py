"""Records that the rules have joined, summed up so that weighing two groups takes the same time at any size."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import TypeVar

from kg.identity.works import findings as found
from kg.identity.works.comparison import compare
from kg.identity.works.findings import Finding, weight_of
from kg.identity.works.outlets import read_outlet
from kg.identity.works.places import Place
from kg.identity.works.sketch import Sketch
from kg.identity.works.vetoes import objection, veto

T = TypeVar("T")

_VOTERS = 15
_NOWHERE = read_outlet("")


class Group:
    def __init__(self, sketch: Sketch) -> None:
        self.size = 1
        self._voters = [sketch]  # those that joined first, and so most surely
        # A venue has endless spellings, so one stands for all of its form.
        self._imprints = {(sketch.imprint._replace(outlet=_NOWHERE), sketch.imprint.outlet.form): sketch.imprint}

    def absorb(self, other: "Group") -> None:
        self.size += other.size
        for facts, imprint in other._imprints.items():
            self._imprints.setdefault(facts, imprint)
        if len(self._voters) < _VOTERS:
            self._voters = (self._voters + other._voters)[:_VOTERS]
            vars(self).pop("portrait", None)

    def obstacle(self, other: "Group") -> Finding | None:
        """Why the groups cannot join, though a record of one matches a record of the other."""
        ours, theirs = self.portrait, other.portrait
        if objected := objection(ours.imprint, theirs.imprint):
            return objected
        if self.size == other.size == 1:
            return None
        is_vetoed = any(veto(a, b) for a, b in product(self._imprints.values(), other._imprints.values()))
        return found.CHAINED if is_vetoed or weight_of(compare(ours, theirs)) <= found.LEAST_FIT else None

    @cached_property
    def portrait(self) -> Sketch:
        """What most records say, where they say anything. In a tie, the record that says more wins."""
        if self.size == 1:
            return self._voters[0]
        voters = sorted(self._voters, key=lambda it: (not it.imprint.year, -len(it.byline.families)))
        first, imprints = voters[0], [voter.imprint for voter in voters]
        places = zip(*(it.place for it in imprints), strict=True)
        return first._replace(
            title=_usual((it.title for it in voters if it.title.letters), first.title),
            byline=_usual((it.byline for it in voters if it.byline.families), first.byline),
            decisive=frozenset().union(*(it.decisive for it in voters)),
            imprint=first.imprint._replace(
                identifiers=frozenset().union(*(it.identifiers for it in imprints)),
                year=_usual((it.year for it in imprints if it.year), None),
                outlet=_usual((it.outlet for it in imprints if it.outlet.words), first.imprint.outlet),
                form=_usual((it.form for it in imprints if it.form), None),
                place=Place(*(_usual(filter(None, numbers), 0) for numbers in places)),
            ),
        )


def _usual(values: Iterable[T], default: T) -> T:
    listed = list(values)
    return max(listed, key=listed.count, default=default)

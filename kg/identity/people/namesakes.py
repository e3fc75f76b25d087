"""The names of one block, and which of them fit each other."""

from collections.abc import Iterable
from itertools import combinations

from kg.identity.names import Fit, Name, clash, fit, formal_names, middle_names, sound
from kg.identity.people import rules
from kg.identity.people.forms import Forms
from kg.identity.people.group import Group


class Namesakes:
    def __init__(self, numbers: Iterable[int], forms: Forms, bridges: dict[int, list[int]]) -> None:
        self._family_share, self._given_share = forms.family_share.data, forms.given_share.data
        self.names = {form: forms.names[form] for form in sorted(numbers)}
        self.middles = {form: len(middle_names(name)) for form, name in self.names.items()}
        self.fits: dict[int, dict[int, Fit]] = {form: {form: Fit.EQUAL} for form in self.names}
        for a, b in self._pairs(bridges):
            if b not in self.fits[a] and (found := fit(self.names[a], self.names[b])) is not None:
                self.fits[a][b] = self.fits[b][a] = found

    def is_spelled(self, form: int) -> bool:
        return len(self.names[form].first) > 1

    def detail(self, form: int) -> tuple[bool, int]:
        return self.is_spelled(form), self.middles[form]

    def is_torn(self, form: int) -> bool:
        """It fits two names that are not one person's, as J. Smith fits John and Jane Smith."""
        return any(b not in self.fits[a] for a, b in combinations(self.fits[form], 2))

    def share(self, a: int, b: int) -> float:
        """The share of all people who have what the two names have in common."""
        family = max(self._family_share[a], self._family_share[b])
        given = max(self._given_share[a], self._given_share[b])
        return family * given * rules.MIDDLE_SHARE ** min(self.middles[a], self.middles[b], 2)

    def closest(self, a: Group, b: Group) -> tuple[Fit, int, int] | None:
        """The pair of their names that fits best, or None if none does or two of them clash."""
        best: tuple[tuple[bool, Fit, float], int, int] | None = None
        for x in a.forms:
            fits = self.fits[x]
            for y in b.forms:
                if (found := fits.get(y)) is not None:
                    pair = (not (self.is_spelled(x) and self.is_spelled(y)), found, self.share(x, y)), x, y
                    best = pair if best is None else min(best, pair)
                elif x not in b.forms and y not in a.forms and clash(self.names[x], self.names[y]):
                    return None
        return best and (best[0][1], best[1], best[2])

    def _pairs(self, bridges: dict[int, list[int]]) -> Iterable[tuple[int, int]]:
        """Those that may fit. A block can hold thousands of first names, so these are not tried on each other."""
        filed: dict[str, list[int]] = {}
        for form, name in self.names.items():
            yield from ((form, other) for other in bridges.get(form, ()) if other in self.names)
            if not self.is_spelled(form):
                yield from ((form, other) for other in self.names)
                continue
            for key in _given_keys(name):
                earlier = filed.setdefault(key, [])
                yield from ((form, other) for other in earlier)
                earlier.append(form)


def _given_keys(name: Name) -> list[str]:
    return sorted({name.first, sound(name.given[0]), "".join(name.given), *formal_names(name.first)})

"""Finds the decisions that contradict others, directly or through a chain."""

from collections import defaultdict
from collections.abc import Iterable

from kg.model import Verdict

Side = int | str


class _Chains:
    """A wrong join is worse than a missed one, so every `different` stands before any `same` is tried."""

    def __init__(self, different: Iterable[Verdict]) -> None:
        self._apart: dict[Side, list[tuple[Side, int]]] = defaultdict(list)
        self._links: dict[Side, list[tuple[Side, int]]] = defaultdict(list)
        self._members: dict[Side, list[Side]] = {}
        for verdict in different:
            self._apart[verdict.a].append((verdict.b, verdict.line))
            self._apart[verdict.b].append((verdict.a, verdict.line))

    def join(self, verdict: Verdict) -> list[int]:
        """Adds a `same`. If it cannot stand, returns the line of the `different`, then those of the chain."""
        small, large = sorted((self._members.setdefault(side, [side]) for side in (verdict.a, verdict.b)), key=len)
        if small is large:
            return []
        for member in small:
            for rival, line in self._apart.get(member, ()):
                if self._members.get(rival) is large:
                    ends = (verdict.a, verdict.b) if self._members[verdict.a] is small else (verdict.b, verdict.a)
                    return [line, *sorted({*self._path(member, ends[0]), *self._path(rival, ends[1])} - {verdict.line})]
        large += small
        self._members.update(dict.fromkeys(small, large))
        self._links[verdict.a].append((verdict.b, verdict.line))
        self._links[verdict.b].append((verdict.a, verdict.line))
        return []

    def _path(self, start: Side, end: Side) -> list[int]:
        came_from: dict[Side, tuple[Side, int]] = {}
        reached = [end]
        for side in reached:
            for other, line in self._links[side]:
                if other != end and other not in came_from:
                    came_from[other] = side, line
                    reached.append(other)
        lines = []
        while start != end:
            start, line = came_from[start]
            lines.append(line)
        return lines


def contradictions(verdicts: list[Verdict]) -> dict[Verdict, list[int]]:
    """Each `same` that cannot stand, with the lines that it contradicts."""
    chains = _Chains(verdict for verdict in verdicts if not verdict.same)
    return {verdict: lines for verdict in verdicts if verdict.same and (lines := chains.join(verdict))}

"""Joins records, the surest pairs first, so that no chain of near matches crosses a veto or a verdict."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from kg.identity.works import findings as found
from kg.identity.works.comparison import compare
from kg.identity.works.findings import Finding, reason_of, score_of, weight_of
from kg.identity.works.partition import Partition
from kg.identity.works.sketch import Sketch, portrait
from kg.identity.works.vetoes import objection, veto
from kg.model import CloseCall, Join, Verdict

_SAMPLE = 15  # records that speak for a group when it is weighed against another


class Link(NamedTuple):
    a: int
    b: int
    findings: list[Finding]
    weight: float


class Clusters:
    """Rules join records into groups, within which no veto holds. Verdicts and IRIs may join groups into one work."""

    def __init__(self, sketches: dict[int, Sketch], verdicts: Sequence[Verdict]) -> None:
        self.works = Partition()
        self.joins: list[Join] = []
        self._sketches = sketches
        self._groups = Partition()
        self._imprints = {number: {sketch.imprint: None} for number, sketch in sketches.items()}
        self._samples = {number: [number] for number in sketches}
        self._refused: dict[tuple[int, int], Finding] = {}
        self._rivals: dict[int, list[int]] = defaultdict(list)  # by work: records that verdicts keep out of it
        self._calls: list[tuple[Link, bool]] = []
        for verdict in verdicts:
            if not verdict.same:
                self._rivals[int(verdict.a)].append(int(verdict.b))
                self._rivals[int(verdict.b)].append(int(verdict.a))
        for verdict in verdicts:
            if verdict.same:
                self._force(int(verdict.a), int(verdict.b), found.YOU_SAID_SAME)
        named: dict[str, int] = {}
        for number, sketch in sketches.items():
            if sketch.content.iri:
                self._force(named.setdefault(sketch.content.iri, number), number, found.SAME_IRI)

    def settle(self, links: Iterable[Link]) -> None:
        promising = [link for link in links if link.weight > -found.CLOSE]
        support: dict[int, float] = defaultdict(float)
        for link in promising:
            if link.weight > 0 and not self._veto(link):
                support[link.a] += link.weight
                support[link.b] += link.weight
        # A record that fits two works equally goes to the one that is better attested.
        for link in sorted(promising, key=lambda link: (-link.weight, -support[link.a] - support[link.b])):
            self._try(link)

    def close_calls(self) -> list[CloseCall]:
        """The joins that are near the line, and the nearest miss between each two works."""
        calls, seen = [], set()
        for (a, b, findings, weight), joined in self._calls:
            works = frozenset((self.works.root(a), self.works.root(b)))
            if joined or (len(works) == 2 and works not in seen and not self._forbidden(a, b)):
                calls.append(CloseCall("work", a, b, joined, score_of(weight), reason_of(findings)))
                seen.add(works)
        return calls

    def _try(self, link: Link) -> None:
        ours, theirs = self._groups.root(link.a), self._groups.root(link.b)
        if ours == theirs or self._forbidden(link.a, link.b):
            return
        obstacle = self._veto(link) or (self._obstacle(ours, theirs) if link.weight > 0 else None)
        if obstacle:
            weight = min(link.weight + obstacle.weight, -found.CLOSE / 2)
            if weight > -found.CLOSE:
                self._calls.append((Link(link.a, link.b, [*link.findings, obstacle], weight), False))
        elif link.weight <= 0:
            self._calls.append((link._replace(weight=min(link.weight, -0.01)), False))
        else:
            self._join_groups(ours, theirs)
            if self._join_works(link.a, link.b, reason_of(link.findings)) and link.weight < found.CLOSE:
                self._calls.append((link, True))

    def _veto(self, link: Link) -> Finding | None:
        return veto(self._sketches[link.a].imprint, self._sketches[link.b].imprint)

    def _obstacle(self, ours: int, theirs: int) -> Finding | None:
        """Why two groups cannot join, though a record of one matches a record of the other."""
        if (ours, theirs) in self._refused:
            return found.CHAINED
        if any(veto(a, b) for a, b in product(self._imprints[ours], self._imprints[theirs])):
            self._refused[ours, theirs] = self._refused[theirs, ours] = found.CHAINED
            return found.CHAINED
        a, b = (portrait([self._sketches[number] for number in self._samples[group]]) for group in (ours, theirs))
        return objection(a.imprint, b.imprint) or (
            None if weight_of(compare(a, b)) > found.LEAST_FIT else found.CHAINED
        )

    def _join_groups(self, ours: int, theirs: int) -> None:
        if (len(self._samples[ours]), len(self._imprints[ours])) < (
            len(self._samples[theirs]),
            len(self._imprints[theirs]),
        ):
            ours, theirs = theirs, ours
        self._groups.join(ours, theirs)
        self._imprints[ours] |= self._imprints.pop(theirs)
        self._samples[ours] = (self._samples[ours] + self._samples.pop(theirs))[:_SAMPLE]

    def _force(self, a: int, b: int, finding: Finding) -> None:
        if not self._forbidden(a, b):
            self._join_works(a, b, finding.sentence)

    def _forbidden(self, a: int, b: int) -> bool:
        theirs = self.works.root(b)
        return any(self.works.root(rival) == theirs for rival in self._rivals.get(self.works.root(a), ()))

    def _join_works(self, a: int, b: int, reason: str) -> bool:
        ours, theirs = self.works.root(a), self.works.root(b)
        if ours == theirs:
            return False
        self.works.join(ours, theirs)
        if theirs in self._rivals:
            self._rivals[ours] += self._rivals.pop(theirs)
        self.joins.append(Join(a, b, reason))
        return True


def link(sketches: dict[int, Sketch], a: int, b: int) -> Link:
    findings = compare(sketches[a], sketches[b])
    return Link(a, b, findings, weight_of(findings))

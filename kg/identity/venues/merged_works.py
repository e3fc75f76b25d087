"""What merged works reveal: two names on the records of one work may be one venue, or one of them may be wrong."""

from collections import Counter, defaultdict

from kg.identity.venues import weights
from kg.identity.venues.clusters import Cluster
from kg.identity.venues.judge import Judge, Proposal
from kg.identity.venues.likeness import could_spell, initials, overlap
from kg.identity.venues.names import Name
from kg.identity.venues.spellings import Spelling

Together = list[tuple[list[Spelling], int]]
"""The spellings on the records of a work, and the number of works that have just these."""


def join_by_merged_works(judge: Judge, together: Together) -> None:
    """A venue joins only its commonest partner, so a wrong name on a few records leads nowhere."""
    clusters = judge.clusters
    merged: Counter[Cluster] = Counter()
    partners: dict[Cluster, Counter[Cluster]] = defaultdict(Counter)
    examples: dict[tuple[Cluster, Cluster], tuple[Spelling, Spelling]] = {}
    for spellings, works in together:
        named = {clusters.of(spelling): spelling for spelling in spellings}
        largest, *others = clusters.holding(spellings)
        merged.update(dict.fromkeys(named, works))
        for at, own in enumerate(others):
            for other in (largest, *others[:at][: weights.CROWD]):
                partners[own][other] += works
                pair = named[own], named[other]
                examples[own, other] = max(examples.get((own, other), pair), pair, key=_use)
    proposals = []
    for own, counts in partners.items():
        other = min(counts, key=lambda cluster: (-counts[cluster], cluster.rank))
        seeker, target = examples[own, other]
        if not own.is_series and not other.is_series and (rule := _rule(own, other, counts[other], merged[own])):
            proposals.append((-counts[other], own.rank, seeker, Proposal(target, rule)))
    for *_, seeker, proposal in sorted(proposals, key=lambda found: found[:2]):
        judge.settle(seeker, [proposal])


def _use(pair: tuple[Spelling, Spelling]) -> tuple[int, ...]:
    return len(pair[0].works) + len(pair[1].works), -pair[0].number, -pair[1].number


def _rule(own: Cluster, other: Cluster, both: int, merged: int) -> weights.Rule | None:
    if both < weights.OFTEN_SHARE * merged:
        return None
    if both >= weights.OFTEN and (both >= weights.OFTEN_SHARE_OF_ALL * own.works or both >= weights.MANY_WORKS):
        return weights.OFTEN_TOGETHER
    if any(_are_alike(a, b) for a in _names(own) for b in _names(other)):
        return weights.ONCE_TOGETHER_ALIKE
    return weights.SELDOM_TOGETHER if both > 1 else weights.ONCE_TOGETHER


def _names(cluster: Cluster) -> list[Name]:
    ranked = sorted(cluster.spellings, key=lambda spelling: -len(spelling.works))
    return list({s.name.key: s.name for s in ranked[: weights.CROWD] if s.name.words}.values())[:5]


def _are_alike(a: Name, b: Name) -> bool:
    for short, long in ((a, b), (b, a)):
        acronyms = {short.acronym, *short.labels, *(short.words if len(short.words) == 1 else ())} - {""}
        if not acronyms.isdisjoint((long.acronym, *long.labels, *long.words, *initials(long))):
            return True
        if len(short.words) == 1 < len(long.words) and could_spell(short.words[0], long.words):
            return True
        if _begins(short.words, long.words):
            return True
    return overlap(a.words, b.words)[0] > weights.MOST


def _begins(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Each word of the one begins a word of the other, in order."""
    remaining = iter(long)
    is_enough = len(short) > 1 and (long[0].startswith(short[0]) or len(short) > weights.MOST * len(long))
    return is_enough and all(any(word.startswith(start) for word in remaining) for start in short)

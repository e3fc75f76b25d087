"""The rules that need no weighing: identifiers and equal names."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from rapidfuzz.fuzz import ratio

from kg.identity.venues import weights
from kg.identity.venues.clusters import Cluster, Clusters, doubt, have_other_acronyms, is_kept_apart, veto
from kg.identity.venues.judge import Judge, Proposal
from kg.identity.venues.likeness import step
from kg.identity.venues.spellings import Form, Spelling


def index(spellings: Iterable[Spelling], keys: Callable[[Spelling], Iterable[str]]) -> dict[str, list[Spelling]]:
    found: dict[str, list[Spelling]] = defaultdict(list)
    for spelling in spellings:
        for key in keys(spelling):
            found[key].append(spelling)
    return dict(found)


def join_by_identifiers(clusters: Clusters) -> None:
    for first, *others in index(clusters.spellings, lambda s: [s.iri] if s.iri else []).values():
        for other in others:
            if not is_kept_apart(clusters.of(first), clusters.of(other)):
                clusters.join(first, other, weights.SAME_IRI.reason)
    for identifier, group in sorted(index(clusters.spellings, lambda spelling: spelling.identifiers).items()):
        is_issn = identifier.startswith("issn:")
        if is_issn and len({_skeleton(spelling) for spelling in group}) > weights.MOST_NAMES_OF_ISSN:
            continue
        heads: list[Spelling] = []
        for spelling in _by_size_of_name(group):
            own = clusters.of(spelling)
            fitting = (head for head in heads[: weights.CROWD] if not veto(own, clusters.of(head)))
            if head := next((head for head in fitting if not _is_beside(own, clusters.of(head))), None):
                clusters.join(head, spelling, (weights.SAME_ISSN if is_issn else weights.SAME_KEY).reason)
            else:
                heads.append(spelling)
    for first, *others in index(clusters.spellings, lambda s: [s.guest] if s.guest else []).values():
        for other in others:
            if not veto(clusters.of(first), clusters.of(other)) and not (
                other.name.is_hosted and other.guest.startswith("w@")
            ):
                clusters.join(first, other, weights.SAME_KEY.reason)
    for alias in clusters.spellings:
        if alias.alias_of:
            a, b = clusters.of(alias.alias_of), clusters.of(alias)
            if not veto(a, b) and a.forms & b.forms:
                clusters.join(alias.alias_of, alias, weights.ALIAS.reason)


def _skeleton(spelling: Spelling) -> str:
    return "".join(word[0] for word in spelling.name.words[:2])


def _by_size_of_name(group: list[Spelling]) -> list[Spelling]:
    """The commonest name first, with its spellings together."""
    named = index(group, lambda spelling: [spelling.name.key]).values()
    ranked = sorted(named, key=lambda same: (not same[0].name.words, -sum(len(s.works) for s in same)))
    return [spelling for same in ranked for spelling in same]


def _is_beside(own: Cluster, other: Cluster) -> bool:
    """Under one conference's key, another acronym in the same years is another event; in later years, a new name."""
    if not any(key.startswith("dblp:conf/") for key in own.dblp_keys) or not (own.years and other.years):
        return False
    is_at_once = min(own.years) <= max(other.years) and min(other.years) <= max(own.years)
    return is_at_once and have_other_acronyms(own, other)


def join_equal_names(judge: Judge) -> None:
    clusters = judge.clusters
    named = [spelling for spelling in clusters.spellings if spelling.name.words]
    for group in index(named, lambda spelling: [spelling.name.key]).values():
        if len(group) > 1:
            _join_group(judge, group)


def _join_group(judge: Judge, group: list[Spelling]) -> None:
    """Equal names may be several venues. Those that say most come first; one that fits several bridges none."""
    clusters = judge.clusters
    heads: list[Spelling] = []
    undecided: list[Spelling] = []
    for spelling in sorted(group, key=lambda s: (-_detail(clusters.of(s)), clusters.of(s).rank)):
        own = clusters.of(spelling)
        if any(clusters.of(head) is own for head in heads + undecided):
            continue
        fitting = [head for head in heads if not _are_namesakes(own, clusters.of(head), spelling)]
        if len(fitting) > 1:
            fitting = _narrowed(clusters, spelling, fitting)
        if len(fitting) == 1:
            clusters.join(fitting[0], spelling, weights.SAME_NAME.reason)
        elif not fitting:
            heads += [spelling] * (len(heads) < weights.CROWD)
        elif not judge.settle(spelling, (Proposal(head, weights.SAME_NAME) for head in fitting)):
            if waiting := next((s for s in undecided if not _are_namesakes(own, clusters.of(s), spelling)), None):
                clusters.join(waiting, spelling, weights.SAME_NAME.reason)
            else:
                undecided += [spelling] * (len(undecided) < weights.CROWD)


def _detail(cluster: Cluster) -> int:
    is_of_one_form = cluster.forms.bit_count() == 1
    identified = bool(cluster.minted) + bool(cluster.dblp_keys) + bool(cluster.issns) + bool(cluster.sides)
    return 4 * identified + is_of_one_form + bool(cluster.societies) + bool(cluster.acronyms)


def _narrowed(clusters: Clusters, spelling: Spelling, heads: list[Spelling]) -> list[Spelling]:
    """Of namesakes, those with its acronym. Of those that a verdict or an earlier build parts, the nearest."""
    if stating := [head for head in heads if spelling.name.acronym in clusters.of(head).acronyms]:
        heads = stating
    if len(heads) > 1 and all(clusters.of(head).sides or clusters.of(head).minted for head in heads):
        return [max(heads, key=lambda head: (ratio(_letters(spelling), _letters(head)), clusters.of(head).works))]
    return heads


def _letters(spelling: Spelling) -> str:
    return "".join(filter(str.isalpha, spelling.text))


def _are_namesakes(a: Cluster, b: Cluster, spelling: Spelling) -> bool:
    if veto(a, b):
        return True
    is_long = len(spelling.name.words) >= weights.LONG_NAME - 1
    if doubt(a, b) and not (
        a.issns and b.issns and a.forms & b.forms and (is_long or min(len(a.issns), len(b.issns)) == 1)
    ):
        return True
    return have_other_acronyms(a, b) and step(a.editions, b.editions, a.forms == Form.JOURNAL) < 0

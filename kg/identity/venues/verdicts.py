"""The user's verdicts. A side is a spelling, an identifier or a source's IRI."""

from kg.identity.venues import weights
from kg.identity.venues.candidates import index
from kg.identity.venues.clusters import Clusters, is_kept_apart
from kg.identity.venues.spellings import Spelling
from kg.model import Verdict

Sides = list[tuple[list[Spelling], list[Spelling]]]


def sides_of(verdicts: list[Verdict], spellings: list[Spelling], same: bool) -> Sides:
    named = index(spellings if verdicts else [], lambda s: (s.text, s.shown, s.iri, *s.identifiers))
    found = ((named.get(str(v.a), []), named.get(str(v.b), [])) for v in verdicts if v.same == same)
    return [(a, b) for a, b in found if a and b]


def keep_apart(clusters: Clusters, different: Sides) -> None:
    for number, (a, b) in enumerate(different, 1):
        for side, spellings, others in ((number, a, b), (-number, b, a)):
            # What fits both sides belongs to the one that says more.
            for spelling in set(spellings) - set(others) or spellings:
                clusters.of(spelling).sides.add(side)


def join_decided(clusters: Clusters, same: Sides) -> bool:
    """Whether all could be joined. A spelling that two venues share is taken to mean the one that uses it most."""
    is_obeyed = True
    for sides in same:
        a, b = (max(side, key=lambda spelling: len(spelling.works)) for side in sides)
        if is_kept_apart(clusters.of(a), clusters.of(b)):
            is_obeyed = False
        else:
            clusters.join(a, b, weights.DECIDED.reason)
    return is_obeyed

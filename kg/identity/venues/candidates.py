"""How the rules find the spellings that are worth comparing."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from kg.identity.venues import weights
from kg.identity.venues.clusters import Clusters
from kg.identity.venues.spellings import Spelling


def index(spellings: Iterable[Spelling], keys: Callable[[Spelling], Iterable[str]]) -> dict[str, list[Spelling]]:
    found: dict[str, list[Spelling]] = defaultdict(list)
    for spelling in spellings:
        for key in keys(spelling):
            found[key].append(spelling)
    return dict(found)


def distinct_names(clusters: Clusters) -> list[Spelling]:
    """One spelling for each name of each venue, the most used first."""
    found: dict[tuple[int, str, str, tuple[str, ...]], Spelling] = {}
    for spelling in sorted(clusters.spellings, key=lambda spelling: -len(spelling.works)):
        name = spelling.name
        if name.words:
            found.setdefault((clusters.of(spelling).number, name.key, name.acronym, name.labels), spelling)
    return list(found.values())


def few(found: dict[str, list[Spelling]], key: str) -> list[Spelling]:
    group = found.get(key, [])
    return group if len(group) <= weights.CROWD else []


def whole_names(names: Iterable[Spelling]) -> list[Spelling]:
    return [spelling for spelling in names if not spelling.name.is_cut and not spelling.name.is_acronym]

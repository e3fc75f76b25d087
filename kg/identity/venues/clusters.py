"""Spellings grown into venues, with the vetoes that no chain of joins may cross."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.identity.venues import weights
from kg.identity.venues.names import Medium
from kg.identity.venues.spellings import Spelling
from kg.model import Join
from kg.values.minted import is_minted
from kg.values.text import fold


@dataclass(slots=True, eq=False)
class Cluster:
    number: int  # of one of its spellings
    spellings: list[Spelling]
    works: int
    forms: int
    minted: str
    issns: set[str]
    dblp_keys: set[str]
    societies: set[str]
    acronyms: set[str]
    editions: set[tuple[int, int]]
    years: set[int]
    is_series: bool
    sides: set[int] = field(default_factory=set)  # of `different` verdicts: n and its opposite, -n
    joins: list[Join] = field(default_factory=list)

    @property
    def is_of_papers(self) -> bool:
        """Whether its records say that it has proceedings."""
        return all(spelling.medium >= Medium.PAPER for spelling in self.spellings[: weights.CROWD])

    @property
    def rank(self) -> tuple[int, int]:
        """Sorts the largest first."""
        return -self.works, self.number


def veto(a: Cluster, b: Cluster) -> bool:
    """No rule joins what a verdict, an earlier build or dblp keeps apart."""
    if is_kept_apart(a, b) or (a.minted and b.minted and a.minted != b.minted):
        return True
    return bool(a.dblp_keys and b.dblp_keys) and a.dblp_keys.isdisjoint(b.dblp_keys)


def have_other_issns(a: Cluster, b: Cluster) -> bool:
    """One each may be the print and the electronic ISSN of one journal."""
    is_too_many = len(a.issns) + len(b.issns) > weights.MOST_ISSNS
    return bool(a.issns and b.issns) and is_too_many and a.issns.isdisjoint(b.issns)


def have_other_societies(a: Cluster, b: Cluster) -> bool:
    return bool(a.societies and b.societies) and a.societies.isdisjoint(b.societies)


def have_other_acronyms(a: Cluster, b: Cluster) -> bool:
    """Both state one, and not the same. ICSM and ICSME count as the same."""
    is_akin = any(x.startswith(y) or y.startswith(x) for x in a.acronyms for y in b.acronyms)
    return bool(a.acronyms and b.acronyms) and not is_akin


def is_kept_apart(a: Cluster, b: Cluster) -> bool:
    return bool(a.sides and b.sides) and any(-side in b.sides for side in a.sides)


class Clusters:
    def __init__(self, spellings: list[Spelling]) -> None:
        self.spellings = spellings
        self._of = list(map(_alone, spellings))

    def of(self, spelling: Spelling) -> Cluster:
        return self._of[spelling.number]

    def holding(self, spellings: Iterable[Spelling]) -> list[Cluster]:
        """Each once, the largest first."""
        return sorted({self._of[spelling.number] for spelling in spellings}, key=lambda cluster: cluster.rank)

    def join(self, a: Spelling, b: Spelling, reason: str) -> None:
        kept, gone = self.of(a), self.of(b)
        if kept is gone:
            return
        if len(kept.spellings) < len(gone.spellings):
            kept, gone = gone, kept
        for spelling in gone.spellings:
            self._of[spelling.number] = kept
        kept.spellings += gone.spellings
        kept.works += gone.works
        kept.forms = kept.forms & gone.forms or kept.forms | gone.forms
        kept.minted = kept.minted or gone.minted
        kept.is_series |= gone.is_series
        for gathered in ("issns", "dblp_keys", "societies", "acronyms", "editions", "years", "sides"):
            getattr(kept, gathered).update(getattr(gone, gathered))
        kept.joins += gone.joins
        if a.label != b.label:
            kept.joins.append(Join(a.label, b.label, reason))


def _alone(spelling: Spelling) -> Cluster:
    name = spelling.name
    return Cluster(
        spelling.number,
        [spelling],
        len(spelling.works),
        spelling.forms,
        spelling.iri if spelling.iri and (spelling.filing or is_minted(spelling.iri)) else "",
        {found for found in spelling.identifiers if found.startswith("issn:")},
        {found for found in spelling.identifiers if found.startswith("dblp:")},
        set(name.societies),
        {name.acronym, *(piece for piece in fold(name.shown_acronym).split() if len(piece) > 2)} - {""},
        set(spelling.editions),
        set(spelling.years),
        spelling.is_series,
    )

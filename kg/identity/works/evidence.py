"""The facts by which a later build finds a work again."""

from collections.abc import Sequence

from kg.batch.grouping import digest
from kg.identity.works.bylines import main_word, signers
from kg.identity.works.places import number_in
from kg.identity.works.titles import folded_title
from kg.model import Record

_SCHEMES = {"doi": 0, "dblp": 1, "pmid": 2, "arxiv": 3}  # the most lasting first
_MOST_RECORDS = 8


def evidence(records: Sequence[Record], shared: frozenset[str]) -> tuple[str, ...]:
    """Identifiers; then each record's whole citation; then parts of it, which outlive a correction of the rest."""
    facts = [it for record in records for it in record.identifiers if it not in shared]
    if len(facts) > 1:
        facts.sort(key=lambda it: (_SCHEMES.get(it.partition(":")[0], len(_SCHEMES)), it))
    for of_one_kind in zip(*map(_fingerprints, records[:_MOST_RECORDS]), strict=True):
        facts += filter(None, of_one_kind)
    return tuple(dict.fromkeys(facts))


def _fingerprints(record: Record) -> tuple[str, ...]:
    """These are stored in iris.csv. A change to one makes it find nothing that an older version minted."""
    title, year, key, names = folded_title(record.title), record.year, record.key, signers(record)
    families = [main_word(name) for name in names]
    lead = families[0] if families else ""
    stage = "preprint" if record.is_preprint else ""
    place = f"{record.container}|{record.volume}|{record.issue}|{record.pages}"
    whole = f"{record.title}|{year}|{place}|{record.kind}|{stage}|{record.edition}|{record.month}|{key}|{record.iri}"
    rest = "|".join([*[name.given + name.family for name in names], *record.identifiers, *record.isbns, *record.links])
    page = number_in(record.pages) or (place if record.container else "")
    return (
        f"record:{digest(f'{whole}|{rest}'):016x}",
        f"title:{digest(f'{title}|{year}|{lead}|{stage}'):016x}" if title else "",
        f"key:{digest(f'{key}|{year}|{lead}'):016x}" if key else "",
        f"place:{digest('|'.join([*families, f'{year}|{page}'])):016x}" if families and page else "",
    )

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
    identifiers = {it for record in records for it in record.identifiers if it not in shared}
    own = sorted(identifiers, key=lambda it: (_SCHEMES.get(it.partition(":")[0], len(_SCHEMES)), it))
    by_kind = zip(*map(_fingerprints, records[:_MOST_RECORDS]), strict=True)
    return tuple(dict.fromkeys([*own, *(fact for facts in by_kind for fact in facts if fact)]))


def _fingerprints(record: Record) -> tuple[str, ...]:
    title, year = folded_title(record.title), record.year
    families = [main_word(name) for name in signers(record)]
    lead = families[0] if families else ""
    stage = "preprint" if record.is_preprint else ""
    place = f"{record.container}|{record.volume}|{record.issue}|{record.pages}"
    described = f"{record.kind}|{stage}|{record.edition}|{record.key}|{record.iri}|{record.identifiers}"
    whole = f"{title}|{year}|{[name.name for name in signers(record)]}|{place}|{described}"
    page = number_in(record.pages)
    return (
        _short("record", whole),
        _short("title", f"{title}|{year}|{lead}|{stage}") if title else "",
        _short("key", f"{record.key}|{year}|{lead}") if record.key else "",
        _short("place", f"{families}|{year}|{page or place}") if families and (page or record.container) else "",
    )


def _short(kind: str, text: str) -> str:
    return f"{kind}:{digest(text):016x}"

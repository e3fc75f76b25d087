"""The facts by which a later build finds a work again."""

from collections.abc import Sequence

from kg.model import Record
from kg.values.text import fold


def evidence(records: Sequence[Record], shared: frozenset[str]) -> tuple[str, ...]:
    facts = [found for record in records for found in record.identifiers if found not in shared]
    for record in records:
        lead = fold(record.mentions[0].family) if record.mentions else ""
        facts += [
            f"title:{fold(record.title)}|{record.year or ''}|{lead}",
            f"key:{record.key}|{record.year or ''}|{lead}",
        ]
    return tuple(dict.fromkeys(facts))

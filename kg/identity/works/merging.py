"""One work from its records."""

from msgspec.structs import replace

from kg.identity.works.credits import align
from kg.identity.works.evidence import evidence
from kg.model import Join, Record, Work

_OWN = {"file", "number", "line", "key", "rejected", "notices", "authors", "editors"}


def merge(records: dict[int, Record], joins: tuple[Join, ...], shared: frozenset[str]) -> Work:
    numbers = sorted(records, key=lambda number: (-len(records[number].mentions), number))
    ranked = [records[number] for number in numbers]
    values, origins = {}, []
    for field in Record.__struct_fields__:
        if field not in _OWN and not getattr(ranked[0], field):
            for number in numbers[1:]:
                if value := getattr(records[number], field):
                    values[field] = value
                    origins.append((field, number))
                    break
    credits, seats = align(ranked)
    return Work(
        records=tuple(numbers),
        best=replace(ranked[0], authors=(), editors=(), **values),
        credits=credits,
        seats=seats,
        files=tuple(sorted({record.file for record in ranked})),
        iris=tuple(sorted({record.iri for record in ranked if record.iri})),
        origins=tuple(origins),
        joins=joins,
        evidence=evidence(ranked, shared),
    )

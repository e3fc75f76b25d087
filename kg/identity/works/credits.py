"""Aligns the names on a work's records into its credits."""

from collections.abc import Sequence

from kg.model import Credit, Record, Role


def align(records: Sequence[Record]) -> tuple[tuple[Credit, ...], tuple[tuple[int, ...], ...]]:
    credits: list[Credit] = []
    seats: list[list[int]] = [[] for _ in records]
    roles: tuple[Role, Role] = ("author", "editor")
    for role in roles:
        lists = [record.authors if role == "author" else record.editors for record in records]
        ordered = not all(record.names_unordered for record in records)
        for taken, names in zip(seats, lists, strict=True):
            taken += range(len(credits), len(credits) + len(names))
        credits += [Credit(role, name, at if ordered else None) for at, name in enumerate(max(lists, key=len), 1)]
    return tuple(credits), tuple(map(tuple, seats))

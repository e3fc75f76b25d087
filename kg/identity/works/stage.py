"""The steps from records to works."""

from collections.abc import Sequence

import numpy as np

from kg.batch.crew import Crew, packed
from kg.batch.grouping import digest, grouped
from kg.batch.shelf import Shelf
from kg.identity.results import Works
from kg.identity.works.merging import merge
from kg.model import NONE, Join, Record, Verdict, Work
from kg.values.text import fold


def identify_works(crew: Crew, records: Shelf[Record], verdicts: Sequence[Verdict]) -> Works:
    keyed = [row for rows in crew.map(_keys, records.batches(), records) for row in rows]
    keys = np.array([key for key, _ in keyed], np.uint64)
    groups = sorted(grouped(keys, np.array([number for _, number in keyed], np.int32))) if keyed else []
    works, sizes = crew.shelve(Work, _merge, packed(groups, 1000), records)
    work_of_record = np.full(len(records), NONE, np.int32)
    for work, group in enumerate(groups):
        work_of_record[group] = work
    first_credit = np.cumsum([0, *(size for batch in sizes for size in batch)], dtype=np.int32)
    unlinked = np.full(len(works), NONE, np.int32)
    return Works(works, work_of_record, first_credit, unlinked, np.empty((0, 2), np.int32), frozenset(), [])


def _keys(numbers: range, records: Shelf[Record]) -> list[tuple[int, int]]:
    return [
        (digest(f"{fold(record.title) or number} {record.year} {record.is_preprint} {_lead(record)}"), number)
        for number, record in zip(numbers, records.read(numbers), strict=True)
        if not record.rejected
    ]


def _lead(record: Record) -> str:
    return min((fold(mention.family) for mention in record.mentions), default="")


def _merge(groups: list[list[int]], records: Shelf[Record]) -> tuple[list[Work], list[int]]:
    reason = "the titles, years and authors are equal"
    works = [
        merge({n: records[n] for n in group}, tuple(Join(group[0], n, reason) for n in group[1:]), frozenset())
        for group in groups
    ]
    return works, [len(work.credits) for work in works]

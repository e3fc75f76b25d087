"""Gives the entities of one kind the ids that earlier builds gave them, by the evidence that they share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace
from rapidfuzz.fuzz import token_set_ratio

from kg.batch.grouping import Digests, Numbers, among, digest, distinct
from kg.identity.iris.registry import ABSENT, CURRENT, DIGEST_BYTES, REPLACED, Entry
from kg.identity.iris.traces import Trace
from kg.values.minted import DIGEST_LENGTH
from kg.values.text import fold

# A work's weaker evidence, such as a citation key, may recur on another work. It counts only under a like title.
LIKE_TITLE = 85
# Evidence that more entities share than this says nothing about any of them.
MOST_SHARERS = 20


class _Evidence:
    """All the digests of some entities, each with the number of its owner."""

    def __init__(self, each: Sequence[bytes]) -> None:
        self.sizes = np.fromiter(map(len, each), np.int64, len(each)) // DIGEST_BYTES
        self.digests: Digests = np.frombuffer(b"".join(each), ">u8").astype(np.uint64)
        self.owners: Numbers = np.repeat(np.arange(len(each), dtype=np.int32), self.sizes)
        self.firsts = np.cumsum(self.sizes) - self.sizes


class Matching:
    """`ids` has each entity's id, and `entries()` the registry's new rows for this kind."""

    def __init__(self, kind: str, traces: Sequence[Trace], known: Sequence[Entry]) -> None:
        self._kind, self._traces, self._known = kind, traces, known
        self._new = _Evidence([trace.evidence for trace in traces])
        self._old = _Evidence([entry.evidence for entry in known])
        _tell_twins_apart(self._new)
        self.ids = [""] * len(traces)
        self._entity_of_id: dict[str, int] = {}
        self.heirs: dict[str, int] = {}  # a known id → the entity that has the largest part of what it stood for

        for entity, trace in enumerate(traces):
            if trace.must_be:
                self._give(entity, trace.must_be)
        for entity, row in self._ranked_pairs():
            self.heirs.setdefault(known[row].id, entity)
            self._give(entity, known[row].id)
        self._mint()

    def replaced(self) -> Iterator[tuple[str, int]]:
        """Each retired id, with the entity that it now stands for."""
        return ((old, heir) for old, heir in self.heirs.items() if old not in self._entity_of_id)

    def entries(self) -> list[Entry]:
        entries = [
            Entry(name, self._kind, CURRENT, "", trace.label, evidence)
            for name, trace, evidence in zip(self.ids, self._traces, self._evidence_to_keep(), strict=True)
            if trace.slug
        ]
        for entry in self._known:
            if entry.id in self._entity_of_id:
                continue
            if entry.id in self.heirs:
                entry = replace(entry, status=REPLACED, replaced_by=self.ids[self.heirs[entry.id]])
            entries.append(replace(entry, status=ABSENT) if entry.status == CURRENT else entry)
        return sorted(entries, key=lambda entry: entry.id)

    def _give(self, entity: int, name: str) -> None:
        if not self.ids[entity] and name not in self._entity_of_id:
            self.ids[entity], self._entity_of_id[name] = name, entity

    def _mint(self) -> None:
        taken = {entry.id for entry in self._known}
        for entity, trace in enumerate(self._traces):
            if trace.has_been.startswith(self._kind + "/") and trace.has_been not in taken:
                self._give(entity, trace.has_been)
        for entity, first in enumerate(self._new.digests[self._new.firsts].tolist()):
            while not self.ids[entity]:
                name = f"{self._kind}/{self._traces[entity].slug}-{f'{first:016x}'[:DIGEST_LENGTH]}"
                if name in taken or name in self._entity_of_id:
                    first = digest(name)
                else:
                    self._give(entity, name)

    def _ranked_pairs(self) -> Iterator[tuple[int, int]]:
        """(entity, row) wherever they share evidence: current ids first, and then the largest part first."""
        if not self._known or not self._traces:
            return
        new_places, old_places = _equal_places(self._new.digests, self._old.digests)
        entities = self._new.owners[new_places]
        codes = entities.astype(np.int64) * len(self._known) + self._old.owners[old_places]
        pairs, overlaps = np.unique(codes, return_counts=True)
        has_first = among(pairs, np.sort(codes[self._new.firsts[entities] == new_places]))
        entities, rows = np.divmod(pairs, len(self._known))
        sizes = np.array([trace.size for trace in self._traces])
        parts = sizes[entities] * overlaps / self._new.sizes[entities]
        is_retired = np.array([entry.status != CURRENT for entry in self._known])[rows]
        # On a tie, an entity with no other id to fall back on goes first: undoing a merge then restores both ids.
        choices = np.bincount(entities)[entities]
        order = np.lexsort((rows, entities, ~has_first, choices, -parts, is_retired))
        is_sure = has_first | (overlaps == self._old.sizes[rows]) | (self._kind != "work")
        for entity, row, sure in zip(*(column[order].tolist() for column in (entities, rows, is_sure)), strict=True):
            if sure or token_set_ratio(fold(self._traces[entity].label), fold(self._known[row].label)) >= LIKE_TITLE:
                yield entity, row

    def _evidence_to_keep(self) -> Iterator[bytes]:
        """What is each entity's alone, and what it had that no source shows now, since that source may come back."""
        ascending = np.sort(self._new.digests)
        is_own = ~among(self._new.digests, _repeated(ascending))
        is_own[self._new.firsts] = True
        holders = np.array([self._entity_of_id.get(entry.id, -1) for entry in self._known], np.int32)[self._old.owners]
        is_dormant = (holders >= 0) & ~among(self._old.digests, ascending)
        digests = np.concatenate((self._new.digests[is_own], self._old.digests[is_dormant]))
        owners = np.concatenate((self._new.owners[is_own], holders[is_dormant]))
        data = digests[np.lexsort((digests, owners))].astype(">u8").tobytes()
        start = 0
        for end in (np.cumsum(np.bincount(owners, minlength=len(self._traces))) * DIGEST_BYTES).tolist():
            yield data[start:end]
            start = end


def _tell_twins_apart(evidence: _Evidence) -> None:
    """Entities that no source tells apart, such as two unsigned editorials of one year, still need an id each."""
    firsts = evidence.digests[evidence.firsts]
    seen: defaultdict[int, int] = defaultdict(int)
    for entity in np.flatnonzero(among(firsts, _repeated(np.sort(firsts)))).tolist():
        first = int(firsts[entity])
        seen[first] += 1
        evidence.digests[evidence.firsts[entity]] = digest(f"{first} {seen[first]}")


def _repeated(ascending: Digests) -> Digests:
    return distinct(ascending[1:][ascending[1:] == ascending[:-1]])


def _equal_places(left: Digests, right: Digests) -> tuple[Numbers, Numbers]:
    """Every (i, j) with left[i] == right[j]."""
    order = np.argsort(left, kind="stable").astype(np.int32)
    ascending = left[order]
    starts = np.searchsorted(ascending, right)
    counts = np.searchsorted(ascending, right, side="right") - starts
    counts[counts > MOST_SHARERS] = 0
    steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return order[np.repeat(starts, counts) + steps], np.repeat(np.arange(len(right), dtype=np.int32), counts)

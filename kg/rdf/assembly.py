"""Writes and validates `graph.ttl` in batches, so that no process ever holds all the triples.

The graph is cut into sections, each a run of subjects in the order of their IRIs. First every section's entities are
lifted. What that says of other sections' subjects, as inference does in `foaf:made`, is posted to them in parcels.
Then every section gathers its parcels, and is written and validated with its neighbours' types beside it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kg.batch.crew import Crew, scratch_file
from kg.batch.files import write_parts
from kg.batch.grouping import Digests, Numbers, digest, grouped
from kg.batch.shelf import Shelf, write_shelf
from kg.model import Data
from kg.rdf.findings import Finding
from kg.rdf.inference import Table
from kg.rdf.lifting import Lifter, Lifting
from kg.rdf.quick_validation import classes_asked_of_neighbours, paths_to_neighbours, validate_batch
from kg.rdf.sections import Layout, Section, lay_out
from kg.rdf.terms import PROLOGUE, Descriptions, add, iri_of, turtle


class _Parcel(Data, frozen=True):
    descriptions: Descriptions


class _Written(Data, frozen=True):
    turtle: bytes
    findings: list[Finding]


@dataclass(frozen=True)
class Assembled:
    digest: str
    triples: int
    findings: Shelf[Finding]
    layout: Layout


def assemble(crew: Crew, lifting: Lifting, table: Table, path: Path) -> Assembled:
    crew.stage = "Lifting"
    layout = crew.run(lay_out, lifting, crew.folder)
    numbers = range(len(layout.sections))
    parcels, lifted = crew.shelve(_Parcel, _lift, numbers, layout.sections, layout.starts, lifting, table)

    crew.stage = "Validating"
    addresses = np.concatenate([addressed for addressed, _ in lifted])
    members = {name: np.unique(np.concatenate([typed[name] for _, typed in lifted])) for name in lifted[0][1]}
    deliveries = grouped(addresses, np.arange(len(parcels), dtype=np.int32))
    written, counts = crew.shelve(_Written, _write, deliveries, parcels, members)
    file_digest, findings = crew.run(_concatenate, written, path, scratch_file(crew.folder))
    return Assembled(file_digest, sum(counts), findings, layout)


def _lift(
    number: int, sections: Shelf[Section], starts: list[str], lifting: Lifting, table: Table
) -> tuple[list[_Parcel], tuple[Numbers, dict[str, Digests]]]:
    """The section's parcels, where each goes, and which nodes it has put in each class that shapes ask about."""
    section, lifter = sections[number], Lifter(lifting)
    for kind, entity, iri in section.entities:
        getattr(lifter, kind)(entity, iri)
    stated = lifter.descriptions
    for subject, predicate, value in section.further:
        add(stated, subject, predicate, [value])
    inferred: Descriptions = {}
    for subject, description in stated.items():
        table.infer(subject, description, inferred)

    parcels = []
    members: dict[str, list[int]] = {name: [] for name in classes_asked_of_neighbours()}
    for descriptions in (stated, inferred):
        by_section: defaultdict[int, Descriptions] = defaultdict(dict)
        for subject, description in descriptions.items():
            by_section[bisect_right(starts, subject)][subject] = description
            for name in description.get("a", ()):
                if name in members:
                    members[name].append(digest(subject))
        parcels += by_section.items()
    addresses = np.array([address for address, _ in parcels], np.int32)
    typed = {name: np.array(digests, np.uint64) for name, digests in members.items()}
    return [_Parcel(descriptions) for _, descriptions in parcels], (addresses, typed)


def _write(numbers: list[int], parcels: Shelf[_Parcel], members: dict[str, Digests]) -> tuple[list[_Written], int]:
    section = _gather([parcels[number].descriptions for number in numbers])
    text = "".join(turtle(subject, section[subject]) for subject in sorted(section, key=_reading_order))
    neighbours = "".join(_neighbours_types(section, members))
    findings = [found for found in validate_batch(PROLOGUE + text + neighbours) if found.node[1:-1] in section]
    triples = sum(len(objects) for description in section.values() for objects in description.values())
    return [_Written(text.encode(), sorted(findings))], triples


def _gather(parcels: list[Descriptions]) -> Descriptions:
    """Each triple once. A subject's own description comes before what others say of it."""
    section: Descriptions = {}
    for descriptions in parcels:
        for subject, description in descriptions.items():
            if (known := section.setdefault(subject, description)) is not description:
                if "a" in description and "a" not in known:
                    section[subject], known, description = description, description, known
                for predicate, objects in description.items():
                    known.setdefault(predicate, []).extend(objects)
    for description in section.values():
        for predicate, objects in description.items():
            if len(objects) > 1:
                description[predicate] = list(dict.fromkeys(objects))
    return section


def _reading_order(subject: str) -> tuple[str, int, str]:
    """A work, then its authors from the first to the last."""
    stem, _, fragment = subject.partition("#")
    return stem, len(fragment), fragment


def _neighbours_types(section: Descriptions, members: dict[str, Digests]) -> Iterator[str]:
    paths = paths_to_neighbours()
    linked = {
        token
        for description in section.values()
        for predicate in description.keys() & paths
        for token in description[predicate]
    }
    outside = [iri for iri in map(iri_of, linked) if iri and iri not in section]
    digests = np.fromiter(map(digest, outside), np.uint64, len(outside))
    for name, known in members.items():
        if len(known):
            places = np.searchsorted(known, digests).clip(max=len(known) - 1)
            for place in np.flatnonzero(known[places] == digests).tolist():
                yield f"<{outside[place]}> a {name} .\n"


def _concatenate(written: Shelf[_Written], path: Path, findings: Path) -> tuple[str, Shelf[Finding]]:
    file_digest = write_parts(path, [PROLOGUE.encode()], (section.turtle for section in written))
    return file_digest, write_shelf(findings, (found for section in written for found in section.findings), Finding)

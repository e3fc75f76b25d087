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
from kg.rdf.terms import PROLOGUE, Descriptions, iri_of, joined, turtle


class _Parcel(Data, frozen=True):
    turtle: dict[str, str]  # by subject
    neighbours: list[str]  # the nodes that these triples link to, where a shape will ask for their class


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
    members = {name: np.sort(np.concatenate([typed[name] for _, typed in lifted])) for name in lifted[0][1]}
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
        stated.setdefault(subject, {}).setdefault(predicate, []).append(value)
    inferred: Descriptions = {}
    for subject, description in stated.items():
        table.infer(subject, description, inferred)

    post = [*_by_section(stated, starts).items(), *_by_section(inferred, starts).items()]
    addresses = np.array([address for address, _ in post], np.int32)
    return [_parcel(descriptions) for _, descriptions in post], (addresses, _members(stated, inferred))


def _by_section(descriptions: Descriptions, starts: list[str]) -> dict[int, Descriptions]:
    sections: defaultdict[int, Descriptions] = defaultdict(dict)
    for subject, description in descriptions.items():
        sections[bisect_right(starts, subject)][subject] = description
    return sections


def _parcel(descriptions: Descriptions) -> _Parcel:
    paths = paths_to_neighbours()
    linked: set[str] = set()
    for description in descriptions.values():
        for predicate in paths.intersection(description):
            linked.update(description[predicate])
    return _Parcel(
        {subject: turtle(description) for subject, description in descriptions.items()},
        [iri for iri in map(iri_of, linked) if iri and iri not in descriptions],
    )


def _members(*described: Descriptions) -> dict[str, Digests]:
    members: dict[str, list[int]] = {name: [] for name in classes_asked_of_neighbours()}
    for descriptions in described:
        for subject, description in descriptions.items():
            for name in description.get("a", ()):
                if name in members:
                    members[name].append(digest(subject))
    return {name: np.array(digests, np.uint64) for name, digests in members.items()}


def _write(numbers: list[int], parcels: Shelf[_Parcel], members: dict[str, Digests]) -> tuple[list[_Written], int]:
    delivered = [parcels[number] for number in numbers]
    section = _gather(delivered)
    text = "".join([f"\n<{subject}>\n    {section[subject]} .\n" for subject in sorted(section, key=_reading_order)])
    neighbours = sorted({iri for parcel in delivered for iri in parcel.neighbours} - section.keys())
    findings = validate_batch("".join((PROLOGUE, text, *_types(neighbours, members))))
    own_findings = sorted(found for found in findings if found.node[1:-1] in section)
    return [_Written(text.encode(), own_findings)], text.count("\n") - 2 * len(section)


def _gather(parcels: list[_Parcel]) -> dict[str, str]:
    section: dict[str, str] = {}
    several: dict[str, list[str]] = {}
    for parcel in parcels:
        for subject in parcel.turtle.keys() & section.keys():
            several.setdefault(subject, [section[subject]]).append(parcel.turtle[subject])
        section.update(parcel.turtle)
    return section | {subject: joined(texts) for subject, texts in several.items()}


def _reading_order(subject: str) -> tuple[str, int, str]:
    """A work, then its authors from the first to the last."""
    stem, _, fragment = subject.partition("#")
    return stem, len(fragment), fragment


def _types(nodes: list[str], members: dict[str, Digests]) -> Iterator[str]:
    digests = np.fromiter(map(digest, nodes), np.uint64, len(nodes))
    for name, known in members.items():
        if len(known):
            places = np.searchsorted(known, digests).clip(max=len(known) - 1)
            for place in np.flatnonzero(known[places] == digests).tolist():
                yield f"<{nodes[place]}> a {name} .\n"


def _concatenate(written: Shelf[_Written], path: Path, findings: Path) -> tuple[str, Shelf[Finding]]:
    file_digest = write_parts(path, [PROLOGUE.encode()], (section.turtle for section in written))
    return file_digest, write_shelf(findings, (found for section in written for found in section.findings), Finding)

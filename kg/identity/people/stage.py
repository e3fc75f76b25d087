"""The stage from credits to people."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from kg.batch.crew import Crew, packed
from kg.batch.grouping import Numbers, digest, grouped
from kg.batch.shelf import Shelf
from kg.identity.names import fullest, name_of
from kg.identity.results import People, Venues, Works
from kg.model import NONE, Agent, Join, Verdict, Work


def identify_people(crew: Crew, works: Works, venues: Venues, verdicts: list[Verdict]) -> People:
    keys = np.array([key for part in crew.map(_keys, works.works.batches(), works.works) for key in part], np.uint64)
    credits = np.flatnonzero(keys).astype(np.int32)
    groups = sorted(grouped(keys[credits], credits)) if len(credits) else []
    person_of_credit = np.full(len(keys), NONE, np.int32)
    for person, group in enumerate(groups):
        person_of_credit[group] = person
    people, _ = crew.shelve(Agent, _agents, packed(groups, 5000), works.works, works.first_credit)
    return People(people, person_of_credit, [])


def _keys(numbers: range, works: Shelf[Work]) -> list[int]:
    mentions = (credit.mention for work in works.read(numbers) for credit in work.credits)
    return [0 if m.is_organization else digest(f"{name_of(m)} {m.homonym}") for m in mentions]


def _agents(groups: list[list[int]], works: Shelf[Work], first_credit: Numbers) -> tuple[Iterator[Agent], None]:
    return (_agent(group, works, first_credit) for group in groups), None


def _agent(credits: list[int], works: Shelf[Work], first_credit: Numbers) -> Agent:
    numbers = (np.searchsorted(first_credit, credits, "right") - 1).tolist()
    theirs = [works[number] for number in numbers]
    mentions = [w.credits[c - first_credit[n]].mention for w, c, n in zip(theirs, credits, numbers, strict=True)]
    best = replace(
        fullest(mentions),
        identifiers=tuple(sorted({found for m in mentions for found in m.identifiers})),
        affiliations=tuple(sorted({found for m in mentions for found in m.affiliations})),
    )
    return Agent(
        best,
        tuple(credits),
        spellings=tuple(sorted({m.name for m in mentions} - {best.name})),
        iris=tuple(sorted({m.iri for m in mentions if m.iri})),
        joins=tuple(Join(credits[0], credit, "the names are equal") for credit in credits[1:]),
        evidence=tuple(f"{best.name} {best.homonym} on {found}" for work in theirs for found in work.evidence[:1]),
    )

"""Inference by table: what follows from one triple alone, looked up by its predicate or its class."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from kg.model import Data
from kg.rdf.terms import Description, Descriptions, iri_of

ONTOLOGY = Path(__file__).with_name("ontology.ttl")
CLOSURE = Path(__file__).with_name("closure.json")
"""owlrl's closure of `ONTOLOGY`, kept so that a build need not load rdflib. `python -m kg.rdf.ontology` writes it."""


class Consequences(Data, frozen=True):
    """All that follows from `subject predicate object`, or from `subject a class`."""

    forward: tuple[str, ...] = ()  # predicates that also lead from the subject to the object
    backward: tuple[str, ...] = ()  # predicates that lead from the object to the subject
    of_subject: tuple[tuple[str, str], ...] = ()  # (predicate, object)
    of_object: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Table:
    predicates: dict[str, Consequences] = field(default_factory=dict)
    classes: dict[str, Consequences] = field(default_factory=dict)

    def infer(self, subject: str, description: Description, elsewhere: Descriptions) -> None:
        """Adds to the description what follows for its subject, and to `elsewhere` what follows for other nodes.

        The table is closed, so one pass is enough.
        """
        predicates, classes = self.predicates, self.classes
        if predicates.keys().isdisjoint(description) and classes.keys().isdisjoint(description.get("a", ())):
            return
        stated = [(predicates[key], description[key].copy()) for key in description if key in predicates]
        stated += [(classes[key], []) for key in description.get("a", ()) if key in classes]
        for consequences, objects in stated:
            for predicate in consequences.forward:
                description.setdefault(predicate, []).extend(objects)
            for predicate, value in consequences.of_subject:
                description.setdefault(predicate, []).append(value)
            facts = [(predicate, f"<{subject}>") for predicate in consequences.backward] + list(consequences.of_object)
            for predicate, value in facts:
                for other in filter(None, map(iri_of, objects)):
                    elsewhere.setdefault(other, {}).setdefault(predicate, []).append(value)


def shipped_table() -> Table:
    return msgspec.json.decode(CLOSURE.read_bytes(), type=Table)

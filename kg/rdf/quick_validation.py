"""The shipped shapes on one batch of Turtle, with the Rust engine `shacl`. A test holds it equal to pySHACL."""

from functools import cache
from importlib.util import find_spec
from typing import Any

import pyoxigraph as ox

from kg.rdf.findings import SH, Finding
from kg.rdf.terms import term
from kg.resources import SHAPES


def validate_batch(turtle: str) -> list[Finding]:
    if not _has_rust_engine():
        from kg.rdf.validation import validate_turtle

        return validate_turtle(turtle)
    return [
        Finding(
            result.severity,
            result.message or result.component,
            result.focus_node,
            result.source_shape or "",
            f"<{result.component_iri}>",
            result.path or "",
            result.value or "",
        )
        for result in _compiled_shapes().validate_turtle(turtle).results
    ]


@cache
def classes_asked_of_neighbours() -> frozenset[str]:
    """All that a shipped shape wants to know of a node other than its focus."""
    return frozenset(term(quad.object.value) for quad in _shape_triples("class"))  # type: ignore[union-attr]


@cache
def paths_to_neighbours() -> frozenset[str]:
    """The predicates whose objects a shipped shape asks the class of, itself or in one of its alternatives."""
    asking = {quad.subject for name in ("class", "or") for quad in _shape_triples(name)}
    paths = (quad.object for quad in _shape_triples("path") if quad.subject in asking)
    return frozenset(term(path.value) for path in paths if isinstance(path, ox.NamedNode))


def _shape_triples(name: str) -> list[ox.Quad]:
    return [quad for quad in ox.parse(_shapes_text(), ox.RdfFormat.TURTLE) if quad.predicate.value == SH + name]


@cache
def _shapes_text() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(SHAPES.glob("*.ttl")))


@cache
def _has_rust_engine() -> bool:
    return find_spec("shacl") is not None


@cache
def _compiled_shapes() -> Any:
    import shacl

    return shacl.Shapes.from_turtle(_shapes_text())

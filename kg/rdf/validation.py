"""Validation of a whole graph by pySHACL, which is the authority."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyoxigraph as ox
import pyshacl
from pyshacl.errors import ReportableRuntimeError, ValidationFailure
from rdflib import RDF, RDFS, SH, Graph, Literal, Node, URIRef

from kg.errors import Error
from kg.model import Notice
from kg.rdf.files import new_graph, parse_into, read_graph
from kg.rdf.findings import Finding
from kg.rdf.inference import ONTOLOGY
from kg.resources import SHAPES
from kg.vocabulary import shorten

# It logs a traceback for each ill-typed literal, and the report already names those.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)

_SEVERITIES: dict[Node | None, str] = {SH.Warning: "Warning", SH.Info: "Info"}
_TARGETS = (SH.targetClass, SH.targetNode, SH.targetSubjectsOf, SH.targetObjectsOf, SH.target)


def shipped_shapes() -> Graph:
    return read_graph(sorted(SHAPES.glob("*.ttl")))


def validate_turtle(turtle: str) -> list[Finding]:
    return validate(parse_into(new_graph(), turtle.encode()), shipped_shapes())


def read_data(paths: Sequence[Path]) -> Graph:
    """RDF from elsewhere has no inferred types, so SHACL needs the class hierarchy to find its works."""
    data = read_graph(paths)
    data += read_graph([ONTOLOGY]).triples((None, RDFS.subClassOf, None))
    return data


def validate(data: Graph, shapes: Graph) -> list[Finding]:
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True, advanced=(None, SH.target, None) in shapes)
    if isinstance(report, ValidationFailure):
        raise report
    return sorted(_finding(report, result) for result in report.objects(None, SH.result))


def check_user_shapes(paths: Sequence[Path]) -> None:
    """So that a mistake in them stops a build at its start."""
    validate_with_user_shapes(new_graph(), paths)


def validate_with_user_shapes(data: Graph, paths: Sequence[Path]) -> tuple[list[Finding], list[Notice]]:
    """The files are read together, since one may refer to another's shapes."""
    shapes = read_graph(paths)
    names = ", ".join(path.name for path in paths)
    quiet = logging.getLogger("pyshacl-validate")
    quiet.disabled = True
    try:
        findings = validate(data, shapes)
        return findings, [Notice("shape matched no node", message, names) for message in _idle_shapes(data, shapes)]
    except Exception as error:  # pySHACL lets the errors of a shape's regex or SPARQL through as they are
        cause = error.message if isinstance(error, ReportableRuntimeError) else str(error)
        raise Error(f"{names}: pySHACL cannot use these shapes: {cause.splitlines()[0]}") from error
    finally:
        quiet.disabled = False


def _idle_shapes(data: Graph, shapes: Graph) -> Iterator[str]:
    """A shape that matches nothing passes whatever the data: most often its target is misspelt."""
    loaded = pyshacl.ShapesGraph(shapes)
    used = set(shapes.objects())
    idle = [] if loaded.shapes else ["there is no shape in this file"]
    for shape in loaded.shapes:
        targets = sorted(shorten(str(target)) for kind in _TARGETS for target in shapes.objects(shape.node, kind))
        name = shorten(str(shape.node)) if isinstance(shape.node, URIRef) else "an unnamed shape"
        nodes = shape.focus_nodes(data)
        if any((node, None, None) in data or (None, None, node) in data for node in nodes):
            continue
        if targets or (shape.node, RDF.type, RDFS.Class) in shapes:
            idle.append(f"{name} matched no node; its target is {', '.join(targets) or 'itself, as a class'}")
        elif shape.node not in used:
            idle.append(f"{name} matched no node; it has no target")
    yield from sorted(idle)


def _finding(report: Graph, result: Node) -> Finding:
    def term(predicate: URIRef) -> str:
        return _n_triples(report.value(result, predicate))

    return Finding(
        _SEVERITIES.get(report.value(result, SH.resultSeverity), "Violation"),
        min(map(str, report.objects(result, SH.resultMessage)), default="fails a shape"),
        term(SH.focusNode),
        term(SH.sourceShape),
        term(SH.sourceConstraintComponent),
        term(SH.resultPath),
        term(SH.value),
    )


def _n_triples(node: Node | None) -> str:
    if isinstance(node, Literal):
        datatype = ox.NamedNode(node.datatype) if node.datatype else None
        return str(ox.Literal(str(node), language=node.language, datatype=datatype))
    return f"<{node}>" if isinstance(node, URIRef) else ""

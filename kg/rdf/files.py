"""RDF files that the user names: ontologies, shapes, and data to validate."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import pyoxigraph as ox
import rdflib

from kg.errors import Error
from kg.vocabulary import PREFIXES, expand

_OTHER_SUFFIXES = {".owl": ox.RdfFormat.RDF_XML, ".json": ox.RdfFormat.JSON_LD, ".txt": ox.RdfFormat.TURTLE}
_STRING = expand("xsd:string")


def read_graph(paths: Iterable[Path]) -> rdflib.Graph:
    """pyoxigraph does the parsing: it is quicker, and never fetches a context or an entity."""
    graph = new_graph()
    for path in paths:
        is_gzipped = path.suffix == ".gz"
        suffix = (Path(path.stem) if is_gzipped else path).suffix.lower()
        syntax = _OTHER_SUFFIXES.get(suffix) or ox.RdfFormat.from_extension(suffix[1:]) or ox.RdfFormat.TURTLE
        try:
            with (gzip.open if is_gzipped else open)(path, "rb") as file:
                data = file.read().removeprefix(b"\xef\xbb\xbf")
            parse_into(graph, data, syntax, path.resolve().as_uri())
        except SyntaxError as error:
            raise Error(f"{path}:{error.lineno or 1}: this is not valid {syntax.name}. {error.msg}") from error
        except (OSError, EOFError, zlib.error) as error:
            raise Error(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    return graph


def new_graph() -> rdflib.Graph:
    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph


def parse_into(
    graph: rdflib.Graph, data: bytes | BinaryIO, syntax: ox.RdfFormat = ox.RdfFormat.TURTLE, base: str | None = None
) -> rdflib.Graph:
    for triple in _converted(ox.parse(data, syntax, base_iri=base, rename_blank_nodes=True)):
        graph.add(triple)
    return graph


def _converted(quads: Iterable[ox.Quad]) -> Iterator[tuple[rdflib.Node, rdflib.Node, rdflib.Node]]:
    nodes: dict[object, rdflib.Node] = {}

    def convert(node: object) -> rdflib.Node:
        if (known := nodes.get(node)) is None:
            known = nodes[node] = _node(node)
        return known

    return ((convert(quad.subject), convert(quad.predicate), convert(quad.object)) for quad in quads)


def _node(node: object) -> rdflib.Node:
    match node:
        case ox.NamedNode():
            return rdflib.URIRef(node.value)
        case ox.BlankNode():
            return rdflib.BNode(node.value)
        case ox.Literal() if node.language or node.datatype.value == _STRING:
            return rdflib.Literal(node.value, lang=node.language)
        case ox.Literal():
            return rdflib.Literal(node.value, datatype=node.datatype.value, normalize=False)
    raise SyntaxError("Triple terms are not supported")

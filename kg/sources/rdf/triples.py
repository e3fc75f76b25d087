"""The triples of one file, whatever its syntax, with their IRIs mended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

import pyoxigraph as ox

from kg.errors import SourceError
from kg.model import Notice

Node = str
"""An IRI, or `_:label` for a node that has a name only within its file."""
Value = Node | ox.Literal
Triple = tuple[Node, str, Value]

MOST_TRIPLES = 20_000_000
MOST_ERRORS = 1_000

# Relative IRIs such as `#item_1` recur from file to file, and a file's place must not reach the graph.
LOCAL_BASE = "local://file/"

_ILLEGAL = re.compile(r"[\x00-\x20<>\"{}|^`\\\x7f-\x9f\ufffd]|%(?![0-9A-Fa-f]{2})")
_AUTHORITY = re.compile(r"[^:/?#]+:(?://[^/?#]*)?")
_PLACE = re.compile(r"^Parser error (?:at|between) .*?: | \(line \d+\)$")


@dataclass
class Parsed:
    triples: list[Triple] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    lines: dict[Node, int] = field(default_factory=dict)  # where each subject's description starts
    errors: list[tuple[int, str]] = field(default_factory=list)  # line and cause
    prefixes: dict[str, str] = field(default_factory=dict)
    base: str = LOCAL_BASE
    failure: SourceError | None = None  # why the file was not read to its end
    _nodes: dict[str, Node] = field(default_factory=dict)

    def node(self, iri: str) -> Node:
        """The node with this IRI. Each is kept once, however often it is written."""
        if iri not in self._nodes:
            self._nodes[iri] = "_:" + iri if iri.startswith("local:") else self._mend(iri)
        return self._nodes[iri]

    def note_line(self, written: str, line: int) -> None:
        """`written` is an IRI as the file has it, perhaps relative to its base."""
        for iri in (written, self.base + written):
            if node := self._nodes.get(iri, iri if is_blank(iri) else None):
                self.lines.setdefault(node, line)

    def _mend(self, iri: str) -> Node:
        mended = next(filter(_is_iri, _spellings(iri)), None)
        if mended is None:
            self.notices.append(Notice("invalid IRI", f"<{iri[:200]}> is not an IRI, so nothing links to it"))
        return mended or "_:" + iri


def is_blank(value: Value) -> bool:
    return isinstance(value, str) and value.startswith("_:")


def parse(text: str, syntax: ox.RdfFormat) -> Parsed:
    """Reads on after each error. Named graphs are read as one graph; an N3 formula only quotes its triples."""
    parsed = Parsed()
    parser = ox.parse(text, syntax, base_iri=LOCAL_BASE, lenient=True)
    nodes, is_n3 = _Nodes(parsed), syntax == ox.RdfFormat.N3
    while len(parsed.errors) < MOST_ERRORS:
        try:
            asserted = (quad for quad in parser if isinstance(quad.graph_name, ox.DefaultGraph))
            _add_all(asserted if is_n3 else parser, parsed, nodes)
            break
        except SyntaxError as error:
            if not (is_n3 and "variables are not allowed" in error.msg):
                parsed.errors.append((error.lineno or 0, _PLACE.sub("", error.msg)[:200]))
        except MemoryError as error:
            raise SourceError("one value is larger than 16 MB; see whether a closing quote is missing") from error
    else:
        parsed.failure = SourceError(f"reading stopped after {MOST_ERRORS:,} syntax errors; export the file again")
    parsed.prefixes, parsed.base = parser.prefixes, parser.base_iri or LOCAL_BASE
    return parsed


class _Nodes(dict[object, Node]):
    """The node for each of the parser's terms; "" for a triple used as a term."""

    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed

    def __missing__(self, term: object) -> Node:
        if isinstance(term, ox.NamedNode):
            return self.setdefault(term, self._parsed.node(term.value))
        return self.setdefault(term, "_:" + term.value) if isinstance(term, ox.BlankNode) else ""


def _add_all(quads: Iterator[ox.Quad], parsed: Parsed, nodes: _Nodes) -> None:
    for quad in quads:
        subject, predicate, term = nodes[quad.subject], nodes[quad.predicate], quad.object
        value = term if isinstance(term, ox.Literal) else nodes[term]
        if not subject or (value is not term and not value):
            parsed.notices.append(Notice("RDF left out", f"a triple about a triple, by <{predicate}>"))
        elif predicate[0] == "_":
            parsed.notices.append(Notice("RDF left out", f"the property {predicate.rpartition('/')[2]!r} has no IRI"))
        elif len(parsed.triples) < MOST_TRIPLES:
            parsed.triples.append((subject, predicate, value))
        else:
            raise SourceError(f"it has more than {MOST_TRIPLES:,} triples; split it into files of whole records")


def _spellings(iri: str) -> Iterator[str]:
    yield iri
    yield (iri := _ILLEGAL.sub(lambda found: quote(found[0]), iri.strip()))
    if start := _AUTHORITY.match(iri):
        path, mark, fragment = iri[start.end() :].partition("#")
        safe = "/?:@!$&'()*+,;=%"
        yield start[0] + quote(path, safe) + mark + quote(fragment, safe)


def _is_iri(text: str) -> bool:
    try:
        ox.NamedNode(text)
    except ValueError:
        return False
    return True

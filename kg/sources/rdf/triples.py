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
    skips_formulas = syntax == ox.RdfFormat.N3
    while len(parsed.errors) < MOST_ERRORS:
        try:
            for quad in parser:
                if not skips_formulas or isinstance(quad.graph_name, ox.DefaultGraph):
                    _add(parsed, quad)
            break
        except SyntaxError as error:
            if not (skips_formulas and "variables are not allowed" in error.msg):
                parsed.errors.append((error.lineno or 0, _PLACE.sub("", error.msg)[:200]))
        except MemoryError as error:
            raise SourceError("one value is larger than 16 MB; see whether a closing quote is missing") from error
    else:
        parsed.failure = SourceError(f"reading stopped after {MOST_ERRORS:,} syntax errors; export the file again")
    parsed.prefixes, parsed.base = parser.prefixes, parser.base_iri or LOCAL_BASE
    return parsed


def _add(parsed: Parsed, quad: ox.Quad) -> None:
    subject, predicate, value = quad.subject, parsed.node(quad.predicate.value), quad.object
    if isinstance(subject, ox.Triple) or isinstance(value, ox.Triple):
        parsed.notices.append(Notice("RDF left out", f"a triple about a triple, by <{predicate}>"))
    elif is_blank(predicate):
        parsed.notices.append(Notice("RDF left out", f"the property {predicate.rpartition('/')[2]!r} has no IRI"))
    elif len(parsed.triples) < MOST_TRIPLES:
        node = value if isinstance(value, ox.Literal) else _node(parsed, value)
        parsed.triples.append((_node(parsed, subject), predicate, node))
    else:
        raise SourceError(f"it has more than {MOST_TRIPLES:,} triples; split it into files of whole records")


def _node(parsed: Parsed, term: ox.NamedNode | ox.BlankNode) -> Node:
    return parsed.node(term.value) if isinstance(term, ox.NamedNode) else "_:" + term.value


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

"""Turtle and its family: TriG, N3, N-Triples and N-Quads."""

import re

from pyoxigraph import RdfFormat

from kg.errors import SourceError
from kg.model import Notice
from kg.sources.format import Source
from kg.sources.rdf.triples import Parsed, parse

_IRI = r"<[^<>\s\"]*+>"
_ABSOLUTE = r"<[A-Za-z][A-Za-z0-9+.-]*+:[^<>\s\"]*+>"
_SUBJECT = rf"(?:{_IRI}|_:\S++)"
_COMMENTS = r"(?:\s|#[^\n]*+)*+"
_START = re.compile(
    rf"{_COMMENTS}(?:@?(?i:prefix)\s++[^\s:]*+:\s*+<|@?(?i:base)\s*+<|@?(?i:version)\s++[\"']1\.|@keywords\b"
    rf"|(?:(?i:graph)\s++)?(?:{_SUBJECT}\s*+)?(?:\{{\s*+)?(?:{_SUBJECT}|\[\s*+\]|\[)\s*+(?:a\s++)?{_ABSOLUTE})"
)
_LINE_BASED = re.compile(rf"{_COMMENTS}{_SUBJECT}[ \t]*+{_ABSOLUTE}[^\n]*\.[ \t]*+(?:\n|$)")
_DESCRIPTION = re.compile(rf"^[ \t]*+({_IRI}|[\w.-]*+:[^\s,;]*+)\s++(?=[<\w:])", re.MULTILINE)
_STATEMENT_END = re.compile(r"\.[ \t]*+$", re.MULTILINE)


def recognises(head: str) -> bool:
    return bool(_START.match(head))


def parse_turtle(source: Source) -> Parsed:
    text = source.text()
    syntax, parsed = _best_reading(text)
    if parsed.errors and not parsed.failure and _is_cut_off(text, parsed):
        parsed = _whole_statements(text, syntax)
    parsed.notices += [
        Notice("RDF syntax error", f"{cause}; the rest of that statement was not read", line=line)
        for line, cause in dict(reversed(parsed.errors)).items()
    ][::-1]
    _find_lines(text, parsed)
    return parsed


def _best_reading(text: str) -> tuple[RdfFormat, Parsed]:
    """The family's members begin alike, so the one that makes the fewest errors is the file's. TriG includes Turtle."""
    syntaxes = [RdfFormat.N_QUADS] * bool(_LINE_BASED.match(text)) + [RdfFormat.TRIG, RdfFormat.N3]
    syntax, best = syntaxes[0], parse(text, syntaxes[0])
    for other in syntaxes[1:]:
        if best.errors and _faulty_lines(parsed := parse(text, other)) < _faulty_lines(best):
            syntax, best = other, parsed
    return syntax, best


def _faulty_lines(parsed: Parsed) -> tuple[bool, int]:
    return bool(parsed.failure), len({line for line, _ in parsed.errors})


def _is_cut_off(text: str, parsed: Parsed) -> bool:
    return parsed.errors[-1][1].startswith("Unexpected end") and not text.rstrip().endswith("}")


def _whole_statements(text: str, syntax: RdfFormat) -> Parsed:
    """Half a description would pass for a work with fewer authors, so it is left out."""
    end = max((found.end() for found in _STATEMENT_END.finditer(text)), default=0)
    parsed = parse(text[:end], syntax)
    if syntax == RdfFormat.N_QUADS or any("file" in cause for _, cause in parsed.errors[-2:]):
        last = parsed.triples[-1][0] if parsed.triples else ""
        while parsed.triples and parsed.triples[-1][0] == last:
            parsed.triples.pop()
    parsed.errors = [(line, cause) for line, cause in parsed.errors if not cause.startswith("Unexpected end")]
    line = text.count("\n", 0, end) + 1
    parsed.failure = SourceError(f"it is cut off after line {line}, in the middle of a statement; export it again")
    return parsed


def _find_lines(text: str, parsed: Parsed) -> None:
    """The parser gives no places, but writers start each subject on a line of its own."""
    line, counted_to, seen = 1, 0, set()
    for found in _DESCRIPTION.finditer(text):
        if (written := found[1]) not in seen:
            seen.add(written)
            line, counted_to = line + text.count("\n", counted_to, found.start()), found.start()
            prefix, _, local = written.partition(":")
            iri = written[1:-1] if written[0] == "<" else parsed.prefixes.get(prefix, "_:") + local.replace("\\", "")
            parsed.note_line(iri, line)

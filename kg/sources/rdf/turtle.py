"""Turtle and its family: TriG, N3, N-Triples and N-Quads."""

import re

from pyoxigraph import RdfFormat

from kg.errors import SourceError
from kg.model import Notice
from kg.sources.format import Source
from kg.sources.limits import NESTING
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
_QUOTING = re.compile(
    r"<<|>>|<[^<>\s]*+>|#[^\n]*+|\\.|(\"{3}|'{3})(?:\\.|(?!\1).)*+\1?|([\"'])(?:\\.|(?!\2)[^\n])*+\2?", re.DOTALL
)
_EARLY_END = "Unexpected end"
_STATEMENT_END = re.compile(r"(?:\.|^[ \t]*+\})[ \t]*+(?:#[^\n>\"]*+)?$", re.MULTILINE)


def recognises(head: str) -> bool:
    return bool(_START.match(head))


def parse_turtle(source: Source) -> Parsed:
    text = source.text()
    if text.count("<<") > NESTING:
        _refuse_deep_quoting(text)
    syntax, parsed = _best_reading(text)
    if parsed.errors and not parsed.failure:
        parsed = _without_cut_statement(text, syntax, parsed)
    parsed.notices += [
        Notice("RDF syntax error", f"{cause}; the rest of that statement was not read", line=line)
        for line, cause in dict(reversed(parsed.errors)).items()
    ][::-1]
    _find_lines(text, parsed)
    return parsed


def _refuse_deep_quoting(text: str) -> None:
    """Triples within triples are the one thing that the parser follows by recursion, and too many would crash it."""
    depth = 0
    for found in _QUOTING.finditer(text):
        depth = max(0, depth + (found[0] == "<<") - (found[0] == ">>"))
        if depth > NESTING:
            raise SourceError(f"its triples nest deeper than {NESTING} levels, which no export does")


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


def _without_cut_statement(text: str, syntax: RdfFormat, parsed: Parsed) -> Parsed:
    """Half a description would pass for a work with fewer authors, so one that is broken off is left out."""
    end = max((found.end() for found in _STATEMENT_END.finditer(text)), default=0)
    line, cause = parsed.errors[-1]
    if line <= text.count("\n", 0, end) + 1 and not cause.startswith(_EARLY_END):
        return parsed
    whole, rest = parse(text[:end], syntax), text[end:].strip()
    last = whole.triples[-1][0] if whole.triples else ""
    is_in_quotes = any(cause.startswith(f"{_EARLY_END} of file") for _, cause in whole.errors)
    if is_in_quotes or (rest and f"<{last}>".startswith(rest[: len(last) + 2])):
        while whole.triples and whole.triples[-1][0] == last:
            whole.triples.pop()
    line = min([line, *(line for line, cause in parsed.errors if cause.startswith(_EARLY_END))])
    whole.errors = [error for error in whole.errors if error[0] < line and not error[1].startswith(_EARLY_END)]
    whole.failure = SourceError(f"it is cut off at line {line}, or a quote or a statement there never ends")
    return whole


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

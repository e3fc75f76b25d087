"""JSON-LD. A context is never fetched, so it must stand in the file."""

import re

from pyoxigraph import RdfFormat

from kg.errors import SourceError
from kg.model import Notice
from kg.sources.format import Source
from kg.sources.limits import NESTING
from kg.sources.rdf.triples import Parsed, parse

_KEYWORD = re.compile(r'"@(?:context|graph)"\s*:|"@type"\s*:\s*\[?\s*"https?://|"https?://[^"\s]+"\s*:\s*\[\s*\{\s*"@')
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_REMOTE = re.compile(r'"@(?:context|import)"\s*:\s*\[?\s*"([^"]{1,200})"')
_OPENING, _CLOSING = ("[", "{"), ("]", "}")


def recognises(head: str) -> bool:
    return head.lstrip().startswith(_OPENING) and bool(_KEYWORD.search(head))


def parse_jsonld(source: Source) -> Parsed:
    text = source.text()
    whole = _whole_nodes(text)
    parsed = parse(whole, RdfFormat.JSON_LD)
    for line, cause in parsed.errors:
        if "remote context" in cause:
            named = f" {found[1]}" if (found := _REMOTE.search(text)) else ""
            raise SourceError(f'its context{named} is not in the file, and is not fetched; paste it in as "@context"')
        parsed.notices.append(Notice("RDF syntax error", f"{cause}; what depends on it was not read", line=line))
    if whole is not text:
        parsed.failure = SourceError(f"it is cut off at line {text.count(chr(10)) + 1}; export it again")
    return parsed


def _whole_nodes(text: str) -> str:
    """The text itself or, if it is cut off, its outermost list of nodes closed after the last whole one."""
    opened: list[str] = []
    end, closing = 0, ""
    for found in _STRING_OR_BRACKET.finditer(text):
        if (mark := found[0]) in _OPENING:
            opened.append("]" if mark == "[" else "}")
            if len(opened) > NESTING:
                raise SourceError(f"it nests deeper than {NESTING} levels, which no export does")
        elif mark in _CLOSING and opened:
            opened.pop()
            if mark == "}" and opened[-1:] == ["]"] and (not closing or len(opened) <= len(closing)):
                end, closing = found.end(), "".join(reversed(opened))
    return (text[:end] + closing or "[]") if opened else text

"""Finds the entries of a BibTeX file. A broken one ends where a line begins the next, so it costs only itself."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from msgspec import Struct

from kg.sources.bibtex.syntax import Body, Fields, group_end, read_body, read_fields, read_value
from kg.sources.cutting import pieces_of
from kg.sources.format import Piece

JSON = "{json}"
"""The type of a stretch of JSON between entries, as BibBase shows them."""

_HEAD = r"@[ \t]*+([A-Za-z][\w-]{0,40}+)\s*+([{(])"
_JSON_START = r"""(?:\[\s*+)?\{\s*+"[\w-]+"\s*:"""
_NEXT = re.compile(rf"(?<![\w\\]){_HEAD}|%[^\n]*+|^[ \t]*+({_JSON_START})", re.M)
_LINE_HEAD = re.compile(rf"\n[ \t\ufeff]*+{_HEAD}")
_PIECE_START = re.compile(rb"[\r\n](?=[ \t]*+@[A-Za-z]\w*+[ \t]*+[{(])")
_TAIL = 2**13
_QUOTED_HEADS = 8
"""How many lines within one value, such as a note that quotes an entry, may look like the start of an entry."""


class Entry(Struct):
    type: str  # lower case; also "string", "preamble" or JSON
    key: str
    fields: Fields
    start: int
    end: int
    fault: str = ""


def scan(text: str) -> Iterator[Entry]:
    position = limit = 0
    comments_close = True
    while found := _NEXT.search(text, position):
        start, position = found.start(), found.end()
        if not (found[1] or found[3]):
            continue
        if limit < position:
            limit = _next_line_head(text, position)
        kind = (found[1] or JSON).lower()
        if kind == JSON:
            yield Entry(JSON, "", [], found.start(3), limit)
            position = limit
        elif kind == "comment":
            end = group_end(text, position - 1, len(text) if comments_close else limit) if found[2] == "{" else position
            comments_close = comments_close and end is not None  # or each open comment would search to the end
            position = end or position
        else:
            body = (
                _read_command(kind, text, position, limit)
                if kind in ("string", "preamble")
                else _read(text, position, limit)
            )
            if body.fields or (found[2] == "{" and _begins_line(text, start)):
                yield Entry(kind, body.key, body.fields, start, body.end, body.fault)
            position = max(position, body.end)


def _next_line_head(text: str, position: int) -> int:
    found = _LINE_HEAD.search(text, position)
    return found.start() if found else len(text)


def _begins_line(text: str, position: int) -> bool:
    return not text[max(0, position - 80) : position].rpartition("\n")[2].strip()


def _read(text: str, start: int, limit: int) -> Body:
    body = read_body(text, start, limit)
    if body.fault and text.count("{", start, limit) > text.count("}", start, limit):
        for _ in range(_QUOTED_HEADS):
            limit = _next_line_head(text, limit + 1)
        if not (longer := read_body(text, start, limit)).fault:
            return longer
    return body


def _read_command(kind: str, text: str, start: int, limit: int) -> Body:
    if kind == "string":
        fields, end = read_fields(text, start, limit)
        return Body("", fields, end, "" if fields else "unbalanced braces or quotes")
    while text[start : start + 1].isspace():
        start += 1
    read = read_value(text, start, limit)
    return Body("", [("", read[0])], read[1]) if read else Body("", [], start)


def cut(stream: BinaryIO) -> Iterator[Piece]:
    return pieces_of(stream, _last_entry_start)


def _last_entry_start(data: bytes) -> int:
    """The last outside all braces, unless a broken entry has left one open before any."""
    depth, end = data.count(b"{") - data.count(b"}"), len(data)
    for start in _entry_starts_backwards(data):
        depth -= data.count(b"{", start, end) - data.count(b"}", start, end)
        if depth == 0:
            return start
        end = start
    return next(_entry_starts_backwards(data), 0)


def _entry_starts_backwards(data: bytes) -> Iterator[int]:
    """The tail is searched first, and is nearly always enough."""
    tail = max(0, data.rfind(b"\n", 0, -_TAIL))
    for stretch in ((tail, len(data)), (0, tail)):
        yield from reversed([found.end() for found in _PIECE_START.finditer(data, *stretch)])

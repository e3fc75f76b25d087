"""Splits tagged text into entries."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from kg.errors import SourceError
from kg.model import Notice, Record
from kg.sources.cutting import pieces_of
from kg.sources.format import Piece, Reading

CUT_OFF = "cut-off record"


@dataclass
class Entry:
    line: int
    tags: list[tuple[str, list[str]]] = field(default_factory=list)  # each with its lines
    is_closed: bool = False

    def values(self, *tags: str) -> list[str]:
        """In the file's order, each with its lines joined."""
        return [text for tag, lines in self.tags if tag in tags and (text := " ".join(lines).strip())]

    def lines(self, *tags: str) -> list[str]:
        """For lists that some exporters write with one tag, and an item on each line."""
        return [line for tag, lines in self.tags if tag in tags for line in lines if line]

    def first(self, *tags: str) -> str:
        """The value of the first of these tags that has one."""
        return next((value for tag in tags for value in self.values(tag)), "")


def entries(text: str, tagged: re.Pattern[str], opening: str, closing: str = "") -> Iterator[Entry]:
    """`tagged` matches a line's tag and value. Any other line continues a value, or is noise between entries."""
    entry, stray = None, Entry(0)
    for number, line in enumerate(text.replace("\ufeff", "").replace("\xa0", " ").split("\n"), 1):
        found = tagged.match(line)
        tag = found[1] if found else ""
        if tag == opening:
            if entry:
                yield entry
            entry, stray = Entry(number), Entry(0)
        current = entry or stray
        if found and tag == closing:
            current.is_closed = True
            if entry or len(stray.tags) > 1:  # It lacks its opening tag, but is an entry all the same.
                yield current
            entry, stray = None, Entry(0)
            if (glued := tagged.match(line, found.end())) and glued[1] == opening:  # Two files were joined.
                entry = Entry(number, [(opening, [line[glued.end() :].strip()])])
        elif found:
            current.line = current.line or number
            current.tags.append((tag, [line[found.end() :].strip()]))
        elif current.tags and (more := line.strip()):
            current.tags[-1][1].append(more)
    if entry:
        yield entry


def cutter(opening: bytes) -> Callable[[BinaryIO], Iterator[Piece]]:
    """Cuts before a line that starts so."""

    def last_end(data: bytes) -> int:
        return max(data.rfind(b"\n" + opening), data.rfind(b"\r" + opening)) + 1

    return lambda stream: pieces_of(stream, last_end)


def read_closed(text: str, found: Iterator[Entry], translate: Callable[[Entry], Record]) -> Reading:
    """For formats that end each record with `ER`. Hand-written files leave it out, above all at the very end."""
    last, any_closed = None, False
    for entry in found:
        if last:
            any_closed |= last.is_closed
            yield translate(last)
        last = entry
    if not last:
        return
    if not last.is_closed and any_closed and not text.endswith("\n"):
        raise SourceError("it is cut off inside a record, and the rest is lost; export it again")
    yield translate(last)
    if not last.is_closed:
        yield Notice(CUT_OFF, "the record has no ER line; if the file is cut off, export it again", line=last.line)

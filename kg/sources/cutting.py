"""Cuts a large file into pieces of whole records, in constant memory."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from kg.errors import SourceError
from kg.sources.format import Piece
from kg.sources.limits import PIECE_SIZE, RECORD_SIZE


def pieces_of(
    stream: BinaryIO, last_end: Callable[[bytes], int], opening: bytes = b"", closing: bytes = b""
) -> Iterator[Piece]:
    """`last_end` finds the end of the last whole record, or gives 0. Each cut is closed, and the next piece opened.

    The last piece ends as the file does, so that a cut-off file shows.
    """
    head, rest, lines = b"", stream.read(PIECE_SIZE), 0
    while block := stream.read(max(PIECE_SIZE, len(rest) // 2)):
        if place := last_end(rest):
            whole, rest = rest[:place], rest[place:]
            yield Piece(head + whole + closing, lines)
            head, lines = opening, lines + whole.count(b"\n") + whole.count(b"\r") - whole.count(b"\r\n")
        elif len(rest) > RECORD_SIZE:
            limit = f"{RECORD_SIZE >> 20} MB"
            raise SourceError(f"no record ends within {limit} of line {lines + 1:,}. If it is UTF-16, save it as UTF-8")
        rest += block
    yield Piece(head + rest, lines)

"""An answer laid out in columns, for reading."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from pyoxigraph import NamedNode

from kg.graph.answers import Answer
from kg.graph.endpoint import Term
from kg.values.minted import minted_id
from kg.vocabulary import shorten

_GAP = "  "
_NARROWEST_TEXT = 24
_NARROWEST_IRI = 12
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def table_lines(answer: Answer, width: int | None = None) -> Iterator[str]:
    columns = [_Column(answer, number) for number in range(len(answer.columns))]
    if width:
        _fit(columns, width - len(_GAP) * (len(columns) - 1))
    for cells in zip(*(column.lines() for column in columns), strict=True):
        yield _GAP.join(cells).rstrip()


class _Column:
    def __init__(self, answer: Answer, number: int) -> None:
        self.name = answer.columns[number]
        terms = [row[number] for row in answer.result.rows]
        values = [row[self.name] for row in answer]
        self.cells = list(map(_shown, terms, values))
        self.width = max(map(_width, [self.name, *self.cells]))
        self.is_number = bool(values) and all(isinstance(value, int | float | None) for value in values)
        self.is_iri = all(isinstance(term, NamedNode | None) for term in terms)

    def lines(self) -> Iterator[str]:
        for text in (self.name, "─" * self.width, *self.cells):
            text = _cut(text, self.width)
            padding = " " * (self.width - _width(text))
            yield padding + text if self.is_number else text + padding


def _shown(term: Term | None, value: Any) -> str:
    if isinstance(term, NamedNode):
        return minted_id(term.value) or shorten(term.value)
    return _CONTROL.sub(" ", cell_text(value))


def _fit(columns: list[_Column], room: int) -> None:
    """IRIs give way before names and titles do, and the widest first."""
    for is_iri, narrowest in ((True, _NARROWEST_IRI), (False, _NARROWEST_TEXT)):
        yielding = [column for column in columns if column.is_iri == is_iri and not column.is_number]
        for column in yielding:
            column.width = min(column.width, max(room, narrowest))
        while yielding and sum(column.width for column in columns) > room:
            widest = max(yielding, key=lambda column: column.width)
            if widest.width <= narrowest:
                break
            widest.width -= 1


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    text = text[:width]
    while _width(text) >= width:
        text = text[:-1]
    return text + "…"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)

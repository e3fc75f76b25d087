"""A record while its fields are being read."""

from typing import Any

from kg.model import Notice, Record


class Draft:
    """`values` are a `Record`'s attributes; `aside` holds what only helps to decide them."""

    __slots__ = ("aside", "latex", "lists", "values")

    def __init__(self, latex: bool) -> None:
        self.latex = latex
        self.values: dict[str, Any] = {}
        self.lists: dict[str, dict[Any, None]] = {}
        self.aside: dict[str, str] = {}

    def offer(self, attribute: str, value: object) -> None:
        """The first value that says something is kept."""
        if value or value == 0:
            self.values.setdefault(attribute, value)

    def add(self, attribute: str, value: object) -> None:
        """One more in a list, unless it is empty or there already."""
        if value:
            self.lists.setdefault(attribute, {})[value] = None

    def identify(self, scheme: str, value: str | None) -> None:
        if value:
            self.add("identifiers", f"{scheme}:{value}")

    def warn(self, kind: str, message: str) -> None:
        self.add("notices", Notice(kind, message))

    def record(self) -> Record:
        for attribute, values in self.lists.items():
            self.values[attribute] = tuple(values)
        return Record(**self.values)

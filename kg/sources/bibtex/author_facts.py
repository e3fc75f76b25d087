"""What the affiliation and ORCID fields say about each author. Nothing is given to a guessed person."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from kg.model import Mention
from kg.sources.mentions import described, mention
from kg.values.identifiers import orcid
from kg.values.text import clean_text, fold

_CORRESPONDING = re.compile(r"\((?:Reprint|Corresponding) Author\)")
_NAMED_ORCID = re.compile(r"(?:^|(?<=[\dX;]))([^/;\d]{1,200})/\s*(\d{4}-\d{4}-\d{4}-\d{3}[\dX])")


class Authors:
    """An entry's authors as they are written, with None for `others`."""

    def __init__(self, mentions: list[Mention | None]) -> None:
        self.mentions = mentions

    def add_affiliations(self, field: str) -> list[str]:
        """Returns those that are nobody's in particular, and so belong to the work."""
        if "|" in field:
            slots = [clean_text(slot, latex=True).split(";") for slot in field.split("|")]
        elif _CORRESPONDING.search(field) or ".\n" in field:
            return [place for line in re.split(r"(?<=\.)\n", field) for place in self._add_address(line)]
        else:
            slots = [clean_text(field, latex=True).split(";")]
        if len(slots) != len(self.mentions):
            return [place for slot in slots for place in slot]
        for seat, places in enumerate(slots):
            if any(places):
                self._describe(seat, affiliations=places)
        return [place for author, places in zip(self.mentions, slots, strict=True) if not author for place in places]

    def add_orcids(self, field: str) -> None:
        """Web of Science writes `Family, Given/0000-0002-1825-0097`, with the name as its owner's profile has it."""
        claims: dict[int | None, set[str]] = defaultdict(set)
        for name, number in _NAMED_ORCID.findall(field):
            if found := orcid(number):
                claims[self._seat(clean_text(name, latex=True))].add(f"orcid:{found}")
        for seat, identifiers in claims.items():
            if len(identifiers) == 1:
                self._describe(seat, identifiers)

    def _add_address(self, line: str) -> list[str]:
        """Web of Science writes `Family, Given; Family, Given, Address.`"""
        text = clean_text(line, latex=True).rstrip(".")
        if corresponding := _CORRESPONDING.search(text):
            names, address = [text[: corresponding.start()]], text[corresponding.end() :].lstrip(", ")
        else:
            *names, last = text.split("; ")
            family, given, address = [*last.split(", ", 2), "", ""][:3]
            names.append(f"{family}, {given}")
        seats = [self._seat(name) for name in names]
        if not address or all(seat is None for seat in seats):
            return [address] if corresponding else text.split(";")
        for seat in seats:
            self._describe(seat, affiliations=[address])
        return []

    def _describe(self, seat: int | None, identifiers: Iterable[str] = (), affiliations: Iterable[str] = ()) -> None:
        if seat is not None and (author := self.mentions[seat]):
            self.mentions[seat] = described(author, identifiers, affiliations)

    @cached_property
    def _seats(self) -> dict[tuple[str, str], list[tuple[int, str]]]:
        """By family name and initial: each author's place and given names."""
        seats = defaultdict(list)
        for seat, author in enumerate(self.mentions):
            if author:
                given = fold(author.given)
                seats[fold(author.family), given[:1]].append((seat, given))
        return seats

    def _seat(self, name: str) -> int | None:
        """The one author whom this name can mean."""
        named = mention(name)
        if not named:
            return None
        given = fold(named.given)
        namesakes = self._seats.get((fold(named.family), given[:1]), [])
        equal = [seat for seat, theirs in namesakes if theirs == given]
        alike = [seat for seat, theirs in namesakes if _abbreviate(theirs, given) or _abbreviate(given, theirs)]
        return next((seats[0] for seats in (equal, alike) if len(seats) == 1), None)


def _abbreviate(short: str, long: str) -> bool:
    first = short.partition(" ")[0]
    return len(first) == 1 or first == long.partition(" ")[0] or short.replace(" ", "") == long.replace(" ", "")

"""The names in an `author` or `editor` field, and what other fields say about each."""

import re
from collections.abc import Iterator

from kg.model import Mention
from kg.sources.mentions import described, ends_list, mention, person
from kg.values.identifiers import orcid
from kg.values.names import is_initials, names_an_organization
from kg.values.text import clean_text, fold

_AND = re.compile(r"(?<=[\s}])(?:and|AND|And)(?=[\s{])|[{}]")
_EXTENDED = re.compile(r"\b(family|given|prefix|suffix)\s*=\s*(\{[^{}]*\}|[^,]*)")


def read_names(field: str) -> tuple[list[Mention | None], bool]:
    """A mention or None for each name as it is written, and whether the list ends in `others`."""
    written = split_names(field)
    if not written:
        return [], False
    is_cut = written[-1][-1] in "sl.…}" and ends_list(written[-1])
    return [_extended(name) if "=" in name else mention(name, latex=True) for name in written], is_cut


def split_names(field: str) -> list[str]:
    """At each `and` outside braces, and where a name can only be a list that was typed with commas or semicolons."""
    text = " ".join(field.split())
    if "{" in text or " A" in text:
        names = list(_split_outside_braces(f" {text} "))
        if len(names) == 1 and _is_braced_list(names[0]):
            return split_names(names[0][1:-1])
    else:
        names = f" {text} ".replace(" and and ", " and ").split(" and ")
    if "," not in text and ";" not in text:
        return [name for written in names if (name := written.strip()) and name != "and"]
    return [name for written in names for name in _split_typed_list(written.strip(" ,;")) if name and name != "and"]


def _split_outside_braces(text: str) -> Iterator[str]:
    depth = start = 0
    for found in _AND.finditer(text):
        if found[0] in "{}":
            depth = depth + 1 if found[0] == "{" else max(0, depth - 1)
        elif depth == 0:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def _is_braced_list(name: str) -> bool:
    """Some exporters double the braces of every field, which would make one organisation of all the authors."""
    if not (name.startswith("{") and name.endswith("}")) or name.count("{") > 50 or names_an_organization(name):
        return False
    inner = list(_split_outside_braces(name[1:-1]))
    return len(inner) > 1 and all("," in part or "." in part for part in inner)


def _split_typed_list(name: str) -> list[str]:
    if (";" not in name and "," not in name) or name.startswith("{") or "=" in name:
        return [name]
    if ";" in name and "&" not in name and "\\;" not in name:
        return [part.strip() for part in name.split(";")]
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) < 2 or (len(parts) == 2 and " " not in parts[0]) or names_an_organization(name):
        return [name]
    words = [clean_text(part, latex=True).split() or [""] for part in parts]
    only_initials = [all(map(is_initials, part)) for part in words]
    if len(parts) >= 4 and len(parts) % 2 == 0 and all(only_initials[1::2]) and not any(only_initials[::2]):
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    if any(only_initials) or any(len(part) < 2 for part in words):
        return [name]
    has_initials = [any(map(is_initials, part)) for part in words]
    return parts if len(parts) > 2 or all(has_initials) else [name]


def _extended(name: str) -> Mention | None:
    """biblatex's `family=Berg, given=Anna, prefix=van der`."""
    parts = {part: clean_text(value, latex=True).strip('"') for part, value in _EXTENDED.findall(name)}
    if "family" not in parts:
        return mention(name, latex=True)
    return person(f"{parts.get('prefix', '')} {parts['family']}", parts.get("given", ""), parts.get("suffix", ""))


def with_affiliations(authors: list[Mention | None], field: str) -> list[str]:
    """Gives each author theirs where the field says whose is whose, and returns those that belong to the work."""
    if "|" in field:
        slots = [clean_text(slot, latex=True) for slot in field.split("|")]
        if len(slots) != len(authors):
            return [place for slot in slots for place in slot.split(";")]
        authors[:] = [
            author and described(author, (), slot.split(";")) if slot else author
            for author, slot in zip(authors, slots, strict=True)
        ]
        return []
    if re.search(r"\((?:Reprint|Corresponding) Author\)|\.\n", field):
        return [place for line in re.split(r"(?<=\.)\n", field) for place in _addressed(authors, line)]
    places = clean_text(field, latex=True).split(";")
    if len(authors) == 1 and authors[0]:
        authors[0] = described(authors[0], (), places)
        return []
    return places


def _addressed(authors: list[Mention | None], line: str) -> list[str]:
    """Web of Science writes `Family, Given; Family, Given, Address.`"""
    text = clean_text(line, latex=True).rstrip(".")
    if re.search(r"\((?:Reprint|Corresponding) Author\)", text):
        return []  # It repeats one of the other lines.
    *names, last = text.split("; ")
    family, given, address = [*last.split(", ", 2), "", ""][:3]
    seats = [_seat(authors, name) for name in (*names, f"{family}, {given}")]
    if not address or seats[-1] is None:
        return [text]
    for seat in seats:
        if seat is not None and (author := authors[seat]):
            authors[seat] = described(author, (), [address])
    return []


def with_orcids(authors: list[Mention | None], field: str) -> None:
    """Web of Science writes `Family, Given/0000-0002-1825-0097`, with the name as its owner's profile has it."""
    for name, number in re.findall(r"([^/;]{1,200})/\s*(\d{4}-\d{4}-\d{4}-\d{3}[\dX])", field):
        seat, found = _seat(authors, clean_text(name, latex=True)), orcid(number)
        if seat is not None and found and (author := authors[seat]):
            authors[seat] = described(author, [f"orcid:{found}"])


def _seat(authors: list[Mention | None], name: str) -> int | None:
    """The one author whom this name can mean."""
    named = mention(name)
    if not named:
        return None
    family, given = fold(named.family), fold(named.given)
    namesakes = {
        seat: fold(author.given) for seat, author in enumerate(authors) if author and fold(author.family) == family
    }
    equal = [seat for seat, theirs in namesakes.items() if theirs == given]
    alike = [seat for seat, theirs in namesakes.items() if _begin_alike(theirs, given)]
    return next((seats[0] for seats in (equal, alike) if len(seats) == 1), None)


def _begin_alike(a: str, b: str) -> bool:
    a, b = a.partition(" ")[0], b.partition(" ")[0]
    return bool(a and b) and (a.startswith(b) or b.startswith(a))

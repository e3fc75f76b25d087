"""The names in an `author` or `editor` field."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kg.model import Mention
from kg.sources import name_lists
from kg.sources.mentions import ends_list, mention, person
from kg.values.names import names_an_organization
from kg.values.text import clean_text

_AND = re.compile(r"(?<=[ }])(?:(?:and|AND|And)(?=[ {])|and(?=[A-Z][a-z]))|[{}]")
_UNUSUAL_AND = re.compile(r" (?:AND |And |and[A-Z])")
_BRACED_PERSON = re.compile(r"\{([^\s{},]+(?: [^\s{},]+){1,3})\}")
_MAYBE_A_LIST = re.compile(r",[^,]*+,|;|& | und |^[^,]*\b[A-Z]\. [^,]*+,")
_EXTENDED = re.compile(r"\b(family|given|prefix|suffix)\s*=\s*(\{[^{}]*\}|[^,]*)")


def read_names(field: str) -> tuple[list[Mention | None], bool]:
    """A mention or None for each name as it is written, and whether the list ends in `others`."""
    written = split_names(field)
    if not written:
        return [], False
    if len(written) > 2 and written[0][0] == "{":
        written = _without_needless_braces(written)
    is_cut = written[-1][-1] in "slSL.…}" and ends_list(written[-1])
    return list(map(_mention, written)), is_cut


def split_names(field: str) -> list[str]:
    """At each `and` outside braces, and where a name can only be a list that was typed with commas or semicolons."""
    text = " ".join(field.split())
    if "{" in text or _UNUSUAL_AND.search(text):
        names = list(_split_outside_braces(f" {text} "))
        if len(names) == 1 and _is_braced_list(names[0]):
            return split_names(names[0][1:-1])
    else:
        names = f" {text} ".replace(" and and ", " and ").split(" and ")
    if "," not in text and ";" not in text and "&" not in text:
        return [name for written in names if (name := written.strip()) and name != "and"]
    return [
        name
        for written in names
        for name in _split_typed_list(written.strip(" ,").removeprefix("and "))
        if name and name != "and"
    ]


def _split_outside_braces(text: str) -> Iterator[str]:
    depth = start = 0
    is_balanced = text.count("{") == text.count("}")
    for found in _AND.finditer(text):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth <= 0 or not is_balanced:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def _is_braced_list(name: str) -> bool:
    """Some exporters double the braces of every field, which would make one organisation of all the authors."""
    if not (name.startswith("{") and name.endswith("}")) or name.count("{") > 50 or names_an_organization(name):
        return False
    inner = list(_split_outside_braces(name[1:-1]))
    return len(inner) > 1 and all("," in part or "." in part for part in inner)


def _without_needless_braces(names: list[str]) -> list[str]:
    """A whole list of `{Given Family}` is an exporter's habit, not a list of organisations."""
    braced = [_BRACED_PERSON.fullmatch(name) for name in names]
    if all(found and found[1][0].isupper() and not names_an_organization(found[1]) for found in braced):
        return [name[1:-1] for name in names]
    return names


def _split_typed_list(name: str) -> list[str]:
    """BibTeX would make one garbled name of `A. Roe, B. Doe & C. Poe`."""
    if not _MAYBE_A_LIST.search(name) or name.startswith("{") or "=" in name:
        return [name]
    typed = name_lists.split_names(clean_text(name, latex=True), family_first=True)
    if len(typed.names) < 2 or not all(" " in found for found in typed.names):
        return [name]
    return [*typed.names, "others"] if typed.is_cut else typed.names


@lru_cache(maxsize=65536)
def _mention(name: str) -> Mention | None:
    """biblatex also has `family=Berg, given=Anna, prefix=van der`."""
    if "=" not in name:
        return mention(name, latex=True)
    parts = {part: clean_text(value, latex=True).strip('"') for part, value in _EXTENDED.findall(name)}
    if "family" not in parts:
        return mention(name, latex=True)
    return person(f"{parts.get('prefix', '')} {parts['family']}", parts.get("given", ""), parts.get("suffix", ""))

"""Triples as the builder holds them: grouped by subject, with each term already written as Turtle."""

import re
from functools import lru_cache

import pyoxigraph as ox

from kg.vocabulary import PREFIXES, expand, shorten

Description = dict[str, list[str]]
"""What is said of one subject: predicate → objects."""

Descriptions = dict[str, Description]
"""By the subject's bare IRI."""

PROLOGUE = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())

_NEEDS_ESCAPES = re.compile(r'["\\\x00-\x1f\x7f]')
_OBJECTS_ON_ONE_LINE = 100


def literal(text: str) -> str:
    return str(ox.Literal(text)) if _NEEDS_ESCAPES.search(text) else f'"{text}"'


@lru_cache(maxsize=4096)
def term(iri: str) -> str:
    """A class or a property, in the one spelling that look-ups rely on."""
    if iri == expand("rdf:type"):
        return "a"
    short = shorten(iri)
    return f"<{iri}>" if short == iri else short


def link(iri: str) -> str | None:
    """An IRI from a source, unless it is malformed."""
    try:
        return str(ox.NamedNode(iri))
    except ValueError:
        return None


def iri_of(token: str) -> str | None:
    """The inverse of `term` and `link`; None for a literal."""
    if token[0] == "<":
        return token[1:-1]
    return expand(token) if token[0].isalpha() and ":" in token else None


def add(descriptions: Descriptions, subject: str, predicate: str, objects: list[str]) -> None:
    descriptions.setdefault(subject, {}).setdefault(predicate, []).extend(objects)


def turtle(subject: str, description: Description) -> str:
    lines = []
    for predicate, objects in description.items():
        listed = ", ".join(objects)
        if len(objects) > 1 and len(listed) > _OBJECTS_ON_ONE_LINE:
            listed = ",\n        ".join(objects)
        lines.append(f"{predicate} {listed}")
    return f"\n<{subject}>\n    " + " ;\n    ".join(lines) + " .\n"

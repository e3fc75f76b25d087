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
# No term holds a line break, so these can be split at again, and each triple has a line of its own.
_NEXT_PREDICATE = " ;\n    "
_NEXT_OBJECT = ",\n        "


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


def turtle(description: Description) -> str:
    """A predicate-object list, with each triple once."""
    return _NEXT_PREDICATE.join(
        [
            f"{predicate} {objects[0] if len(objects) == 1 else _NEXT_OBJECT.join(dict.fromkeys(objects))}"
            for predicate, objects in description.items()
        ]
    )


def joined(texts: list[str]) -> str:
    """Several results of `turtle` for one subject, as one. The subject's own description, with its type, leads."""
    description: Description = {}
    for text in sorted(texts, key=lambda text: not text.startswith("a ")):
        for statement in text.split(_NEXT_PREDICATE):
            predicate, _, objects = statement.partition(" ")
            description.setdefault(predicate, []).extend(objects.split(_NEXT_OBJECT))
    return turtle(description)

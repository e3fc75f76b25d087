"""Carries what RDF sources say beside their records into the graph."""

from collections.abc import Iterable, Mapping

import pyoxigraph as ox

from kg.model import Notice, Statement
from kg.vocabulary import expand

_TYPE, _NAME, _ORGANIZATION = (f"<{expand(term)}>" for term in ("rdf:type", "foaf:name", "foaf:Organization"))


def organization_names(statements: Iterable[Statement]) -> dict[str, str]:
    """The name of each organisation that a source describes, by its IRI or blank label.

    A record holds only the name of an affiliation or a publisher. This finds the node that the name came from.
    """
    names: dict[str, list[str]] = {}
    organizations = set()
    for statement in statements:
        if statement.predicate == _NAME and statement.object.startswith('"'):
            names.setdefault(statement.subject, []).append(statement.object)
        elif (statement.predicate, statement.object) == (_TYPE, _ORGANIZATION):
            organizations.add(statement.subject)
    return {node.strip("<>"): _text(min(names[node])) for node in sorted(organizations & names.keys())}


def _text(literal: str) -> str:
    return str(next(ox.parse(f"<a:a> <a:a> {literal} .", ox.RdfFormat.N_TRIPLES)).object.value)  # type: ignore[union-attr]


def carry(
    statements: Iterable[Statement], merged: Mapping[str, str], base: str
) -> tuple[list[Statement], list[Notice]]:
    def point(term: str) -> str:
        if term.startswith('"'):
            return term
        name = term.strip("<>")
        return f"<{merged.get(name) or (base + 'source/node-' + name[2:] if name.startswith('_:') else name)}>"

    found = {
        (point(s.subject), s.predicate, point(s.object))
        for s in statements
        if not (s.predicate in (_NAME,) and s.subject.strip("<>") in merged)
    }
    return [Statement(*triple) for triple in sorted(found)], []

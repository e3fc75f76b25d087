"""Which carried triples would break a shipped shape. The shapes themselves are asked, so the answer follows them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import pyoxigraph as ox

from kg.rdf.inference import ONTOLOGY
from kg.rdf.quick_validation import validate_batch
from kg.resources import SHAPES
from kg.vocabulary import expand

Triple = tuple[str, str, str]
"""As N-Triples terms."""

_LIMITED = """PREFIX sh: <http://www.w3.org/ns/shacl#>
SELECT ?class ?path { [] sh:targetClass ?class ; sh:property [ sh:path ?path ; sh:maxCount [] ] }"""


def bracketed(term: str) -> str:
    return f"<{expand(term)}>"


TYPE = bracketed("rdf:type")


class Classes:
    """The shipped ontology's subclasses, with a source's own: SHACL follows those in the data too."""

    def __init__(self, axioms: Iterable[Triple]) -> None:
        self._above: dict[str, set[str]] = defaultdict(set)
        for subclass, _, superclass in (*_shipped_axioms(), *axioms):
            self._above[subclass].add(superclass)
        self.named = set(self._above).union(*self._above.values())
        self._implied: dict[str, set[str]] = {}

    def implied(self, name: str) -> set[str]:
        if name not in self._implied:
            found, new = set[str](), {name}
            while new:
                found |= new
                new = {above for each in new for above in self._above.get(each, ())} - found
            self._implied[name] = found
        return self._implied[name]


def single_valued(class_name: str) -> set[str]:
    """The properties that a shape lets a member of this class have only so many of."""
    return _limits().get(class_name, set())


@cache
def _limits() -> dict[str, set[str]]:
    shapes = ox.Store()
    for path in SHAPES.glob("*.ttl"):
        shapes.load(path=path, format=ox.RdfFormat.TURTLE)
    rows = shapes.query(_LIMITED)
    assert isinstance(rows, ox.QuerySolutions)
    limits = defaultdict(set)
    for row in rows:
        limits[str(row["class"])].add(str(row["path"]))
    return limits


def breaches(triples: set[Triple], built: Mapping[str, str], classes: Classes) -> dict[Triple, str]:
    """`built` gives the class of each node that the build describes, and whose gaps are therefore none of ours."""
    said: dict[tuple[str, str], list[Triple]] = defaultdict(list)
    for triple in sorted(triples):
        said[triple[:2]].append(triple)
    faults: dict[Triple, str] = {}
    for found in sorted(validate_batch("".join(_lines(triples, built, classes)))):
        if not found.is_violation:
            continue
        stated = said.get((found.node, found.path), [])
        if "MinCount" in found.component:
            types = [] if found.node in built else said.get((found.node, TYPE), [])
            guilty = [t for t in types if any(found.path in single_valued(name) for name in classes.implied(t[2]))]
        elif "MaxCount" in found.component:
            guilty = stated[1:]
        else:
            guilty = [triple for triple in stated if triple[2] == found.value] or stated
        faults |= dict.fromkeys(guilty, found.message)
    return faults


def _lines(triples: set[Triple], built: Mapping[str, str], classes: Classes) -> Iterator[str]:
    types = [*built.items(), *((subject, value) for subject, predicate, value in triples if predicate == TYPE)]
    yield from (f"{node} a {name} .\n" for node, stated in types for name in classes.implied(stated))
    yield from (" ".join(triple) + " .\n" for triple in triples)


@cache
def _shipped_axioms() -> list[Triple]:
    triples = ((str(quad.subject), str(quad.predicate), str(quad.object)) for quad in ox.parse(path=ONTOLOGY))
    return [triple for triple in triples if triple[1] == bracketed("rdfs:subClassOf")]

"""What a work is part of: a volume, an issue, a journal or a conference series."""

import re
from dataclasses import dataclass, field
from typing import Any

from pyoxigraph import Literal

from kg.sources.rdf.agents import Agents
from kg.sources.rdf.credits import Names, take_credits
from kg.sources.rdf.graph import Description, Graph, text_of
from kg.sources.rdf.identifiers import Field
from kg.sources.rdf.terms import VENUE_KINDS, WORK_KINDS, kind_of
from kg.sources.rdf.triples import Node
from kg.values.identifiers import dblp_key

_DBLP_VENUE = re.compile(r"https?://[^/]+/(?:streams|d2r/\w+)/(conf|journals)(?:erences)?/([\w+-]+)")
_READY_IDENTIFIER = re.compile(r"(?:dblp|openalex|issn):\S+")
_PARTS = ("inproceedings", "incollection", "inbook")
_MOST_LEVELS = 3  # an article, its issue, its volume, its journal


@dataclass
class Container:
    node: Node
    kind: str  # journal, series, venue, issue or volume; "" where the file does not say
    title: str = ""
    is_record: bool = False
    fields: list[Field] = field(default_factory=list)  # what its parts inherit
    identifiers: tuple[str, ...] = ()
    editors: Names | None = None
    parents: list[Node] = field(default_factory=list)


@dataclass
class Place:
    """Where a work appeared, as `make_record` takes it."""

    fields: list[Field] = field(default_factory=list)
    attributes: dict[str, Any] = field(default_factory=dict)
    editors: Names | None = None


class Containers:
    def __init__(self, graph: Graph, agents: Agents, records: set[Node]) -> None:
        self._graph, self._agents, self._records = graph, agents, records
        self._known: dict[Node, Container] = {}

    def take_place(self, about: Description, entry_type: str, own_key: str) -> Place:
        """A work has one volume and one venue. A link to any other is left as it stands."""
        place = Place()
        name = "booktitle" if entry_type in _PARTS else "journal"
        is_named = bool(about.text("journal", "booktitle"))
        for container in self._above(about, own_key):
            slot = "venue_iri" if container.kind in VENUE_KINDS else "volume_iri"
            if not container.kind:
                slot = "volume_iri" if entry_type in _PARTS else "venue_iri"
            if container.kind != "issue" and place.attributes.setdefault(slot, container.node) != container.node:
                continue
            self._take(container)
            for role in ("part-of", "journal", "series"):
                about.take_value(role, container.node)
            place.fields += container.fields
            if container.kind == "issue":
                continue
            if slot == "venue_iri":
                place.attributes["venue_identifiers"] = container.identifiers
            else:
                place.attributes["volume_key"] = f"dblp:{key}" if (key := dblp_key(container.node)) else ""
                place.editors = container.editors
            if container.title and (is_named or entry_type in ("proceedings", "collection", "book")):
                place.fields += [("eventtitle", container.title)] * (slot == "venue_iri")
            elif container.title:
                is_journal = container.kind == "journal" or (name == "journal" and slot == "venue_iri")
                place.fields.append(("journal" if is_journal else "booktitle", container.title))
                is_named = True
        return place

    def _above(self, about: Description, own_key: str) -> list[Container]:
        """The nearest first. Of the several venues that dblp may list a paper under, its key names the first."""
        found: dict[Node, Container] = {}
        level = about.nodes("journal") + about.nodes("series") + about.nodes("part-of")
        for _ in range(_MOST_LEVELS):
            new = [self._container(node) for node in level if node not in found and node != about.node]
            found |= {each.node: each for each in new if each.kind or each.title}
            level = [parent for each in new if each.node in found for parent in each.parents]
        own_venue = "dblp:" + "/".join(own_key.split("/")[:2])
        return sorted(found.values(), key=lambda each: (each.kind in VENUE_KINDS, own_venue not in each.identifiers))

    def _container(self, node: Node) -> Container:
        if node not in self._known:
            about = self._graph.about(node)
            container = self._known[node] = Container(node, _kind(about), parents=about.nodes("part-of"))
            container.is_record = node in self._records
            if container.kind or not about.nodes("type"):  # Otherwise it is a project, or some such.
                container.title = about.text("title", "name", "booktitle", "label")
                container.identifiers = _identifiers(about)
                container.fields = _inherited(about, container.kind)
        return self._known[node]

    def _take(self, container: Container) -> None:
        """What describes it has found its place in the record, unless it is a record itself."""
        if container.is_record or container.editors is not None:
            return
        about = self._graph.about(container.node)
        container.editors = take_credits(about, self._agents)[1] if container.kind == "volume" else Names()
        for role in ("title", "name", "booktitle", "label"):
            for text in about.take_texts(role):
                if text != container.title:
                    self._graph.restate(container.node, "skos:altLabel", Literal(text))
        about.take("type", lambda value: kind_of(text_of(value))[0])
        about.take("identifier", lambda value: text_of(value) in container.identifiers)
        for role in ("issn", *_INHERITED.get(container.kind, ())):
            about.take(role)
        about.take("part-of", lambda value: isinstance(value, Node) and self._container(value).kind)


_INHERITED = {"issue": ("volume", "number", "date"), "volume": ("date", "isbn")}


def _kind(about: Description) -> str:
    if found := _DBLP_VENUE.fullmatch(about.node):
        return "journal" if found[1] == "journals" else "series"
    kind = next((kind for kind in about.kinds() if kind in WORK_KINDS | VENUE_KINDS | {"issue"}), "")
    return "volume" if kind in WORK_KINDS or (not kind and dblp_key(about.node)) else kind


def _identifiers(about: Description) -> tuple[str, ...]:
    found = [text for text in about.texts("identifier") if _READY_IDENTIFIER.fullmatch(text)]
    if venue := _DBLP_VENUE.fullmatch(about.node):
        found.append(f"dblp:{venue[1]}/{venue[2]}")
    return tuple(found)


def _inherited(about: Description, kind: str) -> list[Field]:
    fields = [(role, text_of(value)) for role in ("issn", *_INHERITED.get(kind, ())) for value in about.values(role)]
    return fields + [("shortjournal", text) for text in about.texts("acronym") if kind in VENUE_KINDS]

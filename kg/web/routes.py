"""Which document stands at an address. A static site has all of these; the forms need the server, and are not here."""

from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from kg.web.description import Description
from kg.web.document import Document
from kg.web.links import node_address
from kg.web.negotiation import GRAPH_TYPES, HTML, negotiate
from kg.web.pages.entities import node_page
from kg.web.pages.lists import bibtex_file, publication_list
from kg.web.pages.overview import INDEXES, home, index
from kg.web.pages.quality import quality
from kg.web.pages.search import search, search_index
from kg.web.refusal import Refusal, not_found
from kg.web.visit import Visit

_PAGES: dict[str, Callable[[Visit], Document]] = {
    "": home,
    **dict.fromkeys(INDEXES, index),
    "list": publication_list,
    "list.bib": bibtex_file,
    "quality": quality,
    "search": search,
    "catalogue.js": search_index,
}
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ASSETS = {f"static/{file.name}": file for file in Path(__file__).with_name("static").iterdir()}
_TYPE_OF_EXTENSION = {"html": HTML} | {extension: media for media, extension in reversed(GRAPH_TYPES.items())}


def document_at(visit: Visit, accept: str = HTML) -> Document:
    path = visit.links.here.path
    if path in _ASSETS:
        return Document(_ASSETS[path].read_bytes(), _ASSET_TYPES[_ASSETS[path].suffix])
    return _PAGES[path](visit) if path in _PAGES else _linked_data(visit, accept)


def _linked_data(visit: Visit, accept: str) -> Document:
    node, extension = _node(visit)
    media_type = _TYPE_OF_EXTENSION[extension] if extension else negotiate(accept, (HTML, *GRAPH_TYPES))
    if media_type is None:
        raise Refusal(HTTPStatus.NOT_ACCEPTABLE, f"This can be had as {HTML}, {', '.join(GRAPH_TYPES)}.")
    # A static file cannot redirect a program, but its one triple tells where to go.
    if node.successor and (media_type == HTML or not visit.links.is_static):
        location = visit.links.href(node_address(visit.edition.base, node.successor, extension and f".{extension}"))
        page = visit.page("moved.html", "Moved", location=location, successor=node.successor)
        return replace(page, status=HTTPStatus.MOVED_PERMANENTLY, location=location)
    if media_type == HTML:
        return node_page(visit, node)
    return Document(node.serialize(GRAPH_TYPES[media_type]), media_type)


def _node(visit: Visit) -> tuple[Description, str]:
    """The node at this address, and the extension that asks for one form of it."""
    path = visit.links.here.path
    stem, _, extension = path.rpartition(".")
    for name, asked in [(path, ""), *([(stem, extension)] if extension in _TYPE_OF_EXTENSION else [])]:
        iri = visit.query.get("iri", "") if name == "node" else visit.edition.base + name
        if node := visit.edition.descriptions.of(iri):
            return node, asked
    raise not_found("The graph has nothing at this address.")

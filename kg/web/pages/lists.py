"""Publication lists: the works of a person, a venue, an organisation or the whole graph, filtered and grouped."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from pyoxigraph import NamedNode

from kg.errors import Error
from kg.graph.parameters import FILTERS
from kg.web.document import Document
from kg.web.edition import Edition
from kg.web.names import resolve_names
from kg.web.pages.parts import Rows, by_year, listing
from kg.web.references import GENRES, Reference
from kg.web.visit import Visit

SCOPES = {"person": "publications", "venue": "venue-works", "organization": "organization-works"}
LIST_PARAMETERS = (*SCOPES, *FILTERS, "group")

_PAGE_SIZE = 200
_SMALL_LIBRARY = 2000
_NO_KEYWORD = "No keyword"

Entries = list[tuple[str, str]]  # a heading, and a work's IRI


@dataclass
class _Selection:
    rows: Rows
    works: list[Reference]
    nodes: dict[str, str]  # the IRI that each name was taken to mean
    notes: list[str]

    @cached_property
    def groupings(self) -> dict[str, Entries]:
        return {"year": by_year(self.rows), "type": _by_type(self.works), "keyword": _by_keyword(self.works)}


def publication_list(visit: Visit) -> Document:
    selection, group = _selected(visit), visit.query.get("group", "year")
    if group not in selection.groupings:
        raise Error(f"group= takes year, type or keyword, not {group!r}.")
    known = (*LIST_PARAMETERS, "page", "embed")
    scope = next((selection.nodes[kind] for kind in SCOPES if kind in selection.nodes), "")
    document = visit.page(
        "list.html",
        f"Publications of {visit.name(scope)}" if scope else "Publications",
        scope=scope,
        conditions=_conditions(visit, selection),
        total=len(selection.works),
        notes=selection.notes
        + [f"{name}= is not a filter, and was ignored." for name in visit.query if name not in known],
        works=listing(visit, selection.groupings[group], _PAGE_SIZE),
        group=group,
        groupings=[
            name for name in selection.groupings if name in ("year", group) or _is_offered(visit, selection, name)
        ],
        genres=GENRES,
        filters=FILTERS.values(),
        kept=(*SCOPES, "group"),
        selection=_selection(visit),
        is_embedded="embed" in visit.query,
    )
    return replace(document, is_embeddable=True)


def bibtex_file(visit: Visit) -> Document:
    entries = map(visit.edition.references.bibtex, _selected(visit).works)
    return Document("\n".join(entries).encode(), "text/x-bibtex", file_name="publications.bib")


def _selected(visit: Visit) -> _Selection:
    return visit.edition.keep(_select, *_selection(visit).items())


def _selection(visit: Visit) -> dict[str, str]:
    return {name: value for name, value in visit.query.items() if name in SCOPES or name in FILTERS}


def _select(edition: Edition, *conditions: tuple[str, str]) -> _Selection:
    given = dict(conditions)
    question, *others = [SCOPES[kind] for kind in SCOPES if kind in given] or ["works"]
    if others:
        raise Error("A list is of one person, one venue or one organisation. Give only one of them.")
    terms, notes = resolve_names(edition.endpoint, {name: name for name in given}, given)
    answer = edition.ask(question, **terms)
    nodes = {name: term.value for name, term in terms.items() if isinstance(term, NamedNode)}
    return _Selection(answer, edition.references.among(row["work"] for row in answer), nodes, notes + answer.notes)


def _conditions(visit: Visit, selection: _Selection) -> list[str]:
    since, until, genre, keyword = (visit.query.get(name, "") for name in ("since", "until", "type", "keyword"))
    span = f"{since}–{until}" if since and until else f"since {since}" if since else f"until {until}" if until else ""
    phrases = (
        GENRES[genre].plural.lower() if genre in GENRES else genre,
        since if since == until else span,
        keyword and f"keyword “{keyword}”",
        f"in {visit.name(selection.nodes['source'])}" if "source" in selection.nodes else "",
    )
    return list(filter(None, phrases))


def _by_type(works: Iterable[Reference]) -> Entries:
    order = {genre: place for place, genre in enumerate(GENRES.values())}
    return [(work.genre.plural, work.iri) for work in sorted(works, key=lambda work: order[work.genre])]


def _by_keyword(works: list[Reference]) -> Entries:
    """A work stands under each of its keywords. Those that differ only in case are one."""
    spelling: dict[str, str] = {}
    entries = dict.fromkeys(
        (spelling.setdefault(keyword.casefold(), keyword), work.iri)
        for work in works
        for keyword in work.record.keywords
    )
    without = [(_NO_KEYWORD, work.iri) for work in works if not work.record.keywords]
    return sorted(entries, key=lambda entry: entry[0].casefold()) + without


def _is_offered(visit: Visit, selection: _Selection, group: str) -> bool:
    """Grouping by keyword repeats each work many times, which would swell the static site of a large library."""
    if group == "keyword" and visit.links.is_static and len(visit.edition.archive.works) > _SMALL_LIBRARY:
        return False
    return len(selection.works) > 1 and len({heading for heading, _ in selection.groupings[group]}) > 1

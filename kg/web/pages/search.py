"""Search. Each word typed must begin a word of the thing, in any order, with accents and case set aside."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kg.errors import Error, counted
from kg.graph.answers import Answer
from kg.graph.lookup import candidates
from kg.values.text import fold
from kg.web.description import LABELS
from kg.web.document import Document
from kg.web.edition import Edition
from kg.web.pages.overview import INDEXES
from kg.web.paging import page_of
from kg.web.visit import Visit

KINDS = {
    "person": "People",
    "venue": "Venues",
    "organization": "Organisations",
    "work": "Works",
    "other": "Other things",
}

_LONGEST = 500
_PREVIEW = {"work": 20}
_PREVIEW_OTHERS = 8
_LABELLED = f"SELECT ?node ?label {{ ?node {'|'.join(LABELS)} ?label FILTER (isIRI(?node) && isLiteral(?label)) }}"


class Entry(NamedTuple):
    kind: str
    iri: str
    name: str
    hint: str
    words: str  # with a space before and after each


def search(visit: Visit) -> Document:
    text, only = visit.query.get("q", "").strip(), visit.query.get("kind")
    if len(text) > _LONGEST:
        raise Error(f"A search may have {_LONGEST} characters at most.")
    if visit.links.is_static:
        return visit.page("static-search.html", "Search")
    hits = _matches(visit.edition, text) or _looked_up(visit.edition, text) if text else []
    found = {kind: members for kind in KINDS if (members := [hit for hit in hits if hit.kind == kind])}
    if only in found:
        pages = {only: page_of(found[only], visit.query.get("page"))}
    else:
        pages = {kind: page_of(members, None, _PREVIEW.get(kind, _PREVIEW_OTHERS)) for kind, members in found.items()}
    title = f"Search: {text}" if text else "Search"
    return visit.page("search.html", title, text=text, kinds=KINDS, found=found, pages=pages, only=only in found)


def search_index(visit: Visit) -> Document:
    """For a static site's search. A script, because a page opened from a folder may not fetch JSON."""
    entries = visit.edition.keep(catalogue)
    rows = [[KINDS[entry.kind], visit.links.node(entry.iri), entry.name, entry.hint, entry.words] for entry in entries]
    return Document(f"const CATALOGUE = {json.dumps(rows, separators=(',', ':'))};\n".encode(), "text/javascript")


def catalogue(edition: Edition) -> list[Entry]:
    """Of each kind, those with most works come first, and the newest works."""
    entries = [*_agents_and_venues(edition), *_works(edition)]
    return entries + list(_others(edition, {entry.iri for entry in entries}))


def _matches(edition: Edition, text: str) -> list[Entry]:
    """The thing of exactly this name comes first, then those that have the words whole."""
    whole = fold(text)
    words = sorted(set(whole.split()), key=len, reverse=True)
    hits = edition.keep(catalogue) if words else []
    for word in words:
        start = f" {word}"
        hits = [entry for entry in hits if start in entry.words]

    def rank(hit: Entry) -> tuple[bool, int]:
        return not hit.words.startswith(f" {whole}  "), sum(f" {word} " not in hit.words for word in words)

    return sorted(hits, key=rank)


def _looked_up(edition: Edition, text: str) -> list[Entry]:
    """The look-up of `kg query` is slower, but knows `Marsh TJ`, other transliterations, IRIs and links."""
    return [
        Entry(kind, found.iri, found.label, counted(found.works, "work"), "")
        for kind in (("person", "venue") if " " in text else ("person", "venue", "work"))
        for found in candidates(edition.endpoint, kind, text)
    ]


def _agents_and_venues(edition: Edition) -> Iterator[Entry]:
    archive = edition.archive
    for entities, (_, question, kind) in INDEXES.items():
        works = {row[kind]: row["works"] for row in edition.ask_once(question)}
        entries = []
        for number, entity in enumerate(getattr(archive, entities)):
            iri = archive.iri(entities, number)
            name, identifiers = (
                (entity.title, entity.identifiers) if kind == "venue" else (entity.best.name, entity.best.identifiers)
            )
            hint = counted(works[iri], "work") if iri in works else ""
            entries.append(Entry(kind, iri, name, hint, _words(name, (*entity.spellings, *identifiers))))
        yield from sorted(entries, key=lambda entry: (-works.get(entry.iri, 0), entry.name, entry.iri))


def _works(edition: Edition) -> Iterator[Entry]:
    dated = []
    for number, work in enumerate(edition.archive.works):
        best, names = work.best, [credit.mention.name for credit in work.credits if credit.is_listed]
        year = str(best.year or "")
        hint = ", ".join(filter(None, (names and names[0] + (" et al." if names[1:] else ""), year)))
        words = _words(best.title, (*names, year, best.container, best.key, best.identifier("doi"), *best.keywords))
        entry = Entry("work", edition.archive.iri("works", number), best.title or "Untitled", hint, words)
        dated.append((-(best.year or 0), entry))
    return (entry for _, entry in sorted(dated))


def _others(edition: Edition, known: set[str]) -> Iterator[Entry]:
    """Volumes, sources, and what RDF sources brought with them."""
    labels = sorted(
        (str(row["label"]), row["node"]) for row in Answer(edition.endpoint.run(_LABELLED)) if row["node"] not in known
    )
    names = {iri: label for label, iri in reversed(labels)}
    return (Entry("other", iri, name, "", _words(name, ())) for iri, name in reversed(names.items()))


def _words(name: str, others: Iterable[str]) -> str:
    """The name, two spaces, and the words that the other texts add."""
    own = fold(name)
    further = {word for text in others for word in fold(text).split()}.difference(own.split())
    return f" {own}  {' '.join(sorted(further))} "

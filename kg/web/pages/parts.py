"""What several pages are made of: rankings, grouped works, and the property view."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, NamedTuple

from kg.web.description import Description
from kg.web.links import is_web_address
from kg.web.paging import PAGE_SIZE, Page, page_of
from kg.web.references import Reference
from kg.web.visit import Cell, Visit

TOP = 10
UNDATED = "Undated"
_VALUES_SHOWN = 25
_TAIL = 14

Rows = Sequence[dict[str, Any]]
Entries = list[tuple[str, str]]  # a heading, and a work's IRI


class Rank(NamedTuple):
    name: str
    href: str
    works: int
    hue: int = 0


class Group(NamedTuple):
    name: str
    size: int  # on all pages
    works: list[Reference]


@dataclass(frozen=True)
class Listing:
    page: Page[tuple[str, str]]
    groups: list[Group]


class Property(NamedTuple):
    name: str
    is_inverse: bool
    values: list[Cell]
    more: int


def ranks(visit: Visit, rows: Rows, column: str) -> list[Rank]:
    return [Rank(row["name"] or visit.short(row[column]), visit.links.node(row[column]), row["works"]) for row in rows]


def keyword_ranks(visit: Visit, rows: Rows) -> list[Rank]:
    return [Rank(row["keyword"], visit.keyword_href(row["keyword"]), row["works"]) for row in rows]


def by_year(rows: Rows) -> Entries:
    """Of a question that lists works, newest first."""
    return [(UNDATED if row["year"] is None else str(row["year"]), row["work"]) for row in rows]


def listing(visit: Visit, entries: Entries, size: int = PAGE_SIZE) -> Listing:
    page = page_of(entries, visit.query.get("page"), size)
    visit.links.foresee_pages(page.last)
    sizes = Counter(heading for heading, _ in entries)
    groups = [
        Group(heading, sizes[heading], visit.edition.references.among(iri for _, iri in members))
        for heading, members in groupby(page.items, key=lambda entry: entry[0])
    ]
    return Listing(page, groups)


def properties(visit: Visit, node: Description) -> list[Property]:
    return [
        Property(name, is_inverse, list(map(visit.cell, terms[:_VALUES_SHOWN])), len(terms[_VALUES_SHOWN:]))
        for is_inverse, table in ((False, node.properties), (True, node.inverses))
        for name, terms in table.items()
    ]


def elsewhere(node: Description) -> list[tuple[str, str]]:
    """A label and an address for each link to the web. The label is the host, and more where that is not enough."""
    addresses = dict.fromkeys(filter(is_web_address, node.values("owl:sameAs") + node.values("rdfs:seeAlso")))
    hosts = [re.split(r"[/?#]", address)[2].rpartition("@")[2].removeprefix("www.") for address in addresses]
    counts = Counter(hosts)
    return [
        (host if counts[host] == 1 else f"{host} …{address[-_TAIL:]}", address)
        for host, address in islice(zip(hosts, addresses, strict=True), _VALUES_SHOWN)
    ]


def named(visit: Visit, iris: Iterable[str]) -> list[Cell]:
    return sorted((Cell(visit.name(iri), visit.href(iri)) for iri in iris), key=lambda cell: cell.text)

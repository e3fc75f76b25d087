"""The pages of people, venues, volumes and organisations, and of whatever else the graph describes."""

from collections import Counter
from typing import Any

from kg.web.charts import Coauthor, network
from kg.web.description import Description
from kg.web.document import Document
from kg.web.pages.parts import TOP, by_year, elsewhere, keyword_ranks, listing, named, properties, ranks, works_per_year
from kg.web.pages.work import work_facts
from kg.web.visit import Visit

_VENUE_CLASSES = {
    "bibo:Journal": "Journal",
    "bibo:Series": "Series",
    "bibo:Proceedings": "Proceedings",
    "bibo:EditedBook": "Edited book",
}


def node_page(visit: Visit, node: Description) -> Document:
    template, facts = _facts(visit, node)
    return visit.page(
        template,
        visit.name(node.iri),
        node=node,
        elsewhere=elsewhere(node),
        properties=properties(visit, node),
        **facts,
    )


def _facts(visit: Visit, node: Description) -> tuple[str, dict[str, Any]]:
    if reference := visit.edition.references.of(node.iri):
        return "work.html", work_facts(visit, node, reference)
    if node.is_a("foaf:Person"):
        return "person.html", _person(visit, node)
    if node.is_a(*_VENUE_CLASSES):
        return "venue.html", _venue(visit, node)
    if node.is_a("foaf:Organization"):
        return "organization.html", _organization(visit, node)
    if node.is_a("schema:Dataset") and node.subjects("schema:subjectOf"):
        return "other.html", {"kind": "Source file", "is_source": True}
    return "other.html", {
        "kind": ", ".join(map(visit.short, node.values("rdf:type"))) or "Resource",
        "is_source": False,
    }


def _person(visit: Visit, node: Description) -> dict[str, Any]:
    works, coauthors, venues, years = (
        visit.edition.ask_about(question, "person", node.iri)
        for question in ("publications", "coauthors", "person-venues", "person-years")
    )
    topics = visit.edition.ask_about("person-topics", "person", node.iri)
    references = visit.edition.references.among(row["work"] for row in works)
    teams = ([author.iri for author in reference.authors] for reference in references)
    circle = [Coauthor(row["person"], row["name"], row["works"]) for row in coauthors]
    return {
        "kind": "Person",
        "scope": {"person": node.iri},
        "works": listing(visit, by_year(works)),
        "years": works_per_year(years),
        "network": network(circle, teams) if circle else None,
        "coauthors": ranks(visit, coauthors[:TOP], "person"),
        "venues": ranks(visit, venues[:TOP], "venue"),
        "topics": keyword_ranks(visit, topics[: 2 * TOP]),
        "totals": [(len(works), "work"), (len(coauthors), "co-author"), (len(venues), "venue")],
        "affiliations": named(visit, node.values("swrc:affiliation")),
        "edited": named(visit, node.subjects("swrc:editor")),
    }


def _venue(visit: Visit, node: Description) -> dict[str, Any]:
    is_volume = not node.is_a("bibo:Journal", "bibo:Series")
    works, authors = (visit.edition.ask_about(name, "venue", node.iri) for name in ("venue-works", "venue-authors"))
    years, editions = (
        [] if is_volume else visit.edition.ask_about(name, "venue", node.iri) for name in ("venue-years", "editions")
    )
    return {
        "kind": next(kind for name, kind in _VENUE_CLASSES.items() if node.is_a(name)),
        "scope": {"venue": node.iri},
        "works": listing(visit, by_year(works)),
        "years": works_per_year(years),
        "authors": ranks(visit, authors[:TOP], "person"),
        "editions": editions,
        "totals": [(len(works), "work"), (len(authors), "author"), (len(editions), "volume")],
        "series": named(visit, node.values("dcterms:isPartOf")),
        "editors": named(visit, node.values("swrc:editor")),
    }


def _organization(visit: Visit, node: Description) -> dict[str, Any]:
    works, people = (
        visit.edition.ask_about(name, "organization", node.iri)
        for name in ("organization-works", "organization-people")
    )
    return {
        "kind": "Organisation",
        "scope": {"organization": node.iri},
        "works": listing(visit, by_year(works)),
        "years": works_per_year(
            [{"year": year, "works": n} for year, n in Counter(row["year"] for row in works).items()]
        ),
        "people": ranks(visit, people[: 2 * TOP], "person"),
        "totals": [(len(works), "work"), (len(people), "affiliated author")],
    }

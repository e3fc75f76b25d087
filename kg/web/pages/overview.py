"""The home page, and the indexes of people, venues and organisations."""

from kg.web.charts import year_chart
from kg.web.document import Document
from kg.web.pages.parts import TOP, Rank, keyword_ranks, ranks
from kg.web.paging import page_of
from kg.web.references import GENRES
from kg.web.visit import Visit

# A page → its title, its question, and the column that it lists.
INDEXES = {
    "people": ("People", "top-authors", "person"),
    "venues": ("Venues", "venue-counts", "venue"),
    "organizations": ("Organisations", "organization-counts", "organization"),
}


def home(visit: Visit) -> Document:
    ask, manifest = visit.edition.ask_once, visit.edition.snapshot.manifest
    overview = ask("overview")[0]
    types = [(row["type"].lower(), row["works"]) for row in ask("works-per-type")[:TOP]]
    return visit.page(
        "home.html",
        "Bibliography",
        counts=manifest["counts"],
        files=len(manifest["sources"]),
        totals=[
            ("list", overview["works"], "work", "works"),
            ("people", overview["people"], "author", "authors"),
            ("venues", overview["venues"], "venue", "venues"),
            ("organizations", manifest["counts"]["organizations"], "organisation", "organisations"),
        ],
        years=year_chart({row["year"]: row["works"] for row in ask("works-per-year")}),
        types=[
            Rank(GENRES[name].plural, visit.links.to("list", type=name), works, GENRES[name].hue)
            for name, works in types
            if name in GENRES
        ],
        authors=ranks(visit, ask("top-authors")[:TOP], "person"),
        venues=ranks(visit, ask("venue-counts")[:TOP], "venue"),
        keywords=keyword_ranks(visit, ask("top-keywords")[:TOP]),
    )


def index(visit: Visit) -> Document:
    title, question, column = INDEXES[visit.links.here.path]
    rows = visit.edition.ask_once(question)
    page = page_of(rows, visit.query.get("page"))
    most = rows[0]["works"] if rows else 0
    return visit.page(
        "index.html", title, question=question, page=page, ranks=ranks(visit, page.items, column), most=most
    )

"""Content negotiation, by https://www.rfc-editor.org/rfc/rfc9110#name-accept."""

from collections.abc import Iterable

HTML = "text/html"

# Media type → pyoxigraph's name for the format. The first is the default, and a format's first type is its own.
RESULT_TYPES = {
    "application/sparql-results+json": "srj",
    "application/sparql-results+xml": "srx",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "srj",
    "application/xml": "srx",
}
GRAPH_TYPES = {
    "text/turtle": "ttl",
    "application/ld+json": "jsonld",
    "application/n-triples": "nt",
    "application/rdf+xml": "rdf",
    "application/json": "jsonld",
    "application/xml": "rdf",
}


def negotiate(accept: str, offers: Iterable[str]) -> str | None:
    """The offer that the client likes best. Of equals, one that it names beats a wildcard, and then the first."""
    wishes = _wishes(accept.strip() or "*/*")
    best, best_rank = None, (0.0, 0)
    for offer in offers:
        ranges = ("*/*", offer.partition("/")[0] + "/*", offer)
        ranks = [(wishes[media], exactness) for exactness, media in enumerate(ranges) if media in wishes]
        if ranks and ranks[-1][0] > 0 and ranks[-1] > best_rank:
            best, best_rank = offer, ranks[-1]
    return best


def _wishes(accept: str) -> dict[str, float]:
    wishes: dict[str, float] = {}
    for wish in accept.lower().split(","):
        media, *parameters = (part.strip() for part in wish.split(";"))
        try:
            wishes.setdefault(media, next((float(part[2:]) for part in parameters if part.startswith("q=")), 1.0))
        except ValueError:
            continue
    return wishes

"""A SPARQL endpoint as a public service: paced, and with every sign of a cut-off answer heeded."""

import httpx
import pyoxigraph as ox

from kg.errors import Error
from kg.harvest.job import Job, Page, json_of
from kg.net.http import PASSING, Client, Refused, Reply
from kg.sources.rdf.terms import PREFIXES

# QLever sends N-Triples only under the name of Turtle.
_TRIPLES = "text/turtle, application/rdf+xml;q=0.5"


class Capped(Error):
    """The server stopped at its greatest number of rows."""


class Endpoint:
    def __init__(
        self, job: Job, url: str, interval: float, named_graph: str | None = None, login: tuple[str, str] | None = None
    ) -> None:
        self.place = url.partition("?")[0]
        self._url, self._login = url, login
        self._dataset = {"default-graph-uri": named_graph} if named_graph else {}
        mend = f"{'Check' if login else 'Set'} KG_USER and KG_PASSWORD."
        self._client = Client(job.timeout, interval, job.say, secrets=login[1:] if login else (), login_mend=mend)
        self._client.passing = PASSING - {500}  # In the SPARQL protocol, 500 says that the query failed.

    def select(self, sparql: str) -> list[dict[str, str]]:
        answer = json_of(self._ask(sparql, "application/sparql-results+json"), self.place, "results", dict)
        rows = answer["results"].get("bindings", [])
        if int((answer.get("meta") or {}).get("result-size-total", 0)) > len(rows):  # QLever's
            raise self._capped()
        return [{name: term["value"] for name, term in row.items()} for row in rows]

    def construct(self, sparql: str) -> list[ox.Triple]:
        """Blank nodes get labels of their own, as the same label in another answer is another node."""
        reply = self._ask(sparql, _TRIPLES)
        syntax = ox.RdfFormat.RDF_XML if "xml" in reply.headers.get("Content-Type", "") else ox.RdfFormat.TURTLE
        data = reply.read()
        try:
            if syntax == ox.RdfFormat.RDF_XML and not data.rstrip().endswith((b"RDF>", b"/>")):
                raise SyntaxError("it does not end")
            quads = ox.parse(data, syntax, base_iri=self.place, lenient=True, rename_blank_nodes=True)
            return list(dict.fromkeys(quad.triple for quad in quads))
        except SyntaxError as error:
            cause = "the answer is not RDF, or is cut off, perhaps at the server's time limit"
            raise Error(f"{self.place}: {cause}: {error.msg}") from error

    def _ask(self, sparql: str, accept: str) -> Reply:
        try:
            reply = self._client.post(self._url, {"query": sparql, **self._dataset}, accept)
        except Refused as refusal:
            if "D1CTX" in str(refusal):  # Virtuoso's way to say that a CONSTRUCT has too many triples
                raise self._capped() from refusal
            if refusal.status != 401 or not self._login or self._client.auth:
                raise
            is_digest = "digest" in refusal.headers.get("WWW-Authenticate", "").lower()
            self._client.auth = (httpx.DigestAuth if is_digest else httpx.BasicAuth)(*self._login)
            return self._ask(sparql, accept)
        if reply.headers.get("X-SQL-State") == "S1TAT":  # Virtuoso's
            raise Error(f"{self.place}: the server ran out of time, and gave only a part of the answer.")
        if "X-SPARQL-MaxRows" in reply.headers:
            raise self._capped()
        return reply

    def _capped(self) -> Capped:
        return Capped(f"{self.place}: the server cut the answer short. Ask for less, or raise the server's limit.")


def turtle_page(triples: list[ox.Triple], count: int) -> Page:
    """Grouped by subject, so that the file can be read and compared."""
    ordered = sorted(triples, key=lambda triple: (str(triple.subject), str(triple.predicate), str(triple.object)))
    used = {name: iri for name, iri in PREFIXES.items() if any(t.predicate.value.startswith(iri) for t in triples)}
    return Page(ox.serialize(ordered, format=ox.RdfFormat.TURTLE, prefixes=used) or b"", count)

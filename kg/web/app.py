"""The web application: from a request to a document, and from that to a response."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from kg.errors import Error
from kg.graph.questions import Question
from kg.web.document import Document
from kg.web.edition import Edition, LiveGraph
from kg.web.hosts import Hosts
from kg.web.links import Address, Links, node_address
from kg.web.negotiation import GRAPH_TYPES, HTML, RESULT_TYPES, negotiate
from kg.web.pages.forms import Forms
from kg.web.refusal import Refusal, status_of
from kg.web.routes import document_at
from kg.web.sparql import jobs
from kg.web.sparql.guard import READ_ONLY
from kg.web.sparql.pool import QueryPool
from kg.web.sparql.protocol import read_operation
from kg.web.visit import POLICY, Visit, render

_log = logging.getLogger(__name__)


class Application:
    def __init__(
        self, graph: LiveGraph, pool: QueryPool, questions: Mapping[str, Question], hosts: Hosts, origins: Iterable[str]
    ) -> None:
        self._graph, self._pool, self._questions, self._hosts = graph, pool, questions, hosts
        self._open_to_origins = CORSMiddleware(
            self._serve, list(origins), ("GET", "POST"), ("*",), allow_private_network=True
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host = Request(scope).headers.get("host", "")
        if not self._hosts.allows(host):
            message = f"This server does not answer to {host!r}. Start it with --allow-host NAME if it should.\n"
            await _response(Document(message.encode(), "text/plain", HTTPStatus.BAD_REQUEST))(scope, receive, send)
        elif self._path(scope) == "sparql":
            await self._open_to_origins(scope, receive, send)
        else:
            await self._serve(scope, receive, send)

    def _path(self, scope: Scope) -> str:
        """Everything is served at the root, and again under the path of the base IRI."""
        path: str = scope["path"]
        base = self._graph.base
        is_entity = not node_address(base, base + path[1:]).query
        prefix = unquote(urlsplit(base).path)
        return path[len(prefix) :] if path.startswith(prefix) and not is_entity else path[1:]

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        links = Links(self._graph.base, Address.of(self._path(scope), **request.query_params))
        try:
            document = await self._document(request, links.here)
        except ClientDisconnect:
            return
        except Error as error:
            document = _refusal(request, links, error)
        except Exception as error:
            _log.error(
                "a fault in kg itself, at %r: %r", scope["path"], error, exc_info=_log.isEnabledFor(logging.DEBUG)
            )
            fault = Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "This is a fault in kg itself. Please report it.")
            document = _refusal(request, links, fault)
        response = _response(document)
        if document.status == HTTPStatus.METHOD_NOT_ALLOWED:
            response.headers["Allow"] = ", ".join(_methods(links.here))
        await response(scope, receive, send)

    async def _document(self, request: Request, here: Address) -> Document:
        if request.method not in _methods(here):
            raise Refusal(HTTPStatus.METHOD_NOT_ALLOWED, READ_ONLY)
        edition, store = await self._current()
        visit, accept = Visit(edition, Links(edition.base, here)), _accept(request)
        run = partial(self._run, request, store)
        forms = Forms(visit, self._questions, run, self._pool.limits.answer_mib)
        match here.path.split("/"):
            case ["questions"]:
                return forms.menu()
            case ["questions", name]:
                return await forms.question(name)
            case ["sparql"]:
                operation = await read_operation(request)
                wants_page = negotiate(accept, (*RESULT_TYPES, *GRAPH_TYPES, HTML)) == HTML
                if "download" in operation.fields or (wants_page and not operation.dataset):
                    links = Links(edition.base, Address.of("sparql", **operation.fields))
                    return await replace(forms, visit=Visit(edition, links)).editor(operation.query)
                if not operation.query:
                    raise Refusal(HTTPStatus.BAD_REQUEST, "Give a SPARQL query, as the parameter `query`.")
                asked = {"query": operation.query, "accept": accept, "dataset": operation.dataset}
                answer: Document = await run(partial(jobs.serialized, **asked, mib=forms.answer_mib))
                return answer
        return await run_in_threadpool(document_at, visit, accept)

    async def _current(self) -> tuple[Edition, Path]:
        try:
            return await run_in_threadpool(self._graph.current)
        except Error as error:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, str(error)) from error

    async def _run(self, request: Request, store: Path, job: Callable[..., Any]) -> Any:
        """A query is stopped when its client hangs up."""

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            tasks.cancel_scope.cancel()

        outcome: Any = ClientDisconnect()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch)
            try:
                outcome = await self._pool.run(store, job)
            except Error as error:
                outcome = error
            tasks.cancel_scope.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _methods(here: Address) -> tuple[str, ...]:
    return ("GET", "HEAD", "POST") if here.path == "sparql" else ("GET", "HEAD")


def _accept(request: Request) -> str:
    return ",".join(request.headers.getlist("accept"))


def _refusal(request: Request, links: Links, error: Error) -> Document:
    status = status_of(error)
    if negotiate(_accept(request), ("text/plain", HTML)) == HTML:
        return replace(render(links, "error.html", title=status.phrase, error=error), status=status)
    return Document(f"{error}\n".encode(), "text/plain", status)


def _response(document: Document) -> Response:
    headers = {
        "Content-Security-Policy": POLICY + ("" if document.is_embeddable else "; frame-ancestors 'none'"),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",  # the next build may change anything, even where a retired IRI leads
        "Vary": "Accept",
    }
    if document.location:
        headers["Location"] = document.location
    if document.file_name:
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(document.file_name)}"
    return Response(document.body, document.status, headers, document.media_type)

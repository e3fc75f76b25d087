"""Sends queries to a SPARQL endpoint, and turns each way of failing into a message."""

import os
import re
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from SPARQLWrapper import POST, SPARQLWrapper

from kg.errors import Error

DEFAULT_TIMEOUT = 120


@dataclass(frozen=True, slots=True)
class Reply:
    body: bytes
    media_type: str
    is_capped: bool  # the server says that it stopped at its greatest number of rows


def credentials() -> tuple[str, str] | None:
    user = os.environ.get("KG_USER")
    return (user, os.environ.get("KG_PASSWORD", "")) if user else None


def check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web = False
    if re.match(r"([^/@]*//)?[^/@]*@", url):
        raise Error("keep the user and the password out of the address: set KG_USER and KG_PASSWORD.")
    if not is_web or not url.isascii() or re.search(r"[\x00-\x20]", url):
        raise Error(f"{url!r} is not an address that starts with http:// or https:// and has no spaces or accents.")


class SparqlClient:
    def __init__(self, url: str, named_graph: str | None = None, timeout: int = DEFAULT_TIMEOUT) -> None:
        check_url(url)
        self.url, self.named_graph, self.timeout = url, named_graph, timeout
        # Some services take a key in the query string.
        self.address = url.partition("?")[0]

    def query(self, sparql: str, accept: str) -> Reply:
        request = _Request(self.url, defaultGraph=self.named_graph, agent="bibkg")
        request.setMethod(POST)
        request.setOnlyConneg(True)
        request.addCustomHttpHeader("Accept", accept)
        request.setTimeout(self.timeout)
        request.setQuery(sparql)
        # SPARQLWrapper guesses from the text, and would send what it takes for an update as one.
        request.queryType = "SELECT"
        try:
            with request.query().response as response:
                body, headers, status = response.read(), response.headers, response.status
        except HTTPError as error:
            raise Error(f"{self.address}: {_refusal(error)}") from error
        except (OSError, HTTPException, ValueError) as error:
            raise Error(f"{self.address}: {self._failure(error)}") from error
        # Virtuoso's "anytime" queries answer with what they have when their time is up.
        if status == 206 or headers.get("X-SQL-State") == "S1TAT":
            raise Error(f"{self.address}: the server ran out of time, and gave only a part of the answer.")
        return Reply(body, headers.get_content_type(), "X-SPARQL-MaxRows" in headers)

    def _failure(self, error: Exception) -> str:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            return f"no answer in {self.timeout} s. Allow more with --timeout."
        if isinstance(cause, HTTPException):
            return "the answer broke off, perhaps at the server's time limit."
        return f"cannot be reached: {getattr(cause, 'strerror', None) or cause}."


class _Request(SPARQLWrapper):
    """SPARQLWrapper must be told Basic or Digest in advance, and installs Digest for the whole process."""

    def _query(self) -> tuple[Any, str]:
        handlers: list[urllib.request.BaseHandler] = [_NoRedirects()]
        if login := credentials():
            passwords = urllib.request.HTTPPasswordMgrWithPriorAuth()
            # Over plain HTTP, the password is not sent until the server has said that it wants Basic.
            passwords.add_password(None, self.endpoint, *login, is_authenticated=self.endpoint.startswith("https:"))
            handlers += urllib.request.HTTPDigestAuthHandler(passwords), urllib.request.HTTPBasicAuthHandler(passwords)
        opener = urllib.request.build_opener(*handlers)
        return opener.open(self._createRequest(), timeout=self.timeout), self.returnFormat


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirected POST would lose its query, and might take the password elsewhere."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def _refusal(error: HTTPError) -> str:
    if error.code in (401, 403):
        mend = "Check" if credentials() else "Set"
        return f"access was refused ({error.code}). {mend} KG_USER and KG_PASSWORD."
    if 300 <= error.code < 400:
        return f"it has moved to {error.headers.get('Location')}. Give that address."
    if error.code in (404, 405):
        return f"there is no SPARQL endpoint here ({error.code}). Its path is often /sparql or /query."
    is_text = error.headers.get_content_type() != "text/html"
    said = error.read(2000).decode(errors="replace").strip().partition("\n")[0][:300] if is_text else ""
    return f"the server answered {error.code}: {said or error.reason}"

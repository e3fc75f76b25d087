"""A polite HTTP client for public services: one request at a time, paced, and tried again only where that may help."""

import re
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from ssl import SSLContext
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote_plus

import httpx

from kg.errors import Error
from kg.version import __version__

TRIES = 5
LONGEST_WAIT = 300  # seconds; a service that asks for more has most likely spent the day's allowance
LARGEST_PAGE = 2**29
_SLOWEST = 10_000  # bytes a second
PASSING = frozenset({429, 500, 502, 503, 504})
_WEB_PAGE = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype html|html|head|body)\b", re.I | re.S
)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: IO[bytes]

    def read(self, size: int = -1) -> bytes:
        self.body.seek(0)
        return self.body.read(size)

    @property
    def is_web_page(self) -> bool:
        """By its content: some services call their BibTeX text/html."""
        return bool(_WEB_PAGE.match(self.read(4096)))


class Refused(Error):
    def __init__(self, message: str, reply: Reply) -> None:
        super().__init__(message)
        self.status, self.headers = reply.status, reply.headers


class _BrokenOff(Exception):
    """The connection ended before the answer did."""


@dataclass
class Client:
    timeout: float
    interval: float = 1.0  # seconds from an answer to the next request
    on_wait: Callable[[str], None] = lambda _: None
    auth: httpx.Auth | None = None
    secrets: Collection[str] = ()  # never repeated in a message, even where the service repeats them
    login_mend: str = ""  # what to do about a 401 or 403
    spent_mend: str = ""  # what to do, beside waiting, when the service will take no more
    passing: frozenset[int] = PASSING
    largest: int = LARGEST_PAGE
    _last_answer: float = float("-inf")
    _not_before: float = float("-inf")

    def get(self, url: str, query: Mapping[str, str | int] | None = None, accept: str = "*/*") -> Reply:
        address = httpx.URL(url).copy_merge_params(query) if query else httpx.URL(url)
        return self._answered(httpx.Request("GET", address, headers=_headers(accept)))

    def post(self, url: str, form: Mapping[str, str], accept: str) -> Reply:
        return self._answered(httpx.Request("POST", url, data=form, headers=_headers(accept)))

    def _answered(self, request: httpx.Request) -> Reply:
        """Raises `Error` unless the answer is whole, a success, and no web page."""
        place = str(request.url.copy_with(query=None, fragment=None))
        for tries in range(1, TRIES + 1):
            try:
                reply = self._send(request, place)
            except _BrokenOff:
                trouble, asked = "the answer broke off", None
            else:
                if reply.status not in self.passing:
                    return self._accepted(reply, place)
                trouble, asked = self._refusal(reply), _retry_after(reply.headers.get("Retry-After", ""))
            wait = 2.0 ** (tries - 1) if asked is None else asked
            if wait > LONGEST_WAIT:
                mend = f"Fetch again then. {self.spent_mend}"
                raise Error(f"{place}: {trouble}, and asks to be left for {wait / 60:,.0f} minutes. {mend}".strip())
            if tries < TRIES:
                self._not_before = time.monotonic() + wait
                self.on_wait(f"{place}: {trouble}; trying again in {max(wait, self.interval):.0f} s")
        raise Error(f"{place}: {trouble}, {TRIES} times over. Try again later. {self.spent_mend}".strip())

    def _send(self, request: httpx.Request, place: str) -> Reply:
        time.sleep(max(0.0, max(self._last_answer + self.interval, self._not_before) - time.monotonic()))
        try:
            # A redirected POST would become a GET, and lose its query.
            is_get = request.method == "GET"
            with httpx.Client(timeout=self.timeout, follow_redirects=is_get, verify=_trusted()) as client:
                request.extensions["timeout"] = client.timeout.as_dict()
                response = client.send(request, stream=True, auth=self.auth)
                return Reply(response.status_code, response.headers, self._body(response, place))
        except httpx.TimeoutException:
            raise Error(f"{place}: no answer in {self.timeout:g} s. Allow more with --timeout.") from None
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError, httpx.DecodingError):
            raise _BrokenOff from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Error(f"{place}: cannot be reached: {self._hidden(str(error))}") from None
        finally:
            self._last_answer = time.monotonic()

    def _body(self, response: httpx.Response, place: str) -> IO[bytes]:
        body, start = SpooledTemporaryFile(2**24), time.monotonic()  # noqa: SIM115 - the reply owns it
        for chunk in response.iter_bytes():
            body.write(chunk)
            if body.tell() > self.largest:
                raise Error(f"{place}: the answer is larger than {self.largest // 2**20:,} MB. Ask for less.")
            if time.monotonic() - start > self.timeout + body.tell() / _SLOWEST:
                raise Error(f"{place}: the answer only trickles in. Allow more with --timeout.")
        return body

    def _accepted(self, reply: Reply, place: str) -> Reply:
        if reply.is_web_page and reply.status in (200, 202, 203):
            raise Error(
                f"{place}: the answer is a web page, such as a challenge to robots or a login, and not the data.\n"
                "Download the export in a browser instead."
            )
        if reply.status in (200, 203, 204):
            return reply
        if reply.status == 206:
            mend = "It gave only a part of the answer."
        elif 300 <= reply.status < 400:
            mend = f"It has moved to {self._hidden(reply.headers.get('Location', '?').partition('?')[0])}."
        else:
            mend = self.login_mend if reply.status in (401, 403) else ""
        raise Refused(f"{place}: {self._refusal(reply)}. {mend}".strip(), reply)

    def _refusal(self, reply: Reply) -> str:
        said = "" if reply.is_web_page else " ".join(self._hidden(reply.read(8192).decode(errors="replace")).split())
        status = f"{reply.status} {httpx.codes.get_reason_phrase(reply.status)}".strip()
        return f"the service answered {status}" + (f" ({said[:200]})" if said else "")

    def _hidden(self, text: str) -> str:
        for secret in filter(None, self.secrets):
            text = text.replace(secret, "…").replace(quote_plus(secret), "…")
        return text


@cache
def _trusted() -> SSLContext:
    return httpx.create_ssl_context()


def _headers(accept: str) -> dict[str, str]:
    return {"Accept": accept, "Accept-Encoding": "gzip", "User-Agent": f"bibkg/{__version__}"}


def _retry_after(value: str) -> float | None:
    """Seconds, or a date: RFC 9110 §10.2.3."""
    if re.fullmatch(r"\s*[0-9]{1,12}(\.[0-9]+)?\s*", value):
        return float(value)
    try:
        date = parsedate_to_datetime(value)
    except ValueError:
        return None
    return max(0.0, (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds())

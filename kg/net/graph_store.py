"""Changes a triple store, by the SPARQL 1.1 Graph Store Protocol and SPARQL Update."""

from typing import Any

import httpx

from kg.errors import Error
from kg.net.sparql import check_url, credentials

_CONNECT_SECONDS = 15


class StoreFault(Error):
    """The store refused a request, or did not answer it."""

    def __init__(self, url: str, cause: str, status: int | None = None) -> None:
        # Some services take a key in the query string.
        super().__init__(f"{url.partition('?')[0]}: {cause}")
        self.status = status


class GraphStore:
    def __init__(self, data_url: str, update_url: str, timeout: int) -> None:
        check_url(data_url)
        check_url(update_url)
        self._data_url, self._update_url, self._timeout = data_url, update_url, timeout
        self._client = httpx.Client(timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS))

    def close(self) -> None:
        self._client.close()

    def add(self, graph: str, turtle: bytes) -> None:
        """Sent as bytes, with a Content-Length: Virtuoso answers a chunked upload with 201, and stores nothing."""
        address = str(httpx.URL(self._data_url).copy_add_param("graph", graph))
        self._post(address, content=turtle, headers={"Content-Type": "text/turtle"})

    def update(self, sparql: str) -> None:
        self._post(self._update_url, data={"update": sparql})

    def _post(self, url: str, **body: Any) -> None:
        try:
            response = self._client.post(url, **body)
            if response.status_code == httpx.codes.UNAUTHORIZED and self._log_in(response):
                response = self._client.post(url, **body)
        except httpx.ReadTimeout as error:
            raise StoreFault(url, f"no answer in {self._timeout} s (allow more with --timeout)") from error
        except httpx.ConnectError as error:
            raise StoreFault(url, f"cannot be reached ({error})") from error
        except httpx.HTTPError as error:
            raise StoreFault(url, f"the connection broke ({str(error).rstrip('.') or type(error).__name__})") from error
        if not response.is_success:
            raise StoreFault(url, _refusal(response), response.status_code)

    def _log_in(self, challenge: httpx.Response) -> bool:
        """The password is sent only as the server asks for it: Virtuoso wants Digest, and most others Basic."""
        if self._client.auth or not (login := credentials()):
            return False
        wants_digest = "digest" in challenge.headers.get("WWW-Authenticate", "").lower()
        self._client.auth = httpx.DigestAuth(*login) if wants_digest else httpx.BasicAuth(*login)
        return True


def _refusal(response: httpx.Response) -> str:
    status = response.status_code
    if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        return f"access was refused ({status}); {'check' if credentials() else 'set'} KG_USER and KG_PASSWORD"
    if response.is_redirect:
        return f"it has moved to {response.headers.get('Location')}; give that address"
    if status in (httpx.codes.NOT_FOUND, httpx.codes.METHOD_NOT_ALLOWED):
        return f"there is no such endpoint ({status}); check the URL and --store"
    is_text = "html" not in response.headers.get("Content-Type", "")
    said = response.text.strip().partition("\n")[0][:200] if is_text else ""
    return f"the store answered {status} ({said or response.reason_phrase})"

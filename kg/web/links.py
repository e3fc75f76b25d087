"""Where each page is. Every link is relative, so the pages work under any path, behind a proxy and from a folder."""

import re
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import unquote, urlencode, urlsplit

from kg.values.text import fold

_ENTITY_PATH = re.compile(r"(?:work|person|org|venue|volume|source)/[a-z0-9-]{1,150}")
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_PLAIN = re.compile(r"[a-z0-9-]{1,60}")


class Address(NamedTuple):
    path: str  # from the root, with no slash before it
    query: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, path: str, /, **query: object) -> "Address":
        given = ((name, str(value)) for name, value in query.items() if value not in (None, ""))
        return cls(path, tuple(sorted(pair for pair in given if pair != ("page", "1"))))


def node_address(base: str, iri: str, extension: str = "") -> Address:
    if iri.startswith(base) and _ENTITY_PATH.fullmatch(iri, len(base)):
        return Address(iri[len(base) :] + extension)
    return Address("node" + extension, (("iri", iri),))


def path_within(base: str, requested: str) -> str:
    """Everything is served at the root, and again under the path of the base IRI."""
    prefix = unquote(urlsplit(base).path)
    # A base may itself end in /work/, and then the entities at the root are under it only by their looks.
    is_under = _ENTITY_PATH.match(requested, len(prefix)) or not _ENTITY_PATH.match(requested, 1)
    return requested[len(prefix) :] if is_under and f"{requested}/".startswith(prefix) else requested[1:]


def is_web_address(iri: str) -> bool:
    """Nothing else that a source says is ever made a link."""
    return bool(_WEB_ADDRESS.fullmatch(iri))


class Links:
    """The links of one served page."""

    is_static = False

    def __init__(self, base: str, here: Address) -> None:
        self.base, self.here = base, here
        self.root = "../" * self._place(here).partition("?")[0].count("/")

    def to(self, path: str, /, **query: object) -> str:
        return self.href(Address.of(path, **query) if query else Address(path))

    def node(self, iri: str, extension: str = "") -> str:
        return self.href(node_address(self.base, iri, extension))

    def again(self, /, **changes: object) -> str:
        """This page, with other parameters."""
        return self.to(self.here.path, **dict(self.here.query) | changes)

    def foresee_pages(self, last: int) -> None:
        """Lets a static site write all pages of a list together, and not a few at a time as the pager shows them."""

    def href(self, address: Address) -> str:
        return self.root + self._place(address) or "./"

    def _place(self, address: Address) -> str:
        return f"{address.path}?{urlencode(address.query, safe=':/')}" if address.query else address.path


class FileLinks(Links):
    """The links of one page of a static site. It notes where they lead, so that those files get written too."""

    is_static = True

    def __init__(self, base: str, here: Address) -> None:
        super().__init__(base, here)
        self.targets: set[Address] = set()

    def foresee_pages(self, last: int) -> None:
        for number in range(2, last + 1):
            self.again(page=number)

    def href(self, address: Address) -> str:
        self.targets.add(address)
        return self.root + self._place(address)

    def _place(self, address: Address) -> str:
        return file_name(self.base, address)


def file_name(base: str, address: Address) -> str:
    """`person/ID.html`, `person/ID_page-2.html`, `list/keyword-gpu_since-2020.bib`."""
    stem, _, extension = (address.path or "index").partition(".")
    if address.query:
        # What the page is about comes before how it is shown.
        query = sorted(address.query, key=lambda pair: pair[0] in ("embed", "group", "page"))
        stem += ("_" if "/" in stem else "/") + "_".join(f"{name}-{_slug(base, value)}" for name, value in query)
    return f"{stem}.{extension or 'html'}"


def _slug(base: str, value: str) -> str:
    if _PLAIN.fullmatch(value):
        return value
    if value.startswith(base) and _ENTITY_PATH.fullmatch(value, len(base)):
        return value.rpartition("/")[2]
    return f"{fold(value)[-40:].strip().replace(' ', '-')}-{blake2b(value.encode(), digest_size=5).hexdigest()}"

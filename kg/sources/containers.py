"""Many formats have one field for whatever holds a work, and one for whoever issued it. Its kind says what they are."""

from kg.model import Kind
from kg.sources.kinds import kind_of

_CONTAINERS = {
    Kind.ARTICLE: "journal",
    **dict.fromkeys((Kind.IN_BOOK, Kind.IN_COLLECTION, Kind.IN_PROCEEDINGS, Kind.PROCEEDINGS), "booktitle"),
    **dict.fromkeys((Kind.BOOK, Kind.COLLECTION, Kind.TECHNICAL_REPORT), "series"),
}
_ISSUED_BY_INSTITUTIONS = (Kind.PHD_THESIS, Kind.MASTER_THESIS, Kind.THESIS, Kind.TECHNICAL_REPORT)


def container_field(entry_type: str, genre: str = "") -> str:
    """A web site or a repository is no venue, so its name only says how the work was published."""
    return _CONTAINERS.get(kind_of(entry_type, genre), "howpublished")


def publisher_field(entry_type: str, genre: str = "") -> str:
    return "institution" if kind_of(entry_type, genre) in _ISSUED_BY_INSTITUTIONS else "publisher"

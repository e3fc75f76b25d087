from kg.model import Record
from kg.sources.bibtex.reader import BIBTEX
from kg.sources.format import Source


def read(text):
    return [item for item in BIBTEX.read(Source(text.encode())) if isinstance(item, Record)]


def names(mentions):
    return [found.name for found in mentions]


def notice_kinds(record):
    return [notice.kind for notice in record.notices]

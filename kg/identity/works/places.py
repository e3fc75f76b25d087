"""A record's place in its venue: volume, issue and pages, as numbers that survive careless writing."""

import re
from typing import NamedTuple

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.model import Record

_NUMBER = re.compile(r"[1-9]\d{0,15}")
_RANGE = re.compile(r"([1-9]\d{0,15})[A-Za-z]? ?-+ ?[A-Za-z]{0,3}0*([1-9]\d{0,15})")
# A spreadsheet makes a date of "1-10", and a float of "12e34".
_DAMAGED = re.compile(r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\dE\+\d|\d/\d+/\d|\d{4}-\d\d-\d\d")
_ARTICLE_NUMBER = 10_000


class Place(NamedTuple):
    volume: int  # 0 for none, as in the rest
    issue: int
    first: int
    last: int


def is_damaged(value: str) -> bool:
    return bool(_DAMAGED.search(value))


def read_place(record: Record) -> Place:
    issue = "" if record.issue.lower().startswith("s") else record.issue  # supplements are numbered at will
    volume = number_in(record.volume)
    return Place(0 if volume == record.year else volume, number_in(issue), *read_pages(record.pages))


def number_in(value: str) -> int:
    match = _NUMBER.search(value)
    return int(match[0]) if match and (match[0] == value or not is_damaged(value)) else 0


def read_pages(pages: str) -> tuple[int, int]:
    if (span := _RANGE.search(pages)) and not is_damaged(pages):
        first, last = span.groups()
        return int(first), int(first[: -len(last)] + last)
    return number_in(pages), 0


def compare_pages(a: Place, b: Place) -> Finding | None:
    if not a.first or not b.first:
        return None
    if a.first == b.first:
        return found.SAME_PAGES if a.last == b.last > a.first > 1 else found.SAME_FIRST_PAGE
    if f"{a.first}{a.last}" == str(b.first) or f"{b.first}{b.last}" == str(a.first):
        return found.SAME_FIRST_PAGE  # the dash was lost
    return None if _counts_own_pages(a, b) or _counts_own_pages(b, a) else found.PAGES_DIFFER


def _counts_own_pages(place: Place, other: Place) -> bool:
    """Pages "1-12" beside an article number, or beside the twelve pages that the article got in print."""
    if place.first != 1 or not place.last:
        return False
    return other.last - other.first == place.last - 1 if other.last else other.first > place.last


def compare_volumes(a: Place, b: Place) -> Finding | None:
    if not a.volume or a.volume != b.volume:
        return None
    return found.SAME_ISSUE if a.issue and a.issue == b.issue else found.SAME_VOLUME

"""Comparing where two records say that they appeared. This needs far less than telling venues apart does."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.identity.works.words import WORDS
from kg.model import Kind, Record
from kg.values.text import fold

_LONGEST = 300  # characters that are compared
_REPORT = re.compile(r"\b(?:tech|technical|research|internal) (?:rep|rept|report|memo|memorandum)\b")
_MEETING = re.compile(r"\. ?Conference: ")  # as Embase appends it to the journal that printed the abstracts
_THESIS = re.compile(r"\b(?:thesis|dissertation)\b")


class Form(Enum):
    JOURNAL = "journal"
    CONFERENCE = "conference"
    CHAPTER = "chapter"
    BOOK = "book"
    REPORT = "report"
    THESIS = "thesis"


_FORMS = {
    Kind.IN_PROCEEDINGS: Form.CONFERENCE,
    Kind.IN_COLLECTION: Form.CHAPTER,
    Kind.IN_BOOK: Form.CHAPTER,
    Kind.BOOK: Form.BOOK,
    Kind.COLLECTION: Form.BOOK,
    Kind.PROCEEDINGS: Form.BOOK,
    Kind.TECHNICAL_REPORT: Form.REPORT,
    Kind.THESIS: Form.THESIS,
    Kind.PHD_THESIS: Form.THESIS,
    Kind.MASTER_THESIS: Form.THESIS,
}


class Outlet(NamedTuple):
    words: tuple[str, ...]  # the telling ones
    initials: str  # of all but the small words
    form: Form | None  # by its name alone


@lru_cache(maxsize=20_000)
def read_outlet(name: str) -> Outlet:
    folded = fold(_MEETING.split(name[:_LONGEST])[0])
    words = [word for word in re.findall("[a-z]+", folded) if word not in WORDS["small"]]
    telling = tuple(word for word in words if word not in WORDS["filler"])
    form = _named_form(folded, words)
    if not telling and form is Form.JOURNAL:
        telling = tuple(word for word in words if word not in WORDS["journal"])  # Journal of the ACM
    return Outlet(telling, "".join(word[0] for word in words), form)


def _named_form(folded: str, words: list[str]) -> Form | None:
    if _THESIS.search(folded):
        return Form.THESIS
    if _REPORT.search(folded):
        return Form.REPORT
    if not WORDS["conference"].isdisjoint(words):
        return Form.CONFERENCE
    if not WORDS["journal"].isdisjoint(words):
        return Form.JOURNAL
    return None if WORDS["proceedings"].isdisjoint(words) else Form.CONFERENCE


def declared_form(record: Record) -> Form | None:
    """By the entry type. Many tools call everything an article, so that one says little."""
    return _FORMS.get(record.kind)


@lru_cache(maxsize=20_000)
def compare_outlets(a: Outlet, b: Outlet) -> Finding | None:
    if not a.words or not b.words:
        return None
    finding = _compare_names(a, b)
    # "Very Large Data Bases" is a conference, and the "VLDB Journal" is not.
    is_namesake = (a.form is Form.JOURNAL) != (b.form is Form.JOURNAL)
    return found.VENUES_ALIKE if finding is found.SAME_VENUE and is_namesake else finding


def _compare_names(a: Outlet, b: Outlet) -> Finding:
    if a.words == b.words or _is_acronym(a, b) or _is_acronym(b, a):
        return found.SAME_VENUE
    common = min(_found_in(a, b), _found_in(b, a))
    fewer, more = sorted((len(a.words), len(b.words)))
    if common == fewer and 2 * common >= more:
        return found.SAME_VENUE
    return found.VENUES_ALIKE if 2 * common > fewer else found.VENUES_DIFFER


def _found_in(outlet: Outlet, other: Outlet) -> int:
    return sum(any(_shortens(word, it) or _shortens(it, word) for it in other.words) for word in outlet.words)


def _shortens(short: str, word: str) -> bool:
    """As "Natl" does "National"."""
    return short == word or (len(short) > 1 and word.startswith(short[:3]) and _is_within(short, word))


def _is_acronym(outlet: Outlet, other: Outlet) -> bool:
    spelt = "".join(word[0] for word in other.words)
    return len(outlet.words) <= 3 and any(
        len(word) > 2
        and word not in other.words
        and (word in other.initials or word in spelt or (len(spelt) > 1 and _is_within(word, other.initials)))
        for word in outlet.words
    )


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)

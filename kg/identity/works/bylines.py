"""Comparing lists of authors, which sources cut short, reorder, misspell and split in the wrong places."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.identity.works.words import WORDS
from kg.model import Kind, Mention, Record
from kg.values.text import fold

_MOST_NAMES = 30
_EDITED = {Kind.BOOK, Kind.COLLECTION, Kind.PROCEEDINGS, Kind.MISC}


class Byline(NamedTuple):
    families: tuple[str, ...]  # the main word of each
    words: frozenset[str]  # of all names, as given and family names get swapped
    initials: frozenset[str]  # of the first name on the list
    monograms: frozenset[str]  # the first letters of each given and family name
    is_corporate: bool


def signers(record: Record) -> tuple[Mention, ...]:
    """Those who answer for the work. A paper's editors are its volume's, and say nothing of the paper."""
    return (record.authors or (record.editors if record.kind in _EDITED else ()))[:_MOST_NAMES]


def main_word(mention: Mention) -> str:
    """The longest word of the family name; of the whole name, where that is only a letter or a suffix."""
    return _main_word(mention.given, mention.family)


@lru_cache(maxsize=1 << 16)
def _main_word(given: str, family: str) -> str:
    word = _longest_word(family)
    if len(word) > 1 and word not in ("jr", "sr"):
        return word
    return other if len(other := _longest_word(given)) > 2 else ""


def _longest_word(text: str) -> str:
    return max(reversed(fold(text).split()), key=len, default="")


def read_byline(record: Record) -> Byline:
    mentions = signers(record)
    words = frozenset(word for mention in mentions for word in f"{fold(mention.given)} {fold(mention.family)}".split())
    initials = frozenset(word[0] for word in fold(mentions[0].given).split()) if mentions else frozenset()
    monograms = frozenset(fold(mention.given)[:1] + main_word(mention)[:1] for mention in mentions)
    # Scrapers take a heading or the name of a site for an author.
    families = tuple([word for word in map(main_word, mentions) if word and word not in WORDS["nameless"]])
    return Byline(families, words, initials, monograms, all(mention.is_organization for mention in mentions))


def compare_bylines(a: Byline, b: Byline) -> Finding | None:
    if not a.families or not b.families:
        return None
    fewer, more = sorted((len(a.families), len(b.families)))
    common = min(fewer, max(_found_in(a, b), _found_in(b, a)))
    if common == more == 1:
        namesakes = a.families == b.families and a.initials and b.initials and a.initials.isdisjoint(b.initials)
        return found.TEAMS_TOUCH if namesakes else found.SAME_AUTHOR
    if common == fewer:
        return found.SAME_TEAM if common == more else found.TEAM_CUT_SHORT
    if not common and a.is_corporate != b.is_corporate:
        return found.GROUP_AND_MEMBERS
    if not common:
        swapped = {monogram[::-1] for monogram in a.monograms if len(monogram) == 2} & b.monograms
        return (
            found.TEAMS_TOUCH if len(swapped) == fewer and (fewer > 1 or more == 1) else found.AUTHORS_DIFFER
        )  # "Wei Z." for "Zhang W."
    return found.TEAMS_OVERLAP if 2 * common >= fewer else found.TEAMS_TOUCH


def _found_in(byline: Byline, other: Byline) -> int:
    spare = [word for word in other.words - byline.words if len(word) > 3]
    return sum(family in other.words or any(_misspelt(family, word) for word in spare) for family in byline.families)


def _misspelt(a: str, b: str) -> bool:
    return min(len(a), len(b)) > 3 and (a in b or b in a or Indel.normalized_similarity(a, b) > 0.75)

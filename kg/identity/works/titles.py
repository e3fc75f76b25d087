"""Comparing titles. A typo or a lost subtitle leaves a work the same; a changed word or number may not."""

import re
from typing import NamedTuple

from rapidfuzz.distance import Indel

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.identity.works.words import WORDS
from kg.values.text import fold

_LONGEST = 400  # characters that are compared
_LONG = 4  # telling words
_SMALL = WORDS["small"]
_ROMAN = {numeral: str(n) for n, numeral in enumerate("i ii iii iv v vi vii viii ix x xi xii".split(), 1)}  # noqa: SIM905
_NUMERALS = _ROMAN | {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}

# What catalogues append: ".[Erratum appears in …]", ". [Review] [52 refs]", " [French]".
_ANNOTATION = re.compile(r"(?<=[.?!\]]) ?\[[A-Za-z].*| \[[A-Za-z][A-Za-z ]{3,}\]\.?$")
_PART = re.compile(
    r"\b(?:part|pt|teil|partie|volume|vol|chapter|book)\b\.? ?(\d{1,2}|[ivx]{1,4}|[a-e]|one|two|three|four|five|six)\b"
    r"(?!, pg)|[ ,:.(-](i{1,3}|iv|vi{1,3})\)?(?:$|[.:])"
)
_ERRATUM = r"errat(?:um|a)|corrigend(?:um|a)|retraction(?: note| notice)?|addendum"
_NOTICES = {
    "erratum": re.compile(
        rf"^\W*(?:{_ERRATUM})\b|^\W*(?:author |publisher )?corrections?(?: ?[:.]| to\b| for\b)"
        rf"|[-–—:.(] ?(?:{_ERRATUM}|correction)\W*$|\(vol\.? \w+, pg"
    ),
    "reply": re.compile(
        r"^\W*(?:(?:the )?authors?\W?s?\W? |in |a )?(?:reply|rejoinder|response(?= ?:| to\W+(?:comment|letter)| to \W))\b"
        r"|\b(?:reply|rejoinder)\W*$|[-–—:.] ?(?:authors?\W?s?\W? )?(?:response\W*$|reply to\b)"
    ),
    "comment": re.compile(
        r"^\W*(?:(?:a |editorial )?comment(?:s|ary)?(?: on\b| to\b| ?:)|re ?:|(?:discussion|review) of ?[\"“'‘:])"
        r"|(?:[-–—:.] ?|editorial )comment(?:s|ary)?\W*$"
    ),
}


class Title(NamedTuple):
    letters: str  # without spaces, which sources lose and add
    words: tuple[str, ...]  # the telling ones
    is_stock: bool  # "Editorial", "Letter from the Chair"
    is_translated: bool  # catalogues put their own translation in square brackets


class Marks(NamedTuple):
    """What sets a title apart from its near twins."""

    part: str
    numbers: frozenset[str]
    notice: str


def bare_title(text: str) -> str:
    """Without a catalogue's annotations."""
    return _ANNOTATION.sub("", text) if "[" in text else text


def folded_title(text: str) -> str:
    return fold(bare_title(text[:_LONGEST]))


def read_title(text: str) -> Title:
    words = folded_title(text).split()
    telling = tuple(_ROMAN.get(word, word) for word in words if word not in _SMALL)
    is_stock = all(word in WORDS["stock"] or word.isdigit() for word in telling)
    return Title("".join(words), telling, is_stock, text.startswith("[") and text.rstrip(".").endswith("]"))


def read_marks(text: str, title: Title) -> Marks:
    lowered = bare_title(text[:_LONGEST]).lower()
    part = match[1] or match[2] if (match := _PART.search(lowered)) else ""
    notice = next((name for name, pattern in _NOTICES.items() if pattern.search(lowered)), "")
    numbers = frozenset(re.findall(r"\d+", " ".join(title.words)))
    return Marks(_NUMERALS.get(part, part), numbers, notice)


def compare_titles(a: Title, b: Title) -> Finding:
    if not a.letters or not b.letters:
        return found.TITLE_MISSING
    finding = _compare_words(a, b)
    if finding.weight > found.STOCK_TITLE.weight and (a.is_stock or b.is_stock):
        return found.STOCK_TITLE
    if finding is found.TITLES_DIFFER and (a.is_translated or b.is_translated):
        return found.TITLE_MISSING
    return finding


def _compare_words(a: Title, b: Title) -> Finding:
    if a.letters == b.letters:
        return found.LONG_TITLE_EQUAL if max(len(a.words), len(b.words)) >= _LONG else found.SHORT_TITLE_EQUAL
    only_a, only_b = _unmatched(a, b), _unmatched(b, a)
    if len(only_a) > len(only_b):
        a, b, only_a, only_b = b, a, only_b, only_a
    common = max(len(a.words) - len(only_a), len(b.words) - len(only_b))
    if not only_b:
        return found.LONG_TITLE_RESPELT if common >= _LONG else found.SHORT_TITLE_RESPELT
    if not only_a and _at_the_ends(only_b, len(b.words)):
        return found.TITLE_EXTENDED if common >= _LONG or common > len(only_b) + 1 else found.SHORT_TITLE_EXTENDED
    if len(only_b) == 1 and common >= _LONG - 1:
        return found.TITLE_WORD_CHANGED if only_a else found.TITLE_WORD_ADDED
    return found.TITLES_OVERLAP if common >= max(2, len(only_a) + len(only_b) / 2) else found.TITLES_DIFFER


def _unmatched(title: Title, other: Title) -> list[int]:
    """Where the title has words that the other has in no spelling."""
    spare = [word for word in other.words if word not in title.words]
    return [
        at
        for at, word in enumerate(title.words)
        if word not in other.words
        and not any(_respelt(word, candidate) for candidate in spare)
        and not _run_together(word, spare, other.letters)
    ]


def _respelt(a: str, b: str) -> bool:
    return Indel.normalized_similarity(a, b) >= 0.75 and not (a.isdigit() or b.isdigit())


def _run_together(word: str, spare: list[str], letters: str) -> bool:
    """The other title has the word's letters, with spaces put elsewhere."""
    return word in letters and any(word in other or other in word for other in spare)


def _at_the_ends(places: list[int], length: int) -> bool:
    """Whether the words that are left form one run."""
    left = sorted(set(range(length)).difference(places))
    return not left or left[-1] - left[0] == len(left) - 1

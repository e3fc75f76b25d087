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
_MANY = 6
_VENUE_WORDS = WORDS["conference"] | WORDS["proceedings"] | WORDS["citation"]
_YEAR = re.compile(r"(?:19|20)\d\d[a-d]?")
_SMALL = WORDS["small"]
_PREFIXES = WORDS["prefix"] | {""}
_ROMAN = {numeral: str(n) for n, numeral in enumerate("i ii iii iv v vi vii viii ix x xi xii".split(), 1)}  # noqa: SIM905
_NUMERALS = _ROMAN | {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}

# What catalogues append: ".[Erratum appears in …]", ". [Review] [52 refs]", " [French]".
_ANNOTATION = re.compile(r"(?<=[.?!\]]) ?\[[A-Za-z].*| \[[A-Za-z][A-Za-z ]{3,}\]\.?$")
_ASIDE = re.compile(r"\(([^()]+)\)")
_GREEK = str.maketrans(dict(zip("αβγδεκμ", ("alpha", "beta", "gamma", "delta", "epsilon", "kappa", "mu"), strict=True)))
_PART = re.compile(
    r"\b(?:part|pt|teil|partie|volume|vol|chapter|book)\b\.? ?(\d{1,2}|[ivx]{1,4}|[a-e]|one|two|three|four|five|six)\b"
    r"(?!, pg)|[ ,:.(-](i{1,3}|iv|vi{1,3})\)?(?:$|[.:])"
)
_ERRATUM = r"errat(?:um|a)|corrigend(?:um|a)|retraction(?: note| notice)?|addendum"
# How Web of Science and Scopus cite what an erratum corrects: "(vol 85, pg 553, 2010)", "(Nature (2009) 360 (542-544))".
_CORRECTED = r"\(vol\.? \w+, pg|\([^()]+\([\w ,]*\d{4}\) ?\d"
_NOTICES = {
    "erratum": re.compile(
        rf"^\W*(?:{_ERRATUM})\b|^\W*(?:author |publisher )?corrections?(?: ?[:.]| to\b| for\b)"
        rf"|[-–—:.(] ?(?:{_ERRATUM}|correction)\W*$|{_CORRECTED}"
    ),
    "reply": re.compile(
        r"^\W*(?:(?:the )?authors?\W?s?\W? |in |a )?(?:reply\b|rejoinder|response ?:|response to (?:comment|letter|\W))"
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
    is_recurring: bool  # a source has it more than once for one author and year
    is_translated: bool  # catalogues put their own translation in square brackets


class Marks(NamedTuple):
    """What sets a title apart from its near twins."""

    part: str
    numbers: frozenset[str]
    notice: str
    is_long: bool


def bare_title(text: str) -> str:
    """Without a catalogue's annotations."""
    return _ANNOTATION.sub("", text) if "[" in text else text


def folded_title(text: str) -> str:
    bare = bare_title(text[:_LONGEST])
    return fold(bare if bare.isascii() else bare.translate(_GREEK))


def read_title(text: str) -> Title:
    words = folded_title(text).split()
    plain = words
    if "(" in text:
        plain = folded_title(_ASIDE.sub(_unless_genre, re.split(_CORRECTED, text[:_LONGEST])[0])).split()
    telling = tuple(_ROMAN.get(word, word) for word in plain if word not in _SMALL)
    is_stock = all(word in WORDS["stock"] or word.isdigit() for word in telling)
    return Title("".join(words), telling, is_stock, False, text.startswith("[") and text.rstrip(".").endswith("]"))


def _unless_genre(aside: re.Match[str]) -> str:
    """Catalogues add "(extended abstract)" and "(panel session)" as they please."""
    return "" if WORDS["genre"].issuperset(fold(aside[1]).split()) else aside[0]


def read_marks(text: str, title: Title) -> Marks:
    lowered = bare_title(text[:_LONGEST]).lower()
    part = match[1] or match[2] if (match := _PART.search(lowered)) else ""
    notice = next((name for name, pattern in _NOTICES.items() if pattern.search(lowered)), "")
    numbers = frozenset(re.findall(r"\d+", " ".join(title.words)))
    return Marks(_NUMERALS.get(part, part), numbers, notice, len(title.words) >= _MANY and not title.is_stock)


def compare_titles(a: Title, b: Title, names: frozenset[str] = frozenset()) -> Finding:
    """`names` are the words of the authors' names, which a badly parsed citation leaves in its title."""
    if not a.letters or not b.letters:
        return found.TITLE_MISSING
    finding = _compare_words(a, b, names)
    if a.is_stock or b.is_stock:
        most = found.RECURRING_TITLE if a.is_recurring or b.is_recurring else found.STOCK_TITLE
        finding = min(most, finding, key=lambda it: it.weight)
    if finding is found.TITLES_DIFFER and (a.is_translated or b.is_translated):
        return found.TITLE_MISSING
    return finding


def have_many_words(a: Title, b: Title) -> bool:
    return min(len(a.words), len(b.words)) >= _MANY


def _compare_words(a: Title, b: Title, names: frozenset[str]) -> Finding:
    if a.letters == b.letters:
        return found.LONG_TITLE_EQUAL if max(len(a.words), len(b.words)) >= _LONG else found.SHORT_TITLE_EQUAL
    a, b = _without_debris(a, b, names), _without_debris(b, a, names)
    only_a, only_b = _unmatched(a, b), _unmatched(b, a)
    if len(only_a) > len(only_b):
        a, b, only_a, only_b = b, a, only_b, only_a
    common = max(len(a.words) - len(only_a), len(b.words) - len(only_b))
    if not common:
        return found.TITLES_DIFFER
    if not only_b:
        return found.LONG_TITLE_RESPELT if common >= _LONG else found.SHORT_TITLE_RESPELT
    if not only_a and _at_the_ends(only_b, len(b.words)):
        return found.TITLE_EXTENDED if common >= _LONG or common > len(only_b) + 1 else found.SHORT_TITLE_EXTENDED
    if common > _LONG and (_is_shifted(only_a, only_b, len(b.words)) or _is_shifted(only_b, only_a, len(a.words))):
        return found.TITLE_EXTENDED
    if len(only_b) == 1 and not only_a and common >= _LONG - 1:
        return found.TITLE_WORD_ADDED
    if common < max(2, len(only_a) + len(only_b) / 2):
        return found.TITLES_DIFFER
    if len(only_a) == len(only_b) and all(
        _garbled(a.words[x], b.words[y]) for x, y in zip(only_a, only_b, strict=True)
    ):
        return found.TITLE_GARBLED
    return found.TITLE_WORD_CHANGED if len(only_b) == 1 else found.TITLES_OVERLAP


def _without_debris(title: Title, other: Title, names: frozenset[str]) -> Title:
    """Without the names and year before it and the venue after it, where the other title has none of that."""
    words = title.words
    shared = [at for at, word in enumerate(words) if word in other.words and len(word) > 2] or [0, len(words)]
    before = [
        at for at in range(shared[0]) if (words[at] in names and len(words[at]) > 1) or _YEAR.fullmatch(words[at])
    ]
    after = [at for at in range(shared[-1] + 1, len(words)) if words[at] in _VENUE_WORDS or _YEAR.fullmatch(words[at])]
    return title._replace(words=words[max(before, default=-1) + 1 : min(after, default=len(words))])


def _is_shifted(leading: list[int], trailing: list[int], length: int) -> bool:
    """One title has words before, and the other after, all that they share."""
    return leading == list(range(len(leading))) and trailing == list(range(length - len(trailing), length))


def _unmatched(title: Title, other: Title) -> list[int]:
    """Where the title has words that the other has in no spelling."""
    spare = [word for word in other.words if word not in title.words]
    return [
        at
        for at, word in enumerate(title.words)
        if word not in other.words and not any(_respelt(word, candidate, other.letters) for candidate in spare)
    ]


def _respelt(word: str, other: str, other_letters: str) -> bool:
    """A slip of the pen, or the same letters with the spaces put elsewhere."""
    is_run_together = (word in other or other in word) and word in other_letters
    is_slip = Indel.normalized_similarity(word, other) >= 0.75 and not (word.isdigit() or other.isdigit())
    return (is_run_together or is_slip) and not _opposed(word, other)


def _garbled(a: str, b: str) -> bool:
    return min(len(a), len(b)) > 3 and Indel.normalized_similarity(a, b) >= 0.55 and not _opposed(a, b)


def _opposed(a: str, b: str) -> bool:
    """As "male" and "female" are, or "hypoxia" and "hyperoxia"."""
    return any(
        a[-stem:] == b[-stem:] and {a[:-stem], b[:-stem]} <= _PREFIXES for stem in range(4, min(len(a), len(b)) + 1)
    )


def _at_the_ends(places: list[int], length: int) -> bool:
    """Whether the words that are left form one run."""
    left = sorted(set(range(length)).difference(places))
    return not left or left[-1] - left[0] == len(left) - 1

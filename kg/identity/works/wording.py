"""Comparing titles. A typo or a lost subtitle leaves a work the same; a changed word may not."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel, LCSseq

from kg.identity.works import findings as found
from kg.identity.works.findings import Finding
from kg.identity.works.titles import Title
from kg.identity.works.words import WORDS

Words = tuple[str, ...]

_LONG = 4  # telling words
_SLIP = 0.75  # the likeness of a word and its misspelling
_GARBLE = 0.55  # and of a word and what a scanner made of it
_PREFIXES = WORDS["prefix"] | {""}
_VENUE_WORDS = WORDS["conference"] | WORDS["proceedings"] | WORDS["citation"]
_YEAR = re.compile(r"(?:19|20)\d\d[a-d]?")


def compare_titles(a: Title, b: Title, names: frozenset[str] = frozenset()) -> Finding:
    """`names` are the words of the authors' names, which a badly parsed citation leaves in its title."""
    if not a.letters or not b.letters:
        return found.TITLE_MISSING
    finding = _compare(a, b, names)
    if a.is_stock or b.is_stock:
        most = found.RECURRING_TITLE if a.is_recurring or b.is_recurring else found.STOCK_TITLE
        return min(most, finding, key=lambda it: it.weight)
    return found.TITLE_MISSING if finding is found.TITLES_DIFFER and (a.is_translated or b.is_translated) else finding


def adds_a_subtitle(a: Title, b: Title) -> bool:
    return a.letters in b.heads or b.letters in a.heads


def _compare(a: Title, b: Title, names: frozenset[str]) -> Finding:
    if a.letters == b.letters:
        length = max(len(a.words), len(b.words))
        return (
            found.LONG_TITLE_EQUAL
            if length >= _LONG
            else found.SHORT_TITLE_EQUAL
            if length > 1
            else found.ONE_WORD_EQUAL
        )
    finding = _compare_words(_without_debris(a, b, names), _without_debris(b, a, names))
    shorter = min(len(a.words), len(b.words))
    if adds_a_subtitle(a, b) or (shorter >= _LONG and a.words[:shorter] == b.words[:shorter]):
        is_long = shorter >= _LONG
        return max(finding, found.TITLE_EXTENDED if is_long else found.SHORT_TITLE_EXTENDED, key=lambda it: it.weight)
    return finding


@lru_cache(maxsize=1024)
def _compare_words(a: Title, b: Title) -> Finding:
    only_a, only_b = _unmatched(a, b), _unmatched(b, a)
    if len(only_a) > len(only_b):
        a, b, only_a, only_b = b, a, only_b, only_a
    common = max(len(a.words) - len(only_a), len(b.words) - len(only_b))
    if common < (2 if only_b else 1):
        return found.TITLES_DIFFER
    if not only_a and not _in_order(a.words, b.words):
        return found.TITLES_OVERLAP if only_b else found.TITLE_REORDERED
    if not only_b:
        return found.LONG_TITLE_RESPELT if common >= _LONG else found.SHORT_TITLE_RESPELT
    telling = common - len(WORDS["stock"].intersection(a.words, b.words))
    if not only_a and _at_the_ends(only_b, len(b.words)):
        return found.TITLE_EXTENDED if common >= _LONG or telling > len(only_b) + 1 else found.SHORT_TITLE_EXTENDED
    if common > _LONG and (_is_shifted(only_a, only_b, len(b.words)) or _is_shifted(only_b, only_a, len(a.words))):
        return found.TITLE_EXTENDED
    if not only_a and len(only_b) == 1 and telling >= _LONG - 1:
        return found.TITLE_WORD_ADDED
    if common < len(only_a) + len(only_b) / 2:
        return found.TITLES_DIFFER
    changes = [(a.words[ours], b.words[theirs]) for ours, theirs in zip(only_a, only_b, strict=False)]
    if len(changes) == len(only_b) and all(_garbled(*change) for change in changes):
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


def _unmatched(title: Title, other: Title) -> list[int]:
    """Where the title has words that the other has in no spelling."""
    spare = [word for word in other.words if word not in title.words]
    return [
        at
        for at, word in enumerate(title.words)
        if word not in other.words and not _respelt(word, spare, other.letters)
    ]


def _respelt(word: str, others: list[str], other_letters: str) -> bool:
    """As one of the others: by a slip of the pen, or as the same letters with the spaces put elsewhere."""
    may_be_run_together, may_slip = word in other_letters, not word.isdigit()
    for other in others:
        is_run_together = may_be_run_together and (word in other or other in word)
        is_shuffled = word[0] in other and len(word) == len(other) > 2 and sorted(word) == sorted(other)
        is_slip = may_slip and (is_shuffled or Indel.normalized_similarity(word, other) >= _SLIP)
        if (is_run_together or is_slip) and not _opposed(word, other):
            return True
    return False


def _garbled(a: str, b: str) -> bool:
    return min(len(a), len(b)) > 3 and Indel.normalized_similarity(a, b) >= _GARBLE and not _opposed(a, b)


def _opposed(a: str, b: str) -> bool:
    """As "male" and "female" are, or "hypoxia" and "hyperoxia"."""
    stems = range(4, min(len(a), len(b)) + 1)
    return any(a[-stem:] == b[-stem:] and {a[:-stem], b[:-stem]} <= _PREFIXES for stem in stems)


def _in_order(a: Words, b: Words) -> bool:
    return LCSseq.similarity(a, b) >= len(set(a) & set(b))


def _at_the_ends(places: list[int], length: int) -> bool:
    """Whether the words that are left form one run."""
    left = sorted(set(range(length)).difference(places))
    return not left or left[-1] - left[0] == len(left) - 1


def _is_shifted(leading: list[int], trailing: list[int], length: int) -> bool:
    """One title has words before, and the other after, all that they share."""
    return leading == list(range(len(leading))) and trailing == list(range(length - len(trailing), length))

"""How closely the graph's names and titles fit what a user typed. A lower rank is closer."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from kg.graph.entities import Label
from kg.identity.names import Fit, fit, name_of
from kg.sources.mentions import mention
from kg.values.text import fold

Rank = tuple[int, ...]
Ranks = dict[str, tuple[Rank, str]]  # IRI → its best rank, and its own name if that is what fitted
Ranker = Callable[[Label], Rank | None]

_SMALL_WORDS = frozenset(["a", "an", "and", "de", "der", "for", "fur", "in", "of", "on", "the", "und"])
_NEAR = 70


def rank_names(kind: str, text: str, labels: Iterable[Label]) -> Ranks:
    ranker = {"person": _person_ranker, "source": _file_ranker}.get(kind, _title_ranker)(text)
    ranks: Ranks = {}
    for label in labels:
        if (rank := ranker(label)) is not None and (label.iri not in ranks or rank < ranks[label.iri][0]):
            ranks[label.iri] = (rank, label.text if label.is_own else "")
    return ranks


def telling_pattern(kind: str, text: str) -> str:
    """A regular expression that the closest names match: they hold the text's longest word, or are not ASCII."""
    typed = mention(text) if kind == "person" else None
    words = fold(typed.family if typed else text).split()
    return f"{max(words, key=len)}|[^ -~]" if words and kind in ("person", "work") else ""


def nearest(text: str, labels: list[Label], count: int = 5) -> list[str]:
    """For a text that fits nothing: what it may be a slip for."""
    from rapidfuzz import fuzz, process

    folded = [fold(label.text) for label in labels]
    scored = process.extract(fold(text), folded, scorer=fuzz.token_sort_ratio, score_cutoff=_NEAR, limit=None)
    order = sorted((-score, labels[number].iri) for _, score, number in scored)
    return list(dict.fromkeys(iri for _, iri in order))[:count]


def _person_ranker(text: str) -> Ranker:
    typed = mention(text.title() if text.islower() else text)
    if typed is None:
        return lambda _: None
    name, words = name_of(typed), sorted(fold(typed.name).split())

    def rank(label: Label) -> Rank | None:
        other = mention(label.text)
        if other is None or (typed.homonym and typed.homonym != other.homonym):
            return None
        theirs, their_words = name_of(other), fold(other.name).split()
        closeness = fit(name, theirs)
        if closeness is None:
            is_part = all(word in their_words for word in words)
            return (Fit.SWAPPED + (sorted(their_words) != words),) if is_part else None
        if not name.given:
            return (Fit.PART, len(theirs.given) > 0 and name.surname != theirs.surname)
        if len(name.first) == 1 and closeness <= Fit.INITIAL:
            # J. Smith may be John or Jane, even where somebody is known by no more than that.
            return (Fit.INITIAL, name.surname != theirs.surname, len(theirs.given) < len(name.given))
        # Another's initial is the weakest of fits.
        is_vague = len(theirs.first) <= 1 < len(name.first)
        return (Fit.SWAPPED + 2 if is_vague else closeness, not label.is_own, typed.name != other.name)

    return rank


def _title_ranker(text: str) -> Ranker:
    whole = fold(text)
    words = [word for word in whole.split() if word not in _SMALL_WORDS]

    def rank(label: Label) -> Rank | None:
        title = fold(label.text)
        if whole and title == whole:
            return (0, not label.is_own)
        if not words or words[0][0] not in title:
            return None
        theirs = [word for word in title.split() if word not in _SMALL_WORDS]
        if len(theirs) == len(words) and all(map(str.startswith, theirs, words)):
            return (1, theirs != words)  # J. Mach. Learn. Res.
        if len(words) == 1 < len(theirs) and _is_acronym(whole, label.text, theirs):
            return (2,)
        return (3,) if all(word in theirs for word in words) else None

    return rank


def _is_acronym(typed: str, title: str, words: list[str]) -> bool:
    in_brackets = map(fold, re.findall(r"\(([^()]*)\)", title))
    return typed in in_brackets or (len(typed) > 2 and typed == "".join(word[0] for word in words))


def _file_ranker(text: str) -> Ranker:
    typed = PurePosixPath(text.replace("\\", "/").casefold())

    def rank(label: Label) -> Rank | None:
        file = PurePosixPath(label.text.casefold())
        shared = min(len(file.parts), len(typed.parts))
        if shared and file.parts[-shared:] == typed.parts[-shared:]:
            return (0, label.text != text, file != typed, -shared)
        return (1,) if typed.name in (file.stem, PurePosixPath(file.stem).stem) else None

    return rank

"""Whether two written names can be one person's, and which of several to show."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kg.model import Mention
from kg.values.text import fold

Words = tuple[str, ...]

_PARTICLES = frozenset(
    ["al", "d", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "e", "el", "i"]
) | frozenset(["la", "las", "le", "los", "ten", "ter", "van", "vom", "von", "y", "zu", "zur"])
_GIVEN_WORD = re.compile(r"([^\s.,\-‐‑–]+)(\.?)([\-‐‑–]?)")
_APOSTROPHE = re.compile(r"['’ʼ`]")
_SYLLABLE = re.compile(r"(?:[csz]h|[kpt][hw]|ts|hs|[hkgmb]y|[hgs]w|[^aeiou])?[aeiou]{1,3}(?:ng|[nmkhltw])?")
_PINYIN = re.compile(
    r"(?:(?:[csz]h|[b-df-hj-np-tw-z])(?:[iu]?(?:ao|ai|[aeo]ng|[ae]n|[aeo])|ei|ou|[iu]n|ing|iu|ui|[iu])){1,2}"
)
_SPELLINGS = [
    (re.compile(written), sound)
    for written, sound in [
        (r"(?<=[aou])e(?=[^aeiou])(?!l$)", ""),  # Müller, Mueller; but Michael is not Michal
        (r"(.)\1", r"\1"),
        (r"(?<=.)(?:i?[yj]|ii)$", "i"),  # Sergey, Sergej, Sergei
        (r"(?<=.)ks", "x"),
        (r"(?<=.)ph", "f"),
    ]
]


class Name(NamedTuple):
    """A name in folded words. A word of one letter is an initial."""

    given: Words
    family: Words  # without particles
    surname: str  # the family name as one word, with its particles
    first: str  # the whole first name: "xiaoming" for Xiao-Ming
    suffix: str = ""


class Fit(IntEnum):
    """How two names that can be one person's differ, from the least to the most."""

    EQUAL = 0
    SPELLING = 1
    MIDDLE = 2
    INITIAL = 3
    NICKNAME = 4
    PART = 5  # of a compound name
    SWAPPED = 6


def compatible(a: Mention, b: Mention) -> bool:
    """Whether the two names can be one agent's. Identifiers are not looked at."""
    if a.is_organization or b.is_organization:
        return fold(a.name) == fold(b.name)
    return (a.family == b.family and a.given == b.given and a.suffix == b.suffix) or (
        fit(name_of(a), name_of(b)) is not None
    )


def fullest(mentions: Iterable[Mention]) -> Mention:
    """The mention whose name is best to show: spelled out, properly cased, accented and commonly used."""
    listed = list(mentions)
    if len(listed) == 1:
        return listed[0]
    uses = Counter((mention.given, mention.family, mention.suffix) for mention in listed)
    best = next(iter(uses)) if len(uses) == 1 else _fullest_form(uses)
    return next(mention for mention in listed if (mention.given, mention.family, mention.suffix) == best)


def name_of(mention: Mention) -> Name:
    return parse(mention.given, mention.family, mention.suffix)


@lru_cache(maxsize=1 << 16)
def parse(given: str, family: str, suffix: str = "") -> Name:
    words = _fold(family).split() or [family]
    parts, first = _given_words(given, family.isupper())
    while len(parts) > 1 and len(parts[-1]) > 1 and parts[-1] in _PARTICLES and len(first) == len(parts[0]):
        words.insert(0, parts.pop())  # Beethoven, Ludwig van
    if len(parts) == 2 and all(len(word) > 1 and _SYLLABLE.fullmatch(word) for word in (*parts, *words)):
        first = "".join(parts)  # Xiao Ming Li is not Xiao Li
    core = tuple(word for word in words if word not in _PARTICLES) or (words[-1],)
    return Name(tuple(parts), core, "".join(words), first, fold(suffix) if suffix else "")


@lru_cache(maxsize=1 << 16)
def fit(a: Name, b: Name) -> Fit | None:
    """How the names differ, or None if they cannot be one person's."""
    if a.suffix and b.suffix and a.suffix != b.suffix:
        return None
    family = _family_fit(a, b)
    given = None if family is None else _given_fit(a, b)
    if family is None or given is None:
        return _rearranged_fit(a, b)
    return max(family, given, Fit.EQUAL if a.suffix == b.suffix else Fit.MIDDLE)


def clash(a: Name, b: Name) -> bool:
    """Two different names that one shorter name, such as J. Smith, could stand for."""
    return a.first[:1] == b.first[:1] and _family_fit(a, b) is not None and fit(a, b) is None


@lru_cache(maxsize=1 << 16)
def sound(word: str) -> str:
    """One spelling for the usual transliterations of a word. In short names and in pinyin every letter counts."""
    if len(word) < 4 or is_pinyin(word):
        return word
    for written, plain in _SPELLINGS:
        word = written.sub(plain, word)
    return word


def is_pinyin(word: str) -> bool:
    return _PINYIN.fullmatch(word) is not None


def formal_names(word: str) -> frozenset[str]:
    """The given names that this one is short for, and itself if it has short forms."""
    return _nicknames().get(word, frozenset())


@cache
def _nicknames() -> dict[str, frozenset[str]]:
    formal: dict[str, frozenset[str]] = {}
    for line in Path(__file__).with_name("nicknames.txt").read_text(encoding="utf-8").splitlines():
        words = [] if line.startswith("#") else line.split()
        for word in words:
            formal[word] = formal.get(word, frozenset()) | {words[0]}
    return formal


def _fold(text: str) -> str:
    return text.lower() if text.isascii() and text.isalpha() else fold(_APOSTROPHE.sub("", text))


def _given_words(given: str, all_capitals: bool) -> tuple[list[str], str]:
    words: list[str] = []
    first, in_first = "", True
    for written, dot, hyphen in _GIVEN_WORD.findall(given):
        word = _fold(written).replace(" ", "")
        if not word or written[0] in '("“':
            continue
        if written.isupper() and len(written) <= 3 and (not all_capitals or not _SYLLABLE.fullmatch(word)):
            found = [_fold(letter)[:1] for letter in written if letter.isalpha()]  # DK
        else:
            found = [word[0] if dot and len(word) <= 3 else word]  # Th.
        words += filter(None, found)
        if in_first and words:
            first += words[0] if not first else word if len(found[0]) > 1 else ""
            in_first = bool(hyphen) and len(first) > 1
    return words, first


def _family_fit(a: Name, b: Name) -> Fit | None:
    if a.surname == b.surname:
        return Fit.EQUAL
    if sound(a.surname) == sound(b.surname):
        return Fit.SPELLING
    short, long = sorted(([sound(word) for word in name.family] for name in (a, b)), key=len)
    return Fit.PART if short in (long[: len(short)], long[-len(short) :]) else None


def _given_fit(a: Name, b: Name) -> Fit | None:
    if a.given == b.given or (len(a.first) > 1 < len(b.first) and "".join(a.given) == "".join(b.given)):
        return Fit.EQUAL
    if not a.given or not b.given:
        return Fit.PART
    if len(a.first) > 1 and a.first == b.first:
        return _middle_fit(middle_names(a), middle_names(b))
    first = _word_fit(a.given[0], b.given[0])
    if first is None:
        return _called_by_middle(a, b) or _called_by_middle(b, a)
    if first != Fit.INITIAL and any(x.first != x.given[0] and len(y.given) == 1 for x, y in ((a, b), (b, a))):
        return None  # Jean-Pierre is not Jean
    middle = _middle_fit(a.given[1:], b.given[1:])
    if middle is None:
        return None
    return max(first, middle, Fit.INITIAL if len(a.first) == 1 else Fit.EQUAL)


def middle_names(name: Name) -> Words:
    letters = 0
    for count, word in enumerate(name.given, 1):
        letters += len(word)
        if letters >= len(name.first):
            return name.given[count:]
    return ()


def _word_fit(a: str, b: str) -> Fit | None:
    if a == b:
        return Fit.EQUAL
    if len(a) == 1 or len(b) == 1:
        return Fit.INITIAL if a[0] == b[0] else None
    if sound(a) == sound(b):
        return Fit.SPELLING
    return Fit.NICKNAME if formal_names(a) & formal_names(b) else None


def _middle_fit(a: Words, b: Words) -> Fit | None:
    """The fewer middle names must be among the others, in order."""
    if a == b:
        return Fit.EQUAL
    short, long = (a, b) if len(a) <= len(b) else (b, a)
    rest = iter(long)
    found = all(any(_word_fit(word, other) is not None for other in rest) for word in short)
    return Fit.MIDDLE if found or "".join(a) == "".join(b) else None


def _called_by_middle(a: Name, b: Name) -> Fit | None:
    """W. Bruce Croft is Bruce Croft."""
    return Fit.PART if len(a.first) == 1 < len(b.first) and a.given[1:] == b.given else None


def _rearranged_fit(a: Name, b: Name) -> Fit | None:
    """The same words, parted otherwise into given and family name."""
    for x, y in ((a, b), (b, a)):
        if not x.given and x.surname in ("".join(y.given) + y.surname, y.surname + "".join(y.given)):
            return Fit.SWAPPED
        if len(x.given) > 1 and len(x.given[-1]) > 1 and x.first != "".join(x.given) and len(y.family) > 1:
            moved = Name(x.given[:-1], (x.given[-1], *x.family), x.given[-1] + x.surname, x.first)
            if moved.family == y.family and (given := _given_fit(moved, y)) is not None:
                return max(given, Fit.SPELLING)
        if len(x.first) > 1 and _is_swapped(x, y):
            return Fit.SWAPPED
    return None


def _is_swapped(a: Name, b: Name) -> bool:
    if "".join(a.given) == b.surname:
        return a.surname == "".join(b.given)
    return len(a.given) > 1 and a.given[0] == b.surname and "".join(a.given[1:]) + a.surname == "".join(b.given)


def _fullest_form(uses: Counter[tuple[str, str, str]]) -> tuple[str, str, str]:
    """A form that is seldom used may hold a slip, so it needs a tenth of the uses of the commonest spelled-out one."""
    spelled = {form: count for form, count in uses.items() if any(len(word) > 1 for word in parse(*form).given)}
    most = max((spelled or uses).values())

    def merit(form: tuple[str, str, str]) -> tuple[object, ...]:
        name, text = parse(*form), " ".join(form)
        return (
            form in spelled,
            not (form[1].isupper() or text.islower() or (form in spelled and form[0].isupper())),
            uses[form] * 10 >= most,
            len(name.first) > 1 and formal_names(name.first) <= {name.first},
            sum(len(word) > 1 for word in middle_names(name)) + len(middle_names(name)) + len(name.family)
            if name.given
            else 0,
            not text.isascii(),
            uses[form],
            len(text),
            form,
        )

    return max(uses, key=merit)

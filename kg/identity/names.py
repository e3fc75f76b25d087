"""Whether two written names can be one person's, and which of several to show."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from kg.identity.name_parts import Name, Words, formal_names, parse, sound
from kg.model import Mention
from kg.values.text import fold

_Written = tuple[str, str, str]
_SELDOM = 5  # times less than the commonest form


class Fit(IntEnum):
    """How two names that can be one person's differ, from the least to the most."""

    EQUAL = 0
    SPELLING = 1
    MIDDLE = 2
    INITIAL = 3
    NICKNAME = 4
    SWAPPED = 5
    PART = 6  # one leaves out a part of a compound name


def compatible(a: Mention, b: Mention) -> bool:
    """Whether the two names can be one agent's. Identifiers are not looked at."""
    if a.is_organization or b.is_organization:
        return fold(a.name) == fold(b.name)
    return fit(name_of(a), name_of(b)) is not None


def fullest(mentions: Iterable[Mention]) -> Mention:
    """The mention whose name is best to show: spelled out, properly cased, commonly used and accented."""
    listed = list(mentions)
    if len(listed) == 1:
        return listed[0]
    written = [(mention.given, mention.family, mention.suffix) for mention in listed]
    return listed[0] if len(set(written)) == 1 else listed[written.index(_fullest_form(Counter(written)))]


def name_of(mention: Mention) -> Name:
    return parse(mention.given, mention.family, mention.suffix)


@lru_cache(maxsize=1 << 16)
def fit(a: Name, b: Name) -> Fit | None:
    """How the names differ, or None if they cannot be one person's."""
    if (a.suffix and b.suffix and a.suffix != b.suffix) or (
        a.ideographs and b.ideographs and sorted(a.ideographs) != sorted(b.ideographs)
    ):
        return None
    found = _straight_fit(a, b)
    if found is None or found == Fit.PART:
        found = min(filter(None, (found, _rearranged_fit(a, b), _rearranged_fit(b, a))), default=None)
    return found if found is None or a.suffix == b.suffix else max(found, Fit.MIDDLE)


def clash(a: Name, b: Name) -> bool:
    """Two different names that one shorter name, such as J. Smith, could stand for."""
    return a.first[:1] == b.first[:1] and _family_fit(a, b) is not None and fit(a, b) is None


def _straight_fit(a: Name, b: Name) -> Fit | None:
    family = _family_fit(a, b)
    given = None if family is None else _given_fit(a, b)
    return None if family is None or given is None else max(family, given)


def _family_fit(a: Name, b: Name) -> Fit | None:
    if a.surname == b.surname:
        return Fit.EQUAL
    if sound(a.surname) == sound(b.surname):
        return Fit.SPELLING
    short, long = sorted(([sound(word) for word in name.family] for name in (a, b)), key=len)
    if short == long:  # only the particles differ
        return Fit.NICKNAME
    return Fit.PART if short in (long[: len(short)], long[-len(short) :]) else None


def _given_fit(a: Name, b: Name) -> Fit | None:
    if a.given == b.given:
        return Fit.EQUAL
    if not a.given or not b.given:
        return Fit.PART
    if len(a.first) == 1 or len(b.first) == 1:
        found = _initial_fit(a, b) if len(a.first) == 1 else _initial_fit(b, a)
    else:
        found = _spelled_fit(a, b)
    return Fit.PART if found is None and (_is_called_by_middle(a, b) or _is_called_by_middle(b, a)) else found


def _initial_fit(short: Name, other: Name) -> Fit | None:
    if short.first != other.first[0]:
        return None
    rest = other.given[1:] or tuple(other.initials[1:])
    return None if _middle_fit(short.middle, rest) is None else Fit.INITIAL


def _spelled_fit(a: Name, b: Name) -> Fit | None:
    if "".join(a.given) == "".join(b.given) and len(a.given[-1]) > 1 < len(b.given[-1]):
        return Fit.EQUAL
    if (first := _word_fit(a.first, b.first)) is not None:
        middle = _middle_fit(a.middle, b.middle)
        return None if middle is None else max(first, middle)
    # Wee-Keong may be written Wee K., but Jean-Pierre is not Jean.
    is_cut = a.given[0] == b.given[0] and len(a.given) > 1 < len(b.given)
    return _middle_fit(a.given[1:], b.given[1:]) if is_cut else None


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
    if "".join(a) == "".join(b):
        return Fit.EQUAL
    short, long = (a, b) if len(a) <= len(b) else (b, a)
    rest = iter(long)
    return Fit.MIDDLE if all(any(_word_fit(word, other) is not None for other in rest) for word in short) else None


def _is_called_by_middle(a: Name, b: Name) -> bool:
    """W. Bruce Croft is Bruce Croft."""
    return len(b.first) > 1 and "".join(a.middle) == "".join(b.given)


def _rearranged_fit(a: Name, b: Name) -> Fit | None:
    """The words of `a` fit when they are parted otherwise into given and family name."""
    if a.middle and len(word := a.middle[-1]) > 1:
        moved = parse(" ".join((a.first, *a.middle[:-1])), " ".join((word, *a.family)))
        found = _straight_fit(moved, b)
        # A name that drops the last family name is a short form, so it has no further middle name of its own.
        if found is not None and not (found == Fit.PART and len(b.middle) > len(moved.middle)):
            return max(found, Fit.SPELLING)
    if len(b.first) < 2 or len(a.first) == 1:
        return None
    theirs = "".join(b.given)
    if not a.given:
        return Fit.SWAPPED if a.surname in (theirs + b.surname, b.surname + theirs) else None
    is_swapped = ("".join(a.given), a.surname) == (b.surname, theirs)
    is_rotated = (a.given[0], "".join(a.given[1:]) + a.surname) == (b.surname, theirs)  # Tan Ah Hwee
    return Fit.SWAPPED if is_swapped or is_rotated else None


def _fullest_form(uses: Counter[_Written]) -> _Written:
    """A name that is seldom used may hold a slip, so it yields to one that is spelled out too."""
    names = {form: parse(*form) for form in uses}
    alike: Counter[Name] = Counter()
    for form, name in names.items():
        alike[name] += uses[form]
    spelled = {name for name in alike if any(len(word) > 1 for word in name.given)}
    most = max(alike[name] for name in spelled or alike)

    def merit(form: _Written) -> tuple[object, ...]:
        name, text = names[form], " ".join(form)
        return (
            name in spelled,
            not (form[1].isupper() or text.islower() or (name in spelled and form[0].isupper())),
            alike[name] * _SELDOM >= most,
            len(name.first) > 1,
            formal_names(name.first) <= {name.first},
            len(name.family) + sum(min(len(word), 2) for word in name.middle) + bool(name.suffix),
            not text.isascii(),
            uses[form],
            len(text),
            form,
        )

    return max(uses, key=merit)

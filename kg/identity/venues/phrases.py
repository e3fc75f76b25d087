"""Cuts a spelling at its punctuation, and tells what each piece is."""

import re
from collections.abc import Sequence

from kg.identity.venues.words import PLACES, ROMAN, TOKEN, Word, words_of

_BREAK = re.compile(r"([,:;()\[\]=]|\s[-/|]+\s|\s?[–—]+\s?|--+|(?:(?<=[^\W\d]{9})|(?<=\d))\.\s)")
_DATE_ROLES = frozenset(("month", "number", "year", "ordinal", "stop"))
_PART_ROLES = _DATE_ROLES | {"part", "part-detail", "proceedings"}
_AROUND_ACRONYM = _PART_ROLES | {"society"}


class Phrase:
    """The words between two marks of punctuation."""

    __slots__ = ("mark", "roles", "text", "words")

    def __init__(self, mark: str, text: str) -> None:
        self.mark = mark  # the punctuation before it
        self.text = text
        self.words = words_of(text)
        self.roles = {word.role for word in self.words}

    @property
    def is_date(self) -> bool:
        return self.roles <= _DATE_ROLES

    @property
    def is_place(self) -> bool:
        return " ".join(word.text.lower() for word in self.words if word.role not in ("year", "month")) in PLACES or (
            " ".join(word.plain for word in self.words) in PLACES
        )

    @property
    def is_part(self) -> bool:
        """ "Volume 2", "Part II", "Short Papers", "Proceedings"."""
        return not self.roles.isdisjoint(("part", "proceedings")) and all(
            word.role in _PART_ROLES or ROMAN.fullmatch(word.plain) for word in self.words
        )

    @property
    def is_bracketed(self) -> bool:
        return self.mark in ("(", "[")

    def acronym(self) -> list[Word]:
        """The phrase's letters if it is only an acronym: "OSDI '14", "Proceedings of ACM SIGIR 1996", "(Coling)"."""
        letters = [word for word in self.words if word.role not in _AROUND_ACRONYM and not is_numeral(word)]
        if not 0 < len(letters) <= 3 or "event" in self.roles or self.is_place:
            return []
        is_dated = not self.roles.isdisjoint(("year", "number")) and "month" not in self.roles
        is_alone = len(letters) == 1 and letters[0].role == "topic" and (is_dated or self.is_bracketed)
        return letters if is_alone or all(word.is_capitals or len(word.text) == 1 for word in letters) else []

    def excerpt(self, kept: Sequence[bool]) -> str:
        """The text without the words that are not kept."""
        pieces, end = [], 0
        for found, keep in zip(TOKEN.finditer(self.text), kept, strict=True):
            if keep:
                pieces += [self.text[end : found.start()] if pieces else "", found[0]]
            end = found.end()
        if pieces and kept[-1]:
            pieces.append(self.text[end:])
        return "".join(pieces).strip(" '’\"“”`-")


def phrases_of(spelling: str) -> list[Phrase]:
    pieces = ["", *_BREAK.split(spelling)]
    phrases = (Phrase(mark.strip(), text) for mark, text in zip(pieces[::2], pieces[1::2], strict=True))
    return [phrase for phrase in phrases if phrase.words]


def is_numeral(word: Word) -> bool:
    return word.role == "number" or (len(word.plain) > 1 and ROMAN.fullmatch(word.plain) is not None)


def acronym_key(letters: Sequence[Word]) -> str:
    """HLT-NAACL is NAACL HLT, and K-CAP is KCAP."""
    plain = [word.text.lower() if word.text.isascii() else word.plain for word in letters]
    return "".join(sorted(plain) if all(len(piece) > 2 for piece in plain) else plain)

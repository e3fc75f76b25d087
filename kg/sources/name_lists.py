"""Splits a list of names that stands in one cell or on one line."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

from kg.sources.mentions import ends_list
from kg.values.names import PARTICLES, is_initials, names_an_organization

_STRONG = re.compile(r"[;|\n；、•·]|(?<= )/(?= )")
_AND = re.compile(r"(?:, ?| )(?:and|AND|&|und|et(?! al)) ")
_LEADING_AND = re.compile(r"^(?:and|&|und) ")
_ET_AL = re.compile(r"[,;]? ?(?:\b(?:et\.? ?al\.?|(?:and )?others)|\.\.\.|…)$", re.I)
_SUFFIX = re.compile(r"(?:Jr|Sr|Jnr|III|2nd|3rd|Ph\.?D|Inc|Ltd)\.?|JR\.")
_LISTED = re.compile(r"""\[\s*['"](.*)['"]\s*\]""", re.S)
_BETWEEN_QUOTED = re.compile(r"""['"], ?['"]""")
_HAN_NAME = re.compile("[\u3400-\u9fff\uac00-\ud7a3]{2,4}")
_LONGEST_NAME = 200
_HONORIFIC = re.compile(r"^(?:(?:Prof|Dr|Assoc|Assist|Asst|Ing|Mrs?|Ms)\.[- ]*)+")


class NameList(NamedTuple):
    names: list[str]
    is_cut: bool = False  # it ends in "et al."
    is_guessed: bool = False  # its commas could as well be read the other way


def split_names(text: str, family_first: bool | None = None) -> NameList:
    """`family_first` settles `Ortega Diaz, Maria Luisa`, which may be one name or two."""
    text = _plain(text)
    is_cut = ends_list(text)
    if is_cut:
        text = text[:-20] + _ET_AL.sub("", text[-20:])
    is_separated = bool(_STRONG.search(text))
    parts = [name for part in _STRONG.split(text) if part.strip(" ,") for name in _split_at_and(part)]
    if is_separated or (len(parts) > 1 and all(part.count(",") == 1 for part in parts)):
        family_first = True
    elif len(parts) > 1 and "," not in parts[-1] and all(map(_is_one_word, _tokens(",".join(parts)))):
        return NameList([name for part in parts for name in _tokens(part)], is_cut)  # Roe, Li & Dam
    elif len(parts) > 1 and "," not in parts[-1]:
        family_first = False
    lists = [_split_at_commas(part, family_first) for part in parts]
    return NameList([name for one in lists for name in one.names], is_cut, any(one.is_guessed for one in lists))


def writes_family_first(cells: Iterable[str]) -> bool | None:
    """What the plain cases in a column show. None if they are few, or disagree."""
    lists = (split_names(cell[:300]) for cell in cells)
    firsts = [found.names[0] for found in lists if found.names and not found.is_guessed]
    votes = ["," in name for name in firsts if " " in name and not names_an_organization(name)]
    if sum(votes) >= max(3, 0.9 * len(votes)):
        return True
    return False if votes and sum(votes) <= 0.1 * len(votes) else None


def split_run_together(text: str) -> list[str]:
    """SpringerLink puts nothing between names: `Ana LiJohn McBride`. A name has two words, and ends in no prefix."""
    names: list[str] = []
    for piece in _at_capitals(text):
        *given, family = _HONORIFIC.sub("", names[-1]).split(" ") if names else [""]
        is_prefix = family in ("Mc", "Mac") or (family.lower() in PARTICLES and " " not in piece)
        if names and (not given or is_prefix) and len(names[-1]) < _LONGEST_NAME:
            names[-1] += piece
        else:
            names.append(piece)
    if len(names) > 1 and " " not in names[-1]:
        names[-2:] = ["".join(names[-2:])]
    return [_HONORIFIC.sub("", name) for name in names]


def _at_capitals(text: str) -> list[str]:
    cuts = [
        place
        for place in range(2, len(text))
        if text[place].isupper() and (text[place - 1].islower() or _ends_short_name(text, place))
    ]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def _ends_short_name(text: str, place: int) -> bool:
    """`Ravi KAna Li`, `Ravi K.Ana Li` and `John Roe Jr.Ana Li`."""
    before = text[max(0, place - 4) : place]
    return text[place + 1 : place + 2].islower() and bool(re.search(r" (?:[A-Z]\.?|Jr\.)$", before))


def is_braced(name: str) -> bool:
    """As in BibTeX, braces mark an organisation's name."""
    return name.startswith("{") and name.endswith("}") and name.count("{") == 1


def _plain(text: str) -> str:
    """An entity's semicolon separates nothing; a list may be written as a program prints it."""
    text = html.unescape(text) if "&" in text and ";" in text else text
    if listed := _LISTED.fullmatch(text.strip()):
        text = _BETWEEN_QUOTED.sub(";", listed[1]) + ";"
    return "\n".join(" ".join(line.split()) for line in text.replace("，", ", ").strip().split("\n"))


def _split_at_and(text: str) -> list[str]:
    """The `and` of `Food and Drug Administration` stays."""
    parts = _AND.split(_LEADING_AND.sub("", text.strip(" ,")))
    is_one = is_braced(text.strip()) or (names_an_organization(text) and not any(map(_is_surely_a_person, parts)))
    return [text.strip(" ,")] if is_one and len(parts) > 1 else parts


def _is_surely_a_person(text: str) -> bool:
    words = text.split()
    has_marks = "," in text or any(map(is_initials, words))
    return not names_an_organization(text) and len(words) > 1 and (has_marks or len(words) == 2)


def _split_at_commas(text: str, family_first: bool | None) -> NameList:
    tokens = [text] if is_braced(text) else _tokens(text)
    if len(tokens) < 2 or all(map(_HAN_NAME.fullmatch, tokens)):
        return NameList(tokens)
    if any(map(_is_only_initials, tokens[1:])):
        return NameList(_paired_by_initials(tokens))
    if any(map(names_an_organization, tokens)):
        return NameList(tokens if any(map(_is_surely_a_person, tokens)) and not family_first else [text])
    if any(map(_has_initials, tokens[::2])):
        return NameList(tokens)
    if " " not in tokens[0] and len(tokens) > 2 and all(map(_is_whole_name, tokens[2:])):  # Only the first is inverted.
        return NameList([", ".join(tokens[:2]), *tokens[2:]])
    if len(tokens) % 2:
        return NameList([text] if len(tokens) == 3 and family_first and " " not in "".join(tokens) else tokens)
    return _paired_or_not(tokens, family_first)


def _paired_or_not(tokens: list[str], family_first: bool | None) -> NameList:
    """Of an even number of parts, none of which is initials alone."""
    pairs = [f"{family}, {given}" for family, given in zip(tokens[::2], tokens[1::2], strict=True)]
    if len(tokens) > 2 and " " not in "".join(tokens):  # They may all be family names.
        return NameList(pairs, is_guessed=not family_first)
    if not all(map(_is_whole_name, tokens)) and (len(tokens) == 2 or not any(map(_is_whole_name, tokens[::2]))):
        return NameList(pairs)
    if all(is_initials(token.split()[-1]) for token in tokens[1::2]):
        return NameList(pairs)
    if len(tokens) > 2 or (is_initials(tokens[1].split()[0]) and not family_first):
        return NameList(tokens, is_guessed=not all(map(_is_whole_name, tokens)))
    return NameList(pairs if family_first else tokens, is_guessed=family_first is None)


def _tokens(text: str) -> list[str]:
    """What stands between commas, each with the `Jr.` that follows it."""
    tokens: list[str] = []
    for token in filter(None, map(str.strip, text.split(","))):
        if tokens and _SUFFIX.fullmatch(token):
            tokens[-1] += f", {token}"
        else:
            tokens.append(token)
    return tokens


def _paired_by_initials(tokens: list[str]) -> list[str]:
    """`Roe, J., Li, Ana, Van Dam, P. R.`: a family name, then initials or a single given name."""
    names: list[str] = []
    is_open = False
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if is_open and (_is_only_initials(token) or (_is_family_name(names[-1]) and not _is_only_initials(following))):
            names[-1] += f", {token}"
            is_open = False
        else:
            names.append(token)
            is_open = True
    return names


def _is_only_initials(token: str) -> bool:
    words = [word for word in token.partition(",")[0].split() if word not in PARTICLES and not _SUFFIX.fullmatch(word)]
    return bool(words) and all(
        is_initials(word.strip("-")) or re.fullmatch(r"[A-Z]\.?-[a-z]\.?", word) for word in words
    )


def _has_initials(token: str) -> bool:
    words = token.partition(",")[0].split()
    return len(words) > 1 and any(map(is_initials, words))


def _is_family_name(token: str) -> bool:
    """One word, or words that start with a particle."""
    words = token.partition(",")[0].split()
    return len(words) == 1 or (words[0] in PARTICLES and not _has_initials(token))


def _is_whole_name(token: str) -> bool:
    return not _is_family_name(token)


def _is_one_word(token: str) -> bool:
    return " " not in token and not is_initials(token)

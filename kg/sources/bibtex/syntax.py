"""The syntax of one BibTeX entry, read as leniently as is safe."""

import re

from msgspec import Struct

from kg.sources.limits import NESTING

Value = str | list[str]
"""Text, or text and the names of macros by turns, beginning and ending with text."""

Fields = list[tuple[str, Value]]


class Body(Struct):
    key: str
    fields: Fields
    end: int
    fault: str = ""  # empty if the entry is sound


def _balanced(depth: int) -> str:
    return r"[^{}]*+" if depth == 0 else rf"[^{{}}]*+(?:\{{{_balanced(depth - 1)}\}}[^{{}}]*+)*+"


# Scopus writes names such as `funding_text 1`.
_NAME = r"""[^\s=,{}()"#%@]{1,100}+(?:[ \xa0]\w{1,30}+){0,3}+"""
_GAP = r"(?:[\s,]++|%[^\n]*+)*+"
_QUOTE_WITHIN = rf'\\"(?![ \t]*+(?:,?[ \t]*\n|,\s*{_NAME}\s*=))'  # M\"uller, though BibTeX wants it in braces
_QUOTED = rf'"((?:[^"{{}}\\]++|{_QUOTE_WITHIN}|\\\\?|\{{{_balanced(12)}\}})*+)"'
_SIMPLE_VALUE = rf"\{{({_balanced(0)})\}}|\{{({_balanced(3)})\}}|{_QUOTED}|(\d++)"  # the commonest and quickest first
_SIMPLE_FIELD = re.compile(rf"[\s,]*+([\w-]++)\s*+=\s*+(?:{_SIMPLE_VALUE})(?=\s*+[,}})])")
_FIELD_START = re.compile(rf"{_GAP}({_NAME})\s*+=\s*+")
_PART = re.compile(rf'{_QUOTED}|(\d[^\s,#{{}}()"]*+)|([^\s,#{{}}()"=%]++)')
_JOIN = re.compile(r"\s*+#\s*+")
_CLOSE = re.compile(rf"{_GAP}[}})]")
_BRACE = re.compile("[{}]")
_KEY = re.compile(rf"\s*+([^\s,]*+)\s*+,(?=\s*+[a-zA-Z]{{1,100}}+\s*+=|{_GAP}(?:{_NAME}\s*=|[}})]))")
_ODD_KEYS = (
    re.compile(r"()(?=\s*+[\w-]+\s*=\s*[{{\"\w])"),
    re.compile(rf"\s*+([^\n=]{{0,500}}?)(?:,|\n|(?=[}})]\s*(?:@|\Z)))(?={_GAP}(?:{_NAME}\s*=|[}})]))"),
    re.compile(r"\s*+([^\s,]{0,500})"),
)
_MORE_FIELDS = re.compile(rf"[^\n@%]*,[ \t]*\n?\s*{_NAME}\s*=\s*[{{\"\w]")
_LOOSE_FIELD = re.compile(r"""(?:^[ \t,]*+|\A\s*+|(?<=[}"\d]),\s*+)([A-Za-z][\w-]*+)[ \t]*+=[ \t]*+(?=[{"\w])""", re.M)
_AFTER_VALUE = re.compile(r"""[\s,})]*+(?:\Z|%)|[ \t]*+(?:,[^\n}"]*+)?\n""")
_ENTRY_END = re.compile(r"\n[ \t]*+[})]|\}\s*+\Z")
_SWALLOWED_FIELD = re.compile(r"""(?:[}"]\s*,|,[ \t]*\n)\s*+[A-Za-z][\w-]*+\s*=\s*[{"\w]""")


def read_body(text: str, start: int, limit: int) -> Body:
    """The key and the fields of an entry whose opening brace ends at `start`. Nothing past `limit` is looked at."""
    key = _KEY.match(text, start, limit) or next(filter(None, (odd.match(text, start, limit) for odd in _ODD_KEYS)))
    fields, end = read_fields(text, key.end(), limit)
    closed = _CLOSE.match(text, end, limit)
    if closed and not _MORE_FIELDS.match(text, closed.end(), limit):
        return Body(key[1].strip(), fields, closed.end())
    if closed:
        fault = "a closing brace too many"
    elif text[end:limit].strip(", \t\n") or any(map(_swallows_a_field, fields)):
        fault = "unbalanced braces or quotes, or text that is no field"
    else:
        return Body(key[1].strip(), fields, end, "no closing brace")
    return Body(key[1].strip(), _salvage(text[key.end() : limit]), limit, fault)


def read_fields(text: str, position: int, limit: int) -> tuple[Fields, int]:
    """As many as can be read, and where they end."""
    fields: Fields = []
    simple = _SIMPLE_FIELD.match
    while True:
        if found := simple(text, position, limit):
            fields.append((found[1].lower(), found[found.lastindex or 0]))
            position = found.end()
        elif (found := _FIELD_START.match(text, position, limit)) and (read := read_value(text, found.end(), limit)):
            fields.append((found[1].lower(), read[0]))
            position = read[1]
        else:
            return fields, position


def read_value(text: str, position: int, limit: int) -> tuple[Value, int] | None:
    """Parts joined by `#`."""
    parts: list[list[str]] = [[]]
    while True:
        if text.startswith("{", position, limit):
            if (end := group_end(text, position, limit)) is None:
                return None
            parts[-1].append(text[position + 1 : end - 1])
        elif found := _PART.match(text, position, limit):
            end = found.end()
            if found[3]:
                parts += [[found[3]], []]
            else:
                parts[-1].append(found[1] or found[2] or "")
        elif text.startswith((",", "}"), position, limit):
            end = position
        else:
            return None
        if not (join := _JOIN.match(text, end, limit)):
            return "".join(parts[0]) if len(parts) == 1 else ["".join(part) for part in parts], end
        position = join.end()


def group_end(text: str, start: int, limit: int) -> int | None:
    """Just past the brace that closes the one at `start`. As in BibTeX, a backslash hides no brace."""
    depth = 0
    for brace in _BRACE.finditer(text, start, limit):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
        if depth > NESTING:
            break
    return None


def _swallows_a_field(field: tuple[str, Value]) -> bool:
    return isinstance(field[1], str) and bool(_SWALLOWED_FIELD.search(field[1]))


def _salvage(body: str) -> Fields:
    """Where braces cannot be trusted, a field runs to the next thing that looks like the start of one."""
    _, *pieces = _LOOSE_FIELD.split(body)
    fields: Fields = []
    for place in range(0, len(pieces), 2):
        value = _loose_value(pieces[place + 1], is_last=place + 2 == len(pieces))
        if value is not None:
            fields.append((pieces[place].lower(), value))
    return fields


def _loose_value(written: str, is_last: bool) -> Value | None:
    """None for a last value that the end of the entry has cut off, since half a value would mislead."""
    read = read_value(written, 0, len(written))
    if read and _AFTER_VALUE.match(written, read[1]):
        is_cut = is_last and read[1] == len(written) and not written.endswith(("}", '"'))
        return None if is_cut else read[0]
    if is_last:
        if not (end := _ENTRY_END.search(written)):
            return None
        written = written[: end.start()]
    text = written.strip(" \t\n,")
    return text[1:].removesuffix('"') if text.startswith('"') else text.removeprefix("{").removesuffix("}")

"""The LaTeX commands that a `@preamble` defines, and their use in fields."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kg.sources.bibtex.syntax import group_end
from kg.sources.limits import MACRO_LENGTH
from kg.values.latex import is_known_command

_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command\*?\s*+\{?\s*+\\([a-zA-Z]+)\s*+\}?\s*+(?:\[(\d)\])?"
    r"|def\s*+\\([a-zA-Z]+)\s*+(?:#\d){0,8}?(?:#(\d))?)\s*+(?=\{)"
)
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_TYPESETTING = re.compile(r"\\(?:[hv]box|kern|raise|lower|font|if|csname|char|def|let|setbox|[lr]lap|catcode|@)")
_LONGEST_GROUP = 2000
_PASSES = 4


class Command(NamedTuple):
    arity: int
    body: str


def defined_commands(preamble: str) -> Iterator[tuple[str, Command]]:
    """Those that stand for text. A logo built of boxes and kerns reads better as its name."""
    for found in _DEFINITION.finditer(preamble):
        name, end = found[1] or found[3], group_end(preamble, found.end(), found.end() + _LONGEST_GROUP)
        if end and not _TYPESETTING.search(body := preamble[found.end() + 1 : end - 1]) and not is_known_command(name):
            yield name, Command(int(found[2] or found[4] or 0), body)


def apply_commands(text: str, commands: Mapping[str, Command]) -> str:
    """A few passes only, since a command may be defined by itself."""
    for _ in range(_PASSES):
        pieces, position, room = [], 0, MACRO_LENGTH
        for found in _COMMAND.finditer(text):
            if (
                found.start() >= position
                and found[1] in commands
                and (use := _use(text, found.end(), commands[found[1]]))
            ):
                if (room := room - len(use[0])) < 0:
                    return text
                pieces += [text[position : found.start()], "{", use[0], "}"]
                position = use[1]
        if not pieces:
            break
        text = "".join(pieces) + text[position:]
    return text


def _use(text: str, position: int, command: Command) -> tuple[str, int] | None:
    arguments = {}
    for number in range(1, command.arity + 1):
        end = group_end(text, position, position + _LONGEST_GROUP) if text.startswith("{", position) else None
        if end is None:
            return None
        arguments[f"#{number}"], position = text[position:end], end
    return re.sub(r"#\d", lambda found: arguments.get(found[0], ""), command.body), position

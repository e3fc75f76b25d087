"""LaTeX as it stands in bibliographies, turned into plain text in a few passes, however it nests."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from kg.values.scripts import superscript
from kg.values.wordlists import rows

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckbt",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u0361",
        strict=True,
    )
)
_SYMBOLS = {
    name: text.replace("␣", " ")
    for text, names in rows(Path(__file__).with_name("latex-symbols.tsv"))
    for name in names.split()
}
_ESCAPES = dict.fromkeys("\\,;:\n\t", " ") | dict.fromkeys("-/!@", "")
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " "}
_STYLES = re.compile(
    r"em|it|bf|sc|sl|sf|rm|tt|cal|Bbb|relax|protect|xspace|unskip|noindent|tiny|small|[lL]arge|nobreak|allowbreak"
    r"|\w+(?:shape|series|family|size|font|style)|left|right|[bB]igg?|ensuremath|emph|[mh]box|text(?:it|bf|sc|tt|rm)?"
)

_MARKUP = re.compile(r"[\\$~]|--|``|''")
_UNMISTAKABLE = re.compile(r"""\\['"`^~&%]|\{\\[a-zA-Z]|\\[a-zA-Z]++\{|\$[^$]{0,200}?[\\^_][^$]{0,200}\$""")
_VERBATIM = re.compile(
    r"\\(?:url|path|nolinkurl)\s*+\{([^{}]*+)\}|\\(?:verb|path)([|=+])(.{0,300}?)\2|(https?://[^\s{}]+)"
)
_SILENT = re.compile(
    r"\\(?:noopsort|noop|sortnoop|SortNoop|href|[hv]space\*?|label|index|textcolor|color|foreignlanguage|begin|end)"
    r"\s*+\{[^{}]*+\}|\\(?:kern|raise|lower|hskip) ?-?[\d.]{1,9} ?(?:em|ex|pt)"
)
_CITATION = re.compile(r"\\cite[a-z]{0,9}\*?(?:\[[^\[\]]*+\])?\{([^{}]*+)\}")
_QUOTED = re.compile(r"\\(?:enquote|mkbibquote)\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_RAISED = re.compile(r"\\textsuperscript\s*+\{([^{}]*+)\}")
_MATH = re.compile(r"\$(?<!\\\$)\$?((?:[^$\\]|\\.){1,500}+)\$\$?(\d?)|\\\(((?:[^\\]|\\[^()]){1,500}+)\\\)", re.S)
_SCRIPT = re.compile(r"([_^])\s*+(?:\{((?:[^{}]|\{[^{}]*+\})*+)\}|([^\s{}]))?")
_TOKEN = re.compile(
    r"""\\(?P<accent>[`'^~=."]|[uvrHdckbt](?![a-zA-Z]))\s*+(?:\{\s*+){0,2}
        (?:\\(?P<inner>[\^~`'"]|[ud](?![a-zA-Z]))\s*+\{?)?
        (?P<letter>\\[ij](?![a-zA-Z])(?:\s++(?![A-Z]))?|[^\W\d_])
      | \\(?P<word>[a-zA-Z]+)(?P<gap>\s*)(?=(?P<next>\{[^}]|[A-Z])?)
      | \\(?P<escape>.)
      | ---? | `` | '' | ~(?<![\s(/]~)""",
    re.X | re.S,
)
# ScienceDirect escapes the braces that protect an acronym, and dblp escapes the whole of a formula.
_ESCAPED_PROTECTION = re.compile(r"\\\{([A-Z][\w-]*[A-Z\d][a-z]*)\\\}")
_ESCAPED_MATH = re.compile(
    r"\$[^$]{0,200}?[\\^_][^$]{0,200}\$|\\\([^()]{1,200}\\\)|\\(?:text|math)[a-z]{2,3}\{[^{}]*+\}"
)

# Characters that are text, not markup, wait in the private use area until the markup is gone.
_HIDING_PLACE = 0xF0000
_HIDE = {ord(character): _HIDING_PLACE + ord(character) for character in "{}~-$_^\\'"}
_HIDDEN = re.compile(f"[{''.join(map(chr, _HIDE.values()))}]")


def from_latex(text: str) -> str:
    """A bare `%`, `&`, `#` or `_` is text, as its writer meant it."""
    if not _MARKUP.search(text):
        return text.replace("{", "").replace("}", "")
    plain = _converted(text)
    return _ESCAPED_MATH.sub(lambda found: _converted(found[0]), plain) if "$" in plain or "\\" in plain else plain


def has_latex(text: str) -> bool:
    """For text from a format that has no LaTeX of its own, into which it was pasted."""
    return ("\\" in text or "$" in text) and bool(_UNMISTAKABLE.search(text))


def unescape(text: str) -> str:
    """For a link or an identifier, where `~` and `--` are themselves but exporters escape the rest."""
    if "\\" not in text and "{" not in text:
        return text
    text = re.sub(r"\\textasciitilde\s?|\\~|\$\\sim\$", "~", text)
    text = re.sub(r"\\(textunderscore|textless|textgreater)\s?", lambda found: _SYMBOLS[found[1]], text)
    text = re.sub(r"\\href\s*+\{([^{}]*+)\}\{[^{}]*+\}|\$(\\?[_<>])\$", r"\1\2", text)
    return re.sub(r"\\(?:url|path|doi)(?=\s*\{)|[\\{}]", "", text)


def is_known_command(name: str) -> bool:
    """Whether it is converted here, so that a file's own definition of it need not be followed."""
    used = f"\\{name}{{}}"
    special = (_VERBATIM, _SILENT, _CITATION, _QUOTED, _RAISED)
    return name in _ACCENTS or _meaning(name) is not None or any(pattern.match(used) for pattern in special)


def _converted(text: str) -> str:
    if "\\" in text or "://" in text:
        text = _VERBATIM.sub(lambda found: (found[3] or unescape(found[1] or found[4] or "")).translate(_HIDE), text)
        text = _ESCAPED_PROTECTION.sub(r"\1", _SILENT.sub("", text))
        text = _CITATION.sub(r"[\1]", _QUOTED.sub(r"“\1”", text))
        text = _RAISED.sub(lambda found: superscript(found[1]), text)
    if "$" in text or "\\(" in text:
        text = _MATH.sub(_math, text)
    text = _TOKEN.sub(_token, text).replace("{", "").replace("}", "")
    return text if text.isascii() else _HIDDEN.sub(lambda found: chr(ord(found[0]) - _HIDING_PLACE), text)


def _math(found: re.Match[str]) -> str:
    formula, digit = found[1] or found[3], found[2] or ""
    is_money = found[1] and formula[0].isdigit() and (digit or formula[-1].isspace())
    if is_money and not re.search(r"[\\^_]", formula):
        return found[0]
    return "{" + _SCRIPT.sub(_script, _TOKEN.sub(_token, formula.replace("''", "″"))) + "}" + digit


def _script(found: re.Match[str]) -> str:
    """A subscript reads well on the line, as in CO2; a superscript does not."""
    body = (found[2] or found[3] or "").replace("{", "").replace("}", "").strip()
    if found[1] == "_" or body in ("", "st", "nd", "rd", "th", "′", "*", "∗", "†", "®", "TM"):
        return body
    if body == "∘":
        return "°"
    return raised if (raised := superscript(body)) != body else "^" + body


def _token(found: re.Match[str]) -> str:
    if found["accent"]:
        letter = found["letter"].strip("\\ \n\t").replace("ı", "i")
        opened = "{" * found[0].count("{")  # so that braces still pair up within a formula
        return opened + unicodedata.normalize(
            "NFC", letter + _ACCENTS.get(found["inner"], "") + _ACCENTS[found["accent"]]
        )
    if found["word"]:
        following = found["next"] or ""
        return _command(found["word"], " " if found["gap"] else "", following.startswith("{"), following.isalpha())
    if found["escape"]:
        return _ESCAPES.get(found["escape"], found["escape"].translate(_HIDE))
    return _LIGATURES[found[0]]


@lru_cache(maxsize=4096)
def _command(name: str, gap: str, has_argument: bool, before_capital: bool) -> str:
    meaning = _meaning(name)
    if meaning is None:  # A logo, or a user's own command: its argument is the text, or else its name is.
        return "" if has_argument and not name.endswith("TeX") else name + gap
    # TeX swallows the space after any command, but the writers of `\alpha decay` and `Wei\ss Anna` mean it.
    is_letter = len(name) <= 2 and len(meaning) == 1 and "LATIN" in unicodedata.name(meaning, "")
    is_within_word = is_letter and not (before_capital and meaning.islower())
    return meaning.translate(_HIDE) + ("" if is_within_word or not meaning or name.startswith("text") else gap)


def _meaning(name: str) -> str | None:
    if name.endswith("TeX"):
        return name
    return "" if _STYLES.fullmatch(name) else _SYMBOLS.get(name) or _library_symbols().get(name)


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    found = ((macro.macroname, macro.simplify_repl) for macro in get_default_latex_context_db().iter_macro_specs())
    return {
        name: text
        for name, text in reversed(list(found))
        if isinstance(text, str) and 0 < len(text) < 4 and "%" not in text
    }

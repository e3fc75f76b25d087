"""LaTeX as it stands in bibliographies, turned into plain text in a few passes, however it nests."""

import re
import unicodedata
from functools import lru_cache

from kg.values.scripts import superscript

_ACCENTS = dict(zip("`'^~=u.\"rHvdckbt", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u0361", strict=True))  # fmt: skip

# Commands that pylatexenc lacks, or drops.
_SYMBOLS = {
    **{logo: logo for logo in ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX", "ConTeXt")},
    **{"LaTeXe": "LaTeX2e", "slash": "/", "hyphen": "-", "textbraceleft": "\\{", "textbraceright": "\\}"},
    **{"lbrace": "\\{", "rbrace": "\\}", "textunderscore": "_", "textquotesingle": "'", "textquotedbl": '"'},
    **{"textless": "<", "textgreater": ">", "textbar": "|", "textasciitilde": "~", "textasciicircum": "^"},
    **dict.fromkeys(("par", "newline", "newblock", "space", "quad", "item", "addspace", "nobreakspace"), " "),
}
_ESCAPES = {"\\": " ", ",": " ", ";": " ", ":": " ", "\n": " ", **dict.fromkeys("-/!@()[]", "")}
_STYLES = re.compile(
    r"em|it|bf|sc|sl|sf|rm|tt|cal|Bbb|relax|protect|xspace|unskip|noindent|tiny|small|[lL]arge|nobreak|allowbreak"
    r"|\w+(?:shape|series|family|size|font|style)|left|right|[bB]igg?"
)

_VERBATIM = re.compile(r"\\(?:url|path|nolinkurl)\s*\{([^{}]*)\}|(https?://[^\s{}]+)")
_SILENT = re.compile(
    r"\\(?:noopsort|noop|sortnoop|SortNoop|href|[hv]space\*?|label|index|textcolor|color|foreignlanguage|begin|end)"
    r"\s*\{[^{}]*\}"
)
_QUOTED = re.compile(r"\\(?:enquote|mkbibquote)\s*\{((?:[^{}]|\{[^{}]*\})*+)\}")
_RAISED = re.compile(r"\\textsuperscript\s*\{([^{}]*)\}")
_MATH = re.compile(r"(?<!\\)\$\$?((?:[^$\\]|\\.){1,500}+)\$\$?(\d?)|\\\((.{1,500}?)\\\)", re.S)
_SCRIPT = re.compile(r"(?<!\\)([_^])\s*(?:\{([^{}]*)\}|(\w))?")
_TOKEN = re.compile(
    r"""\\(?P<accent>[`'^~=."]|[uvrHdckbt](?![a-zA-Z]))\s*+(?P<open>\{\s*)?\{?(?P<letter>\\[ij](?![a-zA-Z])\s*|[^\W\d_])
      | \\(?P<word>[a-zA-Z]+)(?P<gap>\s*)(?P<argument>(?=\{[^}]))?
      | \\(?P<escape>.)
      | ---? | `` | '' | (?<![\s(/])~""",
    re.X | re.S,
)
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " "}
_MARKUP = re.compile(r"[\\$~]|--|``|''")
# Characters that are text, not markup, wait in the private use area until the markup is gone.
_HIDE = {ord(character): 0xF0000 + ord(character) for character in "{}~-$_^\\'"}
_SHOW = {hidden: plain for plain, hidden in _HIDE.items()}


def from_latex(text: str) -> str:
    """A bare `%`, `&`, `#` or `_` is text, as its writer meant it."""
    if not _MARKUP.search(text):
        return text.replace("{", "").replace("}", "")
    if "\\" in text or "://" in text:
        text = _VERBATIM.sub(lambda found: _verbatim(found[1] or found[2] or ""), text)
        text = _QUOTED.sub(r"“\1”", _SILENT.sub("", text))
        text = _RAISED.sub(lambda found: superscript(found[1]), text)
    if "$" in text or "\\(" in text:
        text = _MATH.sub(_math, text)
    return _TOKEN.sub(_token, text).replace("{", "").replace("}", "").translate(_SHOW)


def unescape(text: str) -> str:
    """For a link or an identifier, where `~` and `--` are themselves but exporters escape the rest."""
    if "\\" not in text and "{" not in text:
        return text
    text = re.sub(r"\\textasciitilde\s?|\\~|\$\\sim\$", "~", text.replace("\\textunderscore ", "_"))
    text = re.sub(r"\\text(underscore|less|greater)\s?", lambda found: _SYMBOLS["text" + found[1]], text)
    return re.sub(r"\\(?:url|path|doi|href)(?=\s*\{)|[\\{}]|\$(?=\\)", "", text)


def _verbatim(text: str) -> str:
    return unescape(text).translate(_HIDE)


def _math(found: re.Match[str]) -> str:
    formula, digit = found[1] or found[3], found[2] or ""
    is_money = found[1] and formula[0].isdigit() and (digit or formula[-1].isspace())
    if is_money and not re.search(r"[\\^_]", formula):
        return found[0]
    return "{" + _SCRIPT.sub(_script, formula).replace("''", "″") + "}" + digit


def _script(found: re.Match[str]) -> str:
    body = found[2] or found[3] or ""
    if found[1] == "_":
        return "{" + body + "}"
    raised = superscript(body)
    return raised if raised != body or body in ("st", "nd", "rd", "th") else "^" + body


def _token(found: re.Match[str]) -> str:
    if found["accent"]:
        return unicodedata.normalize("NFC", found["letter"].strip("\\ \n\t") + _ACCENTS[found["accent"]])
    if found["word"]:
        return _command(found["word"], found["gap"], found["argument"] is not None)
    if found["escape"]:
        return _ESCAPES.get(found["escape"], found["escape"].translate(_HIDE))
    return _LIGATURES[found[0]]


@lru_cache(maxsize=4096)
def _command(name: str, gap: str, has_argument: bool) -> str:
    if _STYLES.fullmatch(name) or (has_argument and name.startswith(("math", "mkbib"))):
        return ""
    symbol = _SYMBOLS[name].lstrip("\\") if name in _SYMBOLS else _symbol(name)
    if symbol is None:  # A user's own command: its argument is the text, or else its name is the best guess.
        return "" if has_argument else name + gap
    is_letter = len(name) <= 2 and symbol.isalpha() and "LATIN" in unicodedata.name(symbol[0], "")
    return symbol.translate(_HIDE) + ("" if is_letter or name.startswith("text") else gap)


def _symbol(name: str) -> str | None:
    from pylatexenc.latex2text import get_default_latex_context_db

    specification = _once(get_default_latex_context_db).get_macro_spec(name)
    symbol = specification.simplify_repl if specification else None
    return symbol if isinstance(symbol, str) and symbol and "%" not in symbol else None


@lru_cache(maxsize=1)
def _once(load):  # type: ignore[no-untyped-def]
    return load()

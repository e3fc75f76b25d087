"""An entry's fields in full: macros expanded, and what `xdata` and `crossref` lend added."""

import re

from msgspec import Struct
from msgspec.structs import replace

from kg.batch.grouping import digest
from kg.errors import SourceError
from kg.model import Notice
from kg.sources.bibtex.commands import apply_commands
from kg.sources.bibtex.definitions import PARENT, Definitions, TooLargeError, entry_of, parent_names
from kg.sources.bibtex.scanner import Entry
from kg.sources.format import Definition
from kg.sources.limits import EXPANDED_PIECE_SIZE, NESTING
from kg.values.identifiers import dblp_key

TextFields = list[tuple[str, str]]

# What describes or identifies the parent alone. BibTeX would lend these too, and make one work of a whole volume.
_NOT_LENT = re.compile(
    r"doi|.*url.*|ee|pdf|file|eprint.*|archiveprefix|primaryclass|arxiv.*|pmid|.*hash|unique-id|ids|key|label|type"
    r"|abstract|note|annot.*|addendum|pages|(?:sub|short|sort|index.*)title|titleaddon|affiliations?|references"
    r"|crossref|xdata|timestamp|entryset|related.*|options"
)
_LINKS = ("xdata", "crossref")
_SAME_FIELD = {"date": "year", "journaltitle": "journal", "location": "address"}
_WHOLES = frozenset(("proceedings", "collection", "book", "reference"))
_PARTS = frozenset(("inproceedings", "conference", "incollection", "inbook", "inreference", "bookinbook"))


class Expanded(Struct):
    type: str
    fields: TextFields
    volume_key: str
    notices: list[Notice]


class Expander:
    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._parents: dict[Definition, Expanded | None] = {}  # None while it is being expanded
        self._room = EXPANDED_PIECE_SIZE

    def expand(self, entry: Entry, file: int, place: int, depth: int = 0) -> Expanded:
        fields: TextFields = [(n, v) for n, v in entry.fields if isinstance(v, str) and n not in _LINKS]
        if len(fields) == len(entry.fields) and not self._definitions.commands(file):
            expanded = Expanded(entry.type, fields, "", [])
        else:
            expanded = self._in_full(entry, file, place, depth)
        if entry.type in _WHOLES and self._definitions.own(PARENT + entry.key.lower(), file):
            return replace(expanded, volume_key=_volume_key(entry.key, expanded.fields))
        return expanded

    def _in_full(self, entry: Entry, file: int, place: int, depth: int) -> Expanded:
        notices: list[Notice] = []
        fields = [(name, self._definitions.expand(value, name, file, place, notices)) for name, value in entry.fields]
        if commands := self._definitions.commands(file):
            fields = [(name, apply_commands(text, commands) if "\\" in text else text) for name, text in fields]
        expanded, own = Expanded(entry.type, fields, "", notices), dict(fields)
        for link in _LINKS:
            for key in _few(parent_names(own.get(link, ""))):
                expanded = _inherit(expanded, link, key, self._parent(key.lower(), file, place, depth))
        self._room -= sum(len(text) for _, text in expanded.fields) - (entry.end - entry.start)
        if self._room < 0:
            raise SourceError(f"its macros and parents expand to over {EXPANDED_PIECE_SIZE:,} characters in one place")
        return expanded

    def _parent(self, key: str, file: int, place: int, depth: int) -> Expanded | None:
        found = self._definitions.find(PARENT + key, file, place)
        if not found:
            return None
        if depth > NESTING:
            raise TooLargeError(f"its parents have parents more than {NESTING} deep")
        definition = max(found, key=lambda definition: (len(definition.text), definition.text))
        if definition in self._parents:
            return self._parents[definition] or Expanded(
                "", [], "", [Notice("circular crossref", f"{key} is its own parent, or its parent's")]
            )
        self._parents[definition] = None
        try:
            parent = self.expand(entry_of(definition), definition.file, definition.place, depth + 1)
        finally:
            del self._parents[definition]
        self._parents[definition] = parent = replace(parent, notices=list(dict.fromkeys(parent.notices)))
        return parent


def _few(keys: list[str]) -> list[str]:
    if len(keys) > NESTING:
        raise TooLargeError(f"it has more than {NESTING} parents")
    return keys


def _inherit(child: Expanded, link: str, key: str, parent: Expanded | None) -> Expanded:
    if link == "crossref" and _is_part(child.type, parent.type if parent else ""):
        child = replace(child, volume_key=_volume_key(key, parent.fields if parent else []))
    if parent:
        lent = _lent(parent, child.type, child.fields, link)
        return replace(child, fields=child.fields + lent, notices=child.notices + parent.notices)
    if dblp_key(key) and {"booktitle", "year"} <= dict(child.fields).keys():
        return child  # dblp names the volume even where it has left nothing to it.
    message = f"no file has its {link} {key[:80]}. Add the one that does, as a source or by --lookup"
    return replace(child, notices=[*child.notices, Notice("missing parent", message)])


def _is_part(child_type: str, parent_type: str) -> bool:
    return child_type in _PARTS or (parent_type in _WHOLES and child_type not in _WHOLES)


def _lent(parent: Expanded, child_type: str, child: TextFields, link: str) -> TextFields:
    has = {_SAME_FIELD.get(name, name) for name, value in child if value.strip()}
    offered = parent.fields if link == "xdata" else _as_container(parent, child_type, has)
    return [(name, value) for name, value in offered if _SAME_FIELD.get(name, name) not in has]


def _as_container(parent: Expanded, child_type: str, has: set[str]) -> TextFields:
    """The parent's title is the child's book or journal. A child with no title of its own takes it as that too."""
    own = dict(parent.fields)
    fields = [(name, value) for name, value in parent.fields if not _NOT_LENT.fullmatch(name)]
    if parent.type in ("proceedings", "collection"):
        fields = [(name, value) for name, value in fields if name != "author"]
    if "title" in own and not own.get("booktitle") and not own.get("journal"):
        if parent.type == "periodical":
            fields.append(("journal", own["title"]))
        elif _is_part(child_type, parent.type):
            fields += [("booktitle", own["title"]), ("booksubtitle", own.get("subtitle", ""))]
    return [(name, value) for name, value in fields if not (name == "booksubtitle" and "booktitle" in has)]


def _volume_key(key: str, fields: TextFields) -> str:
    """Two files may use one key for different volumes, so the title is part of it."""
    if found := dblp_key(key):
        return f"dblp:{found}"
    if not fields:
        return ""
    own = dict(fields)
    return f"key:{key.lower()}-{digest(' '.join(own.get('title', own.get('booktitle', '')).split())) % 16**6:06x}"

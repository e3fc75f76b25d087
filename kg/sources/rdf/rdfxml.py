"""RDF/XML. lxml reads it first: unlike the RDF parser, it limits entities and nesting, and notices a cut."""

import re
from typing import Any

from lxml import etree
from pyoxigraph import RdfFormat

from kg.errors import SourceError
from kg.model import Notice
from kg.sources.format import Source
from kg.sources.rdf.terms import PREFIXES
from kg.sources.rdf.triples import Parsed, parse

_RDF = "{" + PREFIXES["rdf"] + "}"
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*+)?>)*+<(?:(?:[\w.-]+:)?RDF\s|[^<>]*?\srdf:about\s*=)",
    re.DOTALL,
)
_DECLARATION = re.compile(r"\A(\s*+)<\?xml\s[^>]*+>")
_STRAY = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|(&)(?!#?[\w.-]+;)|[\x00-\x08\x0b\x0c\x0e-\x1f]", re.DOTALL)
_CHUNK = 1 << 20


def recognises(head: str) -> bool:
    return PREFIXES["rdf"] in head and bool(_ROOT.match(head))


def parse_rdfxml(source: Source) -> Parsed:
    text = _STRAY.sub(lambda found: found[1] or ("&amp;" if found[2] else " "), _DECLARATION.sub(r"\1", source.text()))
    root, failure = _whole_descriptions(text)
    parsed = parse(etree.tostring(root, encoding="unicode"), RdfFormat.RDF_XML)
    parsed.failure = failure or parsed.failure
    parsed.notices += [Notice("RDF syntax error", f"{cause}; that value was not read") for _, cause in parsed.errors]
    for element in root.iter(etree.Element):
        label = element.get(_RDF + "nodeID")
        if len(element) and (written := element.get(_RDF + "about") or (label and f"_:{label}")):
            parsed.note_line(written, element.sourceline)  # type: ignore[arg-type]
    return parsed


def _whole_descriptions(text: str) -> tuple[etree._Element, SourceError | None]:
    """The root, without the description that an error or the file's end broke off."""
    options: dict[str, Any] = {"resolve_entities": "internal", "no_network": True, "remove_comments": True}
    parser = etree.XMLPullParser(("start", "end"), **options)
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK].encode(errors="replace"))
    except etree.XMLSyntaxError as error:
        return _salvaged(list(parser.read_events()), SourceError(_cause(error)))
    events = list(parser.read_events())
    try:
        return parser.close(), None
    except etree.XMLSyntaxError as error:
        return _salvaged(events, SourceError(f"it is cut off at line {error.lineno}; export it again"))


def _salvaged(events: list[Any], failure: SourceError) -> tuple[etree._Element, SourceError]:
    if not events or (root := events[0][1]).tag != _RDF + "RDF":
        raise failure
    ended = {element for event, element in events if event == "end"}
    for child in [child for child in root if child not in ended]:
        root.remove(child)
    return root, failure


def _cause(error: etree.XMLSyntaxError) -> str:
    code = error.code  # type: ignore[attr-defined]
    if code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
        return f"line {error.lineno}: it nests deeper than 256 elements, or a text or its entities exceed 10 MB"
    if code in (etree.ErrorTypes.ERR_UNDECLARED_ENTITY, etree.ErrorTypes.WAR_UNDECLARED_ENTITY):
        return (
            f"line {error.lineno}: {error.msg}, or it stands in another file, which is not opened; write out its text"
        )
    return f"line {error.lineno}: the XML is broken ({error.msg}); mend it to have the rest read"

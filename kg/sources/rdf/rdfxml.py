"""RDF/XML. lxml reads it first: unlike the RDF parser, it limits entities and nesting, and notices a cut."""

import re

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
    parser = etree.XMLPullParser(("start", "end"), resolve_entities="internal", no_network=True, remove_comments=True)
    unfinished: list[etree._Element] = []
    failure = None
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK].encode(errors="replace"))
            _follow(parser, unfinished)
        return parser.close(), None
    except etree.XMLSyntaxError as error:
        failure = SourceError(_cause(error, is_last_line=error.lineno >= text.rstrip().count("\n") + 1))
    _follow(parser, unfinished)
    if not unfinished or unfinished[0].tag != _RDF + "RDF":
        raise failure
    if len(unfinished) > 1:
        unfinished[0].remove(unfinished[1])
    return unfinished[0], failure


def _follow(parser: etree.XMLPullParser, unfinished: list[etree._Element]) -> None:
    """The root stays, so that what follows it costs nothing."""
    for event, element in parser.read_events():
        if event == "start":
            unfinished.append(element)
        elif len(unfinished) > 1:
            unfinished.pop()


def _cause(error: etree.XMLSyntaxError, is_last_line: bool) -> str:
    if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
        return f"line {error.lineno}: it nests deeper than 256 elements, or a text or its entities exceed 10 MB"
    if error.code == etree.ErrorTypes.ERR_UNDECLARED_ENTITY:
        return (
            f"line {error.lineno}: {error.msg}, or it stands in another file, which is not opened; write out its text"
        )
    if is_last_line and error.code != etree.ErrorTypes.ERR_DOCUMENT_END:
        return f"it is cut off at line {error.lineno}; export it again"
    return f"line {error.lineno}: the XML is broken ({error.msg}); mend it to have the rest read"

"""The formats that a build reads. A file is of the first that recognises it."""

from kg.sources import rdf
from kg.sources.bibtex.reader import BIBBASE, BIBTEX, BIBTEX_AMID_TEXT
from kg.sources.format import Format
from kg.sources.json import dialects
from kg.sources.tables import delimited, workbook
from kg.sources.tagged import medline, ris, wos
from kg.sources.xml import arxiv, dblp, other, pubmed

FORMATS: tuple[Format, ...] = (
    workbook.FORMAT,
    BIBTEX,
    BIBBASE,
    rdf.TURTLE,
    rdf.RDF_XML,
    rdf.JSON_LD,
    rdf.D2R_PAGES,
    dblp.DUMP,
    dblp.PAGE,
    dblp.SEARCH,
    pubmed.FORMAT,
    arxiv.FORMAT,
    dialects.CROSSREF,
    dialects.OPENALEX,
    dialects.DBLP,
    dialects.CSL,
    ris.FORMAT,
    wos.FORMAT,
    medline.FORMAT,
    delimited.FORMAT,
    BIBTEX_AMID_TEXT,
    delimited.OTHER_TABLE,
    dialects.OTHER_JSON,
    other.OTHER_XML,
)

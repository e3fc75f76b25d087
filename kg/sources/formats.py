"""The formats that a build reads. A file is of the first that recognises it."""

from kg.sources import rdf
from kg.sources.bibtex.reader import BIBBASE, BIBTEX
from kg.sources.format import Format

FORMATS: tuple[Format, ...] = (
    BIBBASE,
    rdf.TURTLE,
    rdf.RDF_XML,
    rdf.JSON_LD,
    rdf.D2R_PAGES,
    BIBTEX,
)

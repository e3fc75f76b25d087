"""A record as the rules see it."""

from typing import NamedTuple

from msgspec.structs import replace

from kg.identity.works.bylines import Byline, read_byline
from kg.identity.works.marks import Marks, read_marks
from kg.identity.works.outlets import Form, Outlet, declared_form, read_outlet
from kg.identity.works.places import Place, read_edition, read_place
from kg.identity.works.titles import Title, read_title
from kg.model import Kind, Record
from kg.values.minted import minted_id

# A work has one identifier of each of these schemes.
_EXCLUSIVE = ("doi:", "dblp:", "pmid:")
# These are made from title, authors and year, which a paper may share with its journal version.
_DERIVED = ("bibsonomy:", "bibbase:")


class Imprint(NamedTuple):
    """All that a veto looks at. The copies of one work have few distinct imprints, however many they are."""

    identifiers: frozenset[str]  # of the exclusive schemes
    minted: str | None
    is_preprint: bool | None  # None where the record says nothing of being published
    marks: Marks
    year: int | None
    outlet: Outlet
    form: Form | None  # by its entry type
    is_article: bool
    edition: int
    place: Place


class Sketch(NamedTuple):
    title: Title
    byline: Byline
    imprint: Imprint
    identifiers: frozenset[str]
    decisive: frozenset[str]  # the identifiers that make one work of all that carry them
    content: Record  # without its place in a file
    file: str


def all_identifiers(record: Record) -> tuple[str, ...]:
    return (*record.identifiers, *record.same_as, record.iri) if record.iri else record.identifiers + record.same_as


def sketch_of(record: Record) -> Sketch:
    title, outlet = read_title(record.title), read_outlet(record.container)
    form = declared_form(record)
    is_published = bool(form or record.container or record.identifier("doi"))
    exclusive = _EXCLUSIVE if is_published and not record.is_preprint else ("arxiv:", *_EXCLUSIVE)
    imprint = Imprint(
        identifiers=frozenset(it for it in record.identifiers if it.startswith(exclusive)),
        minted=(minted_id(record.iri) or (record.iri if record.filing else None)) if record.iri else None,
        is_preprint=record.is_preprint or (False if is_published else None),
        marks=read_marks(record.title, title),
        year=record.year,
        outlet=outlet,
        form=form,
        is_article=record.kind is Kind.ARTICLE and bool(record.journal),
        edition=read_edition(record.edition),
        place=read_place(record),
    )
    # On a published work, an arXiv id names its preprint, which a later version may name too.
    indecisive = _DERIVED if "arxiv:" in exclusive else ("arxiv:", *_DERIVED)
    decisive = frozenset(it for it in record.identifiers if not it.startswith(indecisive))
    content = replace(record, file="", number=0, line=0, notices=())
    return Sketch(
        title, read_byline(record), imprint, frozenset(all_identifiers(record)), decisive, content, record.file
    )

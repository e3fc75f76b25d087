"""What only a look at many records shows: an identifier or a title that several works have."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, pairwise

from kg.identity.works import findings as found
from kg.identity.works.bylines import compare_bylines
from kg.identity.works.outlets import Form
from kg.identity.works.places import compare_pages
from kg.identity.works.sketch import Sketch
from kg.identity.works.vetoes import title_veto
from kg.identity.works.wording import compare_titles

_ALL_PAIRS = 12  # carriers of an identifier; of more, only neighbours are compared
_COLUMN_WORDS = 4
_COLUMN_YEARS = 3

Slot = tuple[str, frozenset[str], int | None]
"""A title, its authors and a year."""


def discount(sketches: dict[int, Sketch]) -> dict[int, Sketch]:
    """The sketches, without the trust that such identifiers and titles do not deserve."""
    overused, columns = _overused_identifiers(sketches), _column_titles(sketches)
    discounted = {number: _discounted(sketch, overused, columns) for number, sketch in sketches.items()}
    if recurring := _recurring(discounted.values()):
        for number, sketch in discounted.items():
            if _slot(sketch) in recurring:
                discounted[number] = sketch._replace(title=sketch.title._replace(is_recurring=True))
    return discounted


def _discounted(sketch: Sketch, overused: set[str], columns: set[str]) -> Sketch:
    if not overused.isdisjoint(sketch.decisive):
        imprint = sketch.imprint._replace(identifiers=sketch.imprint.identifiers - overused)
        sketch = sketch._replace(decisive=sketch.decisive - overused, imprint=imprint)
    if sketch.title.letters in columns:
        sketch = sketch._replace(title=sketch.title._replace(is_stock=True))
    return sketch


def _overused_identifiers(sketches: dict[int, Sketch]) -> set[str]:
    """Such as a book's DOI on its chapters."""
    carriers: dict[str, list[Sketch]] = defaultdict(list)
    for sketch in sketches.values():
        for identifier in sketch.decisive if sketch.title.letters else ():
            carriers[identifier].append(sketch)
    return {
        identifier
        for identifier, group in carriers.items()
        if any(_contradict(a, b) for a, b in (combinations(group, 2) if len(group) <= _ALL_PAIRS else pairwise(group)))
    }


def _contradict(a: Sketch, b: Sketch) -> bool:
    if a.title.letters == b.title.letters and not a.title.is_stock:
        return False
    titles, authors = compare_titles(a.title, b.title), compare_bylines(a.byline, b.byline)
    pages = compare_pages(a.imprint.place, b.imprint.place)
    if title_veto(a.imprint, b.imprint):
        return True
    if titles.weight >= found.SHORT_TITLE_RESPELT.weight and pages is not found.PAGES_DIFFER:
        return False
    if pages is found.PAGES_DIFFER or authors is found.AUTHORS_DIFFER:
        return titles not in (found.LONG_TITLE_RESPELT, found.SHORT_TITLE_RESPELT)
    # A translation keeps its authors and its page, and a revised preprint its authors.
    is_retitled = authors and authors.weight > 0 and (pages or (a.imprint.is_preprint and b.imprint.is_preprint))
    is_chapter = Form.CHAPTER in (a.imprint.form, b.imprint.form)
    is_other_title = titles is found.TITLES_DIFFER or (is_chapter and titles in found.REWORDED)
    return is_other_title and not is_retitled


def _recurring(sketches: Iterable[Sketch]) -> set[Slot]:
    """The slots that one file fills more than once with a stock title: it knows of several such works."""
    first: dict[tuple[str, Slot], Sketch] = {}
    return {
        _slot(sketch)
        for sketch in sketches
        if sketch.title.is_stock and first.setdefault((sketch.file, _slot(sketch)), sketch).content != sketch.content
    }


def _slot(sketch: Sketch) -> Slot:
    return sketch.title.letters, frozenset(sketch.byline.families), sketch.imprint.year


def _column_titles(sketches: dict[int, Sketch]) -> set[str]:
    """Short titles that return year after year in one venue."""
    years: dict[tuple[str, tuple[str, ...]], set[int]] = defaultdict(set)
    for title, _, imprint, *_ in sketches.values():
        if imprint.year and imprint.outlet.words and len(title.words) <= _COLUMN_WORDS:
            years[title.letters, imprint.outlet.words].add(imprint.year)
    return {letters for (letters, _), seen in years.items() if len(seen) >= _COLUMN_YEARS}

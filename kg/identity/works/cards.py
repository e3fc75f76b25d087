"""A card holds enough of a record to file it under a few keys, and to see at a glance that it is unlike another."""

from zlib import crc32

from rapidfuzz.distance import Indel, LCSseq

from kg.identity.works.bylines import main_words, signers
from kg.identity.works.places import number_in, read_pages
from kg.identity.works.sketch import all_identifiers
from kg.identity.works.titles import folded_title
from kg.identity.works.words import WORDS
from kg.model import Data, Record

_TITLE_END = 20  # letters
_STEM = 5  # letters of a family name
_SHORT_TITLE = 40  # characters
_ALIKE, _VERY_ALIKE, _MOST_WORDS = 0.8, 0.9, 0.6


class Card(Data, frozen=True, array_like=True):
    title: str
    families: list[str]
    year: int  # 0 for none, and for a preprint, whose published version may be years away
    volume: int
    page: int
    code: str  # its DOI, or a preprint's arXiv id
    is_preprint: bool
    identifiers: frozenset[str]


def card_of(record: Record) -> Card:
    return Card(
        folded_title(record.title),
        [word[:_STEM] for word in main_words(signers(record))],
        0 if record.is_preprint else record.year or 0,
        number_in(record.volume),
        0 if record.is_preprint else read_pages(record.pages)[0],
        record.identifier("arxiv" if record.is_preprint else "doi") if record.identifiers else "",
        record.is_preprint,
        frozenset(all_identifiers(record) + record.published_as),
    )


def keys_of(card: Card) -> set[int]:
    """Each key survives some damage that the others do not. Keys that collide by chance cost only a glance.

    An odd key is wide: it is for finding the copies of a record that has no year or no page.
    """
    words = card.title.encode().split()
    letters = b"".join(words)
    ends = (letters[:_TITLE_END], letters[-_TITLE_END:]) if letters else ()
    # A checksum that starts from another's is that of both texts.
    leads = [crc32(family.encode()) for family in card.families[:2]]
    words.sort(key=len, reverse=True)
    keys = {2 * crc32(word[:7], lead) + 1 for word in words[:3] for lead in leads}
    keys.add(2 * crc32(letters or f"{card.families} {card.year}".encode()))
    for identifier in card.identifiers:
        keys.add(2 * crc32(identifier.encode()))
    for end in ends:
        keys.add(2 * crc32(end) + 1)
        if card.page and leads:
            keys.add(2 * crc32(end, leads[0] ^ card.year))
    if card.page and card.volume:
        keys.add(2 * crc32(b"%d:%d %d" % (card.volume, card.page, card.year)))
    if card.page and leads:
        keys.add(2 * crc32(b"%d" % card.page, leads[0]))
    return keys


def resemble(a: Card, b: Card) -> bool:
    """The more two records differ in year and page, the closer their titles must be."""
    if not a.identifiers.isdisjoint(b.identifiers):
        return True
    years = abs(a.year - b.year) if a.year and b.year else 0
    on_one_page = a.page == b.page > 0
    if a.code and b.code and a.is_preprint == b.is_preprint and not on_one_page:
        return False
    if years > 1 and not on_one_page and not a.volume == b.volume > 0:
        return a.title == b.title and len(a.title) < _SHORT_TITLE  # which may show it to be a column's
    if a.title == b.title:
        return True
    if set(a.families).isdisjoint(b.families):
        return Indel.normalized_similarity(a.title, b.title) >= (_VERY_ALIKE if years else _ALIKE)
    if on_one_page and not years:
        return True
    least = _VERY_ALIKE if years or (a.page and b.page) or a.is_preprint != b.is_preprint else _ALIKE
    if not (a.year and b.year) and least == _ALIKE and _share_most_words(a.title, b.title):
        return True
    common = LCSseq.similarity(a.title, b.title)
    if common < least * len(a.title) and common < least * len(b.title):
        return False
    # A long title holds the letters of many a short one by chance.
    return common >= _MOST_WORDS * max(len(a.title), len(b.title)) or _share_most_words(a.title, b.title)


def _share_most_words(a: str, b: str) -> bool:
    ours, theirs = set(a.split()) - WORDS["small"], set(b.split()) - WORDS["small"]
    return len(ours & theirs) >= _MOST_WORDS * min(len(ours), len(theirs))

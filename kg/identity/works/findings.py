"""Every rule about works, with its weight. A pair's weights add up, and the line between one work and two is at 0.

A weight is roughly the logarithm of how much likelier the finding is for copies of one work than for lookalikes.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Finding(NamedTuple):
    sentence: str
    weight: float


PRIOR = -7.0
"""What a pair starts from."""
CLOSE = 1.5
"""Pairs this near the line are close calls."""
LEAST_FIT = -2.0
"""Two groups of records join only if what most of each one's records say weighs more than this."""

YOU_SAID_SAME = Finding("decisions.csv says that they are the same", 100)
SAME_IRI = Finding("the sources call them by one IRI", 100)
COPIES = Finding("one is an exact copy of the other", 50)
SAME_IDENTIFIER = Finding("they share an identifier that nothing contradicts", 40)
COMMON_IDENTIFIER = Finding("they share an identifier", 2)
SAME_KEY = Finding("the citation keys are equal", 1)

LONG_TITLE_EQUAL = Finding("the titles are equal", 7.5)
SHORT_TITLE_EQUAL = Finding("the titles are equal but short", 6.25)
ONE_WORD_EQUAL = Finding("the titles are one and the same word", 4.5)
STOCK_TITLE = Finding("the titles are alike but many works have such a title", 2.75)
RECURRING_TITLE = Finding("the titles are alike but recur within the year", 0.5)
LONG_TITLE_RESPELT = Finding("the titles differ only in spelling", 6.75)
SHORT_TITLE_RESPELT = Finding("the short titles differ only in spelling", 5)
TITLE_EXTENDED = Finding("one title is the other with more before or after it", 5.25)
SHORT_TITLE_EXTENDED = Finding("one title is a small part of the other", 3.25)
TITLE_REORDERED = Finding("the titles have the same words in another order", 3.25)
TITLE_WORD_ADDED = Finding("one title has a word more", 4.5)
TITLE_GARBLED = Finding("one title seems to be the other garbled", 4)
TITLE_WORD_CHANGED = Finding("the titles differ in a word", 1)
TITLES_OVERLAP = Finding("the titles share most words", 1)
MANY_WORDS = Finding("they have many words in common", 1.5)
UNCONFIRMED = Finding("too little confirms the other wording", -2)
MEANT = Finding("entries with a chosen type are seldom worded loosely", -2.5)
TITLE_MISSING = Finding("a title is missing or translated", -1)
TITLES_DIFFER = Finding("the titles differ", -4)
REWORDED = (TITLE_WORD_CHANGED, TITLES_OVERLAP, TITLES_DIFFER)

SAME_TEAM = Finding("the authors agree", 4)
SAME_AUTHOR = Finding("the author agrees", 3)
TEAM_CUT_SHORT = Finding("one lists some of the other's authors", 3)
TEAMS_OVERLAP = Finding("most authors agree", 2)
TEAMS_TOUCH = Finding("few authors agree", 0)
GROUP_AND_MEMBERS = Finding("one names a group and the other persons", -2)
AUTHORS_DIFFER = Finding("the authors differ", -8)

SAME_YEAR = Finding("the years are equal", 1)
NEXT_YEAR = Finding("the years are one apart", -2.5)
YEARS_DIFFER = Finding("the years differ", -4)

SAME_VENUE = Finding("the venues agree", 1)
VENUES_ALIKE = Finding("the venues are alike", 0.5)
VENUES_DIFFER = Finding("the venues are named differently", -0.5)
ONE_JOURNAL = Finding("only one venue is called a journal", -1)
TYPES_DIFFER = Finding("the entry types differ", -0.75)
SAME_ISBN = Finding("the books have one ISBN", 3)
ISBNS_DIFFER = Finding("the books have different ISBNs", -2)
LOOSE_CITATION = Finding("one is an undated citation, whose wording counts less", 3)

SAME_PAGES = Finding("the pages are equal", 4)
SAME_FIRST_PAGE = Finding("the first pages are equal", 2.5)
NEIGHBOURS = Finding("a team often has similar papers side by side", -5)
PAGES_DIFFER = Finding("the pages differ", -2)
SAME_VOLUME = Finding("the volumes are equal", 1)
SAME_ISSUE = Finding("the volumes and issues are equal", 1.5)

# Vetoes. No weight outdoes one; theirs only say how close the call was.
APART_IN_A_GRAPH = Finding("an earlier graph has them as two works", -100)
OTHER_IDENTIFIERS = Finding("their DOIs or other identifiers differ", -14)
PREPRINT = Finding("only one is a preprint", -14)
OTHER_PART = Finding("the titles are numbered differently", -12)
NOTICE = Finding("one is an erratum, comment, reply or companion to the other", -12)
OTHER_KIND = Finding("they are different kinds of publication", -7)
OTHER_EDITION = Finding("the editions differ", -10)
OTHER_VOLUME = Finding("the volumes differ", -7)
OTHER_ISSUE = Finding("the issues differ", -8)
OTHER_PAGES = Finding("the first pages differ", -5)

# Objections. They hold like vetoes, unless the other records of a work outvote the one that raises them.
OTHER_FORM = Finding("their venues are of different kinds", -4)
OTHER_JOURNAL = Finding("they are in different journals", -5)
OTHER_YEAR = Finding("they are from different years", -2)
CHAINED = Finding("other records of the two works do not fit together", 0)


def weight_of(findings: Iterable[Finding]) -> float:
    return PRIOR + sum(finding.weight for finding in findings)


def score_of(weight: float) -> float:
    """From 0 to 1, with the line at 0.5."""
    return round(0.5 + math.tanh(weight / 4) / 2, 3)


def reason_of(findings: Iterable[Finding]) -> str:
    """What speaks for the pair, and then what speaks against it."""
    listed = list(findings)
    pro = ", ".join(finding.sentence for finding in listed if finding.weight > 0)
    contra = ", ".join(finding.sentence for finding in listed if finding.weight <= 0)
    return "; but ".join(filter(None, (pro, contra)))

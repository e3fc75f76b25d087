"""The rules that join people, by the names that `kg explain` shows, and every weight and threshold."""

from enum import IntEnum
from typing import NamedTuple


class Rule(IntEnum):
    """In the order in which they are applied."""

    VERDICT = 0
    ORCID = 1
    DBLP_ID = 2
    HOMONYM = 3
    MINTED_IRI = 4
    SOURCE_IRI = 5
    AUTHOR_ID = 6
    VOLUME = 7
    VERSION = 8
    RARE_NAME = 9
    RARE_COAUTHOR = 10
    COAUTHORS = 11
    CIRCLE = 12
    AFFILIATION = 13
    SUBJECT = 14
    NO_NAMESAKE = 15


REASONS = {
    Rule.VERDICT: "you decided that they are the same",
    Rule.ORCID: "they have the same ORCID",
    Rule.DBLP_ID: "they have the same dblp id",
    Rule.HOMONYM: "they have the same name and dblp number",
    Rule.MINTED_IRI: "they are one person in an earlier graph",
    Rule.SOURCE_IRI: "their source gives them the same IRI",
    Rule.AUTHOR_ID: "the names fit and they have the same author id",
    Rule.VOLUME: "the names fit and they edit the same volume",
    Rule.VERSION: "the names fit on a preprint and its published version",
    Rule.RARE_NAME: "the name is the same and rare",
    Rule.RARE_COAUTHOR: "the name is the same and so is a co-author",
    Rule.COAUTHORS: "the names fit and they share co-authors",
    Rule.CIRCLE: "the names fit and their co-authors work with each other",
    Rule.AFFILIATION: "the names fit and the affiliations agree",
    Rule.SUBJECT: "the names fit and they share venues or subjects",
    Rule.NO_NAMESAKE: "the names fit and a namesake is unlikely",
}
DOUBT_RIVAL = "the name fits another person as well"
DOUBT_NAMES = "the names differ and too little else agrees"
DOUBT_COMMON = "the name is common and too little else agrees"

DECISIVE = frozenset((Rule.ORCID, Rule.DBLP_ID, Rule.HOMONYM, Rule.MINTED_IRI, Rule.SOURCE_IRI))
"""Marks that join two credits whatever their names."""
EXCLUSIVE = DECISIVE - {Rule.SOURCE_IRI}
"""Marks of which a person has one, so that different ones keep two credits apart."""


class Signs(NamedTuple):
    """What speaks for or against two groups of credits being one person."""

    base: float
    commonness: float
    population: float
    crowd: float
    dominance: float
    larger: float
    smaller: float
    middle: float
    initial: float
    initials_only: float
    variant: float
    rearranged: float
    coauthors: float
    coauthors_mean: float
    circle: float
    circle_mean: float
    strangers: float
    venue: float
    venue_mean: float
    field: float
    field_mean: float
    words: float
    words_mean: float
    affiliation: float
    affiliation_mean: float
    elsewhere: float
    years_apart: float
    other_id: float


WEIGHTS = Signs(
    *[
        -1,
        -0.5,
        -0.5,
        -1,
        0,
        0.5,
        0,
        -1,
        -1,
        0,
        -2,
        -2,
        1,
        0,
        0.4,
        0,
        -0.3,
        0.5,
        0,
        0.2,
        0,
        0.4,
        0,
        0.6,
        0,
        -1,
        -0.5,
        -1.5,
    ]
)

# How common a name is: the share of all people who bear it.
RAREST_FAMILY = 4e-6
RAREST_SHORT_FAMILY = 4e-5  # of up to four letters
RAREST_GIVEN = 4e-4
RAREST_SYLLABLE = 3e-3  # a given name of up to four letters
INITIAL_SHARE = 0.08
MIDDLE_SHARE = 0.15
CULTURE_FACTOR = 3  # a given name is this much commoner beside a family name of its own culture
NAMES_ASSUMED = 5000  # added to the input's own count, so that a small input says little

RARE_NAME = 0.005  # fewer namesakes than this are to be expected in the input
RARE_COAUTHOR = 0.003  # the chance that namesakes have a co-author of that name by accident

# The work is bounded, so that time stays linear.
LARGEST_TEAM = 24  # co-authors looked at on one work
PARTNERS = 3  # of each co-author, for the circle
MOST_SHARERS = 30  # a clue that more groups share suggests no candidates
CANDIDATES_BY_CLUES = 4
CANDIDATES_BY_SIZE = 3
PASSES = 4

CLOSE = 1.4  # log-odds on either side of the line
MOST_CLOSE_CALLS = 2000
TELLING_NAME = 0.3
CIRCLE_TEAM = 8
WORKS_ASSUMED = 200
LOYALTY = 0.5

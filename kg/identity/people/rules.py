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
    OWN_VOLUME = 9
    RARE_NAME = 10
    RARE_COAUTHOR = 11
    COAUTHORS = 12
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
    Rule.OWN_VOLUME: "the name is the same as an author and an editor of one work",
    Rule.RARE_NAME: "the name is the same and rare",
    Rule.RARE_COAUTHOR: "the name is the same and so is a co-author",
    Rule.COAUTHORS: "the names fit and they share co-authors",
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
    """What speaks for or against two groups of credits being one person. Counts and shares are taken as logs.

    Those of the two names come first, and `Evidence.signs` adds the rest in this order.
    """

    base: float
    commonness: float  # of what the two names have in common
    population: float  # of the input
    small_library: float  # in one group's papers a spelled-out name is one person's
    searched: float  # the name is on much of the input, among unrelated co-authors, as after a search for it
    community: float  # its co-authors are in the input without it too, so it was not searched for
    one_initial: float  # one first name is spelled out
    two_initials: float  # neither is
    middle: float  # one name leaves out a middle name
    spelling: float
    nickname: float  # or the order of the names is swapped
    part: float
    coauthors: float = 0  # these four: how much likelier a work of one group is for the other than for a stranger
    venue: float = 0
    field: float = 0
    words: float = 0
    strangers: float = 0  # how many co-authors could have been shared
    team_size: float = 0  # how much their usual numbers of co-authors differ
    smaller: float = 0  # the credits of the smaller group, for which the evidence is surer
    same_place: float = 0  # from 0 to 1, where both have an affiliation
    other_place: float = 0  # 1 minus that
    years_apart: float = 0  # decades between the two careers, beyond the first
    other_id: float = 0  # a fallible author id differs


# benchmarks/people.py fits most of these, and names those that are set by judgement.
WEIGHTS = Signs(
    base=-2.2,
    commonness=-0.68,
    population=-0.6,
    small_library=0.9,
    searched=-3.8,
    community=3.0,
    one_initial=-0.11,
    two_initials=1.46,
    middle=-1.76,
    spelling=-0.5,
    nickname=-1.5,
    part=-3.0,
    coauthors=0.51,
    venue=0.33,
    field=0.12,
    words=0.23,
    strangers=-0.42,
    team_size=-0.31,
    smaller=0.48,
    same_place=3.51,
    other_place=-2.04,
    years_apart=-1.0,
    other_id=-1.5,
)

# How common a name is: the share of all people who bear it.
RAREST_FAMILY = 4e-6
RAREST_SHORT_FAMILY = 4e-5  # of up to four letters
RAREST_GIVEN = 4e-4
RAREST_SHORT_GIVEN = 3e-3
RAREST_NAME = 1e-7  # a rarer one says no more, since relatives share family names
INITIAL_SHARE = 0.08
MIDDLE_SHARE = 0.15
COMPOUND_SHARE = 0.01  # of those with the first part of a family name, who also have its second
CULTURE_FACTOR = 3  # a given name is this much commoner beside a family name of its own culture

# A small input says little, so these are added to its own counts.
NAMES_ASSUMED = 5000
WORKS_ASSUMED = 200
SMALL_LIBRARY = 2000  # names
SMALLEST_LIBRARY = 150

RARE_NAME = 0.005  # fewer namesakes than this are to be expected in the input
RARE_COAUTHOR = 0.001  # the chance that namesakes have a co-author of that name by accident
USUAL_TEAM = 4
USUAL_COMMUNITY = 0.3
BEYOND_CHANCE = 3  # a co-author is elsewhere in the input if the name is there this many times more than by chance
LOYALTY = 0.5  # the chance that a person's next work repeats a clue

# These bound the work, so that time stays linear.
LARGEST_TEAM = 24  # co-authors looked at on one work
MOST_LIKE_NAMES = 100  # that a name is tried against
MOST_HEADS = 8  # people kept open for one mark, tie or name
MOST_SHARERS = 30  # a clue that more groups share suggests no candidates
CANDIDATES_BY_CLUES = 4
CANDIDATES_BY_SIZE = 3
PASSES = 4
HOPELESS = 4  # a group this far below the line is no rival, and is not weighed again unless it grows

CLOSE = 1.4  # log-odds on either side of the line
MOST_CLOSE_CALLS = 2000

"""Every threshold of the venue rules. Two venues are joined when their score reaches LINE."""

from typing import NamedTuple

LINE = 0.5
CLOSE = 0.2
"""A score within this of the line is a close call."""


class Rule(NamedTuple):
    reason: str
    score: float


DECIDED = Rule("you decided that they are the same", 1)
SAME_IRI = Rule("the sources give them the same IRI", 1)
SAME_ISSN = Rule("they have the same ISSN", 1)
SAME_KEY = Rule("a catalogue files them under the same key", 1)
ALIAS = Rule("one record gives both names", 1)
SAME_NAME = Rule("the names are equal but for edition, date, place and punctuation", 1)
STATED_ACRONYM = Rule("one is the acronym that the other states", 0.95)
ABBREVIATION = Rule("one abbreviates the other, word by word", 0.8)
ACRONYM_AND_WORDS = Rule("they state the same acronym, and most of their words are the same", 0.8)
OFTEN_TOGETHER = Rule("the records of several works use both names", 0.8)
ONCE_TOGETHER_ALIKE = Rule("the records of a work use both names, and the names are alike", 0.75)
LABEL = Rule("one is the acronym within the other's name", 0.75)
CUT_SHORT = Rule("one is the other cut short", 0.65)
CUT_VERY_SHORT = Rule("one is the first word of the other", 0.4)
LONG_INITIALS = Rule("one spells the other's initials", 0.6)
LONG_NAME_VARIES = Rule("the long names differ only in a general word, such as 'IEEE' or 'Conference'", 0.6)
ALL_WORDS = Rule("the names have the same words, but for a slip or an abbreviation", 0.6)
NEARLY_ALL_WORDS = Rule("the long names have nearly all their words in common", 0.45)
SHORT_INITIALS = Rule("one spells the other's few initials", 0.4)
FILED_ELSEWHERE = Rule("one is the short acronym that the other states, though dblp files it under another", 0.4)
SHORT_NAME_VARIES = Rule("the short names differ only in a general word, such as 'Journal' or 'Workshop'", 0.35)
ACRONYM_AND_A_WORD = Rule("they state the same acronym, and have a word in common", 0.35)
SELDOM_TOGETHER = Rule("the records of a few works use both names", 0.3)
ONCE_TOGETHER = Rule("the records of one work use both names", 0.3)
MOST_WORDS = Rule("the names have most of their words in common", 0.25)
SUBTITLE = Rule("one is the other without its subtitle", 0.25)

# What adds to the score of a rule that is not sure.
IN_STEP = Rule("their editions or volumes are numbered in step", 0.25)
OUT_OF_STEP = Rule("their editions or volumes are numbered out of step", -0.4)
SHARED_AUTHORS = Rule("they have authors in common", 0.15)
NO_SHARED_AUTHORS = Rule("their many works have no author in common", -0.25)
OTHER_ACRONYMS = Rule("they state different acronyms", -0.35)
JOURNAL_AND_PAPERS = Rule("one is a journal and the other is cited as proceedings", -0.35)
SAME_YEARS = Rule("both were held in the same year", -0.15)
AMBIGUOUS = Rule("another venue fits as well", 0.45)  # the most that such a pair can score

LONG_NAME = 4  # words
SHORTEST_INITIALS, LONG_ACRONYM = 3, 4  # letters
NEARLY_ALL, MOST = 0.8, 0.5  # words in common, as a share of all the words of both
DOMINANT = 10  # an ambiguous name goes to a venue with this many times the works of the rest
MANY_WORKS = 30
AUTHORS_FROM = 200  # works of a venue whose authors are compared
OFTEN = 3  # works whose records use both names…
OFTEN_SHARE = 0.6  # …as a share of the smaller venue's works that have several records…
OFTEN_SHARE_OF_ALL = 0.05  # …and of all its works
MOST_ISSNS = 2  # print and electronic
MOST_NAMES_OF_ISSN = 4  # an ISSN with more unlike names is a book series'
CROWD = 40  # a key or a word that more venues share finds no candidates, which keeps the time linear
ABBREVIATION_CROWD = 400  # likewise, of names with the same initials and a word's first letters

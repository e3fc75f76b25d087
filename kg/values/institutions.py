"""The institution within a postal affiliation."""

import re
from functools import lru_cache

# The first of these that some part matches names the institution: a university before its institutes.
_RANKS = [
    re.compile(words, re.IGNORECASE)
    for words in (
        r"\b(?:univ\b|universi|uniwers|univerz|yliopisto|egyetem|hochschule|polyte[ck]h?ni|politecnic"
        r"|inst(?:itute|\.)? (?:of )?technol|academy of|acad\.? sci)|^(?:TU|ETH|KU|RWTH) ",
        r"\b(?:inc|ltd|llc|gmbh|corp|corporation)\b|\b(?:hospital|hosp\b|college|coll\b|clinic\b|national lab)"
        r"|\w (?:medical|business|law) school\b|\w school of (?:medicine|economics|mines)\b",
        r"\b(?:institut|istitut|inst\b|laborator|cent(?:er|re)\b|ctr\b|foundation|council|agency)",
    )
]
_SUBDIVISION = re.compile(r"(?:department|dept|division|faculty|section|unit|chair)\b", re.IGNORECASE)
_LEGAL_FORM = re.compile(r"(?:inc|ltd|llc|gmbh|corp)\.?", re.IGNORECASE)
# Systems whose campuses are institutions of their own, and are named by the part that follows.
_SYSTEM = re.compile(
    r"(?:the )?(?:univ(?:ersity|\.)? (?:of )?(?:calif(?:ornia)?|colorado|illinois|maryland|massachusetts|nebraska"
    r"|nevada|north carolina|texas|wisconsin)|(?:california )?state university(?: of new york)?"
    r"|(?:indian|national) institute of technology)",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 15)
def institution_in(affiliation: str) -> str:
    """'Dept. of Physics, University of Oslo, Norway' gives 'University of Oslo'. When in doubt it gives the whole."""
    parts = [part.strip() for part in affiliation.split(",") if part.strip()]
    for rank in _RANKS:
        for place, part in enumerate(parts):
            if rank.search(part) and not _SUBDIVISION.match(part):
                if _LEGAL_FORM.fullmatch(part):
                    return ", ".join(parts[max(0, place - 1) : place + 1])
                return ", ".join(parts[place : place + 2]) if _SYSTEM.fullmatch(part) else part
    return affiliation

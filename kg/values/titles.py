"""The punctuation that catalogues and citations put after a title."""

import re

_ABBREVIATION = re.compile(
    r"(?:(?<![\w.])(?:(?:[A-Za-z]|Ph|Sc)\.)+[A-Za-z]"
    r"|\b(?:etc|et al|Inc|Ltd|Corp|Co|Jr|Sr|vs|Bros|spp?|nov|eds?|resp|U\. [SK])|\.\.)\.$"
)


def without_closing_stop(title: str) -> str:
    """A catalogue's closing full stop is dropped; that of `U.S.`, `et al.` or an ellipsis stays."""
    title = title.rstrip(",; ")
    if title.endswith(".") and not (title.endswith(". . .") or _is_abbreviated(title[-16:])):
        return title[:-1].rstrip(",; ")
    return title


def _is_abbreviated(end: str) -> bool:
    last = end.rpartition(" ")[2]
    return (len(last) <= 5 or last.count(".") > 1) and last != "." and bool(_ABBREVIATION.search(end))

"""Page ranges."""

import re

_LABEL = re.compile(r"^(?:pages?|pp?|pgs?|seiten?)(?:\.\s*|:?\s+)|^S\.\s*|^pp(?=\d)", re.I)
_DASH = re.compile(r"\s*+[-‐-―−]+\s*")
_RANGE = re.compile(r"([A-Za-z]{0,3})(\d{1,9})-([A-Za-z]{0,3})(\d{1,9})", re.A)
_NO_PAGES = frozenset(("", "n/a", "n/a-n/a", "na", "n.pag", "none", "null", "?", "??", "???", "0", "0-0", "no-no"))


def page_range(text: str) -> str:
    """In full: `pp. 130--9` is `130-139`. A range of one page is that page."""
    first, _, last = text.partition("-")
    if len(first) == len(last) and first < last and first.isdigit() and last.isdigit():
        return text
    pages = _DASH.sub("-", " ".join(_LABEL.sub("", text).split())).strip(" .,;-+()")
    if pages.lower() in _NO_PAGES:
        return ""
    found = _RANGE.fullmatch(pages)
    if not found or found[3] not in ("", found[1]):
        return pages
    prefix, first, _, last = found.groups()
    in_full = first[: max(0, len(first) - len(last))] + last
    if int(in_full) < int(first):
        return pages
    return prefix + first if in_full == first else f"{prefix}{first}-{prefix}{in_full}"

"""Undoes what spreadsheets and data frames do to cells, where that can be done without guessing."""

import re
import unicodedata
from datetime import date, timedelta

from kg.model import Notice
from kg.values.cells import unguard
from kg.values.dates import month_of

_NO_VALUE = frozenset(("NA", "N/A", "n/a", "n.a.", "NaN", "nan", "NULL", "null", "None", "-", "–", "—", "#N/A", "[]"))
_ERRORS = frozenset(("#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!"))
_AS_TEXT = re.compile(r'="([^"]*)"')
_HYPERLINK = re.compile(r'=HYPERLINK\("([^"]*)"(?:[,;] ?"([^"]*)")?\)', re.I)
_WHOLE = re.compile(r"(\d+)[.,]0{1,2}")
_GROUPED = re.compile(r"\d{1,3}(?:[,.' ’]\d{3})+(?:[.,]0{1,2})?")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d?", re.I)
_DAY_AND_MONTH = re.compile(r"(\d\d?)(?:-|\. ?)([^\W\d_]{3,4})\.?|([^\W\d_]{3,4})\.?[- ](\d\d?)(?: \(\d{4}\))?")
_WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?([/.])\d\d?\1\d{4}")
_RANGES = frozenset(("pages", "number", "volume"))
_CODES = frozenset(("isbn", "issn", "pmid", "articlenumber"))
_NUMBERS = _RANGES | _CODES | {"year", "firstpage", "lastpage", "citations"}
_DAY_ZERO = date(1899, 12, 30)
_DAY_COUNT = re.compile(r"[2-5]\d{4}", re.A)
_YEAR_AS_DATE = re.compile(r"1905-(0[3-8])-([0-3]\d)(?: 00:00:00)?", re.A)
_DAMAGED = "damaged cell"


def plain(cell: str) -> str:
    """Without what only keeps a spreadsheet from changing it."""
    text = cell.strip()
    if text in _NO_VALUE:
        return ""
    if text.startswith("="):
        found = _AS_TEXT.fullmatch(text) or _HYPERLINK.fullmatch(text)
        return found[1] if found else text
    return unguard(text)


def mended(field: str, header: str, text: str) -> tuple[str, Notice | None]:
    """The value, and a notice if the user should look at the cell."""
    if text in _ERRORS or (field in _CODES and _ROUNDED.fullmatch(text)):
        return "", _lost(header, text)
    if field in _RANGES and not text.isdigit():
        if _WHOLE_DATE.fullmatch(text):
            return "", _lost(header, text)
        if restored := _range_before_date(text):
            message = f"a spreadsheet has made the date {text!r} of the {header}; it is read as {restored}"
            return restored, Notice(_DAMAGED, message)
    if field in ("year", "date"):
        text = _date(field, text)
    if field in _NUMBERS:
        text = _number(field, text)
    return text, None


def _number(field: str, written: str) -> str:
    text = written if written.isascii() else unicodedata.normalize("NFKC", written)
    if _ROUNDED.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.1f}"
    if whole := _WHOLE.fullmatch(text):
        text = whole[1]
    if field not in ("pages", "number") and _GROUPED.fullmatch(text):  # `1,234` may be two pages.
        text = "".join(re.findall(r"^\d+|\d{3}", text))
    if field in ("issn", "isbn") and re.fullmatch(r"\d{4,9}", text):  # Leading zeros are gone; check digits tell.
        return text.zfill(8 if field == "issn" else 10)
    return text


def _date(field: str, text: str) -> str:
    """A date is a count of days, shown as the cell's format says: so 44270 is a date, and 1905-07-13 the year 2021."""
    if _DAY_COUNT.fullmatch(text):
        return (_DAY_ZERO + timedelta(int(text))).isoformat()
    if field == "year" and (found := _YEAR_AS_DATE.fullmatch(text)):
        return str((date(1905, int(found[1]), 1) - _DAY_ZERO).days + int(found[2]) - 1)
    return text


def _lost(header: str, text: str) -> Notice:
    return Notice(_DAMAGED, f"a spreadsheet has left {text!r} of the {header}; type it again, in a cell set to Text")


def _range_before_date(text: str) -> str:
    """`12-May` was `5-12`, and `Dec-19` was `12-19`, for a range ascends."""
    found = _DAY_AND_MONTH.fullmatch(text)
    month = month_of(found[2] or found[3]) if found else ""
    return "-".join(map(str, sorted((int(month), int(found[1] or found[4]))))) if found and month else ""

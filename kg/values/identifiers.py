"""Identifiers. Each function takes one as sources write it, and gives its one normal form or None."""

import html
import re
from urllib.parse import quote, unquote, urlsplit

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d+)*/[^\s\"\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_QUERY = r"\?\w+=.*"
_PAGE_OF_DOI = re.compile(rf"/(?:abstract|full|e?pdf|meta|html)?(?:{_QUERY})?$|\.(?:pdf|full)(?:{_QUERY})?$|{_QUERY}$")
_ARXIV_NUMBER = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d\d(?:0[1-9]|1[0-2])\d{3}"
_ARXIV_LABEL = r"arxiv(?:\.org/(?:abs|pdf|html)/|(?: preprint| e-?prints?)?[\s:.,/]*+(?:abs/)?)"
_ARXIV = re.compile(rf"(?:^(?:corr,? )?(?:abs/)?|{_ARXIV_LABEL})({_ARXIV_NUMBER})(?!\d)", re.A)
_SUBJECT_CLASS = re.compile(r"\.[a-z]{2}/")
_OPENING = dict(zip(")]}>", "([{<", strict=True))
_ORCID = re.compile(r"(?<![\d-])(000[09])[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?![\d-])")
_ISSN = re.compile(r"(?<![\d-])(\d{4}) ?[-–]{0,2} ?(\d{3}[\dX])(?![\d-])")
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dX](?![\d-])")
_PMID = re.compile(r"(?:pmid:?\s*|.*(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/)?0*([1-9]\d{0,8})/?", re.I)
_DBLP_KEY = re.compile(
    r"(?:dblp[: ]\s*|https?://[\w.-]*dblp[\w.-]*/(?:rec/(?:bibtex/|bib\d?/|html/|xml/)?|d2r/\w+/publications/))?"
    r"((?:conf|journals|books|series|reference|phd|ms|tr|data)/[\w+-]+(?:/[\w+-]+)*)(?:\.(?:bib|html|xml|rdf|nt|ttl))?"
    r"(?:\?.*)?",
    re.I | re.A,
)
_LINK = re.compile(r"(?:https?|ftp)://[^/?#\s]", re.I)
_HOST = re.compile(r"(?:[\w.~%!$&'()*+,;=:-]*@)?[a-z0-9_.-]+(?::\d{1,5})?", re.I | re.A)
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")


def doi(raw: str) -> str | None:
    """Bare and lower case, from a DOI, its link or a text that holds one."""
    text = unquote(raw) if "%" in raw else raw
    found = _DOI.search(html.unescape(text) if "&" in text and ";" in text else text)
    if not found:
        return None
    name = found[0].lower().rstrip(".,;\"'")
    if "://" in raw or "?" in name:
        name = _PAGE_OF_DOI.sub("", name)
    if name[-1] in _OPENING and _OPENING[name[-1]] not in name:  # It stood in brackets.
        name = name[:-1].rstrip(".,;")
    return name if name.partition("/")[2] else None


def arxiv_id(raw: str) -> str | None:
    """`1804.01138` or `hep-th/9901001`, with no version, from an id, a link, a DOI or `arXiv preprint arXiv:…`."""
    found = _ARXIV.search(raw.strip().lower())
    return _SUBJECT_CLASS.sub("/", found[1]) if found else None


def orcid(raw: str) -> str | None:
    """`0000-0002-1825-0097`, if its check digit (ISO 7064 MOD 11-2) is right."""
    found = _ORCID.search(raw.upper()) if raw.isascii() else None
    if not found:
        return None
    digits = "".join(found.groups())
    total = sum(int(digit) << (15 - place) for place, digit in enumerate(digits[:-1]))
    return "-".join(found.groups()) if "0123456789X"[(12 - total % 11) % 11] == digits[-1] else None


def issn(raw: str) -> str | None:
    """`1234-5679`, if its check digit is right."""
    return next(iter(issns(raw)), None)


def issns(raw: str) -> list[str]:
    """All that the text holds, as a journal has one for print and one for the web."""
    return [f"{a}-{b}" for a, b in _ISSN.findall(raw.upper()) if _passes_mod_11(a + b) and a + b != "00000000"]


def isbn(raw: str) -> str | None:
    """Thirteen digits, if the check digit is right."""
    return next(iter(isbns(raw)), None)


def isbns(raw: str) -> list[str]:
    found = []
    for written in _ISBN.findall(re.sub("--|[‐‑–]", "-", raw.upper())):
        digits = written.replace("-", "").replace(" ", "")
        if len(digits) == 10 and _passes_mod_11(digits):
            found.append(_with_check_digit("978" + digits[:9]))
        elif len(digits) == 13 and digits == _with_check_digit(digits[:12]):
            found.append(digits)
    return found


def pmid(raw: str) -> str | None:
    found = _PMID.fullmatch(raw.strip())
    return found[1] if found else None


def dblp_key(raw: str) -> str | None:
    """`conf/osdi/KimHZHWWS14`, from a key, `DBLP:` and a key, or a record's link."""
    found = _DBLP_KEY.fullmatch(raw.strip())
    if not found or not found[1].partition("/")[0].islower():
        return None
    return found[1] if found[1].count("/") >= 2 or found[1].startswith(("phd", "ms")) else None


def web_link(raw: str) -> str | None:
    """A valid http, https or ftp IRI. No other scheme is safe to show as a link."""
    link = raw.strip().strip("<>")
    if link[:4].lower() == "www.":
        link = "http://" + link
    if not _LINK.match(link):
        return None
    try:
        parts = urlsplit(link)
        host = parts.netloc if parts.netloc.isascii() else parts.netloc.encode("idna").decode()
        rest, mark, fragment = link[len(parts.scheme) + 3 + len(parts.netloc) :].partition("#")
        return f"{parts.scheme}://{host}{_escaped(rest)}{mark}{_escaped(fragment)}" if _is_host(host) else None
    except ValueError:
        return None


def _is_host(host: str) -> bool:
    return bool(_HOST.fullmatch(host)) and not _STRAY_PERCENT.search(host)


def _escaped(part: str) -> str:
    return quote(_STRAY_PERCENT.sub("%25", part), safe="%/?:@!$&'()*+,;=")


def _passes_mod_11(digits: str) -> bool:
    values = [10 if digit == "X" else int(digit) for digit in reversed(digits)]
    return digits.isascii() and sum(weight * value for weight, value in enumerate(values, 1)) % 11 == 0


def _with_check_digit(twelve: str) -> str:
    return twelve + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(twelve)) % 10)

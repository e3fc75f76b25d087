"""A cluster of spellings as a venue: its title, its kind, and the evidence that finds it again."""

import re
from collections import Counter
from urllib.parse import unquote

from kg.identity.venues.clusters import Cluster
from kg.identity.venues.likeness import abbreviates
from kg.identity.venues.names import Medium
from kg.identity.venues.spellings import Form, Spelling, commonest
from kg.identity.venues.words import TOKEN, word
from kg.model import Venue

_LASTING = ("dblp:", "issn:")
_CANDIDATES = 20  # the most used names, of which one becomes the title


def is_venue(cluster: Cluster) -> bool:
    """A book is a volume and no venue, unless it comes out again and again under new numbers."""
    spellings = cluster.spellings
    if any(
        s.medium != Medium.BOOK or s.name.is_edition or s.name.is_acronym or s.iri or s.identifiers for s in spellings
    ):
        return any(spelling.works for spelling in spellings)
    numbered = {s.text.rstrip(". ").rpartition(" ")[2] for s in spellings}
    return sum(map(str.isdecimal, numbered)) > 1 and len(cluster.years) > 1


def describe(cluster: Cluster) -> Venue:
    spellings = sorted(cluster.spellings, key=lambda spelling: (-len(spelling.works), spelling.number))
    identifiers = sorted({identifier for spelling in spellings for identifier in spelling.identifiers})
    iris = sorted({spelling.iri for spelling in spellings} - {""})
    title = _title(spellings) or _title_from_key(identifiers, iris)
    names: Counter[str] = Counter()
    for spelling in spellings:
        if spelling.name.words:
            names[f"name:{spelling.name.event}:{' '.join(spelling.name.words)}"] += len(spelling.works)
    evidence = [found for scheme in _LASTING for found in identifiers if found.startswith(scheme)]
    evidence += [*identifiers, *(f"iri:{iri}" for iri in iris), *sorted(names, key=lambda name: (-names[name], name))]
    return Venue(
        title=title,
        is_journal=_is_journal(cluster),
        spellings=tuple(dict.fromkeys(spelling.text for spelling in spellings if spelling.text)),
        identifiers=tuple(identifiers),
        iris=tuple(iris),
        joins=tuple(dict.fromkeys(cluster.joins)),
        evidence=tuple(dict.fromkeys(evidence)),
    )


def _is_journal(cluster: Cluster) -> bool:
    if cluster.is_series or any(key.startswith("dblp:conf/") for key in cluster.dblp_keys):
        return False
    if cluster.forms == Form.JOURNAL or cluster.dblp_keys:
        return True
    in_journal = sum(len(spelling.works) for spelling in cluster.spellings if spelling.medium <= Medium.ARTICLE)
    return bool(cluster.forms & Form.JOURNAL) and 2 * in_journal >= cluster.works


def _title(spellings: list[Spelling]) -> str:
    """The most used name that is whole and spelled out, in its best lettering, with an event's acronym."""
    named = [spelling for spelling in spellings if spelling.name.title]
    if given := min((spelling.given_title for spelling in spellings if spelling.given_title), default=""):
        return given
    if not named:
        return next((spelling.text for spelling in spellings if spelling.text), "")
    uses: Counter[str] = Counter()
    first: dict[str, Spelling] = {}
    for spelling in named:
        uses[spelling.name.key] += len(spelling.works) or 1
        first.setdefault(spelling.name.key, spelling)
    common = [first[key] for key, _ in uses.most_common(_CANDIDATES)]
    best = min(common, key=lambda spelling: (_shortcoming(spelling, common), -uses[spelling.name.key]))
    titles: Counter[str] = Counter()
    for spelling in named:
        if spelling.name.key == best.name.key:
            titles[spelling.name.title] += len(spelling.works) or 1
    title = min(
        titles,
        key=lambda text: (text.islower(), text.isupper() != best.name.is_acronym, "." in text, -titles[text], text),
    )
    title, acronym = title if best.name.is_acronym else _recased(title), _acronym(named)
    is_shown = (
        best.forms != Form.JOURNAL
        and best.medium != Medium.JOURNAL
        and acronym
        and acronym.lower() not in title.lower().replace("/", " ").split()
    )
    return f"{title} ({acronym})" if is_shown and not best.name.is_acronym else title


def _recased(title: str) -> str:
    """Web of Science writes names in capitals."""
    if not title.isupper() or len(title.split()) < 3:
        return title

    def recase(found: re.Match[str]) -> str:
        role = word(found[0]).role
        is_kept = (
            role == "society"
            or found[0].startswith("SIG")
            and not found[0].startswith("SIGN")
            or (len(found[0]) < 4 and role == "topic")
        )
        return found[0] if is_kept else found[0].lower() if role == "stop" and found.start() else found[0].capitalize()

    return TOKEN.sub(recase, title)


def _shortcoming(spelling: Spelling, others: list[Spelling]) -> tuple[bool, ...]:
    name = spelling.name
    is_abbreviated = name.title.count(".") > 1 or any(
        other.name.words != name.words and abbreviates(name.words, other.name.words) for other in others
    )
    is_bare = name.is_acronym or (len(name.words) == 1 and any(o.name.acronym == name.words[0] for o in others))
    return (
        name.is_cut,
        not spelling.text,
        is_bare,
        is_abbreviated,
        not name.event and any(other.name.event for other in others),
    )


def _acronym(spellings: list[Spelling]) -> str:
    shown: Counter[str] = Counter()
    for spelling in spellings:
        name = spelling.name
        if text := name.shown_acronym or (name.title if name.is_acronym else ""):
            shown[text] += len(spelling.works) or 1
    return commonest(shown)


def _title_from_key(identifiers: list[str], iris: list[str]) -> str:
    """For a venue that no record names."""
    key = next(iter(identifiers + iris))
    if key.startswith("issn:"):
        return f"ISSN {key.removeprefix('issn:')}"
    tail = unquote(key.rstrip("/#").replace("#", "/").rpartition("/")[2]).replace("_", " ")
    return tail or key

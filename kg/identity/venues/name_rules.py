"""The rules that compare unequal names. Each finds its candidates through an index, so the time is linear."""

from collections import Counter
from collections.abc import Iterator

from kg.identity.venues import weights
from kg.identity.venues.candidates import few, index, whole_names
from kg.identity.venues.clusters import Clusters
from kg.identity.venues.judge import Judge, Proposal
from kg.identity.venues.likeness import abbreviates, is_misspelled, overlap
from kg.identity.venues.names import Medium, Name
from kg.identity.venues.spellings import Spelling
from kg.identity.venues.words import role_of

_STEM = 3  # letters by which an abbreviated word finds the whole one


def join_abbreviations(judge: Judge, names: list[Spelling]) -> None:
    """Among names with the same initials. The longest go first, so that a shorter one finds them as one venue."""
    whole = [spelling for spelling in whole_names(names) if len(spelling.name.words) > 1]
    for group in index(whole, lambda s: [s.name.event + ":" + "".join(word[0] for word in s.name.words)]).values():
        stems = index(group, lambda spelling: _stems(spelling.name)) if len(group) > weights.CROWD else {}
        for seeker in sorted(group, key=lambda spelling: -len(spelling.name.key)) if len(group) > 1 else ():
            near = min((stems[stem] for stem in _stems(seeker.name)), key=len, default=[]) if stems else group
            if len(near) > weights.ABBREVIATION_CROWD:
                continue
            words = seeker.name.words
            longer = [other for other in near if other is not seeker and abbreviates(words, other.name.words)]
            if longer and _looks_abbreviated(seeker):
                judge.settle(seeker, (Proposal(other, weights.ABBREVIATION) for other in longer))
            elif len(words) > 2 and len(near) <= weights.CROWD:
                slips = (other for other in near if is_misspelled(words, other.name.words))
                judge.settle(seeker, (Proposal(other, weights.ALL_WORDS) for other in slips))


def _stems(name: Name) -> list[str]:
    return [f"{at}{word[:_STEM]}" for at, word in enumerate(name.words) if len(word) >= _STEM]


def _looks_abbreviated(spelling: Spelling) -> bool:
    """Not so "Art Journal", though it begins "Arthritis Journal"."""
    if "." in spelling.text.rstrip(". ,"):
        return True
    is_worded = any(role in ("of", "on", "stop") for role, _ in spelling.name.letters[1:-1])
    return not is_worded and "journal" not in spelling.text.lower()


def join_event_variants(judge: Judge, names: list[Spelling]) -> None:
    """The same topic with another event word, as when a workshop grows into a conference, or with none."""
    whole = [spelling for spelling in whole_names(names) if spelling.name.event != "workshops"]
    events = index((spelling for spelling in whole if spelling.name.event), lambda s: ["".join(s.name.words)])
    for seeker in whole:
        name = seeker.name
        others = [other for other in few(events, "".join(name.words)) if other.name.event != name.event]
        is_paper = not name.event and seeker.medium in (Medium.PAPER, Medium.PROCEEDINGS)
        is_owned = is_paper and any(name.societies & other.name.societies for other in others)  # "ACM Multimedia"
        is_long = len(name.words) + is_paper >= weights.LONG_NAME or is_owned
        rule = weights.LONG_NAME_VARIES if is_long else weights.SHORT_NAME_VARIES
        if others and name.event:
            judge.link(seeker, (Proposal(other, rule, may_change_form=True) for other in others))
        elif others and not seeker.is_series:
            judge.settle(seeker, (Proposal(other, rule) for other in others))


def join_journal_variants(judge: Judge, names: list[Spelling]) -> None:
    """The same name without its society, its closing "Journal", or its subtitle."""
    whole = [spelling for spelling in whole_names(names) if not spelling.name.event]
    shortened = index(whole, lambda spelling: _shorter_forms(spelling.name))
    subtitled = index((s for s in whole if ":" in s.name.title), lambda s: [s.name.title.partition(":")[0].lower()])
    for seeker in whole:
        words = seeker.name.words
        is_long = len(words) >= weights.LONG_NAME or words[0].startswith(("sig", "transaction"))
        rule = weights.LONG_NAME_VARIES if is_long else weights.SHORT_NAME_VARIES
        proposals = [Proposal(other, rule) for other in few(shortened, "".join(words))]
        proposals += [Proposal(other, weights.SUBTITLE) for other in few(subtitled, seeker.name.title.lower())]
        if proposals:
            judge.settle(seeker, proposals)


def _shorter_forms(name: Name) -> Iterator[str]:
    """Without a leading society, or a closing "Journal"."""
    words = name.words
    if len(words) > 2 and words[0] in name.societies:
        yield "".join(words[1:])
    if len(words) > 2 and words[-1] in ("journal", "magazine"):
        yield "".join(words[:-1])


def join_similar_names(judge: Judge, names: list[Spelling]) -> None:
    """Events reword their names over the years. Names that share one of their two rarest words are compared."""
    whole = [spelling for spelling in whole_names(names) if spelling.name.event and len(spelling.name.words) > 2]
    counts = Counter(word for spelling in whole for word in set(spelling.name.words))
    holding = index(whole, lambda spelling: (word for word in set(spelling.name.words) if counts[word] > 1))
    for seeker in whole:
        rare = sorted({word for word in seeker.name.words if counts[word] > 1}, key=lambda word: (counts[word], word))
        if 2 * len(rare) >= len(seeker.name.words):
            near = dict.fromkeys(other for word in rare[:2] for other in few(holding, word))
            judge.link(seeker, filter(None, (_as_similar(judge.clusters, seeker, other) for other in near)))


def _as_similar(clusters: Clusters, seeker: Spelling, other: Spelling) -> Proposal | None:
    a, b = seeker.name, other.name
    if 2 * len(set(a.words).intersection(b.words)) < min(len(a.words), len(b.words)):
        return None
    own, theirs = clusters.of(seeker), clusters.of(other)
    if own is theirs or not own.forms & theirs.forms or _regions(a) != _regions(b):
        return None
    of_all, of_shorter = overlap(a.words, b.words)
    if of_all == 1 and a.event == b.event and a.words[0][0] == b.words[0][0]:
        return Proposal(other, weights.ALL_WORDS)
    if of_all >= weights.NEARLY_ALL and max(len(a.words), len(b.words)) >= weights.LONG_NAME:
        return Proposal(other, weights.NEARLY_ALL_WORDS)
    is_most = of_all > weights.MOST or of_shorter == 1
    return Proposal(other, weights.MOST_WORDS) if is_most and a.event == b.event else None


def _regions(name: Name) -> set[str]:
    return {word for word in name.words if role_of(word) == "region"}


def join_cut_names(judge: Judge, names: list[Spelling]) -> None:
    cut = [spelling for spelling in names if spelling.name.is_cut]
    wanted = {word for spelling in cut for word in spelling.name.words[:1]}
    starts = index(
        (s for s in whole_names(names) if s.name.words[0] in wanted), lambda spelling: _beginnings(spelling.name)
    )
    for seeker in cut:
        found = starts.get(seeker.name.key.rstrip("…"), [])
        if len(found) <= weights.CROWD and (telling := seeker.name.telling_words):
            rule = weights.CUT_SHORT if telling > 1 else weights.CUT_VERY_SHORT
            judge.settle(seeker, (Proposal(other, rule) for other in found))


def _beginnings(name: Name) -> Iterator[str]:
    return (f"{name.event}:{''.join(name.words[:end])}" for end in range(1, len(name.words) + 1))

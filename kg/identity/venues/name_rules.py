"""The rules that compare unequal names. Each finds its candidates through an index, so the time is linear."""

from collections import Counter
from collections.abc import Iterable, Iterator

from kg.identity.venues import weights
from kg.identity.venues.clusters import Clusters
from kg.identity.venues.judge import Judge, Proposal
from kg.identity.venues.likeness import abbreviates, initials, overlap
from kg.identity.venues.names import Medium, Name
from kg.identity.venues.spellings import Form, Spelling
from kg.identity.venues.sure_rules import are_akin, index
from kg.identity.venues.words import role_of

_STEM = 3  # letters by which an abbreviated word finds the whole one


def distinct_names(clusters: Clusters) -> list[Spelling]:
    """One spelling for each name of each venue, the most used first."""
    found: dict[tuple[int, str, str, tuple[str, ...]], Spelling] = {}
    for spelling in sorted(clusters.spellings, key=lambda spelling: -len(spelling.works)):
        name = spelling.name
        if name.words:
            found.setdefault((clusters.of(spelling).number, name.key, name.acronym, name.labels), spelling)
    return list(found.values())


def _few(found: dict[str, list[Spelling]], key: str) -> list[Spelling]:
    group = found.get(key, [])
    return group if len(group) <= weights.CROWD else []


def _whole(names: Iterable[Spelling]) -> list[Spelling]:
    return [spelling for spelling in names if not spelling.name.is_cut and not spelling.name.is_acronym]


def join_abbreviations(judge: Judge, names: list[Spelling]) -> None:
    whole = [spelling for spelling in _whole(names) if len(spelling.name.words) > 1]
    alike = index(whole, lambda s: [s.name.event + ":" + "".join(word[0] for word in s.name.words)])
    for group in alike.values():
        if len(group) == 1:
            continue
        stems = index(group, lambda spelling: _stems(spelling.name)) if len(group) > weights.CROWD else {}
        for seeker in sorted(group, key=lambda spelling: -len(spelling.name.key)):
            near = min((stems[stem] for stem in _stems(seeker.name)), key=len, default=[]) if stems else group
            if _looks_abbreviated(seeker) and len(near) <= weights.CROWD * weights.CROWD:
                longer = (other for other in near if abbreviates(seeker.name.words, other.name.words))
                judge.settle(seeker, (Proposal(other, weights.ABBREVIATION) for other in longer))


def _stems(name: Name) -> list[str]:
    return [f"{at}{word[:_STEM]}" for at, word in enumerate(name.words) if len(word) >= _STEM]


def _looks_abbreviated(spelling: Spelling) -> bool:
    """ "Art Journal" and "Journal of Sport" are whole, though they begin "Arthritis Journal" and "Journal of Sports"."""
    if "." in spelling.text.rstrip(". ,"):
        return True
    is_worded = any(role in ("of", "on", "stop") for role, _ in spelling.name.letters[:-1])
    return not is_worded and "journal" not in spelling.text.lower()


def join_variants(judge: Judge, names: list[Spelling]) -> None:
    """Names that differ in a general word: "IEEE", "Journal", "Workshop" for "Conference"."""
    whole = _whole(names)
    by_words = index(whole, lambda spelling: ["".join(spelling.name.words)])
    for seeker in whole:
        name = seeker.name
        rule = weights.LONG_NAME_VARIES if len(name.words) >= weights.LONG_NAME else weights.SHORT_NAME_VARIES
        if name.event != "workshops":
            others = (
                s for s in _few(by_words, "".join(name.words)) if s.name.event not in ("", "workshops", name.event)
            )
            if name.event:
                judge.link(seeker, (Proposal(other, rule, may_change_form=True) for other in others))
            elif not seeker.is_series and judge.clusters.of(seeker).forms != Form.JOURNAL:
                is_paper = seeker.medium in (Medium.PAPER, Medium.PROCEEDINGS) and len(name.words) > 2
                judge.settle(
                    seeker, (Proposal(other, weights.LONG_NAME_VARIES if is_paper else rule) for other in others)
                )
    shortened = index((s for s in whole if not s.name.event), lambda spelling: _shorter_forms(spelling.name))
    for seeker in whole:
        if not seeker.name.event:
            is_long = len(seeker.name.words) >= weights.LONG_NAME or seeker.name.words[0].startswith(
                ("sig", "transaction")
            )
            rule = weights.LONG_NAME_VARIES if is_long else weights.SHORT_NAME_VARIES
            judge.settle(seeker, (Proposal(other, rule) for other in _few(shortened, "".join(seeker.name.words))))


def _shorter_forms(name: Name) -> Iterator[str]:
    """Without a leading society, or a closing "Journal"."""
    words = name.words
    if len(words) > 2 and words[0] in name.societies:
        yield "".join(words[1:])
    if len(words) > 2 and words[-1] in ("journal", "magazine"):
        yield "".join(words[:-1])


def join_by_shared_acronym(judge: Judge, names: list[Spelling]) -> None:
    stating = index(_whole(names), lambda spelling: [spelling.name.acronym] if spelling.name.acronym else [])
    for acronym in stating:
        group = _few(stating, acronym)
        for at, seeker in enumerate(group):
            judge.link(seeker, filter(None, (_with_same_acronym(seeker, other) for other in group[:at])))


def _with_same_acronym(seeker: Spelling, other: Spelling) -> Proposal | None:
    _, of_shorter = overlap(seeker.name.words, other.name.words)
    if not of_shorter:
        return None
    rule = weights.ACRONYM_AND_WORDS if of_shorter > weights.MOST else weights.ACRONYM_AND_A_WORD
    return Proposal(other, rule, may_change_form=rule is weights.ACRONYM_AND_WORDS)


def join_similar_names(judge: Judge, names: list[Spelling]) -> None:
    """Events reword their names over the years. Names that share one of their two rarest words are compared."""
    whole = [spelling for spelling in _whole(names) if len(spelling.name.words) > 1]
    counts = Counter(word for spelling in whole for word in set(spelling.name.words))
    holding = index(whole, lambda spelling: (word for word in set(spelling.name.words) if counts[word] > 1))
    for seeker in whole:
        rare = sorted({word for word in seeker.name.words if counts[word] > 1}, key=lambda word: (counts[word], word))
        if 2 * len(rare) >= len(seeker.name.words):
            near = dict.fromkeys(other for word in rare[:2] for other in _few(holding, word))
            judge.link(seeker, filter(None, (_as_similar(judge.clusters, seeker, other) for other in near)))


def _as_similar(clusters: Clusters, seeker: Spelling, other: Spelling) -> Proposal | None:
    a, b = seeker.name, other.name
    if bool(a.event) != bool(b.event) or 2 * len(set(a.words).intersection(b.words)) < min(len(a.words), len(b.words)):
        return None
    own, theirs = clusters.of(seeker), clusters.of(other)
    if own is theirs or not own.forms & theirs.forms or _regions(a) != _regions(b):
        return None
    if own.acronyms and theirs.acronyms and not are_akin(own.acronyms, theirs.acronyms):
        return None
    of_all, of_shorter = overlap(a.words, b.words)
    if not a.event:
        if of_all == 1 and len(a.words) > 2 and [word[0] for word in a.words] == [word[0] for word in b.words]:
            return Proposal(other, weights.NEARLY_ALL_WORDS)
        return Proposal(other, weights.SUBTITLE) if _has_subtitle(a, b) else None
    if of_all >= weights.NEARLY_ALL and max(len(a.words), len(b.words)) >= weights.LONG_NAME:
        return Proposal(other, weights.NEARLY_ALL_WORDS)
    is_most = of_all > weights.MOST or (of_shorter == 1 and of_all >= weights.MOST)
    return Proposal(other, weights.MOST_WORDS) if is_most and a.event == b.event else None


def _has_subtitle(a: Name, b: Name) -> bool:
    return a.title.partition(":")[0].lower() == b.title.lower()


def _regions(name: Name) -> set[str]:
    return {word for word in name.words if role_of(word) == "region"}


def join_cut_names(judge: Judge, names: list[Spelling]) -> None:
    cut = [spelling for spelling in names if spelling.name.is_cut]
    wanted = {word for spelling in cut for word in spelling.name.words[:1]}
    starts = index((s for s in _whole(names) if s.name.words[0] in wanted), lambda spelling: _beginnings(spelling.name))
    for seeker in cut:
        found = starts.get(seeker.name.key.rstrip("…"), [])
        if len(found) <= weights.CROWD:
            judge.settle(seeker, (Proposal(other, weights.CUT_SHORT) for other in found))


def _beginnings(name: Name) -> Iterator[str]:
    return (f"{name.event}:{''.join(name.words[:end])}" for end in range(1, len(name.words) + 1))


def join_acronyms(judge: Judge, names: list[Spelling]) -> None:
    """A bare acronym goes to the venue that states it, else to the one whose initials it spells."""
    bare = [spelling for spelling in names if spelling.name.is_acronym or _is_one_word(spelling)]
    wanted = {spelling.name.words[0] for spelling in bare}
    whole = _whole(names)
    stated = index(whole, lambda spelling: wanted.intersection([spelling.name.acronym]))
    labelled = index(whole, lambda spelling: wanted.intersection(spelling.name.labels))
    spelled = index(whole, lambda s: wanted & initials(s.name) if wanted and len(s.name.words) > 1 else ())
    for first, *others in index(bare, lambda spelling: spelling.name.words).values():
        for seeker in others[: weights.CROWD]:
            if _is_conference_by_acronym(first, seeker):
                judge.settle(seeker, [Proposal(first, weights.SAME_NAME)])
    for seeker in bare:
        acronym = seeker.name.words[0]
        if any(
            spelling.name.words and not spelling.name.is_acronym and not _is_one_word(spelling)
            for spelling in judge.clusters.of(seeker).spellings[: weights.CROWD]
        ) and not _few(stated, acronym):
            continue
        by_initials = weights.LONG_INITIALS if len(acronym) >= weights.LONG_ACRONYM else weights.SHORT_INITIALS
        tiers = [(stated, weights.STATED_ACRONYM), (labelled, weights.LABEL), (spelled, by_initials)]
        for found, rule in (
            tiers if len(acronym) > 2 and (seeker.name.is_acronym or seeker.forms != Form.JOURNAL) else tiers[:1]
        ):
            if fitting := [other for other in _few(found, acronym) if _may_name(judge.clusters, seeker, other, rule)]:
                if not any(judge.clusters.of(other) is judge.clusters.of(seeker) for other in fitting):
                    judge.settle(seeker, (Proposal(other, rule) for other in fitting))
                break


def _is_one_word(spelling: Spelling) -> bool:
    return len(spelling.name.words) == 1 and not spelling.name.event and not spelling.name.is_cut


def _is_conference_by_acronym(a: Spelling, b: Spelling) -> bool:
    """ "VLDB Conference" is "VLDB", but "ICML Workshop" is not "ICML"."""
    return a.name.event.startswith("workshop") == b.name.event.startswith("workshop") and a.name.key != b.name.key


def _may_name(clusters: Clusters, seeker: Spelling, other: Spelling, rule: weights.Rule) -> bool:
    own, theirs = clusters.of(seeker), clusters.of(other)
    if not own.forms & theirs.forms:
        return False
    if seeker.name.context and rule is not weights.STATED_ACRONYM:
        return overlap(seeker.name.context, other.name.words)[0] > 0
    return rule in (weights.STATED_ACRONYM, weights.LABEL) or not theirs.acronyms or own is theirs

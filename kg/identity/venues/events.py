"""Reads the name of a conference or workshop."""

from kg.identity.venues.names import Name, ends_list, letters_of
from kg.identity.venues.phrases import Phrase, acronym_key, is_numeral
from kg.identity.venues.words import ROMAN, Word, singular

_NEVER_TOPIC = frozenset(("stop", "proceedings", "event", "scope", "society", "year", "number", "ordinal"))
_NEVER_SHOWN = frozenset(("proceedings", "year", "number", "ordinal"))


def read_event(phrases: list[Phrase], is_hosted: bool, is_cut: bool) -> Name:
    at = _event_phrase(phrases)
    stated = next((letters for phrase in _nearest_first(phrases, at) if (letters := phrase.acronym())), [])
    if at is None:
        return _without_event_word(phrases, stated, is_hosted, is_cut)
    head = phrases[at]
    events = [word.plain for word in head.words if word.role == "event"]
    event = next((found for found in events if found.startswith("workshop")), events[0])
    own = _run_around(phrases, at)
    labels = _labels(head)
    topic = _topic(own, labels, event)
    if not topic and (subject := _subject(phrases, at)) and not labels:
        own, topic = [*subject, head], _topic(subject, [], event)
    elif not topic:
        stated, labels = labels or stated, []
    if event == "workshop" and topic:
        stated = stated or _undated(labels, head)
    is_bare = not topic
    return Name(
        title=_title(own, labels if event == "workshop" else [], is_cut) if topic else _bare_title(stated, event),
        words=tuple(topic) or ((acronym_key(stated),) if stated else ()),
        event=event,
        is_edition=True,
        is_hosted=is_hosted or (event == "workshop" and bool(labels) and labels != stated),
        is_cut=is_cut and not is_bare and own[-1] is phrases[-1],
        is_acronym=is_bare,
        acronym=acronym_key(stated),
        shown_acronym=_shown(stated),
        labels=() if event == "workshop" else tuple(dict.fromkeys(acronym_key(run) for run in _label_runs(labels))),
        societies=frozenset(word.plain for word in head.words if word.role == "society"),
        letters=letters_of(own),
        ordinal=_ordinal(head),
        part=_part(phrases),
    )


def _without_event_word(phrases: list[Phrase], stated: list[Word], is_hosted: bool, is_cut: bool) -> Name:
    """ "OSDI '14", "Computer Vision - ECCV 2004", "Advances in Neural Information Processing Systems 25"."""
    start = next((at for at, phrase in enumerate(phrases) if _is_wording(phrase)), None)
    own = [] if start is None else _run_around(phrases, start)
    if not stated and own:
        stated = _dated_acronym(own[0])
    topic = _topic(own, stated, "")
    first = phrases[0].acronym()
    is_bare = bool(stated) and (not topic or bool(first) or not any(p.is_bracketed and p.acronym() for p in phrases))
    roles = set().union(*(phrase.roles for phrase in phrases))
    return Name(
        title=_shown(stated) if is_bare else _title(own, [], is_cut),
        words=(acronym_key(stated),) if is_bare else tuple(topic),
        is_edition=is_hosted
        or not roles.isdisjoint(("year", "ordinal", "proceedings"))
        or bool(stated and "number" in roles),
        is_hosted=is_hosted,
        is_cut=is_cut and not is_bare,
        is_acronym=is_bare,
        acronym=acronym_key(stated),
        shown_acronym=_shown(stated),
        societies=frozenset(word.plain for word in phrases[0].words if word.role == "society"),
        context=tuple(topic) if is_bare else (),
        letters=letters_of(own),
        ordinal=_ordinal(phrases[0]),
        part=_part(phrases),
    )


def _event_phrase(phrases: list[Phrase]) -> int | None:
    """A workshop's name often holds its host's too, so the workshop wins."""
    found = [at for at, phrase in enumerate(phrases) if "event" in phrase.roles and not phrase.is_place]
    workshops = [at for at in found if any(word.plain.startswith("workshop") for word in phrases[at].words)]
    return next(iter(workshops or found), None)


def _nearest_first(phrases: list[Phrase], at: int | None) -> list[Phrase]:
    """Where an event's own acronym may stand. A host's stands further off."""
    if at is None:
        return phrases
    after = [phrase for phrase in phrases[at + 1 :]]
    further = next((n for n, phrase in enumerate(after) if "event" in phrase.roles), len(after))
    return after[:further] + phrases[:at][-1:] + phrases[:at]


def _is_wording(phrase: Phrase) -> bool:
    return not (phrase.is_date or phrase.is_part or phrase.is_place or phrase.acronym())


def _run_around(phrases: list[Phrase], at: int) -> list[Phrase]:
    """The phrase, with the neighbours that only a comma inside the name parts from it."""
    start, end = at, at + 1
    if ends_list(phrases[at]) and phrases[at].words[-1].role == "event":
        while start and phrases[start].mark == "," and _is_wording(phrases[start - 1]):
            start -= 1
    while end < len(phrases) and phrases[end].mark == "," and _is_wording(phrases[end]):
        if "event" in phrases[end].roles:
            break
        end += 1
    # What stands between the last item of a list and a date or a country is a town.
    last_item = max((n for n in range(at + 1, end) if ends_list(phrases[n])), default=at)
    if last_item > at or (end < len(phrases) and phrases[end].mark == "," and not phrases[end].acronym()):
        end = last_item + 1
    return phrases[start:end]


def _subject(phrases: list[Phrase], at: int) -> list[Phrase]:
    """The topic of "Machine Learning: Proceedings of the 14th International Conference"."""
    first = next((n for n, phrase in enumerate(phrases) if n != at and _is_wording(phrase)), None)
    if first is None or (first > at and phrases[first].mark == ","):
        return []
    return _run_around(phrases[:at] if first < at else phrases, first)


def _labels(head: Phrase) -> list[Word]:
    """The acronyms before the event word."""
    before = head.words[: next(at for at, word in enumerate(head.words) if word.role == "event")]
    named = [word for word in before if word.role not in _NEVER_TOPIC and word.role not in ("part", "part-detail")]
    if head.text.isupper() or head.text.islower():
        # With no case to go by, only a lone word is taken for one.
        return named if len(named) == 1 and named[0].role == "topic" else []
    labels = [word for word in named if (word.is_capitals or _is_dated(word, before)) and not is_numeral(word)]
    has_topic_after = any(word.role == "topic" for word in head.words[len(before) :])
    return labels if has_topic_after or len(labels) == len(named) or before[0] in labels else []


def _label_runs(labels: list[Word]) -> list[list[Word]]:
    return [labels, *([label] for label in labels)] if labels else []


def _is_dated(word: Word, words: list[Word]) -> bool:
    following = words[words.index(word) + 1 :][:1]
    return any(after.role == "year" or (after.role == "number" and len(after.plain) == 2) for after in following)


def _undated(labels: list[Word], head: Phrase) -> list[Word]:
    """In "Fourth SIGHAN Workshop on…" the label may be the workshop's own; in "ACL 2003 Workshop on…" it is not."""
    is_own = labels and "ordinal" in head.roles and not any(_is_dated(label, head.words) for label in labels)
    return labels if is_own else []


def _dated_acronym(phrase: Phrase) -> list[Word]:
    return [
        word for word in phrase.words if word.is_capitals and word.role == "topic" and _is_dated(word, phrase.words)
    ][:1]


def _topic(phrases: list[Phrase], labels: list[Word], event: str) -> list[str]:
    words = [word for phrase in phrases for word in _own_words(phrase)]
    topic = [word for word in words if word.role not in _NEVER_TOPIC and word not in labels and not is_numeral(word)]
    return [singular(word.plain) for word in topic if not (event == "workshop" and word.plain == "joint")]


def _own_words(phrase: Phrase) -> list[Word]:
    """Without the part of the proceedings at either end, and without a second event that shares them."""
    words = phrase.words
    if "event" in phrase.roles:
        at = next(n for n, word in enumerate(words) if word.role == "event")
        second = next((n for n in range(at + 2, len(words)) if _starts_event(words, n)), len(words))
        dated = next((n for n in range(at + 2, second) if _starts_tail(words, n)), second)
        words = words[:dated]
    if "part" not in phrase.roles and "part-detail" not in phrase.roles:
        return words
    inner = [
        n
        for n, word in enumerate(words)
        if word.role not in ("part", "part-detail", "stop", "number", "year", "proceedings")
    ]
    if not inner:
        return []
    start = inner[0] if any(word.role == "part" for word in words[: inner[0]]) else 0
    tail = words[inner[-1] + 1 :]
    end = len(words)
    if marked := [n for n, word in enumerate(tail) if word.role == "part"]:
        is_set_off = words[inner[-1]].is_capitals or words[inner[-1]].role == "event"
        end = inner[-1] + 1 + (0 if is_set_off else marked[0])
    return words[start:end]


def _starts_event(words: list[Word], at: int) -> bool:
    following = [word.role for word in words[at + 1 : at + 3] if word.role != "stop"]
    return words[at].plain == "and" and following[:1] == ["ordinal"] and any(w.role == "event" for w in words[at:])


def _starts_tail(words: list[Word], at: int) -> bool:
    """A date, or an acronym with its year, after the topic."""
    word = words[at]
    is_mark = word.role in ("year", "month") or (word.is_capitals and _is_dated(word, words[at:]))
    return is_mark and words[at - 1].role in ("topic", "part-detail")


def _ordinal(head: Phrase) -> int:
    return next((int(word.plain) for word in head.words if word.role == "ordinal"), 0)


def _part(phrases: list[Phrase]) -> str:
    marks: list[str] = []
    for phrase in phrases:
        if phrase.is_part or (phrase.is_bracketed and len(phrase.words) == 1 and phrase.roles == {"number"}):
            marks += [
                w.plain for w in phrase.words if w.role in ("part", "part-detail", "number") or ROMAN.fullmatch(w.plain)
            ]
        elif "part" in phrase.roles:
            marks += [word.plain for word in phrase.words if word.role == "part"]
    roman = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
    plain = ("volume", "part", "papers", "revised", "selected", "main")
    return " ".join(roman.get(mark, mark) for mark in marks if mark not in plain)


def _title(phrases: list[Phrase], hosts: list[Word], is_cut: bool) -> str:
    pieces = []
    for phrase in phrases:
        own = _own_words(phrase)
        shown = [
            w in own and w.role not in _NEVER_SHOWN and w not in hosts and not is_numeral(w) and w.plain != "edition"
            for w in phrase.words
        ]
        named = [n for n, word in enumerate(phrase.words) if shown[n] and word.role != "stop"]
        if named:
            first = 0 if pieces and phrase.mark == "," and "event" not in phrase.roles else named[0]
            text = phrase.excerpt([keep and first <= n <= named[-1] for n, keep in enumerate(shown)])
            pieces.append((", " if phrase.mark == "," else ": ") * bool(pieces) + text)
    return "".join(pieces) + " …" * is_cut


def _bare_title(letters: list[Word], event: str) -> str:
    return f"{_shown(letters)} {event.capitalize()}"


def _shown(letters: list[Word]) -> str:
    text = "-".join(word.text for word in letters)
    return text.upper() if text.islower() else text

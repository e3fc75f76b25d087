"""Joins that need no weighing: by verdict and mark, and within a block by tie, rare name and rare co-author."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial

import numpy as np

from kg.batch.grouping import Numbers
from kg.identity.people import rules
from kg.identity.people.facts import Facts, Findings
from kg.identity.people.group import Group
from kg.identity.people.marks import Mark, marks_of
from kg.identity.people.namesakes import Namesakes
from kg.identity.people.rules import Rule
from kg.model import NONE


def join_by_marks(group_of: dict[int, Group], facts: Facts, findings: Findings, same: dict[int, list[int]]) -> None:
    """A mark yields only to a contradiction that is at least as strong."""
    bearers: dict[Mark, list[int]] = {}
    for credit in group_of:
        for other in same.get(credit, ()):
            a, b = group_of[credit].current(), group_of[other].current()
            if a is not b and not a.is_parted_from(b):
                a.join(b, findings, Rule.VERDICT, credit, other)
        for mark in marks_of(facts.cards[credit].mentions):
            if mark.rule in rules.DECISIVE:
                bearers.setdefault(mark, []).append(credit)
    for mark in sorted(bearers):
        _chain(bearers[mark], group_of, mark.rule, partial(Group.excludes, down_to=mark.rule), findings)


def plainest_joins(credits: Numbers, leaders: Numbers, blocks: Numbers, facts: Facts) -> Numbers:
    """What `join_plain_cases` would do, for all at once of the blocks that hold one rare name and nothing more."""
    forms, seats = facts.forms.of_credit[credits], facts.seat_of_credit[credits]
    _, firsts, block = np.unique(blocks, return_index=True, return_inverse=True)
    share = facts.forms.family_share.astype(np.float64) * facts.forms.given_share
    is_plain = (share * _population(facts) < rules.RARE_NAME)[forms] & (forms == forms[firsts][block])
    is_plain &= (facts.tie_of_seat[seats] == NONE) & (seats % 2 == 0) & (leaders == credits)
    is_plain &= ~facts.is_marked[credits] & ~np.isin(credits, list(facts.apart))
    order = np.lexsort((seats, block))
    is_plain[order[1:][(np.diff(block[order]) == 0) & (np.diff(seats[order]) == 0)]] = False  # twice in one list
    heads = credits[firsts][block]
    joined = (np.bincount(block, ~is_plain) == 0)[block] & (credits != heads)
    return np.compress(joined, np.column_stack((heads, credits, np.full_like(credits, Rule.RARE_NAME))), axis=0)


def join_plain_cases(group_of: dict[int, Group], names: Namesakes, facts: Facts, findings: Findings) -> None:
    def excludes(a: Group, b: Group) -> bool:
        return a.excludes(b) or (a.forms != b.forms and names.closest(a, b) is None)

    for (rule, _), credits in _ties(group_of, facts).items():
        if len(credits) > 1:
            _chain(credits, group_of, rule, excludes, findings)
    for credits in _by_name(group_of, names, facts):
        if _is_rare(facts.forms.of_credit.data[credits[0]], names, facts) and _is_undisputed(credits, group_of):
            _chain(credits, group_of, Rule.RARE_NAME, excludes, findings)
        else:
            staying = [credit for credit in credits if not group_of[credit].is_cast_out] if facts.apart else credits
            first = _by_rare_coauthor(staying, facts) if 1 < len(staying) < len(credits) else []
            for sharers in first + _by_rare_coauthor(credits, facts):
                _chain(sharers, group_of, Rule.RARE_COAUTHOR, excludes, findings)


def _chain(
    credits: list[int],
    group_of: dict[int, Group],
    rule: Rule,
    excludes: Callable[[Group, Group], bool],
    findings: Findings,
) -> None:
    """Joins each credit to the first before it that it may. The largest groups go first."""
    members: dict[Group, int] = {}
    for credit in reversed(credits):
        group = group_of[credit]
        while group.into:  # `current` is called too often here to be a call
            group = group.into
        members[group] = credit
    if len(members) < 2:
        return
    heads: list[tuple[Group, int]] = []
    order = [(group.is_cast_out, -len(group.credits), credit, group) for group, credit in members.items()]
    for _, _, credit, group in sorted(order):
        for place, (head, head_credit) in enumerate(heads):
            if not excludes(head, group):
                heads[place] = head.join(group, findings, rule, head_credit, credit), head_credit
                break
        else:
            if len(heads) < rules.MOST_HEADS:
                heads.append((group, credit))


def _ties(group_of: dict[int, Group], facts: Facts) -> dict[tuple[Rule, Hashable], list[int]]:
    """Credits that are one person if their names fit. Those that are written alike come first."""
    seat_of, tie_of, form_of = facts.seat_of_credit.data, facts.tie_of_seat.data, facts.forms.of_credit.data
    alike: dict[tuple[Rule, Hashable], list[int]] = {}
    ties: dict[tuple[Rule, Hashable], list[int]] = {}
    has_editors = False
    for credit, group in group_of.items():
        seat = seat_of[credit]
        if (tie := tie_of[seat]) != NONE:
            rule = Rule.VOLUME if seat % 2 else Rule.VERSION
            alike.setdefault((rule, (tie, form_of[credit])), []).append(credit)
            ties.setdefault((rule, tie), []).append(credit)
        if seat % 2:
            has_editors = True
            alike[Rule.OWN_VOLUME, (seat, form_of[credit])] = [credit]
        if group.marks:
            for mark in sorted(marks_of(facts.cards[credit].mentions)):
                if mark.rule == Rule.AUTHOR_ID:
                    ties.setdefault((mark.rule, mark.value), []).append(credit)
    for credit in group_of if has_editors else ():
        alike.get((Rule.OWN_VOLUME, (seat_of[credit] + 1, form_of[credit])), []).append(credit)
    return alike | ties


def _by_name(credits: Iterable[int], names: Namesakes, facts: Facts) -> list[list[int]]:
    """Those who bear each name that recurs, however it is hyphenated."""
    by_name: dict[tuple[str, ...], list[int]] = {}
    bearers = {
        form: by_name.setdefault((name.first, *name.middle, name.surname, name.suffix, name.ideographs), [])
        for form, name in names.names.items()
    }
    form_of = facts.forms.of_credit.data
    for credit in credits:
        bearers[form_of[credit]].append(credit)
    return [found for found in by_name.values() if len(found) > 1]


def _is_rare(form: int, names: Namesakes, facts: Facts) -> bool:
    return names.share(form, form) * _population(facts) < rules.RARE_NAME and not names.is_torn(form)


def _population(facts: Facts) -> int:
    return max(len(facts.forms.names), rules.SMALL_LIBRARY)


def _is_undisputed(credits: list[int], group_of: dict[int, Group]) -> bool:
    """No source shows that two people bear the name."""
    groups = dict.fromkeys(map(Group.current, map(group_of.__getitem__, credits)))
    seats = [group.seats for group in groups]
    if len(set[int]().union(*seats)) < sum(map(len, seats)):
        return False
    marked = [group for group in groups if group.marks]
    known: dict[tuple[Rule, str], set[str]] = {}
    marks = ((key, values) for group in marked for key, values in group.marks.items() if key[0] in rules.EXCLUSIVE)
    return not any(known.setdefault(key, values).isdisjoint(values) for key, values in marks)


def _by_rare_coauthor(credits: list[int], facts: Facts) -> list[list[int]]:
    clues, seat_of = facts.clues, facts.seat_of_credit.data
    starts, items, chance = clues.names.starts.data, clues.names.items.data, clues.chance.data
    sharers: defaultdict[int, list[int]] = defaultdict(list)
    for credit in credits:
        seat = seat_of[credit]
        for clue in items[starts[seat] : starts[seat + 1]].tolist():
            sharers[clue].append(credit)
    for own in clues.own_of([facts.forms.of_credit.data[credits[0]]]):
        sharers.pop(own, None)
    rare = rules.RARE_COAUTHOR / len(credits)
    return [found for clue, found in sharers.items() if len(found) > 1 and chance[clue] < rare]

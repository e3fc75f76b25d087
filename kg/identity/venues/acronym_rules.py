"""The rules about acronyms, which many venues share."""

from collections.abc import Iterator

from kg.identity.venues import weights
from kg.identity.venues.candidates import few, index, whole_names
from kg.identity.venues.clusters import Cluster
from kg.identity.venues.judge import Judge, Proposal
from kg.identity.venues.likeness import initials, overlap
from kg.identity.venues.spellings import Form, Spelling


def join_by_shared_acronym(judge: Judge, names: list[Spelling]) -> None:
    stating = index(whole_names(names), lambda spelling: filter(None, [spelling.name.acronym]))
    for acronym in stating:
        group = few(stating, acronym)
        for at, seeker in enumerate(group):
            judge.link(seeker, _with_same_acronym(seeker, group[:at]))


def _with_same_acronym(seeker: Spelling, others: list[Spelling]) -> Iterator[Proposal]:
    for other in others:
        _, of_shorter = overlap(seeker.name.words, other.name.words)
        if of_shorter > weights.MOST:
            yield Proposal(other, weights.ACRONYM_AND_WORDS, may_change_form=True)
        elif of_shorter:
            yield Proposal(other, weights.ACRONYM_AND_A_WORD, may_change_form=True)


def join_bare_acronyms(judge: Judge, names: list[Spelling]) -> None:
    """A bare acronym goes to the venue that states it, else to the one whose initials it spells."""
    clusters = judge.clusters
    bare = index(filter(_may_be_acronym, names), lambda spelling: spelling.name.words)
    whole = [spelling for spelling in whole_names(names) if not _may_be_acronym(spelling)]
    stated = index(whole, lambda spelling: bare.keys() & [spelling.name.acronym])
    labelled = index(whole, lambda spelling: bare.keys() & spelling.name.labels)
    unexplained = (spelling for spelling in whole if bare and not clusters.of(spelling).acronyms)
    spelled = index(unexplained, lambda spelling: bare.keys() & initials(spelling.name))
    for acronym in bare:
        group = few(bare, acronym)
        if len(group) < 2 and not (acronym in stated or acronym in labelled or acronym in spelled):
            continue
        for seeker in group:
            alike = (other for other in group if _is_same_event(seeker, other))
            judge.settle(seeker, (Proposal(other, weights.SAME_NAME) for other in alike))
        for seeker in group:
            own = clusters.of(seeker)
            tiers = (
                _stating(seeker, own, few(stated, acronym)),
                [Proposal(other, weights.LABEL) for other in few(labelled, acronym)],
                _spelling_out(seeker, own, few(spelled, acronym)),
            )
            for tier in tiers:
                if fitting := [proposal for proposal in tier if clusters.of(proposal.target).forms & own.forms]:
                    if all(clusters.of(proposal.target) is not own for proposal in fitting):
                        judge.settle(seeker, fitting)
                    break


def _may_be_acronym(spelling: Spelling) -> bool:
    name = spelling.name
    return name.is_acronym or (len(name.words) == 1 and not name.event and not name.is_cut)


def _is_same_event(seeker: Spelling, other: Spelling) -> bool:
    """A bare "VLDB" is the "VLDB Conference", but "ICML" is not an "ICML Workshop"."""
    if other.name.event.startswith("workshop") or seeker.name.event.startswith("workshop"):
        return bool(other.name.event) and not seeker.name.event and seeker.name.is_hosted
    return bool(other.name.event) and other.name.event != seeker.name.event


def _stating(seeker: Spelling, own: Cluster, others: list[Spelling]) -> list[Proposal]:
    acronym = seeker.name.words[0]
    is_filed_elsewhere = own.dblp_keys and not any(key.endswith(f"/{acronym}") for key in own.dblp_keys)
    is_doubtful = is_filed_elsewhere and len(acronym) < weights.LONG_ACRONYM
    return [Proposal(other, weights.FILED_ELSEWHERE if is_doubtful else weights.STATED_ACRONYM) for other in others]


def _spelling_out(seeker: Spelling, own: Cluster, others: list[Spelling]) -> list[Proposal]:
    name = seeker.name
    is_word = not name.is_acronym and own.forms == Form.JOURNAL
    is_explained = any(len(spelling.name.words) > 1 for spelling in own.spellings[: weights.CROWD])
    if is_word or is_explained or len(name.words[0]) < weights.SHORTEST_INITIALS:
        return []
    is_long = len(name.words[0]) >= weights.LONG_ACRONYM
    return [
        Proposal(other, weights.LONG_INITIALS if is_long and _says_what_it_is(other) else weights.SHORT_INITIALS)
        for other in others
        if not name.context or overlap(name.context, other.name.words)[0]
    ]


def _says_what_it_is(spelling: Spelling) -> bool:
    return bool(spelling.name.event) or spelling.name.is_periodical

"""What a source says outright about who a mention is: identifiers, homonym numbers and IRIs."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.identity.people.rules import Rule
from kg.model import Mention
from kg.values.minted import minted_id
from kg.values.text import fold

_DECISIVE_SCHEMES = {"orcid": Rule.ORCID, "dblp": Rule.DBLP_ID}
_NAME_IRI = "/d2r/resource/authors/"  # dblp's D2R server makes these from the name alone


class Mark(NamedTuple):
    rule: Rule
    scheme: str  # marks of one scheme can contradict each other
    value: str


def is_marked(mention: Mention) -> bool:
    return bool(mention.identifiers or mention.homonym or mention.iri or mention.same_as)


def marks_of(mentions: Iterable[Mention]) -> set[Mark]:
    marks: set[Mark] = set()
    for mention in mentions:
        for identifier in mention.identifiers:
            scheme = identifier.partition(":")[0]
            marks.add(Mark(_DECISIVE_SCHEMES.get(scheme, Rule.AUTHOR_ID), scheme, identifier))
        if mention.homonym:
            name = fold(mention.name)
            marks.add(Mark(Rule.HOMONYM, name, f"{name} {mention.homonym}"))
        if minted := minted_id(mention.iri):
            marks.add(Mark(Rule.MINTED_IRI, "minted", minted))
        elif mention.iri and _NAME_IRI not in mention.iri:
            marks.add(Mark(Rule.SOURCE_IRI, "", mention.iri))
    return marks

"""Labels for blank nodes that depend on what is said of them, and not on the parser's whim."""

from collections import Counter, defaultdict
from hashlib import blake2b

from kg.sources.rdf.triples import Node, Parsed, Value

_ROUNDS = 3  # how many links away a difference still tells two nodes of different files apart


def label_blanks(parsed: Parsed) -> None:
    """Nodes that nothing tells apart are numbered, so none is ever merged with another of its file."""
    links: dict[Node, list[tuple[str, Value]]] = defaultdict(list)
    for subject, predicate, value in parsed.triples:
        if subject[0] == "_":
            links[subject].append((">" + predicate, value))
        if isinstance(value, Node) and value[0] == "_":
            links[value].append(("<" + predicate, subject))
    if not links:
        return
    labels: dict[Value, str] = dict.fromkeys(links, "_:")
    for _ in range(_ROUNDS):
        labels = {node: _label(around, labels) for node, around in links.items()}
    seen = Counter[str]()
    for node, label in labels.items():
        seen[label] += 1
        labels[node] = label if seen[label] == 1 else f"{label}-{seen[label]}"
    parsed.triples = [(labels.get(s, s), p, labels.get(o, o)) for s, p, o in parsed.triples]
    parsed.lines = {labels.get(node, node): line for node, line in parsed.lines.items()}


def _label(around: list[tuple[str, Value]], labels: dict[Value, str]) -> str:
    facts = sorted({f"{link} {labels.get(other, other)}" for link, other in around})
    return "_:" + blake2b("\n".join(facts).encode(), digest_size=10).hexdigest()

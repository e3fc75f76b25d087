"""Precision and recall of found clusters against true ones."""

from collections import Counter
from collections.abc import Hashable, Iterable

Labels = list[tuple[Hashable, Hashable]]  # (true cluster, found cluster) for each item


def pairwise(*files: Labels) -> tuple[float, float]:
    """Over all pairs of one file's items, or over the pairs across several files."""

    def pairs(items: Iterable[Hashable]) -> int:
        return sum(size * (size - 1) // 2 for size in Counter(items).values())

    def alike(part: slice) -> int:
        within = sum(pairs(label[part] for label in file) for file in files)
        return within if len(files) == 1 else pairs(label[part] for file in files for label in file) - within

    both, true, found = alike(slice(2)), alike(slice(1)), alike(slice(1, 2))
    return both / max(1, found), both / max(1, true)


def b_cubed(labels: Labels) -> tuple[float, float]:
    true, found, both = Counter(t for t, _ in labels), Counter(f for _, f in labels), Counter(labels).items()
    precision = sum(count * count / found[f] for (_, f), count in both) / len(labels)
    return precision, sum(count * count / true[t] for (t, _), count in both) / len(labels)


def shown(precision: float, recall: float) -> str:
    return f"P {precision:.3f} R {recall:.3f} F1 {2 * precision * recall / (precision + recall or 1):.3f}"

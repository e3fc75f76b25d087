"""What the graph calls each source file: its name, and no more of its path than tells it from a namesake."""

from collections import Counter
from pathlib import PurePosixPath


def source_labels(names: list[str]) -> dict[str, str]:
    endings = {name: _endings(name) for name in names}
    uses = Counter(ending for each in endings.values() for ending in each)
    return {name: next((ending for ending in each if uses[ending] == 1), name) for name, each in endings.items()}


def _endings(name: str) -> list[str]:
    parts = PurePosixPath(name).parts
    return ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)]

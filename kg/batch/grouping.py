"""Grouping by key with numbers alone: workers send digests of their keys, and the client sorts them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Numbers = NDArray[np.int32]
Digests = NDArray[np.uint64]


def digest(text: str) -> int:
    """64 bits, the same in every process, as Python's `hash` is not. `iris.csv` stores these: never change it."""
    return xxh3_64_intdigest(text.encode("utf-8", "replace"))


def grouped(keys: Digests | Numbers, members: Numbers, least: int = 1) -> Iterator[list[int]]:
    """The members that share each key, ascending, in the order of the keys. Smaller groups are left out."""
    order = np.lexsort((members, keys))
    keys, members = keys[order], members[order]
    edges = np.concatenate(([0], np.flatnonzero(keys[1:] != keys[:-1]) + 1, [len(keys)]))
    large = np.flatnonzero(np.diff(edges) >= least)
    for start, end in zip(edges[large].tolist(), edges[large + 1].tolist(), strict=True):
        yield members[start:end].tolist()

"""Sets of numbers that can be joined."""

from collections.abc import Iterable


class Partition:
    """A number that was never joined is a set of its own."""

    def __init__(self, pairs: Iterable[tuple[int, int]] = ()) -> None:
        self._parent: dict[int, int] = {}
        for a, b in pairs:
            self.join(a, b)

    def root(self, number: int) -> int:
        parent = self._parent
        while (above := parent.get(number, number)) != number:
            parent[number] = parent.get(above, above)
            number = parent[number]
        return number

    def join(self, a: int, b: int) -> None:
        """The root of `a` stays the root."""
        self._parent[self.root(b)] = self.root(a)

    def sets(self, numbers: Iterable[int]) -> list[list[int]]:
        """These numbers by set, in the order in which they come."""
        members: dict[int, list[int]] = {}
        for number in numbers:
            members.setdefault(self.root(number), []).append(number)
        return list(members.values())

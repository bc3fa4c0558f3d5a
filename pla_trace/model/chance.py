"""Random draws that are the same on every machine and Python version."""

from __future__ import annotations

from random import Random


class Chance:
    """A stream of draws, named by a seed and a purpose so that streams do not disturb each other.

    Python promises to keep `random()` as it is for a seed, but not `shuffle` or `randrange`,
    so everything here is built on `random()`.
    """

    def __init__(self, *name: object) -> None:
        self._random = Random("/".join(map(str, name))).random

    def between(self, low: int, high: int) -> int:
        """A whole number, ends included."""
        return low + int(self._random() * (high - low + 1))

    def shuffled(self, count: int) -> list[int]:
        """The numbers below `count`, in random order."""
        keys = [self._random() for _ in range(count)]
        return sorted(range(count), key=keys.__getitem__)

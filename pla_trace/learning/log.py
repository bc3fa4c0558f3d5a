"""Storage for the steps of a run, in the run's own units."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from decimal import localcontext

from ..exact import CARRIED
from .rule import Move, Vector, walk
from .units import Units

KEPT_NUMBERS = 2_000_000  # in bytes / 32, roughly: what the steps kept whole may take
STRETCH = 256


class Log:
    """Every step's sample, and its result.

    The results of a very long run would fill the memory. Past a budget the log keeps the
    weights at the start of each stretch of steps, and walks the stretch again when it is read.
    """

    def __init__(self, units: Units, batch: int) -> None:
        self.units = units
        self.weights = units.start
        self.batch = batch
        self.stretch = max(STRETCH, batch)  # the most steps to add at once; a batch is never cut
        self.order = array("i")
        self._kept: list[Move] = []
        self._room = KEPT_NUMBERS // ((len(units.start) + 4) * (8 if units.rule.linear else 2))
        self._firsts = [0]
        self._starts = [(units, units.start)]
        self._replayed: tuple[int, list[Move]] = (-1, [])

    def add(self, order: list[int], moves: list[Move]) -> None:
        if len(self.order) - self._firsts[-1] >= STRETCH:
            self.restart(self.units, self.weights)
        if len(self._kept) < self._room:
            self._kept += moves
        self.order.fromlist(order)
        self.weights = moves[-1][3]

    def restart(self, units: Units, weights: Vector) -> None:
        """Begin a stretch, in the same units or in new ones."""
        self.units, self.weights = units, weights
        self._firsts.append(len(self.order))
        self._starts.append((units, weights))

    def stretches(self, first: int = 0) -> Iterator[tuple[Units, Vector, list[Move]]]:
        """From step index `first` on: units, the weights before some steps, and those steps."""
        for number in range(bisect_right(self._firsts, first) - 1, len(self._firsts)):
            units, weights = self._starts[number]
            moves = self._moves(number)
            skipped = max(0, first - self._firsts[number])
            yield units, moves[skipped - 1][3] if skipped else weights, moves[skipped:]

    def _moves(self, number: int) -> list[Move]:
        first = self._firsts[number]
        end = self._firsts[number + 1] if number + 1 < len(self._firsts) else len(self.order)
        if end <= len(self._kept):
            return self._kept[first:end]
        if self._replayed[0] != number:
            units, weights = self._starts[number]
            with localcontext(CARRIED):
                moves = walk(units.rule, units.samples, weights, self.order[first:end], self.batch)
                self._replayed = (number, list(moves))
        return self._replayed[1]

"""Whose turn it is: the samples that a student may take at each step."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, count, islice

from ..learning.order import planned_passes
from ..learning.problem import Problem
from ..learning.rule import Rule, Vector, wrongly_classified
from ..learning.units import Units


class Turns:
    """A student who skips a sample may go on from there, or return to the planned order."""

    def __init__(self, problem: Problem, units: Units) -> None:
        self._problem, self._units = problem, units
        self._source = chain.from_iterable(planned_passes(problem))
        self._plan: list[int] = []
        self.skipped = 0
        self._maybe_skipped = 0

    def allowed(self, step: int, readings: Sequence[Vector], rule: Rule | None = None) -> list[int]:
        """The indices open at a step, under any reading of the student's weights."""
        if not self._problem.picks_mistakes:
            shifts = dict.fromkeys((self.skipped, self._maybe_skipped, 0))
            return [self._planned(step + shift) for shift in shifts]
        rule, samples = rule or self._units.rule, self._units.samples
        most = 1 if self._problem.order == "first-mistake" else None
        return [i for w in readings for i in islice(wrongly_classified(rule, samples, w), most)]

    def take(self, step: int, index: int, named: int) -> None:
        """Note the sample that was worked, and the one that the row names, which may differ."""
        if not self._problem.picks_mistakes:
            self.skipped, self._maybe_skipped = self._shift(step, index), self._shift(step, named)

    def _shift(self, step: int, index: int) -> int:
        shifts = chain((self.skipped, self._maybe_skipped), count())
        return next(shift for shift in shifts if self._planned(step + shift) == index)

    def _planned(self, step: int) -> int:
        self._plan += islice(self._source, max(0, step - len(self._plan)))
        return self._plan[step - 1]

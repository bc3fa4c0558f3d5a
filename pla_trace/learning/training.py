"""A whole run: pass after pass until there is a reason to stop."""

from __future__ import annotations

from decimal import localcontext
from operator import countOf, itemgetter

from ..exact import CARRIED, Exact
from .log import Log
from .order import mistake_picker, planned_passes
from .problem import Problem
from .rule import Move, walk
from .stopping import GROWTH, Stopping, has_diverged, starting_error
from .units import decimal_units, shortened, too_long, training_units

_error_of = itemgetter(2)


class Run:
    """Trains on construction. The results are `log`, `mistakes` (of each epoch) and `stop`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        units = training_units(problem)
        self.log = Log(units, problem.pass_length if problem.batch else 1)
        self.stopping = Stopping(problem, units.start)
        self.mistakes: list[int] = []
        self._diverged = False
        if units.rule.linear:
            self._yardstick = starting_error(problem)
            with localcontext(CARRIED):
                self.stop = self._planned()
        else:
            self.stop = self._picked() if problem.picks_mistakes else self._planned()

    def _planned(self) -> str:
        log, after_pass, room = self.log, self.stopping.after_pass, self.stopping.step_limit
        stop, steps, passes = None, 0, planned_passes(self.problem)
        while not stop:
            order = next(passes)
            steps += len(order)
            mistakes = self._present(order if steps <= room else order[: room - steps])
            self.mistakes.append(mistakes)
            if self._diverged or steps > room:
                return "diverged" if self._diverged else "max-steps"
            stop = after_pass(log.units, log.weights, mistakes, steps)
        return stop

    def _picked(self) -> str:
        log, stop = self.log, None
        pick = mistake_picker(self.problem, log.units)
        while (order := pick(log.weights)) and not stop:
            self._present(order)
            stop = self.stopping.after_pass(log.units, log.weights, 1, len(log.order))
        steps, length = len(log.order), self.problem.epoch_length
        self.mistakes = [min(length, steps - done) for done in range(0, steps, length)]
        if order and stop:
            return stop
        self.mistakes.append(0)  # the search that found nothing
        return "converged"

    def _present(self, order: list[int]) -> int:
        """Take the steps of one pass, a stretch at a time, and count their mistakes."""
        log, steps, right = self.log, 0, 0
        while steps < len(order) and not self._diverged:
            rule = log.units.rule
            stretch = order[steps : steps + log.stretch]
            if rule.linear:
                moves = self._watched(stretch)
            else:
                moves = list(walk(rule, log.units.samples, log.weights, stretch, log.batch))
                log.add(stretch, moves)
            steps += len(moves)
            right += countOf(map(_error_of, moves), 0)
        return steps - right

    def _watched(self, stretch: list[int]) -> list[Move]:
        """Take LMS steps, but break off if they diverge or their fractions grow long."""
        log, units = self.log, self.log.units
        if units.kind is Exact and too_long(log.weights):
            units = decimal_units(self.problem)
            log.restart(units, shortened(log.weights))
        moves = []
        exact = units.kind is Exact
        alarm = type(units.start[0])(self._yardstick * GROWTH)  # comparing like with like is quick
        for move in walk(units.rule, units.samples, log.weights, stretch, log.batch):
            moves.append(move)
            if abs(move[2]) > alarm:
                self._diverged |= has_diverged(
                    move[2], self._yardstick, len(log.order) + len(moves)
                )
            if (self._diverged or (exact and too_long(move[3]))) and log.batch == 1:
                break
        log.add(stretch[: len(moves)], moves)
        return moves

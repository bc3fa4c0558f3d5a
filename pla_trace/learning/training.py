"""A whole run: pass after pass until there is a reason to stop."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import localcontext
from operator import countOf, itemgetter

from ..exact import CARRIED, Exact
from .log import STRETCH, Log
from .order import mistake_picker, planned_passes
from .problem import Problem
from .rule import Move, walk
from .stopping import Stopping, has_diverged, starting_error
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
        log, limit = self.log, self.problem.step_limit
        passes = planned_passes(self.problem)
        stop = None
        while not stop:
            order = next(passes)
            room = limit - len(log.order)
            mistakes = self._present(order if len(order) <= room else order[:room])
            self.mistakes.append(mistakes)
            if self._diverged:
                return "diverged"
            if len(order) > room:
                return "max-steps"
            stop = self.stopping.after_pass(log.units, log.weights, mistakes, len(log.order))
        return stop

    def _picked(self) -> str:
        log = self.log
        pick = mistake_picker(self.problem, log.units)
        stop = None
        while order := pick(log.weights):
            if stop:
                return stop
            self.mistakes.append(self._present(order))
            stop = self.stopping.after_pass(log.units, log.weights, 1, len(log.order))
        self.mistakes.append(0)
        return "converged"

    def _present(self, order: Sequence[int]) -> int:
        """Take those steps, a stretch at a time, and count their mistakes."""
        log = self.log
        done = mistakes = 0
        while done < len(order) and not self._diverged:
            units = log.units
            stretch = order if log.batch > 1 else order[done : done + STRETCH]
            if units.rule.linear:
                moves = self._watched(stretch)
            else:
                moves = list(walk(units.rule, units.samples, log.weights, stretch, log.batch))
                log.add(stretch, moves)
            done += len(moves)
            mistakes += len(moves) - countOf(map(_error_of, moves), 0)
        return mistakes

    def _watched(self, stretch: Sequence[int]) -> list[Move]:
        """Take LMS steps, but break off if they diverge or their fractions grow long."""
        log, units = self.log, self.log.units
        if units.kind is Exact and too_long(log.weights):
            units = decimal_units(self.problem)
            log.restart(units, shortened(log.weights))
        moves = []
        online, exact, steps = log.batch == 1, units.kind is Exact, len(log.order)
        for move in walk(units.rule, units.samples, log.weights, stretch, log.batch):
            moves.append(move)
            if has_diverged(float(move[2]), self._yardstick, steps + len(moves)):
                self._diverged = True
            if online and (self._diverged or (exact and too_long(move[3]))):
                break
        log.add(stretch[: len(moves)], moves)
        return moves

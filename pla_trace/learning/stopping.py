"""When a run ends, and why."""

from __future__ import annotations

from ..exact import Exact
from .problem import Problem
from .rule import Number, Vector, mean_squared_error, wrongly_classified
from .units import Units

# LMS has diverged once its error is GROWTH times what it could be at the start. A run short
# enough to do by hand is let finish unless the error reaches RUNAWAY times that.
GROWTH = 10**4
RUNAWAY = 10**12
SHORT_RUN = 100


class Stopping:
    """Judges a run at the end of each pass."""

    def __init__(self, problem: Problem, start: Vector) -> None:
        self._problem = problem
        self._epoch_limit = problem.epoch_limit
        self._epochs = 0
        self._best: Number = None
        self._best_epoch = 0
        self.repeats_epoch = 0  # after a cycle: the epoch that began with the weights now reached
        self._seen = {tuple(start): 1} if problem.stops_at_cycle else None

    def after_pass(self, units: Units, weights: Vector, mistakes: int, steps: int) -> str | None:
        """The reason to stop after a whole pass, if there is one."""
        problem = self._problem
        self._epochs += 1
        # Rounded LMS weights can stand still where the true ones go on, which proves nothing.
        trusted = units.kind is Exact or not units.rule.linear
        if trusted and not mistakes:
            return "converged"
        if problem.tolerance is not None or problem.patience is not None:
            fault = self._fault(units, weights, mistakes)
            if problem.tolerance is not None and units.value(fault) <= problem.tolerance:
                return "converged"
            if self._best is None or units.value(fault) < self._best:
                self._best, self._best_epoch = units.value(fault), self._epochs
            elif self._epochs - self._best_epoch == problem.patience:
                return "stagnated"
        if trusted and self._seen is not None:
            self.repeats_epoch = self._seen.setdefault(tuple(weights), self._epochs + 1)
            if self.repeats_epoch <= self._epochs:
                return "cycle"
        if steps == problem.max_steps:
            return "max-steps"
        return "max-epochs" if self._epochs == self._epoch_limit else None

    def _fault(self, units: Units, weights: Vector, mistakes: int) -> Number:
        """How badly a pass went."""
        if units.rule.linear:
            return mean_squared_error(units.rule, units.samples, weights)
        if self._problem.picks_mistakes:
            return len(list(wrongly_classified(units.rule, units.samples, weights)))
        return mistakes


def starting_error(problem: Problem) -> float:
    """A bound on the size of any error at the starting weights: the yardstick for divergence."""
    samples = problem.samples
    largest_input = max(max(map(abs, row)) for row in problem.extended_rows()) / samples.scale
    largest_target = max(map(abs, samples.goals)) / samples.goal_scale
    return largest_target + largest_input * sum(abs(float(weight)) for weight in problem.start)


def has_diverged(error: Number, yardstick: float, steps: int) -> bool:
    return bool(abs(float(error)) > yardstick * (GROWTH if steps > SHORT_RUN else RUNAWAY))

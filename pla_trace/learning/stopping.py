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
_MOST_REMEMBERED = 10_000  # sets of weights that a later pass is compared with


class Stopping:
    """Judges a run at the end of each pass."""

    def __init__(self, problem: Problem, start: Vector) -> None:
        self._problem = problem
        self.step_limit = problem.step_limit
        self._passes = 0
        self._best: Exact | None = None
        self._epochs_since_best = 0
        self.repeats_pass = 0  # after a cycle: the pass that began with the weights now reached
        self._seen = {tuple(start): 1} if problem.stops_at_cycle else None

    def after_pass(self, units: Units, weights: Vector, mistakes: int, steps: int) -> str | None:
        """The reason to stop after a whole pass, if there is one."""
        problem, seen = self._problem, self._seen
        self._passes += 1
        # Rounded LMS weights can stand still where the true ones go on, which proves nothing.
        trusted = units.kind is Exact or not units.rule.linear
        if trusted and not mistakes:
            return "converged"
        if (
            problem.patience or problem.tolerance is not None
        ) and steps % problem.epoch_length == 0:
            fault = units.value(self._fault(units, weights, mistakes))
            if problem.tolerance is not None and fault <= problem.tolerance:
                return "converged"
            self._epochs_since_best += 1
            if self._best is None or fault < self._best:
                self._best, self._epochs_since_best = fault, 0
            elif self._epochs_since_best == problem.patience:
                return "stagnated"
        if trusted and seen is not None:
            state = tuple(weights)
            if state in seen:
                self.repeats_pass = seen[state]
                return "cycle"
            if len(seen) < _MOST_REMEMBERED:
                seen[state] = self._passes + 1
        if steps < self.step_limit:
            return None
        return "max-steps" if steps == problem.max_steps else "max-epochs"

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
    largest_input = max(samples.largest / samples.scale, problem.bias is not None)
    largest_target = max(map(abs, samples.goals)) / samples.goal_scale
    return largest_target + largest_input * sum(abs(float(weight)) for weight in problem.start)


def has_diverged(error: Number, yardstick: float, steps: int) -> bool:
    return bool(abs(float(error)) > yardstick * (GROWTH if steps > SHORT_RUN else RUNAWAY))

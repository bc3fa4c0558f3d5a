"""The most updates that the convergence theorem allows."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from ..exact import ONE, ZERO, Exact
from ..learning.evaluation import nets_of
from ..learning.problem import Problem
from .hull import nearest_to_origin
from .separation import demand, signed_rows


class Bound(NamedTuple):
    """The convergence theorem: updates ≤ slack (radius² + 2 handicap / rate) / margin²."""

    squared_radius: Exact
    squared_margin: Exact  # of the best boundary among the inputs with the bias input added
    handicap: Exact  # how far the starting weights, or a dead zone, put a sample in the wrong
    rate: Exact  # what a mistake multiplies a sample by
    slack: int  # 2 if a tie makes only half an update
    updates: Exact


def update_bound(problem: Problem) -> Bound | None:
    """Novikoff's bound, for any start. None for LMS, for batches, or if there is no margin."""
    if problem.rule == "lms" or problem.batch or problem.labels is None:
        return None
    samples = problem.samples
    points = signed_rows(problem, problem.extended_rows())
    metric, unit = problem.step_metric()

    def squared(vector: Sequence[int] | Sequence[Fraction]) -> Fraction:
        return Fraction(sum(map(mul, metric, map(mul, vector, vector))))

    scale = unit * samples.scale**2
    margin = Exact(squared(nearest_to_origin(points, [0] * samples.size, metric)[0]) / scale)
    if not margin:
        return None
    radius = Exact(max(map(squared, points)) / scale)
    nets, net_scale = nets_of(problem, problem.start)
    handicap, sides = ZERO, problem.sides()
    for side in set(sides):
        worst = min(side * net for net, own in zip(nets, sides) if own == side)
        handicap = max(handicap, side * demand(problem, side)[0] - Exact(worst, net_scale))
    by_error = problem.rule == "error"
    rate = problem.rate * (problem.labels[1] - problem.labels[0] if by_error else ONE)
    slack = 2 if by_error and problem.at_zero == "mistake" else 1
    updates = slack * (radius + 2 * handicap / rate) / margin
    return Bound(radius, margin, handicap, rate, slack, updates)

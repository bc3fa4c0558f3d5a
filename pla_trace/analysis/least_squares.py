"""The weights of least mean squared error, and the rates at which LMS finds them."""

from __future__ import annotations

from typing import NamedTuple

from ..exact import Exact
from ..learning.evaluation import misclassified_by
from ..learning.problem import Problem
from ..learning.rule import weighted_sum as dot
from ..learning.samples import over_common_denominator
from .linear import largest_eigenvalue, solved, times


class LeastSquares(NamedTuple):
    """F(w) = c - 2 w·h + w·R w is least at `vector`: the weights, then any bias."""

    c: Exact
    h: list[Exact]
    R: list[list[Exact]]
    rank: int
    vector: tuple[Exact, ...]  # of least norm, if R is singular
    weights: list[Exact]
    bias: Exact | None
    mean_squared_error: Exact
    misclassified: int | None
    largest_eigenvalue: Exact
    largest_squared_input: Exact
    batch_rate_limit: Exact | None  # steepest descent on F is stable below this
    step_rate_limit: Exact | None  # and LMS, in any order, below this

    @property
    def singular(self) -> bool:
        return self.rank < len(self.h)


def as_regression(problem: Problem) -> Problem:
    """The problem as least squares sees it: nets aim at the labels, so the cut is between them."""
    if problem.rule == "lms":
        return problem
    return problem._replace(rule="lms", threshold=problem.midpoint, dead_zone=Exact(0))


def least_squares_of(problem: Problem) -> LeastSquares:
    samples, rows = problem.samples, problem.extended_rows()
    columns = list(zip(*rows))
    products = [[dot(left, right) for right in columns] for left in columns]
    crossed = [dot(column, samples.goals) for column in columns]
    solution, rank = solved(products, crossed)
    if rank < len(columns):
        # Of the many solutions, the shortest is the one that R itself can produce.
        amounts, scale = over_common_denominator(solved(times(products, products), crossed)[0])
        solution = [Exact(dot(row, amounts), scale) for row in products]
    vector = tuple(Exact(value * samples.scale / samples.goal_scale) for value in solution)

    input_scale = samples.size * samples.scale**2
    c = Exact(dot(samples.goals, samples.goals), samples.size * samples.goal_scale**2)
    h = [Exact(value, samples.size * samples.scale * samples.goal_scale) for value in crossed]
    matrix = [[Exact(value, input_scale) for value in row] for row in products]
    least = c - sum(weight * value for weight, value in zip(vector, h))
    wrong = len(misclassified_by(as_regression(problem), vector)) if problem.labels else None

    metric, unit = problem.step_metric()
    stepped = [[weight * value for value in row] for weight, row in zip(metric, products)]
    eigenvalue = largest_eigenvalue(stepped) / (unit * input_scale)
    longest = max(dot(metric, [value * value for value in row]) for row in rows)
    squared_input = Exact(longest, unit * samples.scale**2)
    limits = [2 / (problem.gain * size) if size else None for size in (eigenvalue, squared_input)]
    weights, bias = problem.split(vector)
    return LeastSquares(
        c, h, matrix, rank, vector, weights, bias, least, wrong, eigenvalue, squared_input, *limits
    )

"""How far each sample lies from a boundary."""

from __future__ import annotations

from collections.abc import Sequence

from ..exact import ZERO, Exact, square_root
from ..model.problem import Problem
from ..runs.evaluation import kind_of, nets_of


def squared_norm(weights: Sequence[Exact]) -> Exact:
    return sum((weight * weight for weight in weights), ZERO)


def margins_of(problem: Problem, vector: Sequence[Exact]) -> list[Exact] | None:
    """Distances from the boundary, negative on the wrong side. None if there is no boundary."""
    norm = square_root(squared_norm(problem.split(vector)[0]))
    if not norm or problem.labels is None:
        return None
    nets, scale = nets_of(problem, vector)
    cut, cut_scale = problem.threshold.cut.as_integer_ratio()
    bottom = scale * cut_scale * norm.numerator
    kind = kind_of([norm, *vector])
    tops = [
        side * (net * cut_scale - cut * scale) * norm.denominator
        for net, side in zip(nets, problem.sides())
    ]
    return [(kind if top else kind_of(vector))(top, bottom) for top in tops]

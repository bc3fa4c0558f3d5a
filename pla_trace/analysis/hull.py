"""The one geometric routine: the point of least norm in a convex set (Wolfe's algorithm).

The set holds every sum of one weighted average from each group of points, plus any amounts
of the rays. With the two classes as groups, one of them negated, its nearest point to the
origin is the shortest gap between the classes; and if that is zero, the shares prove that
the classes overlap.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from heapq import nsmallest

from ..core import weighted_sum as dot
from ..model.samples import over_common_denominator
from .linear import solved

RAY = -1  # the group of a point that may be added in any amount

_PROMISING = 200

Shares = dict[int, Fraction]


def nearest_to_origin(
    points: Sequence[Sequence[int]], groups: Sequence[int], metric: Sequence[int] | None = None
) -> tuple[list[Fraction], Shares]:
    """The nearest point, and the share of each point that makes it up.

    `metric` weighs each coordinate's square in the norm.

    >>> nearest, shares = nearest_to_origin([(2, 0), (0, 2), (3, 3)], [0, 0, 0])
    >>> [int(value) for value in nearest], sorted(shares)
    ([1, 1], [0, 1])
    """
    metric = metric or [1] * len(points[0])
    shares = {groups.index(group): Fraction(1) for group in sorted(set(groups) - {RAY})}
    promising: list[int] = []
    while True:
        amounts, scale = over_common_denominator(shares.values())
        nearest = [dot(amounts, column) for column in zip(*(points[index] for index in shares))]
        direction = [value * weight for value, weight in zip(nearest, metric)]
        # The points in use lie level along this direction. Any that lies lower can improve on them.
        levels = {RAY: 0, **{groups[index]: dot(direction, points[index]) for index in shares}}
        # Few points matter, so all are measured only when the most promising are used up.
        for indices in (promising, range(len(points))):
            heights = {i: dot(direction, points[i]) - levels[groups[i]] for i in indices}
            if min(heights.values(), default=0) < 0:
                break
        else:
            return [Fraction(value, scale) for value in nearest], shares
        promising = nsmallest(_PROMISING, heights, key=heights.__getitem__)
        shares[promising[0]] = Fraction(0)
        shares = _improved(shares, points, groups, metric)


def _improved(
    shares: Shares, points: Sequence[Sequence[int]], groups: Sequence[int], metric: Sequence[int]
) -> Shares:
    """Move to the best shares of these points, dropping each point whose share reaches zero."""
    while True:
        best = _best_shares(list(shares), points, groups, metric)
        if min(best.values()) >= 0:
            return {index: share for index, share in best.items() if share}
        way = min(shares[i] / (shares[i] - best[i]) for i in shares if best[i] < 0)
        moved = {i: shares[i] + way * (best[i] - shares[i]) for i in shares}
        shares = {index: share for index, share in moved.items() if share}


def _best_shares(
    used: list[int], points: Sequence[Sequence[int]], groups: Sequence[int], metric: Sequence[int]
) -> Shares:
    """The least norm if shares could be negative: a linear system, by Lagrange's method."""
    sums = sorted({groups[index] for index in used} - {RAY})
    member = [[int(groups[index] == group) for index in used] for group in sums]
    weighted = [[value * weight for value, weight in zip(points[i], metric)] for i in used]
    matrix = [
        [*(dot(point, points[other]) for other in used), *(row[place] for row in member)]
        for place, point in enumerate(weighted)
    ]
    matrix += [[*row, *[0] * len(sums)] for row in member]
    solution, _ = solved(matrix, [0] * len(used) + [1] * len(sums))
    return dict(zip(used, solution))

"""The pocket weights: the best that a run came across."""

from __future__ import annotations

from decimal import localcontext
from itertools import islice
from typing import NamedTuple

from ..exact import CARRIED, Exact
from ..learning.record import Record
from ..learning.rule import Vector, wrongly_classified
from ..learning.units import Units


class Pocket(NamedTuple):
    vector: tuple[Exact, ...]
    weights: list[Exact]
    bias: Exact | None
    misclassified: int
    step: int  # the first step to reach them; 0 for the starting weights


def pocket_of(record: Record) -> Pocket:
    """The first weights to misclassify the fewest samples."""
    fewest = record.problem.samples.size + 1
    best: tuple[Units, Vector, int]
    step, previous = 0, None
    for units, start, moves in record.log.stretches():
        rule = units.rule.changed(linear=False)
        with localcontext(CARRIED):
            for offset, weights in enumerate([start, *(move[3] for move in moves)]):
                if weights is previous or not fewest:
                    continue
                previous = weights
                # Counting stops as soon as these weights are known to be no better.
                wrong = list(islice(wrongly_classified(rule, units.samples, weights), fewest))
                if len(wrong) < fewest:
                    fewest, best = len(wrong), (units, weights, step + offset)
        step += len(moves)
    vector = best[0].vector(best[1])
    return Pocket(vector, *record.problem.split(vector), fewest, best[2])

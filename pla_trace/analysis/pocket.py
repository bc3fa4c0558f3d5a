"""The pocket weights: the best that a run came across."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import localcontext
from itertools import islice
from typing import NamedTuple

from ..exact import CARRIED, Exact
from ..learning.record import Record
from ..learning.rule import Number, Rule, Sample, Vector, wrongly_classified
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
    known_units = None
    with localcontext(CARRIED):
        for step, units, weights in _weights_seen(record):
            if units is not known_units:
                known_units, rule, samples = units, units.rule.changed(linear=False), units.samples
            # Counting stops as soon as these weights are known to be no better.
            wrong = len(list(islice(wrongly_classified(rule, samples, weights), fewest)))
            if wrong < fewest:
                fewest, best = wrong, (units, weights, step)
                samples = _hardest_first(rule, samples, weights)
            if not fewest:
                break
    vector = best[0].vector(best[1])
    return Pocket(vector, *record.problem.split(vector), fewest, best[2])


def _weights_seen(record: Record) -> Iterator[tuple[int, Units, Vector]]:
    """The starting weights, and those after each update, with the number of the step."""
    step, previous = 0, None
    for units, start, moves in record.log.stretches():
        for offset, weights in enumerate([start, *(move[3] for move in moves)]):
            if weights is not previous:
                previous = weights
                yield step + offset, units, weights
        step += len(moves)


def _hardest_first(rule: Rule, samples: Sequence[Sample], weights: Vector) -> list[Sample]:
    """The order in which other weights are likeliest to show their mistakes early."""

    def safety(sample: Sample) -> Number:
        gap = rule.net(weights, sample[0]) - rule.upper
        return gap if sample[1] == rule.high else -gap

    return sorted(samples, key=safety)

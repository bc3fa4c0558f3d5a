"""The pocket weights: the best that a run came across."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import localcontext
from itertools import islice
from typing import NamedTuple

from ..core import Number, Sample, State, Vector
from ..exact import CARRIED, Exact
from ..rules.neurons import Neurons
from ..runs.idle import misclassified_among
from ..runs.record import Record
from ..runs.units import Units, training_units


class Pocket(NamedTuple):
    vector: Vector
    weights: list[Exact]
    bias: Exact | None
    misclassified: int
    step: int  # the first step to reach them; 0 for the starting weights


def pocket_of(record: Record) -> Pocket:
    """The first weights to misclassify the fewest samples."""
    fewest = record.problem.samples.size + 1
    known_units = None
    with localcontext(CARRIED):
        for step, units, state in _states_seen(record):
            if units is not known_units:
                known_units, samples = units, units.samples
            # Counting stops as soon as these weights are known to be no better.
            wrong = len(list(islice(misclassified_among(units.rule, state, samples), fewest)))
            if wrong < fewest:
                fewest, best, reached = wrong, units.matrix(state.weights)[0], step
                samples = _hardest_first(units, state)
            if not fewest:
                break
    return Pocket(best, *record.problem.split(best), fewest, reached)


def _states_seen(record: Record) -> Iterator[tuple[int, Units, State]]:
    """The start, and the state after each update, with the number of the step."""
    units = training_units(record.problem)
    yield 0, units, units.start
    for step, units, taken in record.log.updating_steps():
        yield step, units, taken.after


def _hardest_first(units: Units, state: State) -> list[Sample]:
    """The order in which other weights are likeliest to show their mistakes early."""
    rule = units.rule
    assert isinstance(rule, Neurons)

    def safety(sample: Sample) -> Number:
        gap = rule.dot(state.weights[0], sample.inputs) - rule.threshold.upper
        return gap if sample.targets[0] == rule.threshold.high else -gap

    return sorted(units.samples, key=safety)

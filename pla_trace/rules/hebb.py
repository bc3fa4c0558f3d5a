"""Hebb's rule: w <- w + rate t x at every step, whether the output is right or not."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from ..core import Sample, Stage, State, Values
from .neurons import Neurons


class UnsupervisedHebbRule(Neurons):
    """With no targets, the neuron's own output takes their place.

    >>> from pla_trace.core import step
    >>> rule = UnsupervisedHebbRule(rates=[1, 1])
    >>> step(rule, State([[1, -1]]), Sample(1, [1, -2], [])).after.weights
    [[2, -3]]
    """

    name = "hebb"
    keys = ("threshold", "at_zero", "dead_zone")
    asked = ("net", "output")
    default_epochs = 1
    learns_from_mistakes = False

    @cached_property
    def stages(self) -> Mapping[str, Stage]:
        return {"net": self.net, "output": self.output}

    def update(self, state: State, sample: Sample, values: Values) -> State:
        return self.pushed(state, sample, values["output"])

    def is_mistake(self, sample: Sample, values: Values) -> bool:
        return False

    def learns_from(self, sample: Sample, values: Values) -> bool:
        return True


class HebbRule(Neurons):
    """The net and the output are recorded, but the update never looks at them.

    >>> from pla_trace.core import step
    >>> step(HebbRule(rates=[1, 1]), State([[5, 0]]), Sample(1, [1, 1], [1])).after.weights
    [[6, 1]]
    """

    name = "hebb"
    keys = UnsupervisedHebbRule.keys
    asked: ClassVar[tuple[str, ...]] = ()
    default_epochs = 1
    learns_from_mistakes = False
    without_targets = UnsupervisedHebbRule

    def update(self, state: State, sample: Sample, values: Values) -> State:
        return self.pushed(state, sample, sample.targets)

    def learns_from(self, sample: Sample, values: Values) -> bool:
        return True

"""Rosenblatt's perceptron rule: w <- w + rate (t - y) x."""

from ..core import Sample, State, Values
from .neurons import Neurons


class ErrorRule(Neurons):
    """An output that is too low adds the sample, and one that is too high subtracts it.

    >>> from pla_trace.core import step
    >>> from pla_trace.rules.threshold import Threshold
    >>> rule = ErrorRule(rates=[1, 1], threshold=Threshold(low=0, high=1, tie=1))
    >>> step(rule, State([[1, -1]]), Sample(1, [1, 2], [1])).after.weights
    [[2, 1]]
    """

    name = "error"
    usual_labels = (0, 1)
    asked = ("net", "output", "error")

    def update(self, state: State, sample: Sample, values: Values) -> State:
        if not any(values["error"]):
            return state
        return self.pushed(state, sample, values["error"])

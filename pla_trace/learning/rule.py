"""The learning rule and the loop that applies it. Everything else runs this code.

A step has four stages: net, output, error, update. The bias is the last weight, on a
constant last input, so it needs no code of its own.

>>> rule = Rule(rates=[1, 1], low=-1, high=1, tie=1, by_label=True)
>>> samples = [([-1, 1], 1), ([-4, 1], -1)]
>>> for net, output, error, weights in walk(rule, samples, [2, 1], order=[0, 1]):
...     print(net, output, error, weights)
-1 -1 2 [1, 2]
-2 -1 0 [1, 2]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import mul
from typing import Any

Number = Any  # int, Fraction, Decimal or float: the rule is the same for all
Vector = Sequence[Number]
Sample = tuple[Vector, Number]  # inputs, target
Move = tuple[Number, Number, Number, Vector]  # net, output, error, and the weights afterwards


def weighted_sum(weights: Vector, inputs: Vector) -> Number:
    return sum(map(mul, weights, inputs))


class Rule:
    """The perceptron rule in both its forms, and LMS."""

    __slots__ = ("by_label", "high", "linear", "low", "lower", "net", "rates", "tie", "upper")

    def __init__(
        self,
        rates: Vector,  # one for each weight, because the bias may have its own
        low: Number,
        high: Number,
        tie: Number,  # the output for a net from `lower` to `upper`, ends included
        lower: Number = 0,
        upper: Number = 0,
        by_label: bool = False,  # step by the target, not by the error
        linear: bool = False,  # LMS: the output is the net itself
        net: Callable[[Vector, Vector], Number] = weighted_sum,
    ) -> None:
        self.rates, self.by_label, self.linear, self.net = rates, by_label, linear, net
        self.low, self.high, self.tie, self.lower, self.upper = low, high, tie, lower, upper

    def changed(self, kind: type[Rule] | None = None, **changes: Any) -> Rule:
        """A copy with other settings, or of a subclass with another stage."""
        settings = {name: getattr(self, name) for name in Rule.__slots__}
        return (kind or Rule)(**{**settings, **changes})

    def output(self, net: Number) -> Number:
        if self.linear:
            return net
        return self.high if net > self.upper else self.low if net < self.lower else self.tie

    def error(self, target: Number, output: Number) -> Number:
        return target - output

    def update(self, weights: Vector, inputs: Vector, target: Number, error: Number) -> Vector:
        if not error:
            return weights
        push = target if self.by_label else error
        return [w + rate * push * x for w, rate, x in zip(weights, self.rates, inputs)]


def walk(
    rule: Rule, samples: Sequence[Sample], weights: Vector, order: Iterable[int], batch: int = 1
) -> Iterator[Move]:
    """Present the samples in that order. Updates take effect at the end of each `batch` steps."""
    net_of, output_of, error_of, update = rule.net, rule.output, rule.error, rule.update
    pending, waiting = weights, batch
    for index in order:
        inputs, target = samples[index]
        net = net_of(weights, inputs)
        output = output_of(net)
        if output == target:
            error = 0
        else:
            error = error_of(target, output)
            pending = update(pending, inputs, target, error)
        waiting -= 1
        if not waiting:
            weights, waiting = pending, batch
        yield net, output, error, weights


def wrongly_classified(rule: Rule, samples: Sequence[Sample], weights: Vector) -> Iterator[int]:
    """The index of each sample that these weights get wrong, found only as far as is asked."""
    net_of, output_of = rule.net, rule.output
    for index, (inputs, target) in enumerate(samples):
        if output_of(net_of(weights, inputs)) != target:
            yield index


def mean_squared_error(rule: Rule, samples: Sequence[Sample], weights: Vector) -> Number:
    errors = [rule.error(target, rule.net(weights, inputs)) for inputs, target in samples]
    return rule.net(errors, errors) / len(errors)

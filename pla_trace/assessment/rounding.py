"""Rounding: how close is close enough, and the ways in which people round as they go."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import floor

from ..learning.rule import Number, Rule, Vector


def is_close(given: Number, value: Number, decimals: int) -> bool:
    """Whether two numbers are within half a unit of that decimal place, ends included.

    >>> [is_close(Fraction(given), Fraction("0.0125"), 3) for given in ("0.012", "0.013", "0.0131")]
    [True, True, False]
    """
    (a, b), (c, d) = given.as_integer_ratio(), value.as_integer_ratio()
    return bool(abs(a * d - c * b) * 2 * 10**decimals <= b * d)


def all_close(given: Iterable[Number], values: Iterable[Number], decimals: int) -> bool:
    """Whether each number that is given (None is not) is close to its value."""
    return all(a is None or is_close(a, b, decimals) for a, b in zip(given, values))


def rounding_rules(rule: Rule, decimals: int) -> Iterator[Rule]:
    """The rule as worked by someone who rounds the nets, the weights or both, in either way."""
    unit = Fraction(1, 10**decimals)

    def half_to_even(value: Number) -> Number:
        return round(value / unit) * unit

    def half_away(value: Number) -> Number:
        return floor(abs(value) / unit + Fraction(1, 2)) * (unit if value > 0 else -unit)

    for rounded in (half_away, half_to_even):
        for on_net, on_weights in ((rounded, rounded), (Fraction, rounded), (rounded, Fraction)):
            yield _rounding(rule, on_net, on_weights)


def _rounding(
    rule: Rule, on_net: Callable[[Number], Number], on_weights: Callable[[Number], Number]
) -> Rule:
    class Rounding(Rule):
        def update(self, weights: Vector, inputs: Vector, target: Number, error: Number) -> Vector:
            return list(map(on_weights, rule.update(weights, inputs, target, error)))

    return rule.changed(Rounding, net=lambda weights, inputs: on_net(rule.net(weights, inputs)))

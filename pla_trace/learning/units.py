"""The kinds of number that the one rule runs on, and the way back to exact values.

A perceptron run is scaled to whole numbers, which are exact and far faster than fractions.
LMS cannot be: its digits grow with every step. It runs on fractions while they are short,
then on decimals of 40 digits.
"""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial, reduce
from operator import add, mul
from typing import NamedTuple

from ..exact import CARRIED, ONE, Exact, Floating, Rounded, as_decimal, decimal_places, fixed_text
from .problem import Problem
from .rule import Number, Rule, Sample, Vector, weighted_sum

Convert = Callable[[Exact], Number]
SHORT_DENOMINATOR = 10**100
# From Python 3.12 on, the standard library has the same sum, several times faster.
_whole_weighted_sum = getattr(math, "sumprod", weighted_sum)


class Units(NamedTuple):
    """A problem in the numbers that it runs on."""

    rule: Rule
    samples: Sequence[Sample]
    start: Vector
    kind: type[Exact] = Exact
    weight_scale: int = 1
    net_scale: int = 1
    label_scale: int = 1

    def value(self, number: Number, scale: int = 1) -> Exact:
        """One of these numbers as a user sees it."""
        if type(number) is int:
            return self.kind(number, scale)
        return self.kind(repr(number) if type(number) is float else number)

    def vector(self, weights: Vector) -> tuple[Exact, ...]:
        return tuple(map(self.reader(self.weight_scale), weights))

    def reader(self, scale: int) -> Callable[[Number], Exact]:
        """`value`, for many numbers of one scale."""
        if type(self.start[0]) is not int:
            return self.value
        return _whole_reader(scale)

    def speller(self, scale: int) -> Callable[[Number], str]:
        """The same as text, which for decimals needs no fraction to be made."""
        places, read = decimal_places(scale), self.reader(scale)
        if type(self.start[0]) is int and scale == 1:
            return str
        if not places:
            return lambda number: str(read(number))
        factor = 10**places // scale
        return lambda number: fixed_text(number * factor, places).rstrip("0").rstrip(".")


@lru_cache(maxsize=16)
def _whole_reader(scale: int) -> Callable[[int], Exact]:
    # Perceptron runs meet the same few numbers again and again.
    return lru_cache(maxsize=4096)(partial(Exact, denominator=scale))


def training_units(problem: Problem) -> Units:
    if problem.arithmetic == "float":
        return float_units(problem)
    return fraction_units(problem) if problem.rule == "lms" else whole_units(problem)


def whole_units(problem: Problem) -> Units:
    """Scale inputs, labels and weights so that no step ever leaves the whole numbers."""
    assert problem.labels
    samples, start = problem.samples, problem.start
    low, high = problem.labels
    label_scale = math.lcm(low.denominator, high.denominator, samples.goal_scale)
    if problem.at_zero == "mistake":
        label_scale *= 2  # for the midpoint of the labels
    step_scale = label_scale * samples.scale
    weight_scale = math.lcm(
        step_scale * problem.rate.denominator * problem.bias_rate.denominator,
        problem.threshold.denominator,
        problem.dead_zone.denominator,
        *[weight.denominator for weight in start],
    )
    net_scale = weight_scale * samples.scale
    rule = _rule(
        problem, _times(weight_scale // step_scale), _times(label_scale), _times(net_scale)
    )
    rule.net = _whole_weighted_sum
    factor = label_scale // samples.goal_scale
    targets = samples.goals if factor == 1 else [goal * factor for goal in samples.goals]
    pairs = list(zip(problem.extended_rows(), targets))
    weights = list(map(_times(weight_scale), start))
    return Units(rule, pairs, weights, Exact, weight_scale, net_scale, label_scale)


def fraction_units(problem: Problem) -> Units:
    return _unscaled(problem, Fraction, Exact)


def decimal_units(problem: Problem) -> Units:
    return _unscaled(problem, CARRIED.divide, Rounded)


def float_units(problem: Problem) -> Units:
    units = _unscaled(problem, int.__truediv__, Floating)
    return units._replace(rule=units.rule.changed(net=_running_sum))


def exact_rule(problem: Problem) -> Rule:
    """The rule on the problem's own numbers, for working out single steps."""
    return _rule(problem, Exact, Exact, Exact)


def too_long(weights: Vector) -> bool:
    """Whether these fractions have outgrown what is worth keeping exact."""
    return any(weight.denominator > SHORT_DENOMINATOR for weight in weights)


def shortened(weights: Vector) -> list[Decimal]:
    return [as_decimal(weight) for weight in weights]


def _unscaled(problem: Problem, divide: Callable[[int, int], Number], kind: type[Exact]) -> Units:
    def convert(value: Exact) -> Number:
        return divide(*value.as_integer_ratio())

    samples, rows = problem.samples, problem.extended_rows()
    inputs = {value: divide(value, samples.scale) for value in set().union(*rows)}
    targets = {goal: divide(goal, samples.goal_scale) for goal in set(samples.goals)}
    pairs = [([inputs[x] for x in row], targets[goal]) for row, goal in zip(rows, samples.goals)]
    rule = _rule(problem, convert, convert, convert)
    return Units(rule, pairs, list(map(convert, problem.start)), kind)


def _rule(problem: Problem, as_rate: Convert, as_label: Convert, as_net: Convert) -> Rule:
    linear = problem.rule == "lms"
    rate = problem.gain * problem.rate if linear else problem.rate
    rates = [as_rate(rate)] * len(problem.weights)
    if problem.bias is not None:
        rates.append(rates[0] if problem.bias_rate is ONE else as_rate(rate * problem.bias_rate))
    low, high = map(as_label, problem.labels or (-ONE, ONE))
    if problem.at_zero == "mistake":
        tie = as_label(problem.midpoint)
    else:
        tie = high if problem.at_zero == "high" else low
    threshold, zone = as_net(problem.threshold), as_net(problem.dead_zone)
    by_label = problem.rule == "label"
    return Rule(rates, low, high, tie, threshold - zone, threshold + zone, by_label, linear)


def _times(scale: int) -> Convert:
    def scaled(value: Exact) -> int:
        top, bottom = value.as_integer_ratio()
        return top * scale // bottom

    return scaled


def _running_sum(weights: Vector, inputs: Vector) -> float:
    # From Python 3.12 on, sum() corrects its rounding and would take other steps.
    return float(reduce(add, map(mul, weights, inputs), 0.0))

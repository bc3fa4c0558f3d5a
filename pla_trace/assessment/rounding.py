"""Rounding: how close is close enough, and the ways in which people round as they go."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import floor
from operator import mul

from ..learning.rule import Number, Rule, Vector
from .misconceptions import ERROR, UPDATE, Attempt

Rounder = Callable[[Number], Number]
# On a larger input, rounding rate times error could pass for leaving the update out.
_MODEST = 10
_MOST_DRIFT = 10  # units of the last place that rounding within one step can add up to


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


def is_reached_by_rounding(
    given: Number, attempt: Attempt, stage: int, known: Sequence[Sequence[Number]], place: int
) -> bool:
    """Whether rounding within a stage leads to `given`, at that place in the stage's result.

    `known` has what each earlier stage may stand for: the fullest first, the written one last.
    """
    decimals = attempt.problem.grading.decimals
    written = [values[-1] for values in known]
    drift = abs(given - attempt.replayed(stage, written)[place]) * 10**decimals
    if drift > _MOST_DRIFT * (1 + len(attempt.gathered)):
        return False
    starts = [written]
    if known and len(known[ERROR]) > 1:
        starts.append([values[0] for values in known])
    return any(
        _is_rounding_of(given, attempt._replace(rule=rule).replayed(stage, start)[place], decimals)
        for rule in rounding_rules(attempt.rule, decimals, "update" if stage == UPDATE else "net")
        for start in starts
    )


def _is_rounding_of(given: Number, value: Number, decimals: int) -> bool:
    """Whether `given` is the value itself, or the value rounded to that place."""
    is_short = (given * 10**decimals).denominator == 1
    return bool(given == value or (is_short and is_close(given, value, decimals)))


def rounding_rules(rule: Rule, decimals: int, only: str | None = None) -> Iterator[Rule]:
    """The rule as worked by someone who rounds as they go, in its "net", its "update" or both."""
    unit = Fraction(1, 10**decimals)

    def half_to_even(value: Number) -> Number:
        return round(value / unit) * unit

    def half_away(value: Number) -> Number:
        return floor(abs(value) / unit + Fraction(1, 2)) * (unit if value > 0 else -unit)

    for rounded in (half_away, half_to_even):
        nets = [rule.net] if only == "update" else _nets(rule, rounded)
        kinds = [Rule] if only == "net" else _updates(rule, rounded)
        yield from (rule.changed(kind, net=net) for net in nets for kind in kinds)


def _nets(rule: Rule, rounded: Rounder) -> list[Callable[[Vector, Vector], Number]]:
    """In full, with the sum rounded, and with each product rounded."""
    return [
        rule.net,
        lambda weights, inputs: rounded(rule.net(weights, inputs)),
        lambda weights, inputs: sum(map(rounded, map(mul, weights, inputs))),
    ]


def _updates(rule: Rule, rounded: Rounder) -> list[type[Rule]]:
    """With the new weights or the changes rounded; in LMS, perhaps rate times error before that."""
    return [
        _updating(on_push, on_change, on_weight)
        for on_push in (Fraction, rounded)[: 1 + rule.linear]
        for on_change, on_weight in ((Fraction, Fraction), (Fraction, rounded), (rounded, Fraction))
    ]


def _updating(on_push: Rounder, on_change: Rounder, on_weight: Rounder) -> type[Rule]:
    class Rounding(Rule):
        def update(self, weights: Vector, inputs: Vector, target: Number, error: Number) -> Vector:
            pushes = Rule.update(self, [0] * len(weights), [1] * len(weights), target, error)
            return [
                on_weight(w + on_change((on_push(push) if abs(x) <= _MODEST else push) * x))
                for w, push, x in zip(weights, pushes, inputs)
            ]

    return Rounding

"""Which samples each pass presents."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count, islice, repeat

from .chance import Chance
from .problem import Problem
from .rule import Vector, wrongly_classified
from .units import Units


def planned_passes(problem: Problem) -> Iterator[list[int]]:
    """The indices of each pass, without end, for an order that does not look at the weights."""
    size = problem.samples.size
    if problem.order == "shuffle":
        chance = Chance(problem.seed, "order")
        return (chance.shuffled(size) for _ in count())
    if isinstance(problem.order, tuple):
        return repeat([number - 1 for number in problem.order])
    return repeat(list(range(size)))


def mistake_picker(problem: Problem, units: Units) -> Callable[[Vector], list[int]]:
    """A function from weights to a pass of one misclassified sample, or of none if all is well."""
    rule, samples = units.rule, units.samples
    if problem.order == "first-mistake":
        return lambda weights: list(islice(wrongly_classified(rule, samples, weights), 1))
    chance = Chance(problem.seed, "order")

    def pick(weights: Vector) -> list[int]:
        # Drawing until a mistake turns up is as fair as listing them all, and much less work.
        for _ in range(len(samples) // 4):
            index = chance.between(0, len(samples) - 1)
            if list(wrongly_classified(rule, [samples[index]], weights)):
                return [index]
        wrong = list(wrongly_classified(rule, samples, weights))
        return [wrong[chance.between(0, len(wrong) - 1)]] if wrong else []

    return pick

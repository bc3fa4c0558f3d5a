"""What a misconception is: a small change to an attempt, which the one step then works out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core import Number
from ...rules.base import Rule
from ..attempt import Attempt


class Misconception(NamedTuple):
    title: str
    hint: str  # never gives a value away
    # For each stage where the wrong rule first acts: the attempts that a student might make.
    attempts: dict[str, Callable[[Attempt], Sequence[Attempt]]]
    rules: tuple[type[Rule], ...] = (Rule,)  # those under which it can be held
    is_common: bool = False  # a variant must show it up, if the problem can


def with_rates(at: Attempt, factor: Number, bias_only: bool = False) -> Attempt:
    """The attempt with every rate, or only the bias's, multiplied."""
    rates = list(at.rule.rates)
    if not bias_only:
        return at.with_rule(rates=[rate * factor for rate in rates])
    if at.problem.has_bias:
        rates[-1] *= factor
    return at.with_rule(rates=rates)

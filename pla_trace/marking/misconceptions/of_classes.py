"""Misconceptions about the multi-class rule."""

from __future__ import annotations

from ...core import Sample, Values, Vector
from ...rules.multiclass import MulticlassRule
from ..attempt import Attempt
from ..sheet import WEIGHTS
from .base import Misconception


def _moving_only(at: Attempt, sign: int) -> list[Attempt]:
    """Only the gain, or only the losses."""
    rule = at.rule
    assert isinstance(rule, MulticlassRule)

    def pushes(sample: Sample, values: Values) -> Vector:
        return [push if push == sign else 0 for push in rule.pushes(sample, values)]

    return [at.pushing(pushes)]


def _other_losers(at: Attempt) -> list[Attempt]:
    attempts = [at.with_rule(demote=demote) for demote in ("winner", "rivals", "all")]
    return [*attempts, at.with_rule(margin=0)]


def _by_size(at: Attempt) -> list[Attempt]:
    return [at.writing("output", at.rule.classify(list(map(abs, at.result("net")))))]


MISCONCEPTIONS = {
    "class-tie": Misconception(
        "A tie given to the wrong class",
        "The largest nets are equal here. Look again at which class the problem says wins then.",
        {"output": lambda at: [at.with_rule(ties=ties) for ties in ("first", "last")]},
        (MulticlassRule,),
    ),
    "largest-in-size": Misconception(
        "The nets compared without their signs",
        "The winner has the largest net, so a positive net beats any negative one.",
        {"output": _by_size},
        (MulticlassRule,),
    ),
    "loser-not-lowered": Misconception(
        "Only the true class updated",
        "An update has two halves: the true class gains, and a class in its way loses as much.",
        {WEIGHTS: lambda at: _moving_only(at, 1)},
        (MulticlassRule,),
        is_common=True,
    ),
    "true-class-not-raised": Misconception(
        "The true class not updated",
        "Whenever another class loses, the true class gains.",
        {WEIGHTS: lambda at: _moving_only(at, -1)},
        (MulticlassRule,),
        is_common=True,
    ),
    "wrong-losers": Misconception(
        "The wrong classes lowered",
        "Textbooks differ on which classes lose. Look again at what this problem says.",
        {WEIGHTS: _other_losers},
        (MulticlassRule,),
    ),
}

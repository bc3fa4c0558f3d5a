"""Misconceptions about Hebb's rule."""

from __future__ import annotations

from ...core import Sample, Values, Vector
from ...rules.hebb import HebbRule, UnsupervisedHebbRule
from ...rules.multiclass import MulticlassRule
from ..sheet import WEIGHTS
from .base import Misconception, with_rates


def _target_if_wrong(sample: Sample, values: Values) -> Vector:
    return [target if error else 0 for target, error in zip(sample.targets, values["error"])]


MISCONCEPTIONS = {
    "perceptron-rule-used": Misconception(
        "The perceptron rule used in place of Hebb's",
        "Hebb's rule updates by the target at every step, whether or not the output is right.",
        {WEIGHTS: lambda at: [at.pushing(_target_if_wrong), at.pushing(lambda _, v: v["error"])]},
        (HebbRule,),
        is_common=True,
    ),
    "output-for-target": Misconception(
        "The output used in place of the target",
        "These samples have targets, so each change is the rate times the target times the input.",
        {WEIGHTS: lambda at: [at.pushing(lambda _, values: values["output"])]},
        (HebbRule,),
    ),
    "net-for-output": Misconception(
        "The net used in place of the output",
        "Put the net through the threshold first. The change uses that output.",
        {
            "output": lambda at: [at.writing("output", at.result("net"))],
            WEIGHTS: lambda at: [at.pushing(lambda _, values: values["net"])],
        },
        (UnsupervisedHebbRule,),
        is_common=True,
    ),
    "sign-left-out": Misconception(
        "The sample added whatever its class",
        "Multiply the inputs by the class's label too, so that a label of -1 subtracts them.",
        {WEIGHTS: lambda at: [at.pushing(lambda _, values: [1] * len(values["net"]))]},
        (HebbRule, UnsupervisedHebbRule),
        is_common=True,
    ),
    "update-reversed": Misconception(
        "The update made in the wrong direction",
        "Check the sign of each change: what should be added has been subtracted.",
        {WEIGHTS: lambda at: [with_rates(at, -1)]},
        (HebbRule, UnsupervisedHebbRule, MulticlassRule),
        is_common=True,
    ),
}

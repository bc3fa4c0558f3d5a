"""Misconceptions about several rows of weights."""

from __future__ import annotations

from dataclasses import replace

from ...core import State
from ...rules.error import ErrorRule
from ...rules.lms import LmsRule
from ..attempt import Attempt
from ..sheet import WEIGHTS
from .base import Misconception


def _transposed(at: Attempt) -> list[Attempt]:
    rows, width = at.state.weights, at.problem.samples.width
    if len(rows) != width:
        return []
    turned = [[*column, *row[width:]] for column, row in zip(zip(*rows), rows)]
    return [replace(at, state=State(turned))]


def _sharing_an_error(at: Attempt) -> list[Attempt]:
    errors = at.result("error")
    return [at.writing("error", [shared] * len(errors)) for shared in {*errors, sum(errors)} - {0}]


MISCONCEPTIONS = {
    "columns-for-rows": Misconception(
        "The weight matrix read by columns",
        "Each net comes from one row of the weights.",
        {"net": _transposed},
    ),
    "error-shared": Misconception(
        "One error used for every neuron",
        "Each neuron learns from its own error. One whose output is right does not move.",
        {WEIGHTS: _sharing_an_error},
        (ErrorRule, LmsRule),
        is_common=True,
    ),
}

"""An answer sheet: its columns, its rows, and what a student wrote in them."""

from __future__ import annotations

from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..learning.order import planned_passes
from ..learning.problem import STAGES, Problem
from ..learning.record import Record

_FEWEST_OPEN_ROWS = 40
_SHORTEN = "set a lower max_epochs or max_steps, or 'ask = final'"


class Entry(NamedTuple):
    """A cell that is not empty."""

    text: str
    value: Fraction | None = None
    ditto: bool = False
    trouble: str = ""  # why it could not be read


Row = dict[str, Entry]


class Sheet(NamedTuple):
    rows: list[Row]  # the row at index i is step i + 1; a step left out is an empty row
    columns: tuple[str, ...]
    notes: tuple[str, ...] = ()  # for the instructor
    # Where the step numbers are not 1, 2, 3...: other ways in which the rows may be meant.
    other_orders: tuple[list[Row], ...] = ()


def weight_columns(problem: Problem) -> list[str]:
    names = [f"w{number}" for number in range(1, len(problem.weights) + 1)]
    return names if problem.bias is None else [*names, "bias"]


def all_columns(problem: Problem) -> list[str]:
    if problem.grading.ask == "final":
        return weight_columns(problem)
    return ["step", "sample", *STAGES, *weight_columns(problem)]


def may_outrun_a_sheet(problem: Problem) -> bool:
    """Whether only a stated limit, and one past a sheet's length, is sure to end the run."""
    return problem.step_limit > limits.SHEET_ROWS and not problem.stops_at_cycle


def check_length(problem: Problem) -> None:
    """Refuse a run that no sheet could hold, without making all of it."""
    most = limits.SHEET_ROWS
    if not may_outrun_a_sheet(problem) or problem.grading.ask == "final":
        return
    if len(Record(problem._replace(max_steps=most + 1))) > most:
        raise InputError(
            f"the run is too long for a worksheet, whose limit is {most:,} steps; {_SHORTEN}"
        )


def is_open_ended(record: Record) -> bool:
    """Whether the number of steps is part of the answer."""
    return record.problem.step_limit > blank_row_count(record)


def blank_row_count(record: Record) -> int:
    """Enough rows for the run, in a number that does not tell how long it is.

    The count is 40, 80 and so on, in whole passes, and never past a stated limit. It starts
    at half of that where every step is an update.
    """
    problem = record.problem
    most = (
        limits.HAND_STEPS if problem.max_epochs is problem.max_steps is None else limits.SHEET_ROWS
    )
    if len(record) > most and problem.grading.ask == "steps":
        raise InputError(
            f"a run of {len(record):,} steps is too long for a worksheet, whose limit is {most:,}; "
            + _SHORTEN
        )
    fewest = _FEWEST_OPEN_ROWS // (2 if problem.picks_mistakes else 1)
    rows = problem.handout.rows or -(-fewest // problem.pass_length) * problem.pass_length
    while rows < len(record) + (not problem.handout.rows):
        rows *= 2
    return min(rows, problem.step_limit, limits.SHEET_ROWS)


def given_samples(problem: Problem, count: int) -> list[int | None]:
    """The sample numbers that a blank sheet shows; None where the student chooses."""
    if problem.picks_mistakes:
        return [None] * count
    return [index + 1 for index in islice(chain.from_iterable(planned_passes(problem)), count)]

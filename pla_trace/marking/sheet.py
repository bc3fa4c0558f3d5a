"""An answer sheet: its columns, its rows, and what a student wrote in them."""

from __future__ import annotations

from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..model.problem import Problem
from ..runs.order import planned_passes
from ..runs.record import Record
from .findings import Code, Finding

WEIGHTS = "weights"  # the last stage of every step
_FEWEST_OPEN_ROWS = 40
_SHORTEN = "set a lower max_epochs or max_steps, or 'ask = final'"


class Entry(NamedTuple):
    """A cell that is not empty."""

    text: str
    value: Fraction | None = None
    ditto: bool = False
    trouble: Code | None = None  # why it could not be read


Row = dict[str, Entry]


class Sheet(NamedTuple):
    rows: list[Row]  # the row at index i is step i + 1; a step left out is an empty row
    columns: tuple[str, ...]
    findings: tuple[Finding, ...] = ()
    # Where the step numbers are not 1, 2, 3...: other ways in which the rows may be meant.
    other_orders: tuple[list[Row], ...] = ()


def stage_columns(problem: Problem) -> dict[str, list[str]]:
    """The columns of each stage of a step, and last those of the weights.

    >>> import pla_trace
    >>> stage_columns(pla_trace.load("hardlim"))
    {'net': ['net'], 'output': ['output'], 'error': ['error'], 'weights': ['w1', 'w2']}
    >>> stage_columns(pla_trace.load("two-neurons"))["weights"]
    ['w1_1', 'w1_2', 'bias1', 'w2_1', 'w2_2', 'bias2']
    """
    rows = problem.row_names if problem.start[1:] else [""]
    columns = {stage: [stage + row for row in rows] for stage in problem.rule.stages}
    if problem.rule.has_row_for_each_class:
        columns["output"] = ["output"]
    columns[WEIGHTS] = []
    for row in rows:
        stem = f"w{row}_" if row else "w"
        columns[WEIGHTS] += [f"{stem}{place}" for place in range(1, problem.samples.width + 1)]
        if problem.has_bias:
            columns[WEIGHTS].append(f"bias{row}")
    return columns


def weight_columns(problem: Problem) -> list[str]:
    return stage_columns(problem)[WEIGHTS]


def asked_stages(problem: Problem) -> tuple[str, ...]:
    """What a student has to write down besides the weights."""
    return problem.rule.asked


def all_columns(problem: Problem) -> list[str]:
    """The headings of the answer sheet. It has room for every stage, if it asks for any."""
    columns = stage_columns(problem)
    if problem.grading.ask == "final":
        return columns[WEIGHTS]
    stages = columns if asked_stages(problem) else [WEIGHTS]
    return ["step", "sample", *(name for stage in stages for name in columns[stage])]


def may_outrun_a_sheet(problem: Problem) -> bool:
    """Whether only a stated limit, and one past a sheet's length, is sure to end the run."""
    return problem.schedule.step_limit > limits.SHEET_ROWS and not problem.schedule.stops_at_cycle


def check_length(problem: Problem) -> None:
    """Refuse a run that no sheet could hold, without making all of it."""
    most = limits.SHEET_ROWS
    if not may_outrun_a_sheet(problem) or problem.grading.ask == "final":
        return
    if len(Record(problem.scheduled(max_steps=most + 1))) > most:
        raise InputError(
            f"the run is too long for a worksheet, whose limit is {most:,} steps; {_SHORTEN}"
        )


def is_open_ended(record: Record) -> bool:
    """Whether the number of steps is part of the answer."""
    return record.problem.schedule.step_limit > blank_row_count(record)


def blank_row_count(record: Record) -> int:
    """Enough rows for the run, in a number that does not tell how long it is.

    The count is 40, 80 and so on, in whole passes, and never past a stated limit. It starts
    at half of that where every step is an update.
    """
    problem = record.problem
    most = limits.SHEET_ROWS if problem.schedule.has_limit else limits.HAND_STEPS
    if len(record) > most and problem.grading.ask == "steps":
        raise InputError(
            f"a run of {len(record):,} steps is too long for a worksheet, whose limit is {most:,}; "
            + _SHORTEN
        )
    fewest = _FEWEST_OPEN_ROWS // (2 if problem.schedule.picks_mistakes else 1)
    rows = (
        problem.handout.rows
        or -(-fewest // problem.schedule.pass_length) * problem.schedule.pass_length
    )
    while rows < len(record) + (not problem.handout.rows):
        rows *= 2
    return min(rows, problem.schedule.step_limit, limits.SHEET_ROWS)


def given_samples(problem: Problem, count: int) -> list[int | None]:
    """The sample numbers that a blank sheet shows; None where the student chooses."""
    if problem.schedule.picks_mistakes:
        return [None] * count
    return [
        index + 1 for index in islice(chain.from_iterable(planned_passes(problem.schedule)), count)
    ]

"""Checking a sheet that gives only the final weights."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence

from ..errors import counted, listed
from ..exact import ZERO, Exact
from ..learning.evaluation import misclassified_by
from ..learning.record import Record, Step
from ..learning.rule import Vector, walk
from ..learning.units import fraction_units
from .checking import CheckedRow, Mistake
from .rounding import is_close, rounding_rules
from .sheet import Row, weight_columns

_MOST_STEPS_BY_HAND = 500


def final_row(record: Record, rows: Sequence[Row], remarks: list[str]) -> CheckedRow:
    """Judge the last value in each column. Weights are right or wrong only as a whole."""
    problem, names = record.problem, weight_columns(record.problem)
    row = {name: e for row in rows for name, e in row.items() if name in names and not e.ditto}
    vector = [
        Exact(value) for name in names if name in row and (value := row[name].value) is not None
    ]
    mistakes = []
    if len(vector) < len(names):
        remarks.append("A weight is missing or unreadable, so the weights cannot be checked.")
        verdicts = {
            name: "unreadable" if name in row and row[name].trouble else "blank" for name in names
        }
    else:
        wrong = _wrong_places(record, vector, remarks)
        verdicts = dict.fromkeys(names, "wrong" if wrong else "right")
        last, key = max(1, len(record)), record.vector
        mistakes = [Mistake(last, names[i], vector[i], key[i], []) for i in wrong]
    step = Step(1, 1, 1, ZERO, ZERO, ZERO, False, problem.start, record.vector, False)
    return CheckedRow(row, verdicts, mistakes, step, (), (), (), False, True)


def _wrong_places(record: Record, vector: Sequence[Exact], remarks: list[str]) -> list[int]:
    """Where the weights differ from the nearest right answer."""
    problem, decimals = record.problem, record.problem.grading.decimals
    wrong = None if problem.rule == "lms" else [i + 1 for i in misclassified_by(problem, vector)]
    if wrong == []:
        return []
    fewest = list(range(len(vector)))
    for final in _finals(record):
        places = [i for i, pair in enumerate(zip(vector, final)) if not is_close(*pair, decimals)]
        if not places:
            return []
        fewest = min(fewest, places, key=len)
    if wrong:
        which = f": {listed(wrong)}" if len(wrong) < 10 else ""
        remarks.append(f"These weights misclassify {counted(len(wrong), 'sample')}{which}.")
    return fewest


def _finals(record: Record) -> Iterator[Vector]:
    """The key's final weights; then those of students who round at each step."""
    yield record.vector
    if 0 < len(record) <= _MOST_STEPS_BY_HAND:
        units, log = fraction_units(record.problem), record.log
        for rule in rounding_rules(units.rule, record.problem.grading.decimals):
            yield deque(walk(rule, units.samples, units.start, log.order, log.batch), 1)[0][3]

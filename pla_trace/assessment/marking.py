"""Marking one sheet: the score, the mistakes, and what the instructor should look at."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ..errors import counted, listed, quoted
from ..exact import Exact
from ..learning.problem import STAGES, Problem
from ..learning.record import Record
from .checking import CheckedRow, Mistake
from .final import final_row
from .scoring import CAPS, checked_rows, share_earned
from .sheet import Sheet, weight_columns

_UNREADABLE_QUOTED = 10


class Marks(NamedTuple):
    record: Record  # the key
    score: Exact
    max_score: Exact
    mistakes: list[Mistake]
    attention: list[str]  # for the instructor
    remarks: list[str]  # for the student; they give no value away
    rows: list[CheckedRow]

    @property
    def misconceptions(self) -> dict[str, list[int]]:
        """The things to learn, each with its steps: the fewest names that cover the diagnoses."""
        left = {(m.step, tuple(m.diagnoses)) for m in self.mistakes if m.diagnoses}
        found = {}
        while left:
            counts = Counter(name for _, names in sorted(left) for name in names)
            name = counts.most_common(1)[0][0]
            found[name] = sorted({step for step, names in left if name in names})
            left = {item for item in left if name not in item[1]}
        return found

    def told(self, hints: bool) -> list[Mistake]:
        """The mistakes as a student is told them. With `hints`, they hold no right value."""
        if not hints:
            return self.mistakes
        if self.record.problem.grading.ask == "final":
            return []  # which final weights differ from the key's would give the others away
        return [mistake._replace(expected=None) for mistake in self.mistakes]


def mark(record: Record, sheet: Sheet) -> Marks:
    """A slip in the step numbers is none in the work, so the order that fits best counts."""
    orders = (
        _marks(record, sheet._replace(rows=rows)) for rows in (sheet.rows, *sheet.other_orders)
    )
    return min(orders, key=lambda marks: (len(marks.mistakes), -marks.score))


def _marks(record: Record, sheet: Sheet) -> Marks:
    problem = record.problem
    answered = (*STAGES, *weight_columns(problem))
    count = len(sheet.rows)
    while count and not any(name in sheet.rows[count - 1] for name in answered):
        count -= 1
    attention, remarks = list(sheet.notes), []
    if not count:
        share, rows = Fraction(0), []
        attention.append("The sheet has no answers.")
        remarks.append("The sheet has no answers.")
    elif problem.grading.ask == "final":
        rows = [final_row(record, sheet.rows, remarks)]
        share = Fraction(set(rows[0].verdicts.values()) == {"right"})
    else:
        rows = checked_rows(record, sheet.rows[:count])
        share = share_earned(record, rows, sheet.columns, attention, remarks)
    if count:
        attention += _missing_columns(problem, sheet.columns)
        attention += _unreadable_cells(rows)
    points = problem.grading.points
    mistakes = [mistake for row in rows for mistake in row.mistakes]
    return Marks(record, _score(points, share), points, mistakes, attention, remarks, rows)


def _score(points: Exact, share: Fraction) -> Exact:
    """Rounded up to a thousandth of a point, but never up to full marks or past a cap."""
    exact = points * share
    rounded = Exact(ceil(exact * 1000), 1000)
    return rounded if rounded < points and share not in CAPS else exact


def _missing_columns(problem: Problem, columns: Sequence[str]) -> list[str]:
    needed = weight_columns(problem)
    if problem.grading.ask == "steps":
        needed += problem.stages
        if problem.rule == "lms" and "output" in columns:
            needed.remove("net")
    missing = [name for name in needed if name not in columns]
    return [f"The sheet has no column for {listed(missing, 'or')}."] if missing else []


def _unreadable_cells(rows: list[CheckedRow]) -> list[str]:
    found = [
        f"Step {row.worked.step}, {name}: {quoted(entry.text)} could not be read: {entry.trouble}."
        for row in rows
        for name, entry in row.entries.items()
        if entry.trouble
    ]
    if len(found) > _UNREADABLE_QUOTED:
        more = counted(len(found) - _UNREADABLE_QUOTED, "more cell")
        return [*found[:_UNREADABLE_QUOTED], f"{more} could not be read."]
    return found

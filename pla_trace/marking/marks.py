"""Marking one sheet: the score, the mistakes, and what the instructor should look at."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ..exact import Exact, decimal_places
from ..language import counted, listed
from ..model.problem import Problem
from ..runs.record import Record
from . import doubts
from .checking import CheckedRow, Mistake, checked_rows
from .final import final_row
from .findings import HOLDS, Code, Finding
from .floats import float_runs, follows, looks_printed
from .rounding import is_close
from .scoring import Skills, is_finished, skills_shown
from .sheet import WEIGHTS, Row, Sheet, asked_stages, stage_columns


class Marks(NamedTuple):
    record: Record  # the key
    share: Fraction
    rows: list[CheckedRow]
    findings: list[Finding]
    skills: Skills | None = None  # where the score is made of them

    @property
    def max_score(self) -> Exact:
        return self.record.problem.grading.points

    @property
    def score(self) -> Exact:
        return points_for(self.share, self.max_score)

    @property
    def mistakes(self) -> list[Mistake]:
        """One for each wrong cell."""
        return [mistake for row in self.rows for mistake in row.mistakes]

    @property
    def slips(self) -> int:
        """How many mistakes a teacher would count."""
        return sum(map(doubts.slip_count, self.rows))

    @property
    def attention(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.code in HOLDS]

    @property
    def remarks(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.code not in HOLDS]

    def has(self, code: Code) -> bool:
        return any(finding.code is code for finding in self.findings)

    @property
    def misconceptions(self) -> dict[str, list[int]]:
        """The things to learn, each with its steps: the fewest names that cover the diagnoses."""
        left = {(m.step, tuple(m.diagnoses)) for m in self.mistakes if m.diagnoses}
        found = {}
        while left and not self.has(Code.FEW_PLACES):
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

    def noting(self, *findings: Finding) -> Marks:
        return self._replace(findings=[*self.findings, *findings])


def points_for(share: Fraction, points: Exact) -> Exact:
    """Rounded up to a hundredth of a point, but never up to full marks.

    >>> [points_for(Fraction(share), Exact(10)) for share in ("1/3", "0.9999", "1")]
    [3.34, 9.99, 10]
    """
    if share == 1:
        return points
    return Exact(min(ceil(points * share * 100), ceil(points * 100) - 1), 100)


def mark(record: Record, sheet: Sheet) -> Marks:
    """A slip in the step numbers is none in the work, so the order that fits best counts."""
    orders = (
        _marks(record, sheet._replace(rows=rows)) for rows in (sheet.rows, *sheet.other_orders)
    )
    return min(orders, key=lambda marks: (len(marks.mistakes), -marks.share))


def _marks(record: Record, sheet: Sheet) -> Marks:
    problem, rows = record.problem, list(sheet.rows)
    while rows and not rows[-1].keys() - {"sample"}:
        rows.pop()
    if not rows:
        return Marks(record, Fraction(0), [], [*sheet.findings, Finding(Code.NO_ANSWERS)])
    if problem.grading.ask == "final":
        row, findings = final_row(record, rows)
        marks = Marks(record, Fraction(set(row.verdicts.values()) == {"right"}), [row], findings)
    else:
        marks = _with_allowances(_step_marks(record, rows), rows)
    missing = _missing_columns(problem, sheet.columns)
    return marks.noting(*sheet.findings, *missing, *doubts.unreadable_cells(marks.rows))


def _step_marks(record: Record, written: Sequence[Row]) -> Marks:
    rows, findings = checked_rows(record, written), []
    carried = Fraction(record.problem.grading.carry_forward)
    if any(row.mistakes for row in rows):
        if doubts.is_constant(rows):
            return Marks(record, Fraction(0), rows, [Finding(Code.CONSTANT)])
        if doubts.has_other_start(rows):
            findings, carried = [Finding(Code.OTHER_START), Finding(Code.NOT_CARRIED)], Fraction(0)
        elif doubts.has_other_inputs(rows):
            findings, carried = [Finding(Code.UNEXPLAINED), Finding(Code.NOT_CARRIED)], Fraction(0)
        elif doubts.has_other_updates(rows):
            findings = [Finding(Code.UNEXPLAINED)]
    skills = skills_shown(record, rows, carried)
    marks = Marks(record, skills.share, rows, findings, skills)
    is_short = bool(marks.mistakes) and len(rows) < len(record)
    if not is_finished(record, rows):
        marks = marks.noting(Finding(Code.STOPS_EARLY))
    elif is_short:
        marks = marks.noting(Finding(Code.ENDS_EARLY))
    if is_short and marks.slips == 1 and 2 * marks.share < 1 and not findings:
        marks = marks.noting(Finding(Code.COSTLY_SLIP, marks.mistakes[0].step))
    return marks


def _with_allowances(marks: Marks, rows: Sequence[Row]) -> Marks:
    """The marks, bettered if floating point or too few places are all that is amiss."""
    record = marks.record
    if marks.share == 1 and len(marks.rows) == len(record):
        return marks
    for run, step in float_runs(record) if looks_printed(rows) else ():
        other = _step_marks(run, rows)
        if len(other.rows) < step or other.slips > min(marks.slips, 1):
            continue
        if follows(other.rows[step - 1], run[step - 1]):
            return other.noting(Finding(Code.FLOAT_RUN, step))
    return _with_fewer_places(marks, rows) or marks


def _with_fewer_places(marks: Marks, rows: Sequence[Row]) -> Marks | None:
    problem, mistakes = marks.record.problem, marks.mistakes
    values = [entry.value for row in rows for entry in row.values() if entry.value is not None]
    places = max((decimal_places(value.denominator) or 0 for value in values), default=0)
    if not mistakes or not 0 < places < problem.grading.decimals:
        return None
    if not is_close(mistakes[0].given, mistakes[0].expected, places):
        return None
    if 2 * sum("update-skipped" in mistake.diagnoses for mistake in mistakes) > len(mistakes):
        return None  # with so few places, no update shows at all
    lenient = problem._replace(grading=problem.grading._replace(decimals=places))
    other = _step_marks(Record(lenient), rows)
    if other.mistakes:
        return None
    details = {"written": counted(places, "decimal place"), "asked": problem.grading.decimals}
    findings = [*other.findings, Finding(Code.FEW_PLACES, details=details)]
    strict = skills_shown(marks.record, marks.rows, Fraction(1)).share
    return Marks(marks.record, (strict + other.share) / 2, marks.rows, findings)


def _missing_columns(problem: Problem, present: Sequence[str]) -> list[Finding]:
    columns = stage_columns(problem)
    stages = [*asked_stages(problem), WEIGHTS] if problem.grading.ask == "steps" else [WEIGHTS]
    if problem.rule.is_linear and "net" in stages and columns["output"][0] in present:
        stages.remove("net")
    missing = [name for stage in stages for name in columns[stage] if name not in present]
    return [Finding(Code.NO_COLUMN, details={"columns": listed(missing, "or")})] if missing else []

"""What a sheet of steps earns. docs/marking.md states this policy for students."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat

from ..errors import counted
from ..exact import Exact
from ..learning.evaluation import misclassified_by
from ..learning.problem import STAGES, Problem
from ..learning.record import Record, Step
from ..learning.rule import weighted_sum
from .checking import CheckedRow, Checker
from .rounding import all_close
from .sheet import Row, weight_columns

CAPS = CONSTANT_SHEET_SHARE, NO_UPDATE_SHARE = Fraction(1, 5), Fraction(1, 2)


def checked_rows(record: Record, rows: Sequence[Row]) -> list[CheckedRow]:
    """The rows that belong to the run. Any after both the key's end and the student's do not."""
    problem = record.problem
    free = problem.order == "random-mistake"
    checker, finished = Checker(problem), not len(record)
    checked: list[CheckedRow] = []
    for row, key in zip(rows[: problem.step_limit], _key_steps(record, rows)):
        if finished and (free or len(checked) >= len(record)):
            break
        checked.append(checker.check(row, key))
        finished = checked[-1].ends_run or (finished and checked[-1].start == checked[-1].end)
    return checked


def _key_steps(record: Record, rows: Sequence[Row]) -> Iterator[Step | None]:
    """The right steps; under `random-mistake`, those for the student's own picks."""
    problem = record.problem
    if problem.order == "random-mistake":
        picks = []
        for row in rows:
            pick = row["sample"].value if "sample" in row else None
            if pick is None or pick.denominator > 1 or not 1 <= pick <= problem.samples.size:
                break
            picks.append(int(pick))
        if not picks:
            return repeat(None)
        record = Record(problem._replace(order=tuple(picks), max_epochs=1, max_steps=None))
    return chain(record, repeat(None))


def share_earned(
    record: Record,
    rows: list[CheckedRow],
    columns: Sequence[str],
    attention: list[str],
    remarks: list[str],
) -> Fraction:
    """The share of the points that the rows earn."""
    problem, due = record.problem, len(record)
    if not rows:
        return Fraction(1)  # the key has no step either
    mistakes = [mistake for row in rows for mistake in row.mistakes]
    ends_early = any(row.ends_run for row in rows[: due - 1])
    jump = next((row for row in rows if _is_jump(record, row, ends_early)), None)
    slips = {mistake.step for mistake in mistakes if not mistake.diagnoses}
    few_slips = len(slips) <= max(2, len(rows) // 4)
    honest = few_slips and not jump
    if jump and _has_other_start(problem, rows, jump, few_slips):
        forfeits = [_is_off_key(row) for row in rows]
        remarks.append(
            "The sheet does not start from this problem's numbers, so nothing is carried forward."
        )
        if not _is_constant(rows):
            attention.append("The sheet seems worked from other starting weights or samples.")
    else:
        forfeits = _forfeits(record, rows, jump, honest, remarks)
    shares = [0 if no else _row_share(problem, row, columns) for row, no in zip(rows, forfeits)]
    earned = Fraction(sum(shares))

    last_end = max((i for i, row in enumerate(rows) if row.ends_run), default=None)
    finished = last_end is not None and all(row.start == row.end for row in rows[last_end + 1 :])
    if len(rows) >= due:
        finished = finished or problem.order != "random-mistake"
    if not finished:
        remarks.append("The sheet stops before the run does. The steps left out earn nothing.")
        share = earned / max(due, len(rows) + 1)
    elif len(rows) >= due or not mistakes:
        share = earned / len(rows)
    elif honest:
        share = _share_of_shorter(problem, earned, len(rows), due, len(mistakes))
        remarks.append("A mistake changed the length of your run. It is marked on the work shown.")
    else:
        share = earned / due
        remarks.append("Your run ends early without the work that would get it there.")
    if finished and mistakes and len(rows) < due:
        how = "is marked on the work shown" if honest else "earns nothing for the steps skipped"
        attention.append(
            f"The run, of {counted(len(rows), 'step')}, is shorter than the key's. It {how}."
        )
    return min(share, _cap(record, rows, share, remarks))


def _cap(record: Record, rows: list[CheckedRow], share: Fraction, remarks: list[str]) -> Fraction:
    """The most that a sheet can earn if it shows next to no work."""
    if share < 1 and _is_constant(rows):
        remarks.append("Every answer is the same number, so the sheet earns at most a fifth.")
        return CONSTANT_SHEET_SHARE
    is_one_slip = sum(len(row.mistakes) for row in rows) <= 1
    never_moves = record.updates > 1 and all(row.start == row.end for row in rows)
    if NO_UPDATE_SHARE < share < 1 and never_moves and not is_one_slip:
        remarks.append("The sheet shows no update at all, so it earns at most half.")
        return NO_UPDATE_SHARE
    return share


def _share_of_shorter(
    problem: Problem, earned: Fraction, shown: int, due: int, mistakes: int
) -> Fraction:
    share = earned / shown
    if mistakes == 1 and shown - earned <= 1:
        share = max(share, 1 - Fraction(1, due))  # one slip never costs more than a step
    # The steps that were not needed count as carried forward.
    return share * (shown + Fraction(problem.grading.carry_forward) * (due - shown)) / due


def _is_jump(record: Record, row: CheckedRow, ends_early: bool) -> bool:
    """Whether the weights in a row come from nowhere, rather than from a slip or a wrong rule."""
    wrong = [mistake for mistake in row.mistakes if mistake.field not in ("sample", *STAGES)]
    if not wrong or wrong[0].diagnoses:
        return False
    return len(wrong) > 1 or (ends_early and row.worked.step == 1 and _are_final(record, row))


def _has_other_start(
    problem: Problem, rows: list[CheckedRow], jump: CheckedRow, few_slips: bool
) -> bool:
    """Whether both the first net and the first weights on the sheet come from other numbers."""
    first = next(row for row in rows if set(row.entries).intersection(weight_columns(problem)))
    nets = [m.given for m in rows[0].mistakes if m.field in STAGES[: 1 + (problem.rule == "lms")]]
    if not nets or first is not jump:
        return False
    # A misread input spoils the same cells, but then no other start explains them together.
    moved = zip(jump.end, jump.worked.after, jump.worked.before)
    start = [end - (after - before) for end, after, before in moved]
    inputs = problem.extended(problem.samples.inputs(rows[0].worked.sample - 1))
    doubt = problem.grading.tolerance * (1 + 2 * sum(map(abs, inputs)))
    return not few_slips or bool(abs(weighted_sum(start, inputs) - nets[0]) <= doubt)


def _is_constant(rows: list[CheckedRow]) -> bool:
    values = [e.value for row in rows for name, e in row.entries.items() if name != "sample"]
    return len(values) > 2 and len(set(values) - {None}) == 1


def _is_off_key(row: CheckedRow) -> bool:
    return bool(row.mistakes) or any(row.verdicts.get(name) == "carried" for name in row.entries)


def _are_final(record: Record, row: CheckedRow) -> bool:
    return all_close(row.end, record.vector, record.problem.grading.decimals)


def _forfeits(
    record: Record,
    rows: list[CheckedRow],
    jump: CheckedRow | None,
    honest: bool,
    remarks: list[str],
) -> list[bool]:
    """For each row, whether it earns nothing because it shows no work of its own."""
    problem = record.problem
    shortcut = jump is not None and (
        _are_final(record, jump)
        or (problem.rule != "lms" and not misclassified_by(problem, list(map(Exact, jump.end))))
    )
    stalls = sum(row.skips_update for row in rows) > 1
    end = next((row.worked.step for row in rows if row.ends_run), len(rows))
    pads = not honest or any(row.mistakes for row in rows[end:])
    seen, forfeits, idle = set(), [], False
    for row in rows:
        state = (row.worked.sample, *row.start) if stalls else None
        forfeits.append(_is_off_key(row) and (idle or (stalls and state in seen)))
        seen.add(state)
        idle = idle or (shortcut and row is jump) or (row.ends_run and pads)
    if any(forfeits):
        first, steps = forfeits.index(True) + 1, counted(sum(forfeits), "step")
        remarks.append(
            f"No marks for {steps}, from step {first} on, that only repeat earlier rows, or come "
            "after skipped work or after your run had ended."
        )
    return forfeits


def _row_share(problem: Problem, row: CheckedRow, columns: Sequence[str]) -> Fraction | int:
    """Each stage of a step is worth the same; the weights share one stage's worth."""
    verdicts = row.verdicts
    if all(verdict == "right" for verdict in verdicts.values()) and len(columns) >= len(verdicts):
        return 1
    if verdicts["sample"] == "wrong" and problem.picks_mistakes and not row.used[-1]:
        return 0
    credit: dict[str, Fraction | int] = {
        "right": 1,
        "carried": Fraction(problem.grading.carry_forward),
    }
    needed = set(problem.stages)
    if problem.rule == "lms" and verdicts["net"] == "blank":
        needed = {"output", "error"}
    if problem.order == "random-mistake" or verdicts["sample"] == "wrong":
        needed.add("sample")
    parts = [
        credit.get(verdicts[name], 0)
        for name in ("sample", *STAGES)
        if name in needed or (name != "sample" and verdicts[name] in ("wrong", "right", "carried"))
    ]
    names = weight_columns(problem)
    weights = sum(credit.get(verdicts[name], 0) for name in names if name in columns)
    return (sum(parts) + Fraction(weights) / len(names)) / (len(parts) + 1)

"""The step table. Its columns follow from the rule's stages and the convention's layout."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..core import Matrix
from ..document.blocks import Block, Cell, Paragraph, Player, Table, has_rounding, headings
from ..document.formulas import Math, formula, squared
from ..exact import ZERO
from ..language import counted, together
from ..runs.record import RecordedStep
from .context import Context
from .figures import player_parts
from .notation import MOST_SPELT_OUT, Notation
from .statement import target_symbols

_TABULATED = (120, 40, 20)  # in full up to this many rows; else this many first, and last


class Columns(NamedTuple):
    """A group of columns, and their cells at a step."""

    head: Sequence[Cell]
    cells: Callable[[RecordedStep], Sequence[Cell]]


def stage_symbols(n: Notation, stage: str) -> list[Math]:
    if stage == "output" and n.problem.rule.has_row_for_each_class:
        return [n.output]
    return [row.stages[stage] for row in n.rows]


def table_section(c: Context) -> list[Block]:
    n = c.n
    first, left_out, last = c.excerpt(*_TABULATED)
    if not first:
        return []
    if "table-per-epoch" in n.layout and not c.schedule.picks_mistakes:
        tables = [
            _table(c, list(group), n.words("{Epoch} {number}", number=epoch))
            for epoch, group in groupby([*first, *last], lambda step: step.epoch)
        ]
    else:
        tables = [_table(c, [*first, None, *last] if left_out else first)]
    notes = [n.say("Each row shows the weights after its step.")]
    if "weights-before" in n.layout:
        notes = [n.say("Each row shows the weights before its step.")]
    if left_out:
        text = "{steps} after step {number} are left out."
        notes.append(n.say(text, steps=counted(left_out, "step"), number=first[-1].step))
    if any(map(has_rounding, tables)):
        notes.append(n.say("Long numbers are shown rounded, but the arithmetic uses them in full."))
    body = [Player(tables, *player_parts(c, [*first, *last]))] if c.player else tables
    return [c.heading("Step table"), Paragraph(together(*notes)), *body]


def _table(c: Context, steps: Sequence[RecordedStep | None], caption: str = "") -> Table:
    """A step that is None stands for those left out."""
    n, is_before = c.n, "weights-before" in c.n.layout
    by_epoch = not caption and not c.schedule.picks_mistakes
    weights = Columns(
        headings(n.all_in_order([row.each_moved for row in n.rows])),
        lambda step: _numerals(n, step.before if is_before else step.after),
    )
    groups = [Columns([n.words("Step")], lambda step: [str(step.step)])]
    if by_epoch:
        groups.append(Columns([n.terms["Epoch"]], lambda step: [str(step.epoch)]))
    groups += [weights, *_working(c)] if is_before else [*_working(c), weights]
    head = [cell for group in groups for cell in group.head]

    def sparse(name: str, columns: Columns, cells: Sequence[Cell]) -> list[Cell]:
        row = [cell for g in groups for cell in (cells if g is columns else [""] * len(g.head))]
        return [n.words(name), *row[1:]]

    shown = [step for step in steps if step]
    rows: list[list[Cell]] = []
    keys: list[int | None] = []
    if not is_before and (shown[0].epoch == 1 or not caption):
        rows, keys = [sparse("0", weights, _numerals(n, c.problem.start))], [0]
    breaks = set()
    for step in steps:
        if step and by_epoch and rows and (step.step - 1) % c.schedule.pass_length == 0:
            breaks.add(len(rows))
        rows.append(
            [cell for g in groups for cell in g.cells(step)] if step else ["..."] * len(head)
        )
        keys.append(step.step if step else None)
    if is_before:
        rows.append(sparse("End", weights, _numerals(n, shown[-1].after)))
    squares = next((group for group in groups if group.head == _squares(c).head), None)
    if squares and caption and len(steps) == c.schedule.pass_length:
        breaks.add(len(rows))
        errors = zip(*(step.values["error"] for step in shown))
        sums = [n.digits.text(sum((e * e for e in column), ZERO)) for column in errors]
        rows.append(sparse("Sum", squares, sums))
    seam = 1 + by_epoch + len(weights.head) if is_before else len(head) - len(weights.head)
    return Table(
        head, rows, caption, keys + [None] * (len(rows) - len(keys)), frozenset(breaks), seam
    )


def _numerals(n: Notation, matrix: Matrix) -> list[Cell]:
    return list(map(n.digits.text, n.all_in_order(matrix)))


def _working(c: Context) -> list[Columns]:
    """The columns between a step's number and its weights."""
    n, asked = c.n, c.problem.rule.asked
    inputs = n.each_input if len(n.each_input) < MOST_SPELT_OUT else []

    def given(step: RecordedStep) -> list[Cell]:
        sample = c.problem.sample(step.sample)
        numbers = [*sample.inputs[: len(inputs)], *sample.targets]
        return [str(step.sample), *map(n.as_given.text, numbers)]

    groups = [Columns([n.terms["Sample"], *headings([*inputs, *target_symbols(n)])], given)]
    groups += [_stage(c, stage) for stage in asked]
    if "squared-errors" in n.layout and "error" in asked:
        groups.append(_squares(c))
    if inputs and ("changes" in n.layout or c.lesson.shows_changes):
        names = n.all_in_order([row.each_moved for row in n.rows])
        head = headings(formula("Delta {}", name) for name in names)
        groups.append(Columns(head, lambda step: _numerals(n, c.lesson.change(c.taken(step)))))
    return groups


def _stage(c: Context, stage: str) -> Columns:
    def cells(step: RecordedStep) -> list[Cell]:
        if stage == "net":
            return [c.lesson.net_digits(net).text(net) for net in step.values[stage]]
        return list(map(c.n.digits.text, step.values[stage]))

    return Columns(headings(stage_symbols(c.n, stage)), cells)


def _squares(c: Context) -> Columns:
    head = headings(map(squared, stage_symbols(c.n, "error")))
    return Columns(head, lambda step: [c.n.digits.text(e * e) for e in step.values["error"]])

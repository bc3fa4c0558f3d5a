"""The sections that go through the run: the first check, the working and the step table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ..document.blocks import (
    Block,
    Cell,
    Equations,
    Heading,
    Paragraph,
    Player,
    Table,
    has_rounding,
    headings,
)
from ..document.formulas import Math, formula, squared
from ..errors import counted
from ..exact import ZERO, Exact
from ..learning.evaluation import misclassified_by, prediction_for
from ..learning.record import Step
from .context import Context
from .notation import MOST_SPELT_OUT, sentence
from .statement import statement
from .working import change_of, net_line, output_line, worked_step

FEW_SAMPLES = 12
_WORKED = (40, 12, 0)  # in full up to this many steps; else this many first ones, and last ones
_TABULATED = (120, 40, 20)


def problem_section(c: Context) -> list[Block]:
    return [Heading("Problem"), *statement(c.problem, every_sample=c.steps == "all")]


def check_section(c: Context) -> list[Block]:
    n, problem = c.n, c.problem
    if problem.labels is None:
        return []
    blocks: list[Block] = [Heading("The starting weights")]
    for index in range(problem.samples.size if problem.samples.size <= FEW_SAMPLES else 0):
        inputs, net, label, _, _ = prediction_for(
            problem, problem.start, problem.samples.inputs(index)
        )
        assert label is not None
        target = problem.samples.target(index)
        verdict = "right" if label == target else "misclassified"
        lines = [net_line(n, problem.start, inputs, net, index + 1)]
        lines += [] if n.linear else [output_line(n, net, label)]
        text = f"{n.convention.sample.capitalize()} {index + 1}, with target $, is {verdict}:"
        blocks += [Paragraph(sentence(text, n.number(target))), Equations(lines)]
    wrong = n.samples_named(misclassified_by(problem, problem.start))
    return [*blocks, Paragraph([f"So the starting weights misclassify {wrong}."])]


def working_section(c: Context) -> list[Block]:
    n, problem = c.n, c.problem
    wanted = problem.handout.worked_steps
    steps, left_out, _ = c.excerpt(*(_WORKED if wanted is None else (wanted, wanted, 0)))
    if not steps:
        return []
    lists_wrong = problem.picks_mistakes or ("list-misclassified" in n.layout and not n.linear)
    by_epoch = not problem.picks_mistakes and c.record.epochs > 1
    blocks: list[Block] = [Heading("Working")]
    for epoch, group in groupby(steps, lambda step: step.epoch):
        if by_epoch:
            blocks.append(Heading(f"{n.convention.epoch.capitalize()} {epoch}", 3))
        for step in group:
            spelt_out = problem.batch and step.updated and problem.pass_length <= FEW_SAMPLES
            blocks += worked_step(n, step, c.batch_of(step) if spelt_out else ())
            if lists_wrong and step.updated and problem.samples.size <= FEW_SAMPLES:
                wrong = n.samples_named(misclassified_by(problem, step.after))
                blocks.append(Paragraph([f"The new weights misclassify {wrong}."]))
    if left_out:
        blocks.append(
            Paragraph([f"The run goes on in the same way for {counted(left_out, 'more step')}."])
        )
    return blocks


def table_section(c: Context) -> list[Block]:
    n = c.n
    first, left_out, last = c.excerpt(*_TABULATED)
    if not first:
        return []
    if "table-per-epoch" in n.layout and not c.problem.picks_mistakes:
        tables = [
            _table(c, list(group), f"{n.convention.epoch.capitalize()} {epoch}")
            for epoch, group in groupby([*first, *last], lambda step: step.epoch)
        ]
    else:
        tables = [_table(c, [*first, *([None] if left_out else []), *last])]
    note = "Each row shows the weights after its step."
    if "weights-before" in n.layout:
        note = "Each row shows the weights before its step; an answer sheet has those after it."
    if left_out:
        note += f" {counted(left_out, 'step')} after step {first[-1].step} are left out."
    if any(map(has_rounding, tables)):
        note += " Long numbers are shown rounded, but the arithmetic uses them in full."
    body: list[Block] = list(tables)
    if c.player:
        from .plots import player_parts

        body = [Player(tables, *player_parts(n, [*first, *last]))]
    return [Heading("Step table"), Paragraph([note]), *body]


def _table(c: Context, steps: Sequence[Step | None], caption: str = "") -> Table:
    n, problem = c.n, c.problem
    layout, text = n.layout, n.digits.text
    by_epoch = not caption and not problem.picks_mistakes
    with_inputs = len(n.each_input) < MOST_SPELT_OUT
    with_changes = "changes" in layout and with_inputs
    stages = {name: n.stages[name] for name in problem.stages}
    with_squares = "squared-errors" in layout and "error" in stages

    def arranged(
        lead: Sequence[Cell], middle: Sequence[Cell], weights: Sequence[Cell]
    ) -> list[Cell]:
        before = "weights-before" in layout
        return [*lead, *weights, *middle] if before else [*lead, *middle, *weights]

    maths: list[Math] = [*(n.each_input if with_inputs else []), n.target, *stages.values()]
    maths += [squared(n.error)] * with_squares
    maths += [formula("Delta {}", name) for name in n.in_order(n.each_moved)] * with_changes
    lead = ["Step", *[n.convention.epoch.capitalize()] * by_epoch]
    middle: list[Cell] = [n.convention.sample.capitalize(), *headings(maths)]
    head = arranged(lead, middle, headings(n.in_order(n.each_moved)))

    def weights_row(name: str, vector: Sequence[Exact]) -> list[Cell]:
        return arranged(
            [name, ""][: len(lead)], [""] * len(middle), n.in_order(list(map(text, vector)))
        )

    rows: list[list[Cell]] = []
    keys: list[int | None] = []
    breaks = set()
    opening = steps[0]
    assert opening
    if "weights-before" not in layout and (opening.epoch == 1 or not caption):
        rows.append(weights_row("0", problem.start))
        keys.append(0)
    data: dict[int, list[Cell]] = {}
    for step in steps:
        keys.append(step.step if step else None)
        if step is None:
            rows.append(["..."] * len(head))
            continue
        if by_epoch and rows and (step.step - 1) % problem.pass_length == 0:
            breaks.add(len(rows))
        if step.sample not in data:
            inputs = problem.samples.inputs(step.sample - 1) if with_inputs else []
            target = problem.samples.target(step.sample - 1)
            data[step.sample] = [str(step.sample), *map(n.as_given.text, [*inputs, target])]
        values = [getattr(step, name) for name in stages if name != "net"]
        if with_squares:
            values.append(step.error * step.error)
        if with_changes:
            values += n.in_order(change_of(n, step))
        vector = n.in_order(step.before if "weights-before" in layout else step.after)
        numbers = [str(step.step), str(step.epoch)][: len(lead)]
        rows.append(
            arranged(
                numbers,
                [*data[step.sample], n.net_digits(step.net).text(step.net), *map(text, values)],
                list(map(text, vector)),
            )
        )
    closing = steps[-1]
    assert closing
    if "weights-before" in layout:
        rows.append(weights_row("End", closing.after))
    if with_squares and caption and len(steps) == problem.pass_length:
        breaks.add(len(rows))
        rows.append(["Sum", *[""] * (len(head) - 1)])
        squares = sum((step.error * step.error for step in steps if step), ZERO)
        rows[-1][head.index([squared(n.error)])] = text(squares)
    seam = len(lead) + len(n.each_moved if "weights-before" in layout else middle)
    return Table(
        head, rows, caption, keys + [None] * (len(rows) - len(keys)), frozenset(breaks), seam
    )

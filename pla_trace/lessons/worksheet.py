"""The worksheet: the question, with room for the answer and no trace of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from zlib import crc32

from ..document import blocks as doc
from ..document.blocks import Blank, Block, Cell, Heading, Paragraph, Table, headings
from ..document.formulas import Math, equation
from ..language import Prose, counted, series, together, words
from ..marking import sheet
from ..marking.sheet import WEIGHTS
from ..runs.record import Record, RecordedStep
from .context import titled
from .figures import empty_axes, scene_for
from .notation import Notation
from .statement import statement
from .step_table import group_symbols, in_shown_order

_ROWS = {
    False: "Fill in one row for each step.",
    True: "Fill in one row for each step at which the weights move, and leave the other steps out.",
}
_FORMS = {
    sheet.BEFORE: "The weights marked old are those that the step starts from.",
    sheet.CHANGE: "Each change is what the step adds to that weight.",
    WEIGHTS: "Give the weights as they are after the step.",
}
# By the number of answers in a row: blanks that let up to eight inputs fit across a page.
_NARROW_BLANKS = {10: 7, 11: 6, 12: 5}


def column_symbols(n: Notation, groups: Iterable[str]) -> dict[str, Math]:
    """The symbol over each column of those groups, in the order of the convention."""
    columns = sheet.group_columns(n.problem)
    pairs = (in_shown_order(n, g, list(zip(columns[g], group_symbols(n, g)))) for g in groups)
    return {name: symbol for group in pairs for name, symbol in group}


def rounding_rule(n: Notation) -> Prose:
    grading = n.problem.grading
    return n.say(
        "Write exact values or fractions, or round to {places}: an answer within {tolerance} of "
        "the true value is right. You may go on from your rounded values.",
        places=counted(grading.decimals, "decimal place")
        if grading.decimals
        else words("whole numbers"),
        tolerance=str(grading.tolerance),
    )


def worksheet_page(
    record: Record,
    figures: bool,
    student: str = "",
    file_name: str = "answers.csv",
    owner: str = "",
) -> doc.Page:
    problem, n = record.problem, Notation(record.problem)
    blocks: list[Block] = [] if student else [doc.WritingLine(words("Name:"))]
    blocks += [Heading(words("Problem")), *statement(problem, asked=True), *shuffled_order(record)]
    blocks += [Heading(words("Your answer")), Paragraph(_task(n, record)), *_new_points(n)]
    if figures and (scene := scene_for(n)):
        caption = n.say("Plot the {samples}, and your final boundary if it is in view.")
        blocks.append(doc.Figure([empty_axes(n, scene)], caption))
    by_step = problem.grading.ask == "steps"
    columns, table = blank_table(
        n, sheet.given_samples(problem, sheet.blank_row_count(record)), sheet.given_steps(record)
    )
    table = table._replace(caption=student)  # the table may be printed on a page of its own
    # Typing is kept under a name made of what the student can see, never of an answer.
    visible = repr(
        (
            student,
            problem.title,
            problem.samples,
            problem.start,
            problem.rule,
            problem.schedule,
            columns,
        )
    )
    key = f"{crc32(visible.encode('utf-8', 'replace')):08x}"
    growing = by_step and sheet.is_open_ended(record)
    blocks.append(
        doc.Form(table, columns, sheet.all_columns(problem), file_name, key, growing, owner)
    )
    return titled(problem, "Worksheet", blocks, student)


def _task(n: Notation, record: Record) -> Prose:
    problem, schedule = record.problem, record.problem.schedule
    if problem.grading.ask == "final":
        texts = ["Write down the final weights."]
        if problem.rule.learns_from_mistakes:
            texts.append("Any weights that classify every sample correctly are right.")
    else:
        texts = [
            _ROWS[problem.grading.only_updates],
            *map(_FORMS.__getitem__, sheet.asked_forms(problem)),
        ]
        if sheet.needs_closing_row(problem):
            texts.append("Put the final weights in one more row.")
        if problem.grading.given_steps:
            texts.append("What is filled in already is an example, and earns no marks.")
        may_stop = problem.rule.learns_from_mistakes or schedule.tolerance is not None
        if may_stop and sheet.blank_row_count(record) > schedule.pass_length:
            texts.append("Stop when the run stops: you may not need every row.")
    points = problem.grading.points
    worth = "The sheet is worth 1 point." if points == 1 else "The sheet is worth {points} points."
    return together(*map(n.say, texts), rounding_rule(n), n.say(worth, points=str(points)))


def _new_points(n: Notation) -> list[Block]:
    points = [equation(n.inputs, n.as_given.row(n.as_shown(x))) for x in n.problem.data.predict]
    text = "Then use your final weights to find the output for {points}."
    if n.problem.labels:
        text = "Then use your final weights to classify {points}."
    prose = together(
        n.say(text, points=series(points)), n.say("This part does not go in the table.")
    )
    return [Paragraph(prose)] if points else []


def shuffled_order(record: Record) -> list[Block]:
    """The order of a shuffled run, where no table of steps gives it."""
    problem = record.problem
    is_shown = problem.grading.ask == "steps" and not problem.grading.only_updates
    if problem.schedule.order != "shuffle" or is_shown:
        return []
    in_full = Record(
        problem._replace(grading=problem.grading._replace(ask="final", only_updates=False))
    )
    numbers = sheet.given_samples(in_full.problem, sheet.blank_row_count(in_full))
    size = problem.schedule.pass_length
    passes = (", ".join(map(str, numbers[i : i + size])) for i in range(0, len(numbers), size))
    text = "Take the samples in this order, for as long as needed: {order}."
    return [Paragraph([words(text, order="; ".join(passes))])]


def blank_table(
    n: Notation, samples: Sequence[int | None], given: Sequence[RecordedStep]
) -> tuple[list[str], Table]:
    """The names of the columns, and a row for each of those samples; None leaves it open."""
    if n.problem.grading.ask == "final":
        weights = column_symbols(n, [WEIGHTS])
        return list(weights), Table(headings(weights.values()), [list(map(Blank, weights))])
    answers = column_symbols(n, sheet.asked_groups(n.problem))
    head = [
        words("Update" if n.problem.grading.only_updates else "Step"),
        n.terms["Sample"],
        *headings(answers.values()),
    ]
    width = _NARROW_BLANKS.get(len(answers), 8)
    rows: list[list[Cell]] = [
        [
            str(step),
            str(sample) if sample else Blank(f"sample, step {step}"),
            *[Blank(f"{name}, step {step}", width) for name in answers],
        ]
        for step, sample in enumerate(samples, 1)
    ]
    for row, step in zip(rows, given):
        cells = (
            in_shown_order(n, g, sheet.cells_of(step, g)) for g in sheet.asked_groups(n.problem)
        )
        row[1:] = [str(step.sample), *(n.digits.text(value) for group in cells for value in group)]
    return ["step", "sample", *answers], Table(head, rows)

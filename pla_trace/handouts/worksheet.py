"""The worksheet: the question, with room for the answer and no trace of it."""

from __future__ import annotations

from collections.abc import Sequence
from zlib import crc32

from ..assessment.sheet import (
    all_columns,
    blank_row_count,
    given_samples,
    is_open_ended,
    weight_columns,
)
from ..document.blocks import (
    Blank,
    Block,
    Cell,
    Figure,
    Form,
    Heading,
    Page,
    Paragraph,
    Table,
    Text,
    headings,
)
from ..document.formulas import Math, equation
from ..errors import counted
from ..learning.record import Record
from .notation import Notation, in_a_list, sentence
from .plots import empty_axes, is_drawable
from .solution import titled
from .statement import statement

# By the number of answers in a row: blanks that let up to eight inputs fit across a page.
_NARROW_BLANKS = {10: 7, 11: 6, 12: 5}


def weight_symbols(n: Notation) -> dict[str, Math]:
    """The symbol over each column of weights, in the order of the convention."""
    return dict(n.in_order(list(zip(weight_columns(n.problem), n.each_moved))))


def column_symbols(n: Notation) -> dict[str, Math]:
    """The symbol over each column that holds an answer."""
    return {**n.stages, **weight_symbols(n)}


def rounding_rule(n: Notation) -> Text:
    grading = n.problem.grading
    places = counted(grading.decimals, "decimal place") if grading.decimals else "whole numbers"
    return [
        f"Write exact values or fractions, or round to {places}: an answer within "
        f"{grading.tolerance} of the true value is right. You may go on from your rounded values."
    ]


def worksheet_page(
    record: Record, figures: bool, student: str = "", file_name: str = "answers.csv"
) -> Page:
    problem, n = record.problem, Notation(record.problem)
    final, open_ended = problem.grading.ask == "final", is_open_ended(record)
    if final:
        task = "Write down the final weights."
        task += "" if n.linear else " Any weights that classify every sample correctly are right."
    else:
        task = "Fill in one row for each step, with the weights as they are after that step."
        if blank_row_count(record) > problem.pass_length and (
            not n.linear or problem.tolerance is not None
        ):
            task += " Stop when the run stops: you may not need every row."
    worth = (
        f" The sheet is worth {problem.grading.points} point{'s' * (problem.grading.points != 1)}."
    )
    blocks: list[Block] = [] if student else [Paragraph(["Name: " + "_" * 24])]
    blocks += [Heading("Problem"), *statement(problem, asked=True), *shuffled_order(record)]
    blocks += [Heading("Your answer"), Paragraph([task + " ", *rounding_rule(n), worth])]
    blocks += _new_points(n)
    if figures and is_drawable(n):
        caption = f"Plot the {n.convention.sample}s, and your final boundary if it is in view."
        blocks.append(Figure([empty_axes(n)], [caption]))
    columns, table = blank_table(
        n, [] if final else given_samples(problem, blank_row_count(record))
    )
    table = table._replace(caption=student)  # the table may be printed on a page of its own
    # Typing is kept under a name made of what the student can see, never of an answer.
    visible = repr((student, problem.title, problem.samples, problem.start, problem.rate, columns))
    storage_key = f"{crc32(visible.encode('utf-8', 'replace')):08x}"
    blocks.append(
        Form(table, columns, all_columns(problem), file_name, storage_key, open_ended and not final)
    )
    return titled(problem, "Worksheet", blocks, student)


def _new_points(n: Notation) -> list[Block]:
    points = [equation(n.inputs, n.as_given.row(n.as_shown(x))) for x in n.problem.predict]
    if not points:
        return []
    task = "classify" if n.problem.labels else "find the output for"
    text = f"Then use your final weights to {task} $. This part does not go in the table."
    return [Paragraph(sentence(text, in_a_list(points)))]


def shuffled_order(record: Record) -> list[Block]:
    """The order of a shuffled run, where no table of steps gives it."""
    problem = record.problem
    if problem.order != "shuffle" or problem.grading.ask != "final":
        return []
    numbers, size = given_samples(problem, blank_row_count(record)), problem.pass_length
    passes = (", ".join(map(str, numbers[i : i + size])) for i in range(0, len(numbers), size))
    return [
        Paragraph([f"Take the samples in this order, for as long as needed: {'; '.join(passes)}."])
    ]


def blank_table(n: Notation, samples: Sequence[int | None]) -> tuple[list[str], Table]:
    """The names of the columns, and a row for each of those samples; None leaves it open."""
    problem, symbols, weights = n.problem, column_symbols(n), weight_symbols(n)
    if problem.grading.ask == "final":
        return list(weights), Table(headings(weights.values()), [list(map(Blank, weights))])
    answers = [*problem.stages, *weights]
    head = ["Step", n.convention.sample.capitalize(), *headings(map(symbols.__getitem__, answers))]
    width = _NARROW_BLANKS.get(len(answers), 8)
    rows: list[list[Cell]] = [
        [
            str(step),
            str(sample) if sample else Blank(f"sample, step {step}"),
            *[Blank(f"{name}, step {step}", width) for name in answers],
        ]
        for step, sample in enumerate(samples, 1)
    ]
    return ["step", "sample", *answers], Table(head, rows)

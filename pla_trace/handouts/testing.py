"""Sections on generalisation: the samples held back, and new points."""

from __future__ import annotations

from ..document.blocks import Block, Cell, Equations, Heading, Paragraph, Table
from ..document.formulas import difference, equation, formula
from ..exact import Exact
from ..learning.evaluation import Score, prediction_for, score_of
from .context import Context
from .notation import Notation, sentence
from .working import net_line, output_line


def test_section(c: Context) -> list[Block]:
    n, problem, vector = c.n, c.problem, c.record.vector
    assert problem.test_samples
    scores = {
        "Training": score_of(problem, vector, problem.samples),
        "Test": score_of(problem, vector, problem.test_samples),
    }
    head: list[Cell] = ["Set", "Samples"]
    head += ["Misclassified", "Error rate"] * bool(problem.labels) + [
        "Mean squared error"
    ] * n.linear
    rows = [[name, *_cells(n, score)] for name, score in scores.items()]
    text = (
        "The test samples took no part in training. If they come from the same source as the "
        "training samples, the error on them estimates the error on new data."
    )
    blocks: list[Block] = [Heading("Testing"), Paragraph([text]), Table(head, rows)]
    if problem.labels:
        blocks.append(_confusion(n, scores["Test"]))
    if c.figures:
        from .charts import predicted_against_true

        blocks.append(predicted_against_true(n, vector, scores["Test"]))
    return blocks


def _cells(n: Notation, score: Score) -> list[Cell]:
    cells: list[Cell] = [n.digits.text(score.samples)]
    if score.misclassified is not None:
        share = n.digits._replace(decimals=3, fractions=False).text
        cells += [
            n.digits.text(score.misclassified),
            share(Exact(score.misclassified, score.samples)),
        ]
    return cells + [n.digits.text(score.mean_squared_error)] * n.linear


def _confusion(n: Notation, score: Score) -> Table:
    labels = n.problem.labels or ()
    outputs = sorted({*labels, *(output for _, output in score.confusion)})
    rows: list[list[Cell]] = [
        [
            f"Target {n.class_of(target)}",
            *(n.digits.text(score.confusion.get((target, y), 0)) for y in outputs),
        ]
        for target in labels
    ]
    head = ["", *(f"Output {n.class_of(output)}" for output in outputs)]
    return Table(head, rows, "Confusion table")


def predictions_section(c: Context) -> list[Block]:
    n, problem, vector = c.n, c.problem, c.record.vector
    blocks: list[Block] = [Heading("New points")]
    for point in problem.predict:
        inputs, net, label, _, error = prediction_for(problem, vector, point)
        lines = [net_line(n, vector, inputs, net, None)]
        lines += [output_line(n, net, label)] if label is not None and not n.linear else []
        blocks += [
            Paragraph(sentence("For $:", equation(n.inputs, n.digits.row(n.as_shown(inputs))))),
            Equations(lines),
        ]
        if label is None or error is None:
            continue
        if label not in (problem.labels or ()):
            blocks.append(Paragraph(["The point is a tie, and belongs to neither class."]))
        elif n.linear:
            gap = difference(n.number(label), n.number(net))
            line = equation(formula("error"), gap, n.number(error))
            text = (
                f"The point is classified as {n.class_of(label)}. The output misses that label by"
            )
            blocks += [Paragraph([text]), Equations([line])]
        else:
            blocks.append(Paragraph([f"The point is classified as {n.class_of(label)}."]))
    return blocks

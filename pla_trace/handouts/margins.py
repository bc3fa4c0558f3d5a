"""Sections on the geometry of a run: its margins, and why an update helps."""

from __future__ import annotations

from ..document.blocks import Block, Equations, Heading, Paragraph
from ..document.formulas import (
    Math,
    bracketed,
    difference,
    equation,
    formula,
    indexed,
    operand,
    product,
    ratio,
    root,
    squared,
    symbol,
    total,
)
from ..learning.evaluation import prediction_for
from ..learning.rule import weighted_sum
from .context import Context
from .notation import Notation, sentence
from .steps import FEW_SAMPLES
from .working import change_of, push_factors


def norm_symbol(n: Notation) -> Math:
    """The length of the weights on the inputs, without the bias."""
    if n.style == "augmented":
        return formula("<‖ {} ‖>", formula("#u"))
    return formula("<‖ {} ‖>", n.weights)


def margins_section(c: Context) -> list[Block]:
    n, problem, vector = c.n, c.problem, c.record.vector
    if problem.labels is None:
        return []
    margins, weights, norm = c.report.margins, c.record.weights, norm_symbol(n)
    if margins is None:
        return [Heading("Margins"), Paragraph(["With no boundary, there are no margins."])]
    squares = root(total(squared(n.visible(weight)) for weight in weights))
    summed = root(total(n.visible(weight * weight) for weight in weights))
    gap = difference(n.net, n.given(problem.cut)) if problem.cut else n.net
    text = sentence(
        f"A {n.convention.sample}'s margin is its distance from the boundary: $ divided by $, the "
        f"length of the weights{' without the bias' * n.has_bias}. The sign is reversed for the "
        "low class, so that a margin is negative only on the wrong side.",
        gap,
        norm,
    )
    length = n.visible(c.report.norm)
    lines = [equation(norm, squares, summed, length)]
    nearest = sorted(range(len(margins)), key=lambda index: float(margins[index]))
    sides = problem.sides()
    for index in sorted(nearest[: FEW_SAMPLES if len(margins) <= FEW_SAMPLES else 5]):
        top = n.visible(prediction_for(problem, vector, problem.samples.inputs(index)).net)
        if problem.cut:
            top = difference(*(top, n.given(problem.cut))[:: sides[index]])
        elif sides[index] < 0 and margins[index]:
            top = formula("neg {}", operand(top))
        name = indexed(formula("m"), index + 1)
        lines.append(equation(name, ratio(top, length), n.visible(margins[index])))
    if len(margins) > FEW_SAMPLES:
        text.append(" These are the five smallest:")
    least = min(margins)
    closing = sentence(
        f"The smallest is $, at {n.samples_named([margins.index(least)])}.",
        equation(formula("m"), n.visible(least)),
    )
    return [Heading("Margins"), Paragraph(text), Equations(lines), Paragraph(closing)]


def why_update_section(c: Context) -> list[Block]:
    n, problem = c.n, c.problem
    x, w = indexed(symbol(n.spelling["inputs"]), "i"), indexed(symbol(n.spelling["weights"]), "i")
    k = n.bias_rate if n.shows_bias_rate else formula("1")
    squares = formula("Σ {} ^2", x)
    length = bracketed(formula("{} + {}", k, squares)) if n.has_bias else squares
    moved = formula("Σ ( {} + {} ) {}", w, n.push + x, x)
    if n.has_bias:
        bias = formula("( {} + {} )", n.bias, n.bias_push)
        moved = total([bias + (formula("( neg 1 )") if problem.bias_input < 0 else ()), moved])
    new = formula("{} ^new", n.net)
    in_symbols = equation(new, moved, formula("{} + {}", n.net, n.push + length))
    signal = "target" if problem.rule == "label" else "error"
    blocks: list[Block] = [
        Heading("Why an update helps"),
        Paragraph(
            [f"Put the updated weights back into the net of the same {n.convention.sample}:"]
        ),
        Equations([in_symbols]),
        Paragraph(
            sentence(
                "The net changes by $. No square is negative, so the change has the sign of the "
                f"{signal}: a net that was too low rises, and one that was too high falls. One "
                "update need not move it by just the right amount, and it can make another "
                "sample worse.",
                n.push + length,
            )
        ),
    ]
    step = (
        next((step for step in c.record if step.error), None)
        if any(c.record.mistakes_per_epoch)
        else None
    )
    if step is None:
        return blocks
    inputs, target = (
        problem.samples.inputs(step.sample - 1),
        problem.samples.target(step.sample - 1),
    )
    change = weighted_sum(change_of(n, step), problem.extended(inputs))
    terms = [n.number(problem.bias_rate)] * n.has_bias + [squared(n.number(v)) for v in inputs]
    numbers = product(*push_factors(n, target, step.output, step.error), total(terms))
    lines = [
        equation(n.push + length, numbers, n.number(change)),
        equation(new, total([n.number(step.net), n.number(change)]), n.number(step.net + change)),
    ]
    alone = ", taken on its own" * problem.batch
    return [*blocks, Paragraph([f"With the numbers of step {step.step}{alone}:"]), Equations(lines)]

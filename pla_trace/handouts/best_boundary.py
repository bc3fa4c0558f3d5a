"""Whether the boundary is optimal: the widest one, and the bound on updates."""

from __future__ import annotations

from ..analysis.separation import Boundary, average
from ..document.blocks import Block, Equations, Heading, Paragraph
from ..document.formulas import (
    difference,
    equation,
    factor,
    formula,
    product,
    ratio,
    root,
    squared,
    total,
)
from ..errors import counted
from ..exact import ZERO
from .context import Context
from .notation import Notation, sentence
from .result import boundary_block
from .separability import weighted_samples


def best_boundary_section(c: Context) -> list[Block]:
    if c.problem.labels is None:
        return []
    blocks: list[Block] = [Heading("Is the boundary optimal?")]
    separation = c.report.separation
    if separation is None:
        return [*blocks, c.left_out("separation", "The widest boundary")]
    if separation.best is None:
        text = "With only one class to place, no boundary is the widest."
        if not separation.separable:
            text = (
                "No boundary separates the classes, so none has a margin, and the convergence "
                "theorem does not apply."
            )
        elif len(set(c.problem.sides())) > 1:
            text = "No boundary has a margin here."
        return [*blocks, Paragraph([text])]
    blocks += _widest(c.n, separation.best)
    margins, best = c.report.margins, separation.best.margin
    if margins:
        least = min(margins)
        widest = equation(formula("m ^*"), c.n.number(best))
        is_best = abs(least - best) * 10**30 <= best
        verdict = "so it is optimal" if is_best else "so it is not optimal"
        if is_best and c.record.misclassified:
            verdict = "but the tie rule or the dead zone still leaves a sample misclassified"
        text = f"The boundary that was found has the margin $, against $, {verdict}."
        if c.record.converged and not c.n.linear:
            text += " The perceptron rule stops at the first boundary that works, however narrowly."
        blocks.append(Paragraph(sentence(text, equation(formula("m"), c.n.number(least)), widest)))
    if c.figures and c.problem.samples.width <= 2:
        from .figures import comparison

        other = (separation.best.weights, separation.best.offset)
        blocks.append(comparison(c, *other, "the widest boundary"))
    return blocks + _bound(c)


def _widest(n: Notation, best: Boundary) -> list[Block]:
    problem = n.problem
    solved = boundary_block(n, best.weights, best.offset, ZERO)
    if not best.shares:
        text = (
            "Every boundary that works passes through a sample, which only the tie rule saves. "
            "One is"
        )
        return [Paragraph([text]), solved]
    used = n.samples_named([number - 1 for number in best.shares])
    length = root(total(squared(n.number(weight)) for weight in best.weights))
    if best.through_origin:
        text = (
            "The widest boundary through the origin keeps equally far from the nearest samples. "
            f"Negate the low class; then the weighted average nearest the origin, made of {used}, "
            "is"
        )
        averages = [
            equation(
                formula("#v"),
                weighted_samples(n, best.shares, (1, -1), True),
                n.digits.row(best.weights),
            )
        ]
        then, margin = (
            "That vector is perpendicular to the widest boundary, and its length is the margin:",
            length,
        )
        if not best.attained:
            text = (
                "With no bias to move it, the widest boundary can be approached but not reached. "
                + text
            )
    else:
        text = (
            "The widest boundary has equal margins on both sides. The closest pair of weighted "
            f"averages, one from each class, is made of {used}:"
        )
        ends = {side: n.digits.row(average(problem, best.shares, side)) for side in (1, -1)}
        averages = [
            equation(formula("#v _high"), weighted_samples(n, best.shares, (1,)), ends[1]),
            equation(formula("#v _low"), weighted_samples(n, best.shares, (-1,)), ends[-1]),
            equation(
                formula("#v _high - #v _low"),
                difference(ends[1], ends[-1]),
                n.digits.row(best.weights),
            ),
        ]
        then = "The widest boundary cuts the gap between them in half, at right angles:"
        margin = ratio(length, formula("2"))
    margin_line = equation(formula("m ^*"), margin, n.number(best.margin))
    final = Equations([*solved.lines, margin_line], [*solved.labels, ""] if solved.labels else ())
    return [Paragraph([text]), Equations(averages), Paragraph([then]), final]


def _bound(c: Context) -> list[Block]:
    n, bound = c.n, c.report.bound
    if bound is None:
        reason = (
            "to LMS"
            if n.linear
            else "to batch updates"
            if c.problem.batch
            else "without a margin through the origin"
        )
        return [Paragraph([f"The convergence theorem does not apply {reason}."])]
    text = sentence(
        "The convergence theorem limits the updates. Let $ be the length of the longest sample "
        "and $ the widest margin of a boundary through the origin",
        formula("r"),
        formula("gamma"),
    )
    if n.has_bias:
        text.append(", both with the bias input as one more coordinate")
        if c.problem.bias_rate != 1:
            text += sentence(", scaled by $", root(n.bias_rate))
    text.append(".")
    top, numbers = formula("r ^2"), n.number(bound.squared_radius)
    if bound.handicap:
        text += sentence(
            " The starting weights leave a net as much as $ short of what its class needs, and a "
            "mistake adds $ times a sample.",
            equation(formula("mu"), n.number(bound.handicap)),
            equation(formula("rho"), n.number(bound.rate)),
        )
        top = formula("r ^2 + 2 mu / rho")
        extra = product(formula("2"), n.number(bound.handicap))
        numbers = total([numbers, formula("{} / {}", extra, factor(n.number(bound.rate)))])
    if bound.slack > 1:
        text.append(" A tie makes only half an update, which doubles the bound.")
        top, numbers = formula("2 ( {} )", top), formula("2 ( {} )", numbers)
    fraction = equation(
        ratio(top, formula("gamma ^2")),
        ratio(numbers, n.number(bound.squared_margin)),
        n.number(bound.updates),
    )
    closing = (
        f"So at most {counted(int(bound.updates), 'update')} can happen. This run made "
        f"{c.record.updates:,}."
    )
    return [Paragraph(text), Equations([formula("updates ≤ {}", fraction)]), Paragraph([closing])]

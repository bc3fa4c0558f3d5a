"""Is the boundary optimal, and what if no boundary exists? Both answered with a proof."""

from __future__ import annotations

from ..analysis.separation import Boundary, average, demand
from ..document.blocks import Block, Equations, Heading, Paragraph
from ..document.digits import Digits
from ..document.formulas import (
    Math,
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
from ..exact import ZERO, Exact
from .context import Context
from .notation import Notation, sentence
from .result import boundary_block


def left_out(c: Context, part: str, what: str) -> Paragraph:
    return Paragraph([f"{what} is left out, because {c.report.left_out[part]}."])


def best_boundary_section(c: Context) -> list[Block]:
    if c.problem.labels is None:
        return []
    blocks: list[Block] = [Heading("Is the boundary optimal?")]
    separation = c.report.separation
    if separation is None:
        return [*blocks, left_out(c, "separation", "The widest boundary")]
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
        text = f"The boundary that was found has the margin $, against $, {verdict}."
        if c.record.converged and not c.n.linear:
            text += " The perceptron rule stops at the first boundary that works, however narrowly."
        blocks.append(Paragraph(sentence(text, equation(formula("m"), c.n.number(least)), widest)))
    if c.figures and c.problem.samples.width <= 2:
        from .figures import comparison

        other = (separation.best.weights, separation.best.offset)
        blocks.append(comparison(c, *other, "the widest boundary"))
    return blocks + _bound(c)


def _weighted(
    n: Notation, shares: dict[int, Exact], sides: tuple[int, ...], signed: bool = False
) -> Math:
    """Shares times samples, in numbers."""
    own = n.problem.sides()
    digits = Digits(in_full=True)  # a proof must be exact
    terms = []
    for number, share in shares.items():
        if own[number - 1] in sides:
            value = share * own[number - 1] if signed else share
            shown = digits._replace(fractions=True).math(value)
            terms.append(factor(shown) + digits.row(n.problem.samples.inputs(number - 1)))
    return total(terms)


def _widest(n: Notation, best: Boundary) -> list[Block]:
    problem = n.problem
    solved = boundary_block(n, best.weights, best.offset, ZERO)
    if not best.shares:
        text = (
            "Every boundary that works passes through a sample, which only the tie rule "
            "saves. One is"
        )
        return [Paragraph([text]), solved]
    used = n.samples_named([number - 1 for number in best.shares])
    length = root(total(squared(n.number(weight)) for weight in best.weights))
    if best.through_origin:
        text = (
            "The widest boundary through the origin keeps equally far from the nearest "
            "samples. Negate "
            f"the low class; then the weighted average nearest the origin, made of {used}, is"
        )
        averages = [
            equation(
                formula("#v"), _weighted(n, best.shares, (1, -1), True), n.digits.row(best.weights)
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
            "The widest boundary has equal margins on both sides. The closest pair of "
            "weighted averages, "
            f"one from each class, is made of {used}:"
        )
        ends = {side: n.digits.row(average(problem, best.shares, side)) for side in (1, -1)}
        averages = [
            equation(formula("#v _high"), _weighted(n, best.shares, (1,)), ends[1]),
            equation(formula("#v _low"), _weighted(n, best.shares, (-1,)), ends[-1]),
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
        "The convergence theorem limits the updates. Let $ be the length of the longest "
        "sample and $ the "
        "widest margin of a boundary through the origin",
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
            " The starting weights leave a net as much as $ short of what its class needs, "
            "and a mistake "
            "adds $ times a sample.",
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


def separability_section(c: Context) -> list[Block]:
    n, problem = c.n, c.problem
    if problem.labels is None:
        return []
    blocks: list[Block] = [Heading("What if the classes are not separable?")]
    separation, pocket = c.report.separation, c.report.pocket
    if separation is None:
        blocks.append(left_out(c, "separation", "The test of separability"))
    elif separation.witness:
        text = "These classes are separable. As a proof, $ classify every sample correctly."
        if c.record.misclassified == 0:
            blocks.append(Paragraph(["These classes are separable: the final weights prove it."]))
        else:
            blocks.append(
                Paragraph(
                    sentence(text.replace("$", "the weights $"), n.values(separation.witness))
                )
            )
    else:
        proof = _overlap if n.has_bias else _contradiction
        blocks += proof(n, separation.certificate)
    if pocket is None:
        return [*blocks, left_out(c, "pocket", "The search for the pocket weights")]
    when = f"after step {pocket.step}" if pocket.step else "at the start"
    kept = sentence(
        "When a run cannot converge, its last weights need not be its best, so one keeps the "
        "best seen so "
        f"far in a pocket. Here the pocket weights are $, first reached {when}. They misclassify "
        f"{counted(pocket.misclassified, n.convention.sample)}; the final weights misclassify "
        f"{c.record.misclassified}.",
        n.values(pocket.vector),
    )
    return [*blocks, Paragraph(kept)]


def _overlap(n: Notation, shares: dict[int, Exact]) -> list[Block]:
    point = Digits(in_full=True).row(average(n.problem, shares, 1))
    halves = len(shares) == 4 and set(shares.values()) == {Exact(1, 2)}
    what = (
        "The midpoints of two samples from each class"
        if halves
        else "A weighted average from each class"
    )
    used = n.samples_named([number - 1 for number in shares])
    opening = (
        f"These classes are not separable. {what} ({used}) "
        f"{'coincide' if halves else 'gives the same point'}:"
    )
    closing = (
        "Whatever lies on one side of a boundary has its averages on that side too. This "
        "point would have "
        "to lie on both sides, so no boundary exists, and the perceptron rule can never converge."
    )
    names = {1: formula("#v _high"), -1: formula("#v _low")}
    lines = [equation(name, _weighted(n, shares, (side,)), point) for side, name in names.items()]
    return [Paragraph([opening]), Equations(lines), Paragraph([closing])]


def _contradiction(n: Notation, shares: dict[int, Exact]) -> list[Block]:
    """With no bias: a sum of the samples' demands that no weights can meet."""
    problem, sides = n.problem, n.problem.sides()
    demands, needed, strict = [], ZERO, False
    for number, share in shares.items():
        side = sides[number - 1]
        level, passes = demand(problem, side)
        sign = {(1, True): ">", (1, False): "≥", (-1, True): "<", (-1, False): "≤"}[side, passes]
        row = n.digits.row(problem.samples.inputs(number - 1))
        demands.append(formula(f"{{}} · {{}} {sign} {{}}", n.weights, row, n.number(level)))
        needed, strict = needed + share * side * level, strict or passes
    zero = n.digits.row([ZERO] * problem.samples.width)
    absurd = formula("0 > {}" if strict else "0 ≥ {}", n.number(needed))
    used = n.samples_named([number - 1 for number in shares])
    return [
        Paragraph(
            [
                f"With no bias, these classes are not separable. To get {used} right, the "
                "weights need"
            ]
        ),
        Equations(demands),
        Paragraph(["Multiply these by the numbers below and add them. The inputs cancel:"]),
        Equations([equation(_weighted(n, shares, (1, -1), True), zero)]),
        Paragraph(sentence("What is left is $, which is false. So no such weights exist.", absurd)),
    ]

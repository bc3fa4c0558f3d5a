"""Whether any boundary separates the classes, with the proof, and the pocket weights."""

from __future__ import annotations

from ..analysis.separation import average, demand
from ..document.blocks import Block, Equations, Heading, Paragraph
from ..document.digits import Digits
from ..document.formulas import (
    Math,
    equation,
    factor,
    formula,
    total,
)
from ..errors import counted
from ..exact import ZERO, Exact
from .context import Context
from .notation import Notation, sentence


def separability_section(c: Context) -> list[Block]:
    n, problem = c.n, c.problem
    if problem.labels is None:
        return []
    blocks: list[Block] = [Heading("What if the classes are not separable?")]
    separation, pocket = c.report.separation, c.report.pocket
    if separation is None:
        blocks.append(c.left_out("separation", "The test of separability"))
    elif c.record.misclassified == 0:
        blocks.append(Paragraph(["These classes are separable: the final weights prove it."]))
    elif separation.witness:
        text = (
            "These classes are separable. As a proof, the weights $ classify every sample "
            "correctly."
        )
        blocks.append(Paragraph(sentence(text, n.values(separation.witness))))
    else:
        proof = _overlap if n.has_bias else _contradiction
        blocks += proof(n, separation.certificate)
    if pocket is None:
        return [*blocks, c.left_out("pocket", "The search for the pocket weights")]
    when = f"after step {pocket.step}" if pocket.step else "at the start"
    kept = sentence(
        "When a run cannot converge, its last weights need not be its best, so one keeps the "
        f"best seen so far in a pocket. Here the pocket weights are $, first reached {when}. They "
        f"misclassify {counted(pocket.misclassified, n.convention.sample)}; the final weights "
        f"misclassify {c.record.misclassified}.",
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
        "Whatever lies on one side of a boundary has its averages on that side too. This point "
        "would have to lie on both sides, so no boundary exists, and the perceptron rule can "
        "never converge."
    )
    names = {1: formula("#v _high"), -1: formula("#v _low")}
    lines = [
        equation(name, weighted_samples(n, shares, (side,)), point) for side, name in names.items()
    ]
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
                f"With no bias, these classes are not separable. To get {used} right, the weights "
                "need"
            ]
        ),
        Equations(demands),
        Paragraph(["Multiply these by the numbers below and add them. The inputs cancel:"]),
        Equations([equation(weighted_samples(n, shares, (1, -1), True), zero)]),
        Paragraph(sentence("What is left is $, which is false. So no such weights exist.", absurd)),
    ]


def weighted_samples(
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

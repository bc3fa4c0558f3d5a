"""Linear equations, as one writes them."""

from __future__ import annotations

from collections.abc import Sequence

from ..document.blocks import Equations
from ..document.formulas import MINUS, NEGATIVE, PLUS, Math, equation
from ..exact import Exact
from .notation import Notation


def linear_form(n: Notation, terms: Sequence[tuple[Exact, Math]]) -> Math:
    """Coefficients times symbols: no zero terms, and no 1 before a symbol."""
    nodes: Math = ()
    for coefficient, name in terms:
        if not coefficient:
            continue
        if nodes:
            nodes += (MINUS if coefficient < 0 else PLUS,)
        elif coefficient < 0:
            nodes = (NEGATIVE,)
        if not name or abs(coefficient) != 1 or coefficient.approximate:
            nodes += n.visible(abs(coefficient))
        nodes += name
    return nodes or n.number(0)


def boundary_block(n: Notation, weights: Sequence[Exact], offset: Exact, level: Exact) -> Equations:
    """weights·x + offset = level, and the same solved for its last input."""
    terms = list(zip(weights, n.each_input))
    constant: list[tuple[Exact, Math]] = [(offset, ())]
    left = linear_form(n, constant + terms if "bias-first" in n.layout else terms + constant)
    last = max(place for place, weight in enumerate(weights) if weight)
    others = [(-weight / weights[last], name) for weight, name in terms[:last]]
    solved = linear_form(n, [*others, ((level - offset) / weights[last], ())])
    lines = [equation(left, n.number(level)), equation(n.each_input[last], solved)]
    return Equations(lines[:1]) if lines[0] == lines[1] else Equations(lines, ["", n.words("so")])

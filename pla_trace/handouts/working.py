"""One step worked out: the formula, the numbers substituted, the result."""

from __future__ import annotations

from collections.abc import Sequence

from ..document.blocks import Block, Equations, Paragraph, Strong, Text
from ..document.formulas import (
    Math,
    difference,
    equation,
    formula,
    product,
    total,
)
from ..exact import ZERO, Exact
from ..learning.record import Step
from ..learning.units import exact_rule
from .notation import Notation, sentence

_DELTA = formula("Delta")


def net_terms(n: Notation, vector: Sequence[Exact], inputs: Sequence[Exact]) -> Math:
    terms = [product(n.number(weight), n.number(x)) for weight, x in zip(vector, inputs)]
    if n.has_bias:
        bias, constant = n.number(vector[-1]), n.problem.bias_input
        spelt_out = constant < 0 or n.style == "augmented"
        terms.append(product(bias, n.number(constant)) if spelt_out else bias)
    return total(n.in_order(terms))


def net_line(
    n: Notation, vector: Sequence[Exact], inputs: Sequence[Exact], net: Exact, sample: int | None
) -> Math:
    return equation(n.net, n.net_formula(sample), net_terms(n, vector, inputs), n.number(net))


def output_line(n: Notation, net: Exact, output: Exact) -> Math:
    shown = n.number(net)
    if n.digits.text(net).rounded and Exact(n.digits.text(net)) == n.problem.threshold:
        shown = n.digits._replace(decimals=None).math(net)  # or it would pass for a tie
    substituted = n.activated(shown, n.number(n.problem.threshold))
    return equation(n.output, n.activated(n.net)) + formula(
        "= {} = {}", substituted, n.number(output)
    )


def error_line(n: Notation, target: Exact, output: Exact, error: Exact) -> Math:
    substituted = difference(n.number(target), n.number(output))
    return equation(n.error, difference(n.target, n.output), substituted, n.number(error))


def push_factors(n: Notation, target: Exact, output: Exact, error: Exact) -> list[Math]:
    """The numbers in `n.push`."""
    problem = n.problem
    factors = [n.number(problem.gain)] * n.shows_gain + [n.number(problem.rate)] * n.shows_rate
    if problem.rule == "label":
        return [*factors, n.number(target)]
    if n.spelling["error"] or target - output != error:
        return [*factors, n.number(error)]
    return [*factors, difference(n.number(target), n.number(output))]


def update_lines(
    n: Notation, step: Step, inputs: Sequence[Exact], factors: list[Math]
) -> list[Math]:
    """The update of one step; in a batch, its share of the update."""
    problem, before, after = n.problem, step.before, step.after
    if problem.batch:
        target, zeros = problem.samples.target(step.sample - 1), [ZERO] * len(before)
        after = tuple(
            exact_rule(problem).update(zeros, problem.extended(inputs), target, step.error)
        )
    bias_factors = factors + [n.number(problem.bias_rate)] * n.shows_bias_rate
    bias_factors += [n.number(-1)] * (problem.bias_input < 0)
    changes = [
        (n.push + x, product(*factors, n.number(value))) for x, value in zip(n.each_input, inputs)
    ]
    if n.style != "each":
        row = n.in_order(problem.extended(inputs)) if n.style == "augmented" else inputs
        changes = [(n.push + n.sample(step.sample), product(*factors) + n.digits.row(row))]
    if n.has_bias and n.style != "augmented":
        alone = len(bias_factors) == 1 and n.spelling["error"]
        changes.append((n.bias_push, bias_factors[0] if alone else product(*bias_factors)))
    lines = [
        equation(_DELTA + name, change, numbers, new)
        if problem.batch
        else equation(n.assignment(name, change), total([old, numbers]), new)
        for name, (change, numbers), old, new in zip(
            _names(n), changes, _parts(n, before), _parts(n, after)
        )
    ]
    return lines if n.style == "augmented" else n.in_order(lines)


def batch_lines(n: Notation, step: Step) -> list[Math]:
    """The sum of a pass's changes, applied."""
    sums = _parts(n, [new - old for old, new in zip(step.before, step.after)])
    lines = [
        equation(n.assignment(name, formula("Σ Delta {}", name)), total([old, change]), new)
        for name, old, change, new in zip(
            _names(n), _parts(n, step.before), sums, _parts(n, step.after)
        )
    ]
    return lines if n.style == "augmented" else n.in_order(lines)


def _names(n: Notation) -> list[Math]:
    if n.style == "each":
        return n.each_moved
    return [n.weights] + [n.bias] * (n.has_bias and n.style == "vector")


def _parts(n: Notation, vector: Sequence[Exact]) -> list[Math]:
    """The value of each of `_names`."""
    if n.style == "each":
        return list(map(n.number, vector))
    if n.style == "augmented":
        return [n.digits.row(n.in_order(vector))]
    weights, bias = n.problem.split(vector)
    return [n.digits.row(weights)] + ([] if bias is None else [n.number(bias)])


def is_tie(n: Notation, net: Exact) -> bool:
    problem = n.problem
    if n.linear:
        return False
    if not problem.dead_zone:
        return net == problem.threshold
    return abs(net - problem.threshold) <= problem.dead_zone


def worked_step(n: Notation, step: Step) -> list[Block]:
    problem = n.problem
    inputs, target = (
        problem.samples.inputs(step.sample - 1),
        problem.samples.target(step.sample - 1),
    )
    shown = n.in_order(problem.extended(inputs)) if n.style == "augmented" else inputs
    if len(shown) == 1 and n.style == "each":
        given = equation(n.each_input[0], n.number(shown[0]))
    else:
        given = equation(
            n.inputs if n.style == "each" else n.sample(step.sample), n.digits.row(shown)
        )
    opening = sentence(
        f" {n.convention.sample.capitalize()} {step.sample}: $, $.",
        given,
        equation(n.target, n.number(target)),
    )
    stages = [net_line(n, step.before, inputs, step.net, step.sample)]
    stages += [] if n.linear else [output_line(n, step.net, step.output)]
    has_error_line = problem.rule != "label" and bool(n.spelling["error"])
    stages += [error_line(n, target, step.output, step.error)] * has_error_line
    updates = []
    if step.error:
        updates = update_lines(n, step, inputs, push_factors(n, target, step.output, step.error))
    labels = [f"({letter})" for letter in "abcd"] * problem.handout.parts
    blocks: list[Block] = [
        Paragraph([Strong(f"Step {step.step}."), *opening]),
        Equations(stages, labels[: len(stages)]),
        Paragraph(_verdict(n, step)),
    ]
    if updates:
        blocks.append(Equations(updates, labels[len(stages) : len(stages) + 1] * len(updates)))
    if problem.batch and step.updated:
        ending = f"The {n.convention.epoch} is over, so its changes are applied:"
        blocks += [Paragraph([ending]), Equations(batch_lines(n, step))]
    return blocks


def _verdict(n: Notation, step: Step) -> Text:
    text = ""
    if is_tie(n, step.net):
        place = "inside the dead zone" if n.problem.dead_zone else "exactly on the threshold"
        place = place if n.problem.threshold or n.problem.dead_zone else "exactly zero"
        text = f"The net is {place}, so the tie rule decides this step. "
    if not step.error:
        return [text + "The output matches the target: no change."]
    action = "note the change" if n.problem.batch else "update"
    reason = "The error is not zero" if n.linear else "The output differs from the target"
    return [f"{text}{reason}, so {action}:"]

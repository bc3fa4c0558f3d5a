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
    terms = [product(n.number(weight), n.given(x)) for weight, x in zip(vector, inputs)]
    if n.has_bias:
        bias, constant = n.number(vector[-1]), n.problem.bias_input
        spelt_out = constant < 0 or n.style == "augmented"
        terms.append(product(bias, n.number(constant)) if spelt_out else bias)
    return total(n.in_order(terms))


def net_line(
    n: Notation, vector: Sequence[Exact], inputs: Sequence[Exact], net: Exact, sample: int | None
) -> Math:
    return equation(
        n.net, n.net_formula(sample), net_terms(n, vector, inputs), n.net_digits(net).math(net)
    )


def output_line(n: Notation, net: Exact, output: Exact) -> Math:
    substituted = n.activated(n.net_digits(net).math(net), n.given(n.problem.threshold))
    return equation(n.output, n.activated(n.net)) + formula(
        "= {} = {}", substituted, n.number(output)
    )


def error_line(n: Notation, target: Exact, output: Exact, error: Exact) -> Math:
    substituted = difference(n.given(target), n.number(output))
    return equation(n.error, difference(n.target, n.output), substituted, n.number(error))


def push_factors(n: Notation, target: Exact, output: Exact, error: Exact) -> list[Math]:
    """The numbers in `n.push`."""
    problem = n.problem
    factors = [n.given(problem.gain)] * n.shows_gain + [n.given(problem.rate)] * n.shows_rate
    if problem.rule == "label":
        return [*factors, n.given(target)]
    if n.spelling["error"] or target - output != error:
        return [*factors, n.number(error)]
    return [*factors, difference(n.given(target), n.number(output))]


def update_lines(
    n: Notation, step: Step, inputs: Sequence[Exact], factors: list[Math]
) -> list[Math]:
    """The update of one step; in a batch, its share of the update."""
    problem, before, after = n.problem, step.before, step.after
    if problem.batch:
        after = change_of(n, step)
    bias_factors = factors + [n.given(problem.bias_rate)] * n.shows_bias_rate
    bias_factors += [n.number(-1)] * (problem.bias_input < 0)
    if n.style == "each":
        pairs = zip(n.each_input, inputs)
        changes = [(n.push + x, product(*factors, n.given(value))) for x, value in pairs]
    else:
        row = n.as_given.row(n.as_shown(inputs))
        changes = [(n.push + n.sample(step.sample), product(*factors) + row)]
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


def change_of(n: Notation, step: Step) -> tuple[Exact, ...]:
    """What a step adds to the weights, now or at the end of its batch."""
    problem, index = n.problem, step.sample - 1
    inputs, zeros = problem.extended(problem.samples.inputs(index)), [ZERO] * len(step.before)
    return tuple(
        exact_rule(problem).update(zeros, inputs, problem.samples.target(index), step.error)
    )


def batch_lines(n: Notation, step: Step, batch: Sequence[Step] = ()) -> list[Math]:
    """The sum of a pass's changes, applied. It is spelt out if its steps are given."""
    sums = _parts(n, [new - old for old, new in zip(step.before, step.after)])
    shares = [_parts(n, change_of(n, one)) for one in batch if one.error]
    lines = []
    for place, (name, old, new) in enumerate(
        zip(_names(n), _parts(n, step.before), _parts(n, step.after))
    ):
        added = total([old, *(share[place] for share in shares)]) if shares else ()
        rule = n.assignment(name, formula("Σ Delta {}", name))
        lines.append(equation(rule, added, total([old, sums[place]]), new))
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


def worked_step(n: Notation, step: Step, batch: Sequence[Step] = ()) -> list[Block]:
    problem = n.problem
    inputs, target = (
        problem.samples.inputs(step.sample - 1),
        problem.samples.target(step.sample - 1),
    )
    shown = n.as_shown(inputs)
    if len(shown) == 1 and n.style == "each":
        given = equation(n.each_input[0], n.given(shown[0]))
    else:
        given = equation(
            n.inputs if n.style == "each" else n.sample(step.sample), n.as_given.row(shown)
        )
    opening = sentence(
        f" {n.convention.sample.capitalize()} {step.sample}: $, $.",
        given,
        equation(n.target, n.given(target)),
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
        blocks += [Paragraph([ending]), Equations(batch_lines(n, step, batch))]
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

"""The end of a run: why it stopped, what it found, and the boundary solved."""

from __future__ import annotations

from collections.abc import Sequence

from ..document.blocks import Block, Equations, Heading, Listing, Paragraph, Text
from ..document.formulas import MINUS, NEGATIVE, PLUS, Math, equation, formula
from ..errors import counted
from ..exact import ZERO, Exact
from ..learning.evaluation import misclassified_by, outputs_of, squared_error_of
from ..learning.record import Record
from .context import Context
from .notation import Notation, sentence
from .statement import stagnation

_MOST_LISTED = 20


def result_section(c: Context) -> list[Block]:
    n, record, problem = c.n, c.record, c.problem
    tally = f"It took {counted(len(record), 'step')}"
    if not problem.picks_mistakes:
        tally += f" in {counted(record.epochs, n.convention.epoch)}"
    tally += f" and made {counted(record.updates, 'update')}."
    if 1 < record.epochs <= _MOST_LISTED and not n.linear and not problem.picks_mistakes:
        counts = ", ".join(map(str, record.mistakes_per_epoch))
        tally += f" The mistakes in each {n.convention.epoch} were {counts}."
    tally += cut_short(n, record)
    final = sentence("The final weights are $.", n.values(record.vector))
    if problem.labels:
        final.append(
            f" They misclassify {n.samples_named(misclassified_by(problem, record.vector))}."
        )
    if n.linear:
        error = equation(formula("MSE"), n.number(squared_error_of(problem, record.vector)))
        final += sentence(" Their mean squared error is $.", error)
    if not record.exact and problem.arithmetic == "exact":
        final.append(" Once the fractions passed 100 digits, 40 significant digits were carried.")
    blocks: list[Block] = [
        Heading("Result"),
        Paragraph([f"{_reason(c)} {tally}"]),
        Paragraph(final),
    ]
    return blocks + _boundary(n, record.vector) + _listing(c)


def cut_short(n: Notation, record: Record) -> str:
    """A sentence on a last epoch that was not finished, and so cannot be compared with others."""
    length = record.problem.pass_length
    done = len(record) % length
    if not done or record.epochs == 1:
        return ""
    return f" The last {n.convention.epoch} had only {done} of its {length} steps."


def _reason(c: Context) -> str:
    record, epoch, sample = c.record, c.n.convention.epoch, c.n.convention.sample
    picks = c.problem.picks_mistakes
    turn, turns = ("step", len(record)) if picks else (epoch, record.epochs)
    if record.stop == "converged":
        if picks:
            return f"The run converged: no {sample} is misclassified."
        if c.n.linear and c.problem.tolerance is not None:
            return "The run converged: the mean squared error is within the tolerance."
        return f"The run converged: {turn} {turns} had no mistake."
    verdict = "so the error will fall no further" if c.n.linear else "and will never converge"
    return {
        "cycle": f"The run is in a cycle, {verdict}: despite its errors, {turn} "
        f"{turns} ends with the weights that {turn} {record.repeats_pass} began with, so the same "
        "steps would repeat for ever.",
        "diverged": "The run diverged: its errors grew enormous, because the learning rate is too "
        "large for these inputs.",
        "stagnated": f"The run stagnated: it went {stagnation(c.n)}.",
        "max-epochs": f"The run stopped at its limit of {counted(turns, turn)}.",
        "max-steps": f"The run stopped at its limit of {counted(len(record), 'step')}.",
    }[record.stop]


def linear_form(n: Notation, terms: Sequence[tuple[Exact, Math]]) -> Math:
    """Coefficients times symbols, as one writes it: no zero terms, no 1 before a symbol."""
    nodes: Math = ()
    for coefficient, name in terms:
        if coefficient:
            sign = (MINUS if nodes else NEGATIVE,) if coefficient < 0 else (PLUS,) if nodes else ()
            is_one = name and abs(coefficient) == 1 and not coefficient.approximate
            nodes += (*sign, *(() if is_one else n.visible(abs(coefficient))), *name)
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
    return Equations(lines[:1]) if lines[0] == lines[1] else Equations(lines, ["", "so"])


def offset_of(n: Notation, vector: Sequence[Exact]) -> Exact:
    """What the bias adds to the net."""
    return vector[-1] * n.problem.bias_input if n.has_bias else ZERO


def _boundary(n: Notation, vector: Sequence[Exact]) -> list[Block]:
    problem = n.problem
    weights, offset = problem.split(vector)[0], offset_of(n, vector)
    if problem.labels is None:
        fitted = linear_form(n, [*zip(weights, n.each_input), (offset, ())])
        return [Paragraph(["The fitted function is"]), Equations([equation(n.net, fitted)])]
    if not any(weights):
        return [
            Paragraph(
                [
                    "Every input's weight is zero, so there is no boundary: all points get the "
                    "same output."
                ]
            )
        ]
    if not problem.band:
        where = formula("{} = {}", n.net, n.given(problem.cut))
        text = sentence("The decision boundary is where $:", where)
        return [Paragraph(text), boundary_block(n, weights, offset, problem.cut)]
    levels = problem.edges
    edges = [formula("{} = {}", n.net, n.given(level)) for level in levels]
    text = sentence("The dead zone lies between two boundaries, where $ and where $:", *edges)
    return [Paragraph(text), *(boundary_block(n, weights, offset, level) for level in levels)]


def _listing(c: Context) -> list[Block]:
    """The run as the R function in the course notes returns it."""
    n, record, problem = c.n, c.record, c.problem
    short = max(problem.samples.size, record.epochs, len(record.vector)) <= _MOST_LISTED
    if "listing" not in n.layout or not short or n.linear or problem.picks_mistakes:
        return []
    outputs = outputs_of(problem, problem.start)
    squares = [ZERO] * record.epochs
    for step in record:
        outputs[step.sample - 1] = step.output
        if step.error:
            squares[step.epoch - 1] += step.error * step.error
    rows = {"W": n.in_order(record.vector), "G": outputs, "Err": squares}
    text: Text = [
        f"In short: the weights W{' (bias first)' * n.has_bias}, the last output G for each "
        f"{n.convention.sample}, and the sum of squared errors Err in each {n.convention.epoch}."
    ]
    lines = [f"{name} = {' '.join(map(n.digits.text, row))}" for name, row in rows.items()]
    return [Paragraph(text), Listing(lines)]


def threshold_section(c: Context) -> list[Block]:
    """The bias read as minus a threshold."""
    n, problem, vector = c.n, c.problem, c.record.vector
    if problem.labels is None or not n.has_bias:
        return []
    level = problem.threshold - offset_of(n, vector)
    bias = formula("neg {}", n.bias) if problem.bias_input > 0 else n.bias
    named = formula("{} + ( {} )", n.threshold, bias) if problem.threshold else bias
    inclusive = problem.at_zero == "high"
    needed = level + (-problem.dead_zone if inclusive else problem.dead_zone)
    weighted = linear_form(n, list(zip(vector, n.each_input)))
    rule = formula("{} ≥ {}" if inclusive else "{} > {}", weighted, n.number(needed))
    text = sentence(
        "The bias stands for a threshold on the weighted inputs: $. $ output is $ when",
        equation(formula("threshold"), named, n.number(level)),
        "Allowing for the dead zone, the" if problem.dead_zone else "The",
        n.class_of(problem.labels[1]),
    )
    return [Heading("The threshold form"), Paragraph(text), Equations([rule])]

"""The end of a run: why it stopped, what it found, and the boundary solved."""

from __future__ import annotations

from ..document.blocks import Block, Equations, Listing, Paragraph
from ..document.formulas import equation, formula
from ..exact import ZERO
from ..language import Prose, counted, together
from ..runs.evaluation import misclassified_by, outputs_of, squared_error_of
from .context import Context
from .lines import linear_form
from .statement import stagnation, turns

_MOST_LISTED = 20
_REASONS = {
    "converged": "The run converged: {turn} {last} had no mistake.",
    "cycle": "The run is in a cycle, {outlook}: despite its errors, {turn} {last} ends with the "
    "weights that {turn} {repeated} began with, so the same steps would repeat for ever.",
    "diverged": "The run diverged: its errors grew enormous, because the learning rate is too "
    "large for these inputs.",
    "stagnated": "The run stagnated: it went {stagnation}.",
    "max-epochs": "The run stopped at its limit of {turns}.",
    "max-steps": "The run stopped at its limit of {steps}.",
}


def result_section(c: Context) -> list[Block]:
    n, record, problem = c.n, c.record, c.problem
    final = [n.say("The final weights are {weights}.", weights=n.values(record.matrix))]
    if problem.labels:
        wrong = n.samples_named(misclassified_by(problem, record.matrix))
        final.append(n.say("They misclassify {wrong}.", wrong=wrong))
    if problem.rule.is_linear:
        error = equation(formula("MSE"), n.number(squared_error_of(problem, record.matrix)))
        final.append(n.say("Their mean squared error is {error}.", error=error))
    if not record.exact and c.schedule.arithmetic == "exact":
        final.append(
            n.say("Once the fractions passed 100 digits, 40 significant digits were carried.")
        )
    return [
        c.heading("Result"),
        Paragraph(together(_reason(c), _tally(c), cut_short(c))),
        Paragraph(together(*final)),
        *c.lesson.boundaries(record.matrix),
        *_listing(c),
    ]


def _reason(c: Context) -> Prose:
    n, record = c.n, c.record
    if record.converged and c.schedule.picks_mistakes:
        return n.say("The run converged: no {sample} is misclassified.")
    if record.converged and c.schedule.tolerance is not None:
        return n.say("The run converged: the mean squared error is within the tolerance.")
    last = len(record) if c.schedule.picks_mistakes else record.epochs
    is_linear = c.problem.rule.is_linear
    return n.say(
        _REASONS[record.stop],
        turn=n.words(turns(n)[0]),
        last=last,
        turns=counted(last, *turns(n)),
        steps=counted(len(record), "step"),
        repeated=record.repeats_pass,
        stagnation=stagnation(n),
        outlook=n.say(
            "so the error will fall no further" if is_linear else "and will never converge"
        ),
    )


def _tally(c: Context) -> Prose:
    n, record = c.n, c.record
    counts = {"steps": counted(len(record), "step"), "updates": counted(record.updates, "update")}
    if c.schedule.picks_mistakes:
        return n.say("It took {steps} and made {updates}.", **counts)
    passes = counted(record.epochs, *n.convention.epoch)
    tally = n.say("It took {steps} in {passes} and made {updates}.", passes=passes, **counts)
    if not 1 < record.epochs <= _MOST_LISTED or not c.problem.rule.learns_from_mistakes:
        return tally
    mistakes = ", ".join(map(str, record.mistakes_per_epoch))
    return together(tally, n.say("The mistakes in each {epoch} were {counts}.", counts=mistakes))


def cut_short(c: Context) -> str:
    """A sentence on a last epoch that was not finished, and so cannot be compared with others."""
    length = c.schedule.pass_length
    done = len(c.record) % length
    if not done or c.record.epochs == 1:
        return ""
    return c.n.words("The last {epoch} had only {done} of its {all} steps.", done=done, all=length)


def _listing(c: Context) -> list[Block]:
    """The run as the R function in the course notes returns it."""
    n, record, problem = c.n, c.record, c.problem
    is_plain = problem.rule.learns_from_mistakes and len(n.rows) == 1
    is_short = max(problem.samples.size, record.epochs, len(n.each_moved)) <= _MOST_LISTED
    if "listing" not in n.layout or not is_short or not is_plain or c.schedule.picks_mistakes:
        return []
    outputs = [output for (output,) in outputs_of(problem, problem.start)]
    squares = [ZERO] * record.epochs
    for step in record:
        outputs[step.sample - 1] = step.output
        squares[step.epoch - 1] += step.error * step.error
    text = (
        "In short: the weights {weights}, the last output G for each {sample}, and the sum of "
        "squared errors Err in each {epoch}."
    )
    rows = {"W": n.all_in_order(record.matrix), "G": outputs, "Err": squares}
    lines = [f"{name} = {' '.join(map(n.digits.text, row))}" for name, row in rows.items()]
    return [
        c.paragraph(text, weights=n.say("W (bias first)" if n.has_bias else "W")),
        Listing(lines),
    ]


def threshold_section(c: Context) -> list[Block]:
    """The bias read as minus a threshold."""
    n, problem, row = c.n, c.problem, c.record.matrix[0]
    if not n.has_bias:
        return []
    if "margins" in c.report.left_out:
        return [c.heading("The threshold form"), c.left_out("margins", "The threshold form")]
    step = problem.threshold
    level = step.level - problem.offset(row)
    named = n.bias if n.bias_sign else formula("neg {}", n.bias)
    if step.level:
        named = formula("{} + ( {} )", n.threshold, named)
    test = "{} ≥ {}" if step.at_zero == "high" else "{} > {}"
    needed = n.number(step.edges[0] - problem.offset(row))
    threshold = equation(formula("threshold"), named, n.number(level))
    text = "Allowing for the dead zone, the output is {high} when" if step.dead_zone else ""
    prose = together(
        n.say("The bias stands for a threshold on the weighted inputs: {level}.", level=threshold),
        n.say(text or "The output is {high} when", high=n.class_of(step.high)),
    )
    rule = formula(test, linear_form(n, list(zip(row, n.each_input))), needed)
    return [c.heading("The threshold form"), Paragraph(prose), Equations([rule])]

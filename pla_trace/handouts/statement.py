"""The problem and every convention in force. Solutions and worksheets share this, word for word."""

from __future__ import annotations

from ..document.blocks import Block, Bullets, Cell, Paragraph, Table, Text, folded, headings
from ..document.formulas import Math, difference, equation, formula, indexed, symbol
from ..errors import counted, listed
from ..learning.problem import Problem
from .notation import Notation, in_a_list, sentence

MOST_SAMPLES_LISTED = 40
_FIRST_SAMPLES = 10


def statement(problem: Problem, every_sample: bool = False, asked: bool = False) -> list[Block]:
    """`asked` is for a question: it lists every sample, and no limit that is only a safeguard."""
    n = Notation(problem, in_full=True)  # students work from these numbers, so none is rounded
    paragraphs = [" ".join(text.split()) for text in problem.handout.question.split("\n\n")]
    blocks: list[Block] = [Paragraph([text]) for text in paragraphs if text]
    notes = [" " + note for note in problem.notes if not asked]  # on a file that students never see
    blocks += [Paragraph([*_introduction(n), *notes]), _sample_table(n, every_sample or asked)]
    start = sentence("Start from $.", n.values(problem.start))
    items = [_net(n), _output(n), _update(n), start, [_order(n)], _stopping(n, asked)]
    if problem.arithmetic == "float":
        items.append(["The arithmetic is binary floating point, as in an ordinary program."])
    return [*blocks, Bullets(items)]


def _introduction(n: Notation) -> Text:
    problem = n.problem
    learner = "a linear unit with the LMS rule" if n.linear else "a perceptron"
    size = problem.samples.size
    these = f"these {size:,} {n.convention.sample}s" if size > 1 else f"this {n.convention.sample}"
    text = sentence(f"Train {learner} on {these}.")
    if problem.features:
        pairs = zip(n.each_input, problem.features)
        names = [part for x, name in pairs for part in (", ", x, f" ({name})")]
        text += sentence(" The inputs are $.", names[1:])
    if problem.classes and problem.labels:
        text.append(f" The classes are {listed(map(n.class_of, problem.labels))}.")
    if problem.test_samples:
        text.append(f" A further {problem.test_samples.size:,} are held back for testing.")
    return text


def _sample_table(n: Notation, every_sample: bool) -> Table:
    problem, samples = n.problem, n.problem.samples
    constant: list[Cell] = [n.digits.text(problem.bias_input)] * (n.style == "augmented")
    head: list[Cell] = [n.convention.sample.capitalize()]
    head += [[indexed(symbol(n.spelling["inputs"]), 0)]] * len(constant)
    head += headings((*n.each_input, n.target))
    shown = samples.size if every_sample or samples.size <= MOST_SAMPLES_LISTED else _FIRST_SAMPLES
    text = n.digits.text
    rows: list[list[Cell]] = [
        [str(i + 1), *constant, *map(text, samples.inputs(i)), text(samples.target(i))]
        for i in range(shown)
    ]
    if shown < samples.size:
        rows.append(["..."] * len(head))
    return folded(Table(head, rows))


def _net(n: Notation) -> Text:
    name = "output" if n.linear else "net input"
    text = sentence(f"The {name} is $", equation(n.net, n.net_formula()))
    if n.style == "augmented":
        constant = equation(
            indexed(symbol(n.spelling["inputs"]), 0), n.number(n.problem.bias_input)
        )
        return text + sentence(", with $ prepended, so that $ is the bias.", constant, n.bias)
    return text + (
        sentence(", where $ is the bias.", n.bias) if n.has_bias else [", with no bias."]
    )


def _output(n: Notation) -> Text:
    problem = n.problem
    if problem.labels is None:
        return ["No threshold is applied: the targets are numbers to be fitted."]
    low, high = (n.number(label) for label in problem.labels)
    tie = {"high": high, "low": low}.get(problem.at_zero) or n.number(problem.midpoint)
    upper = n.number(problem.threshold + problem.dead_zone)
    lower = n.number(problem.threshold - problem.dead_zone)
    if problem.dead_zone:
        between = formula("{} ≤ {} ≤ {}", lower, n.net, upper)
    else:
        between = formula("{} = {}", n.net, upper)
    above, below = formula("{} > {}", n.net, upper), formula("{} < {}", n.net, lower)
    cases = sentence("$ if $, $ if $, and $ if $", high, above, low, below, tie, between)
    if n.linear:
        return sentence("No threshold is applied in training. Afterwards the class is $.", cases)
    text = sentence("The output $ is $", equation(n.output, n.activated(n.net)), cases)
    text.append(", which is always a mistake." if problem.at_zero == "mistake" else ".")
    if problem.threshold:
        fixed = equation(n.threshold, n.number(problem.threshold))
        text += sentence(" The threshold $ is fixed.", fixed)
    if problem.dead_zone:
        zone = equation(n.dead_zone, n.number(problem.dead_zone))
        text += sentence(" The dead zone reaches $ each way.", zone)
    return text


def _update(n: Notation) -> Text:
    problem = n.problem
    if n.style == "each" and len(n.each_weight) > 1:
        name = indexed(symbol(n.spelling["weights"]), "i")
        change = n.push + indexed(symbol(n.spelling["inputs"]), "i")
    elif n.style == "each":
        name, change = n.each_weight[0], n.push + n.each_input[0]
    else:
        name, change = n.weights, n.push + n.inputs
    rules = [n.assignment(name, change)]
    if n.has_bias and n.style != "augmented":
        rules = n.in_order([*rules, n.assignment(n.bias, n.bias_push)])
    if problem.rule == "label":
        when = sentence("When the output differs from the target $, the update is ", n.target)
    elif n.spelling["error"]:
        error = equation(n.error, difference(n.target, n.output))
        when = sentence("The error is $, and the update is ", error)
    else:
        when = sentence("With $ for the target, the update is ", n.target)
    constants = [equation(n.rate, n.number(problem.rate))] * n.shows_rate
    constants += [equation(n.bias_rate, n.number(problem.bias_rate))] * n.shows_bias_rate
    text = when + in_a_list(rules)
    text += (
        sentence(", with $.", in_a_list(constants)) if constants else [" (a learning rate of 1)."]
    )
    if problem.batch:
        text.append(
            f" The changes are added up, and applied at the end of each {n.convention.epoch}."
        )
    return text


def _order(n: Notation) -> str:
    order, sample, epoch = n.problem.order, n.convention.sample, n.convention.epoch
    if isinstance(order, tuple):
        return f"Each {epoch} presents the {sample}s in the order {', '.join(map(str, order))}."
    return {
        "cyclic": f"Each {epoch} presents the {sample}s in turn.",
        "shuffle": f"Each {epoch} presents the {sample}s in a new order, given below.",
        "first-mistake": f"Each step takes the first {sample} that is misclassified.",
        "random-mistake": f"Each step takes any one {sample} that is misclassified.",
    }[order]


def stagnation(n: Notation) -> str:
    problem = n.problem
    span = counted(problem.patience or 0, n.convention.epoch)
    if problem.picks_mistakes:
        return (
            f"{span} of {problem.epoch_length} steps without ending on fewer misclassified than "
            "ever"
        )
    better = "a lower mean squared error" if n.linear else "fewer mistakes"
    return f"{span} in a row without {better} than the best so far"


def _stopping(n: Notation, asked: bool) -> Text:
    problem = n.problem
    turn = "step" if problem.picks_mistakes else n.convention.epoch
    reasons: list[list[str | Math]] = []
    if problem.picks_mistakes:
        reasons.append([f"when no {n.convention.sample} is misclassified"])
    elif not n.linear:
        reasons.append([f"after a whole {turn} with no mistake"])
    elif problem.tolerance is not None:
        small = f"when the mean squared error after a whole {turn} is at most $"
        reasons.append(sentence(small, n.number(problem.tolerance)))
    if problem.patience:
        reasons.append([f"after {stagnation(n)}"])
    if problem.stops_at_cycle and not n.linear:
        reasons.append([f"if one {turn} would start with the weights of an earlier one"])
    if problem.step_limit == problem.max_steps:
        reasons.append([f"after {counted(problem.step_limit, 'step')}"])
    elif problem.max_epochs or not asked or not reasons:
        reasons.append([f"after {counted(problem.step_limit // problem.pass_length, turn)}"])
    return ["Stop ", *[part for reason in reasons for part in (", or ", *reason)][1:], "."]

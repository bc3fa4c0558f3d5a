"""The problem and every convention in force. Solutions and worksheets share this, word for word."""

from __future__ import annotations

from ..document.blocks import Block, Bullets, Cell, Paragraph, Table, folded, headings
from ..document.formulas import Math, indexed, symbol
from ..language import Prose, counted, listed, series, together
from ..model.problem import Problem
from .by_rule import lesson_for
from .by_rule.lesson import Lesson
from .notation import Notation

MOST_SAMPLES_LISTED = 40
_FIRST_SAMPLES = 10
_ORDERS = {
    "cyclic": "Each {epoch} presents the {samples} in turn.",
    "shuffle": "Each {epoch} presents the {samples} in a new order, given below.",
    "first-mistake": "Each step takes the first {sample} that is misclassified.",
    "random-mistake": "Each step takes any one {sample} that is misclassified.",
}


def statement(problem: Problem, every_sample: bool = False, asked: bool = False) -> list[Block]:
    """`asked` is for a question: it lists every sample, and no limit that is only a safeguard."""
    lesson = lesson_for(problem, in_full=True)  # students work from these numbers
    n, items = lesson.n, lesson.statement()
    paragraphs = [" ".join(text.split()) for text in problem.handout.question.split("\n\n")]
    blocks: list[Block] = [Paragraph([text]) for text in paragraphs if text]
    notes = () if asked else problem.data.notes  # on a file that students never see
    blocks += [
        Paragraph(together(_introduction(lesson), *notes)),
        _samples(n, every_sample or asked),
    ]
    if problem.schedule.batch:
        items.append(n.say("The changes are added up, and applied at the end of each {epoch}."))
    items += [n.say("Start from {weights}.", weights=n.values(problem.start)), _order(n)]
    items.append(n.say("Stop {when}.", when=_stopping(n, asked)))
    if problem.schedule.arithmetic == "float":
        items.append(n.say("The arithmetic is binary floating point, as in an ordinary program."))
    return [*blocks, Bullets(items)]


def _introduction(lesson: Lesson) -> Prose:
    n, data = lesson.n, lesson.problem.data
    size = data.samples.size
    these = n.say("these {size:,} {samples}" if size > 1 else "this {sample}", size=size)
    sentences = [n.say(lesson.task, these=these)]
    if len(data.samples.goals[0]) > 1:
        sentences.append(n.say("It has {count} neurons, one for each target.", count=len(n.rows)))
    if data.features:
        names = [
            n.say("{x} ({name})", x=x, name=name) for x, name in zip(n.each_input, data.features)
        ]
        sentences.append(n.say("The inputs are {names}.", names=series(names)))
    if data.classes and data.labels:
        sentences.append(
            n.say("The classes are {names}.", names=listed(map(n.class_of, data.labels)))
        )
    if data.test_samples:
        text = "A further {size:,} are held back for testing."
        sentences.append(n.say(text, size=data.test_samples.size))
    return together(*sentences)


def target_symbols(n: Notation) -> list[Math]:
    count = len(n.problem.samples.goals[0])
    return [n.target] if count == 1 else [row.target for row in n.rows[:count]]


def _samples(n: Notation, every_sample: bool) -> Table:
    samples = n.problem.samples
    constant = [indexed(symbol(n.spelling["inputs"]), 0)] if n.style == "augmented" else []
    head = [n.terms["Sample"], *headings((*constant, *n.each_input, *target_symbols(n)))]
    shown = samples.size if every_sample or samples.size <= MOST_SAMPLES_LISTED else _FIRST_SAMPLES
    rows: list[list[Cell]] = []
    for sample in map(n.problem.sample, range(1, shown + 1)):
        inputs = sample.inputs[: samples.width]
        numbers = [*sample.inputs[samples.width :][: len(constant)], *inputs, *sample.targets]
        rows.append([str(sample.number), *map(n.digits.text, numbers)])
    if shown < samples.size:
        rows.append(["..."] * len(head))
    return folded(Table(head, rows))


def _order(n: Notation) -> Prose:
    order = n.problem.schedule.order
    if isinstance(order, str):
        return n.say(_ORDERS[order])
    text = "Each {epoch} presents the {samples} in the order {order}."
    return n.say(text, order=", ".join(map(str, order)))


def stagnation(n: Notation) -> Prose:
    schedule = n.problem.schedule
    text = "{span} in a row without fewer mistakes than the best so far"
    if schedule.picks_mistakes:
        text = "{span} of {steps} steps without ending on fewer misclassified than ever"
    elif n.problem.rule.is_linear:
        text = "{span} in a row without a lower mean squared error than the best so far"
    span = counted(schedule.patience or 0, *n.convention.epoch)
    return n.say(text, span=span, steps=schedule.epoch_length)


def turns(n: Notation) -> tuple[str, str]:
    """What a run is counted in: steps if each picks a mistake, and otherwise passes."""
    return ("step", "steps") if n.problem.schedule.picks_mistakes else n.convention.epoch


def _stopping(n: Notation, asked: bool) -> Prose:
    schedule, learns_from_mistakes = n.problem.schedule, n.problem.rule.learns_from_mistakes
    reasons = []
    if schedule.picks_mistakes:
        reasons.append(n.say("when no {sample} is misclassified"))
    elif learns_from_mistakes:
        reasons.append(n.say("after a whole {epoch} with no mistake"))
    elif schedule.tolerance is not None:
        text = "when the mean squared error after a whole {epoch} is at most {tolerance}"
        reasons.append(n.say(text, tolerance=n.number(schedule.tolerance)))
    if schedule.patience:
        reasons.append(n.say("after {span}", span=stagnation(n)))
    if schedule.stops_at_cycle and learns_from_mistakes:
        text = "if one {turn} would start with the weights of an earlier one"
        reasons.append(n.say(text, turn=n.words(turns(n)[0])))
    if schedule.step_limit == schedule.max_steps:
        reasons.append(n.say("after {span}", span=counted(schedule.step_limit, "step")))
    elif schedule.max_epochs or not asked or not reasons:
        span = counted(schedule.step_limit // schedule.pass_length, *turns(n))
        reasons.append(n.say("after {span}", span=span))
    phrase = reasons[0]
    for reason in reasons[1:]:
        phrase = n.say("{one}, or {other}", one=phrase, other=reason)
    return phrase

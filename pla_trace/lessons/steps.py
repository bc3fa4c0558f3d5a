"""The sections that go through the run: the problem, the first check and the working."""

from __future__ import annotations

from itertools import groupby

from ..core import Sample, Step
from ..document.blocks import Block, Equations, Heading, Paragraph, Strong
from ..document.formulas import Math, equation
from ..language import Prose, counted, series, together
from ..runs.evaluation import misclassified_by
from ..runs.record import RecordedStep
from .context import Context
from .notation import Notation
from .statement import statement, target_symbols

FEW_SAMPLES = 12
_WORKED = (40, 12, 0)  # in full up to this many steps; else this many first ones, and last ones


def problem_section(c: Context) -> list[Block]:
    return [c.heading("Problem"), *statement(c.problem, every_sample=c.steps == "all")]


def classifying_lines(c: Context, step: Step) -> Equations:
    """A point's nets, and its output where that takes working."""
    stages = ["net"] if c.problem.rule.is_linear else ["net", "output"]
    return Equations([line for stage in stages for line in c.lesson.stage_lines(stage, step)])


def check_section(c: Context) -> list[Block]:
    n, problem, samples = c.n, c.problem, c.problem.samples
    if problem.labels is None:
        return []
    blocks: list[Block] = [c.heading("The starting weights")]
    wrong = misclassified_by(problem, problem.start)
    for index in range(samples.size if samples.size <= FEW_SAMPLES else 0):
        text = "{Sample} {number}, with target {target}, is right:"
        if index in wrong:
            text = "{Sample} {number}, with target {target}, is misclassified:"
        target = series(list(map(n.number, samples.targets(index))))
        step = c.at_point(problem.start, samples.inputs(index), index + 1)
        blocks += [c.paragraph(text, number=index + 1, target=target), classifying_lines(c, step)]
    text = "So the starting weights misclassify {wrong}."
    return [*blocks, c.paragraph(text, wrong=n.samples_named(wrong))]


def working_section(c: Context) -> list[Block]:
    wanted = c.problem.handout.worked_steps
    steps, left_out, _ = c.excerpt(*(_WORKED if wanted is None else (wanted, wanted, 0)))
    if not steps:
        return []
    blocks: list[Block] = [c.heading("Working")]
    for epoch, group in groupby(steps, lambda step: step.epoch):
        if not c.schedule.picks_mistakes and c.record.epochs > 1:
            blocks.append(Heading(c.n.words("{Epoch} {number}", number=epoch), 3))
        for step in group:
            blocks += _worked_step(c, step) + _after_update(c, step)
    if left_out:
        text = "The run goes on in the same way for {steps}."
        blocks.append(c.paragraph(text, steps=counted(left_out, "more step")))
    return blocks


def presented(n: Notation, sample: Sample) -> Prose:
    """A sentence that gives a sample's inputs and targets."""
    shown = n.as_shown(sample.inputs)
    inputs = equation(n.sample(0 if n.style == "each" else sample.number), n.as_given.row(shown))
    if len(shown) == 1 and n.style == "each":
        inputs = equation(n.each_input[0], n.given(shown[0]))
    given = [inputs]
    for name, target in zip(target_symbols(n), sample.targets):
        given += [", ", equation(name, n.given(target))]  # type: ignore[list-item]
    return n.say("{Sample} {number}: {given}.", number=sample.number, given=given)


def _worked_step(c: Context, step: RecordedStep) -> list[Block]:
    lesson, taken = c.lesson, c.taken(step)
    stages = [lesson.stage_lines(stage, taken) for stage in lesson.worked_stages]
    updates = lesson.update_lines(taken)
    opening = together(
        Strong(c.n.words("Step {number}.", number=step.step)), presented(c.n, taken.sample)
    )
    blocks: list[Block] = [Paragraph(opening)]
    if stages:
        blocks.append(_lettered(c, stages, 0))
    if verdict := lesson.verdict(taken):
        blocks.append(Paragraph(verdict, is_closing=not updates))
    if updates:
        blocks.append(_lettered(c, [updates], len(stages)))
    return blocks


def _lettered(c: Context, stages: list[list[Math]], first: int) -> Equations:
    """The lines of these stages, each under its stage's letter if the handout has parts."""
    lines = [line for stage in stages for line in stage]
    labels = [f"({letter})" for letter, stage in zip("abcdefgh"[first:], stages) for _ in stage]
    return Equations(lines, labels if c.problem.handout.parts else ())


def _after_update(c: Context, step: RecordedStep) -> list[Block]:
    blocks: list[Block] = []
    if step.updated and c.schedule.batch:
        batch = c.causes(step) if c.schedule.pass_length <= FEW_SAMPLES else []
        blocks.append(c.paragraph("The {epoch} is over, so its changes are applied:"))
        blocks.append(Equations(c.lesson.batch_lines(c.taken(step), list(map(c.taken, batch)))))
    lists_wrong = "list-misclassified" in c.n.layout and c.problem.rule.learns_from_mistakes
    if (
        step.updated
        and (lists_wrong or c.schedule.picks_mistakes)
        and c.schedule.size <= FEW_SAMPLES
    ):
        wrong = c.n.samples_named(misclassified_by(c.problem, step.after))
        text = c.n.say("The new weights misclassify {wrong}.", wrong=wrong)
        blocks.append(Paragraph(text, is_closing=True))
    return blocks

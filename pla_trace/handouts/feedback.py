"""Feedback on one sheet: the student's own table, marked and explained."""

from __future__ import annotations

from collections.abc import Sequence

from ..assessment.checking import CheckedRow, Mistake
from ..assessment.marking import Marks
from ..assessment.misconceptions import MISCONCEPTIONS
from ..document.blocks import (
    Block,
    Bullets,
    Cell,
    Equations,
    Heading,
    Marked,
    Page,
    Paragraph,
    Strong,
    Table,
    Text,
)
from ..document.formulas import Math
from ..errors import counted, listed
from ..exact import Exact
from ..learning.problem import STAGES
from ..learning.record import Step
from .notation import Notation, sentence
from .solution import titled
from .working import batch_lines, error_line, net_line, output_line, push_factors, update_lines
from .worksheet import column_symbols, rounding_rule

_MOST_LISTED = 25
_MEANINGS = {
    "wrong": "is a mistake",
    "carried": "follows correctly from an earlier mistake",
    "blank": "was left blank",
    "unreadable": "could not be read, and earns nothing until your instructor has seen it",
}


def feedback_page(
    marks: Marks, hints: bool = False, student: str = "", for_instructor: bool = False
) -> Page:
    """With `hints`, the page gives no right value away, so that the work can be resubmitted."""
    problem, n = marks.record.problem, Notation(marks.record.problem)
    by_step = problem.grading.ask == "steps"
    found = f" {counted(len(marks.mistakes), 'mistake')}." if marks.mistakes and by_step else ""
    found = " Everything is right." if marks.score == marks.max_score else found
    blocks: list[Block] = [
        Paragraph([Strong(f"Score: {marks.score} out of {marks.max_score}."), found])
    ]
    blocks += [Paragraph([remark]) for remark in marks.remarks]
    if marks.rows:
        blocks += [Heading("Your sheet"), *_marked_table(n, marks.rows)]
    if marks.mistakes and by_step:
        blocks += _lessons(marks) + _mistakes(n, marks, hints)
    elif marks.mistakes and not hints:
        blocks.append(Paragraph(sentence("The run ends with $.", n.values(marks.record.vector))))
    if for_instructor and marks.attention:
        blocks += [Heading("For the instructor"), Bullets([[note] for note in marks.attention])]
    elif unread := [
        note for note in marks.attention if "could not be read" in note or "no column" in note
    ]:
        blocks += [Heading("What could not be read"), Bullets([[note] for note in unread])]
    blocks.append(Paragraph(["The rule for rounding was: ", *rounding_rule(n)]))
    return titled(problem, "Feedback", blocks, student)


def _marked_table(n: Notation, rows: Sequence[CheckedRow]) -> list[Block]:
    symbols, final = column_symbols(n), n.problem.grading.ask == "final"
    written = {name for row in rows for name in row.entries}
    needed = set(n.problem.stages) - ({"net"} if n.linear and "output" in written else set())
    shown = [
        name for name in symbols if name not in STAGES or (not final and name in written | needed)
    ]
    head: list[Cell] = ["Step", n.convention.sample.capitalize()] * (not final)
    head += [
        "Net" if name == "net" and n.linear and "output" in shown else [symbols[name]]
        for name in shown
    ]
    body, verdicts = [], set()
    for row in rows:
        cells = [_marked_cell(row, name, name in needed or name not in STAGES) for name in shown]
        if not final:
            is_given = "sample" in row.entries or n.problem.picks_mistakes
            sample = _marked_cell(row, "sample", True) if is_given else str(row.worked.sample)
            cells = [str(row.worked.step), sample, *cells]
        verdicts |= {cell.verdict for cell in cells if isinstance(cell, Marked)}
        body.append(cells)
    meanings = {**_MEANINGS, "wrong": "is part of a wrong answer"} if final else _MEANINGS
    legend: list[list[Cell]] = [
        [Marked("" if verdict == "blank" else "7", verdict), f"A cell like this {meaning}."]
        for verdict, meaning in meanings.items()
        if verdict in verdicts
    ]
    return [Table(head, body), *([Table(["Mark", "Meaning"], legend)] if legend else [])]


def _marked_cell(row: CheckedRow, name: str, needed: bool) -> Cell:
    entry, verdict = row.entries.get(name), row.verdicts[name]
    if entry is None:
        return Marked("", "blank") if verdict == "blank" and needed else ""
    text = entry.text if len(entry.text) <= 16 else entry.text[:13] + "..."
    return Marked(text, "right" if verdict == "blank" else verdict)


def _lessons(marks: Marks) -> list[Block]:
    items: list[Text] = []
    for name, steps in marks.misconceptions.items():
        where = (
            f"step{'s' * (len(steps) > 1)} {listed(steps)}"
            if len(steps) < 9
            else counted(len(steps), "step")
        )
        once = " It is one thing to learn, however often it shows." * (len(steps) > 1)
        misconception = MISCONCEPTIONS[name]
        items.append([Strong(misconception.title), f" ({where}). {misconception.hint}{once}"])
    return [Heading("What to learn"), Bullets(items)] if items else []


def _mistakes(n: Notation, marks: Marks, hints: bool) -> list[Block]:
    first, *others = marks.told(hints)
    row = marks.rows[first.step - 1]
    blocks: list[Block] = [Heading("The first mistake"), Paragraph(_described(n, first))]
    if not hints and first.field != "sample":
        in_full = list(row.start) != list(row.worked.before)
        lead = f"With your own numbers{', as they are before rounding' * in_full}:"
        blocks += worked_cell(n, row.worked, first.field, row.used, lead)
    if others:
        items = [_described(n, mistake) for mistake in others[:_MOST_LISTED]]
        if len(others) > _MOST_LISTED:
            items.append([f"The table marks {len(others) - _MOST_LISTED} more."])
        blocks += [Heading("Other mistakes"), Bullets(items)]
    return blocks


def _described(n: Notation, mistake: Mistake) -> Text:
    if mistake.field == "sample":
        text = sentence(
            f"In step {mistake.step} you took {n.convention.sample} $", n.number(mistake.given)
        )
        if mistake.given.denominator > 1 or not 1 <= mistake.given <= n.problem.samples.size:
            return [*text, ", which does not exist."]
        if n.problem.order == "random-mistake":
            return [*text, ", which was not misclassified."]
        due = mistake.expected
        return [*text, f", but it was the turn of {due}." if due else ", out of turn."]
    digits = n.digits._replace(decimals=None)
    name = column_symbols(n)[mistake.field]
    text = sentence(f"In step {mistake.step} you wrote $ for $", digits.math(mistake.given), name)
    if mistake.expected is None:
        text.append(", which does not follow from what came before.")
    else:
        places = n.problem.grading.decimals
        expected = (digits._replace(decimals=places + 1) if places > 3 else digits).math(
            mistake.expected
        )
        text += sentence("; it should be $.", expected)
    if mistake.diagnoses:
        titles = [MISCONCEPTIONS[name].title for name in mistake.diagnoses]
        text.append(
            f" This fits: {'; or '.join(title[0].lower() + title[1:] for title in titles)}."
        )
    return text


def worked_cell(
    n: Notation, step: Step, field: str, used: Sequence[Exact], lead: str
) -> list[Block]:
    """The working for one cell, going on from the net, output and error that were `used`."""
    if field in STAGES or step.updated:
        return [Paragraph([lead]), Equations(_working(n, step, field, used))]
    reason = "The step changes nothing"
    if n.problem.batch and step.step % n.problem.pass_length:
        reason = "The batch is not over"
    elif not used[-1]:
        reason = "The output matches the target"
    return [Paragraph(sentence(f"{reason}, so the weights stay at $.", n.values(step.after)))]


def _working(n: Notation, step: Step, field: str, used: Sequence[Exact]) -> list[Math]:
    samples = n.problem.samples
    inputs, target = samples.inputs(step.sample - 1), samples.target(step.sample - 1)
    if field == "net" or (field == "output" and n.linear):
        return [net_line(n, step.before, inputs, step.net, step.sample)]
    if field == "output":
        return [output_line(n, used[0], step.output)]
    if field == "error":
        return [error_line(n, target, used[1], step.error)]
    if n.problem.batch:
        return batch_lines(n, step)
    return update_lines(n, step, inputs, push_factors(n, target, used[1], used[2]))

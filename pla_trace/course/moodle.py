"""Moodle XML: one Cloze question for each variant."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from html import escape
from typing import Literal, NamedTuple

from ..document import blocks as doc
from ..document.drawing import Drawing
from ..document.formulas import Math
from ..errors import InputError
from ..exact import fixed_text
from ..formats.roster import Person
from ..lessons.context import Context
from ..lessons.notation import Notation
from ..lessons.solution import solution_page
from ..lessons.statement import statement
from ..lessons.worksheet import blank_table, shuffled_order
from ..marking import sheet
from ..marking.attempt import attempts_of, flat
from ..marking.misconceptions import MISCONCEPTIONS, wrong_results
from ..marking.sheet import WEIGHTS
from ..runs.record import Record
from ..writers.html import Writer
from ..writers.markup import escaped
from ..writers.svg import svg
from ..writers.texmath import tex
from .folder import Assignment, Progress, no_progress

MOST_STEPS = 200
MOST_BYTES = 1_900_000
_EXTRA_PLACES = 4


class Gap(NamedTuple):
    alternatives: list[tuple[Fraction, str]]  # the right value first, then wrong ones with feedback
    shows: Literal["classifying", "updating", ""]  # nothing, if it can be guessed or copied down


class _MoodleWriter(Writer):
    """Math in TeX, pictures as files, and gaps in place of blanks."""

    def __init__(self, gaps: Sequence[str] = ()) -> None:
        self.gaps = iter(gaps)
        self.files: list[str] = []

    def math(self, math: Math) -> str:
        return rf"\({escape(tex(math))}\)"

    def words(self, text: str) -> str:
        # An empty element keeps Moodle's filters from taking typed text for math or a file.
        guarded = super().words(text).replace("−", "-")  # a gap misreads the other minus
        for mark in ("\\", "$", "@"):
            guarded = guarded.replace(mark, mark + "<span></span>")
        return guarded

    def drawing(self, drawing: Drawing) -> str:
        name = f"figure-{len(self.files) + 1}.svg"
        data = b64encode(svg(drawing, standalone=True).encode()).decode()
        self.files.append(f'<file name="{name}" path="/" encoding="base64">{data}</file>')
        return f'<img src="@@PLUGINFILE@@/{name}" alt="{escaped(drawing.description)}">'

    def cell(self, cell: doc.Cell) -> str:
        return (
            next(self.gaps) if isinstance(cell, doc.Blank) else super().cell(cell).replace("−", "-")
        )

    def block(self, block: doc.Block) -> str:
        if isinstance(block, doc.Table):  # in one piece, so that the gaps stay in order
            return self.table(block).replace("<table", '<table border="1" cellpadding="4"', 1)
        return super().block(block)

    def element(self, tag: str, blocks: Sequence[doc.Block]) -> str:
        text = escape(self.blocks(blocks), quote=False)
        return f'<{tag} format="html"><text>{text}</text>{"".join(self.files)}</{tag}>\n'


def moodle_files(assignment: Assignment, progress: Progress = no_progress) -> Iterator[str]:
    """The quiz, in as many files as it takes to keep each within a server's usual limit."""
    sheet.check_length(assignment.problem)
    title = assignment.problem.title or "Perceptron"
    category = escaped(f"$course$/PLA/{title.replace('/', '//')}")
    start = '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    start += f'<question type="category"><category><text>{category}</text></category></question>\n'
    questions: list[str] = []
    size = 0
    for person in progress(assignment.people or [Person("")], "Writing"):
        question = _question(
            assignment.key(person.student), f"{title[:150]} {person.student}".strip()
        )
        size += len(question.encode())
        if size > MOST_BYTES and questions:
            yield "".join([start, *questions, "</quiz>\n"])
            questions, size = [], len(question.encode())
        questions.append(question)
    yield "".join([start, *questions, "</quiz>\n"])


def _question(record: Record, name: str) -> str:
    problem = record.problem
    if problem.grading.ask == "steps" and not 0 < len(record) <= MOST_STEPS:
        raise InputError(
            f"a Moodle question needs 1 to {MOST_STEPS} steps; set max_steps, or 'ask = final'"
        )
    n = Notation(problem)
    table, answers = _table(n, record)
    marks = max(1, round(problem.grading.points))
    task = (
        "Give the weights that this run ends with."
        if problem.grading.ask == "final"
        else "Fill in each row. The weights are those after its step, unless they are marked old."
    )
    if problem.schedule.has_free_picks and problem.grading.ask == "final":
        task += (
            " Take the samples in the order "
            f"{', '.join(str(index + 1) for index in record.log.order)}."
        )
    places = problem.grading.decimals
    task += (
        " Type decimals with a point and the keyboard's minus sign, such as -0.5. A fraction or a "
        f"decimal comma is misread. An answer within {problem.grading.tolerance} of the exact "
        "value "
        "is right."
    )
    question = [
        *statement(problem, asked=True),
        *shuffled_order(record),
        doc.Paragraph([task]),
        table,
    ]
    solution = solution_page(Context(record, None, figures=True, player=False))
    return (
        f'<question type="cloze">\n<name><text>{escaped(name)}</text></name>\n'
        + _MoodleWriter(
            _gaps(answers, _weights(answers, marks, problem.grading.update_share), places)
        ).element("questiontext", question)
        + _MoodleWriter().element("generalfeedback", solution.blocks)
        + f"<defaultgrade>{marks}</defaultgrade></question>\n"
    )


def _table(n: Notation, record: Record) -> tuple[doc.Table, list[Gap]]:
    problem, columns = record.problem, sheet.group_columns(record.problem)
    steps, given = list(sheet.steps_with_rows(problem, record)), sheet.given_steps(record)
    names, table = blank_table(n, [step.sample for step in steps], given)
    if problem.grading.ask == "final":
        weights = dict(zip(columns[WEIGHTS], flat(record.matrix)))
        return table, [Gap([(weights[name], "")], "updating") for name in names]
    asked, answers, open_steps = sheet.asked_stages(problem), [], steps[len(given) :]
    for step, attempt in zip(record, attempts_of(record)):
        if step not in open_steps:
            continue
        attempt = replace(attempt, written={stage: attempt.written[stage] for stage in asked})
        cells: dict[str, Gap] = {}
        for group in sheet.asked_groups(problem):
            results = [("", sheet.cells_of(step, group))]
            if group in (*asked, WEIGHTS):
                results += [
                    (MISCONCEPTIONS[code].hint, v) for code, v in wrong_results(attempt, group)
                ]
            for place, name in enumerate(columns[group]):
                alternatives = [(values[place], hint) for hint, values in results]
                cells[name] = Gap(alternatives, "classifying" if [group] == asked[:1] else "")
                if (
                    group == sheet.asked_forms(problem)[-1]
                    and sheet.cells_of(step, sheet.CHANGE)[place]
                ):
                    cells[name] = Gap(alternatives, "updating")
        answers += [cells[name] for name in names if name in cells]
    return table, answers


def _weights(gaps: Sequence[Gap], marks: int, update_share: Fraction) -> list[int]:
    """A question is worth the sum of its gaps' weights, which are whole numbers.

    So each skill's marks are spread evenly over its gaps, ending with the last. Nothing is carried
    forward, so a mistake in a gap of weight 0 still shows in the later ones.
    """
    skills = [
        [i for i, gap in enumerate(gaps) if gap.shows == s] for s in ("updating", "classifying")
    ]
    for_updating = round(marks * update_share) if all(skills) else marks if skills[0] else 0
    weights = [0] * len(gaps)
    for places, share in zip(skills, (for_updating, marks - for_updating)):
        for mark in range(1, share + 1):
            weights[(places or [-1])[-(-mark * len(places) // share) - 1]] += 1
    return weights


def _gaps(answers: Sequence[Gap], weights: Sequence[int], decimals: int) -> list[str]:
    """Every value is padded alike, because a box is as wide as its longest alternative."""
    places, tolerance = decimals + _EXTRA_PLACES, 5 * 10 ** (_EXTRA_PLACES - 1)
    gaps = []
    for alternatives, _ in answers:
        kept: dict[int, str] = {}
        for value, feedback in alternatives:
            units = round(Fraction(value) * 10**places)
            # The first match wins, so an alternative that touches an earlier one is dropped.
            if all(abs(units - other) > 2 * tolerance for other in kept):
                kept[units] = feedback
        gaps.append(kept)
    width = max(len(fixed_text(units, places)) for gap in gaps for units in gap)
    margin = fixed_text(5, decimals + 1)

    def alternative(units: int, feedback: str) -> str:
        value = f"{fixed_text(units, places).ljust(width, '0')}:{margin}"
        return f"%0%{value}#{feedback}" if feedback else f"={value}"

    return [
        f"{{{weight}:NUMERICAL:" + "~".join(alternative(*item) for item in gap.items()) + "}"
        for gap, weight in zip(gaps, weights)
    ]

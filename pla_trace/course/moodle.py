"""Moodle XML: one Cloze question for each variant."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from html import escape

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
from ..marking.attempt import attempts_of, flat
from ..marking.misconceptions import MISCONCEPTIONS, wrong_results
from ..marking.sheet import WEIGHTS, asked_stages, check_length, stage_columns
from ..runs.record import Record
from ..writers.html import Writer
from ..writers.markup import escaped
from ..writers.svg import svg
from ..writers.texmath import tex
from .folder import Assignment, Progress, no_progress

MOST_STEPS = 200
_EXTRA_PLACES = 4

Alternatives = list[tuple[Fraction, str]]  # the right value first, then wrong ones with feedback


class _MoodleWriter(Writer):
    """Math in TeX, pictures as files, and gaps in place of blanks."""

    def __init__(self, gaps: Sequence[str] = ()) -> None:
        self.gaps = iter(gaps)
        self.files: list[str] = []

    def math(self, math: Math) -> str:
        return rf"\({escape(tex(math))}\)"

    def words(self, text: str) -> str:
        # An empty element keeps Moodle's filters from taking typed text for math or a file.
        guarded = super().words(text)
        for mark in ("\\", "$", "@"):
            guarded = guarded.replace(mark, mark + "<span></span>")
        return guarded

    def drawing(self, drawing: Drawing) -> str:
        name = f"figure-{len(self.files) + 1}.svg"
        data = b64encode(svg(drawing, standalone=True).encode()).decode()
        self.files.append(f'<file name="{name}" path="/" encoding="base64">{data}</file>')
        return f'<img src="@@PLUGINFILE@@/{name}" alt="{escaped(drawing.description)}">'

    def cell(self, cell: doc.Cell) -> str:
        return next(self.gaps) if isinstance(cell, doc.Blank) else super().cell(cell)

    def block(self, block: doc.Block) -> str:
        if isinstance(block, doc.Table):  # in one piece, so that the gaps stay in order
            return self.table(block).replace("<table", '<table border="1" cellpadding="4"', 1)
        return super().block(block)

    def element(self, tag: str, blocks: Sequence[doc.Block]) -> str:
        text = escape(self.blocks(blocks), quote=False)
        return f'<{tag} format="html"><text>{text}</text>{"".join(self.files)}</{tag}>\n'


def moodle_xml(assignment: Assignment, progress: Progress = no_progress) -> Iterator[str]:
    check_length(assignment.problem)
    title = assignment.problem.title or "Perceptron"
    category = escaped(f"$course$/PLA/{title.replace('/', '//')}")
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    yield f'<question type="category"><category><text>{category}</text></category></question>\n'
    for person in progress(assignment.people or [Person("")], "Writing"):
        yield _question(assignment.key(person.student), f"{title[:150]} {person.student}".strip())
    yield "</quiz>\n"


def _question(record: Record, name: str) -> str:
    problem = record.problem
    if problem.grading.ask == "steps" and not 0 < len(record) <= MOST_STEPS:
        raise InputError(
            f"a Moodle question needs 1 to {MOST_STEPS} steps; set max_steps, or 'ask = final'"
        )
    n = Notation(problem)
    table, answers = _table(n, record)
    task = (
        "Give the weights that this run ends with."
        if problem.grading.ask == "final"
        else "Fill in each step, with the weights as they are after it."
    )
    if problem.schedule.has_free_picks and problem.grading.ask == "final":
        task += (
            " Take the samples in the order "
            f"{', '.join(str(index + 1) for index in record.log.order)}."
        )
    places = problem.grading.decimals
    task += (
        f" Write decimals, not fractions. An answer within {problem.grading.tolerance} of the "
        "exact value is right."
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
        + _MoodleWriter(_gaps(answers, places)).element("questiontext", question)
        + _MoodleWriter().element("generalfeedback", solution.blocks)
        + "</question>\n"
    )


def _table(n: Notation, record: Record) -> tuple[doc.Table, list[Alternatives]]:
    problem, columns = record.problem, stage_columns(record.problem)
    names, table = blank_table(n, [step.sample for step in record])
    if problem.grading.ask == "final":
        weights = dict(zip(columns[WEIGHTS], flat(record.matrix)))
        return table, [[(weights[name], "")] for name in names]
    asked, answers = asked_stages(problem), []
    for attempt in attempts_of(record):
        attempt = replace(attempt, written={stage: attempt.written[stage] for stage in asked})
        cells: dict[str, Alternatives] = {}
        for stage in (*asked, WEIGHTS):
            results = [("", attempt.result(stage))]
            results += [(MISCONCEPTIONS[code].hint, v) for code, v in wrong_results(attempt, stage)]
            for place, name in enumerate(columns[stage]):
                cells[name] = [(values[place], hint) for hint, values in results]
        answers += [cells[name] for name in names if name in cells]
    return table, answers


def _gaps(answers: Sequence[Alternatives], decimals: int) -> list[str]:
    """Every value is padded alike, because a box is as wide as its longest alternative."""
    places, tolerance = decimals + _EXTRA_PLACES, 5 * 10 ** (_EXTRA_PLACES - 1)
    gaps = []
    for alternatives in answers:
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
        "{1:NUMERICAL:" + "~".join(alternative(*item) for item in gap.items()) + "}" for gap in gaps
    ]

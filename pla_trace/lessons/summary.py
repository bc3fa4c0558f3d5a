"""The summary of a class's marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

from ..document.axes import Axes, Span
from ..document.blocks import Block, Bullets, Cell, Figure, Heading, Page, Paragraph, Strong, Table
from ..document.digits import Digits
from ..document.drawing import Drawing, bar
from ..exact import Exact
from ..language import counted
from ..marking.misconceptions import MISCONCEPTIONS
from ..model.problem import Problem
from .context import called, titled

_BINS = 10
_MOST_STEPS = 10


class Outcome(NamedTuple):
    """One line of the gradebook: a student, or a file that matches nobody."""

    student: str
    name: str
    score: Exact | None
    max_score: Exact | None
    status: str
    reasons: Sequence[str] = ()
    misconceptions: Sequence[str] = ()
    wrong_steps: Sequence[int] = ()


def summary_page(problem: Problem, outcomes: Sequence[Outcome]) -> Page:
    grading = problem.grading
    text = (
        f"{tally(outcomes)} Marked out of {grading.points}, to "
        f"{counted(grading.decimals, 'decimal place')}, with a share of {grading.carry_forward} "
        "for values carried forward."
    )
    blocks: list[Block] = [Paragraph([text])]
    flagged = [outcome for outcome in outcomes if outcome.status == "attention"]
    if flagged:
        items = [[Strong(called(o.student, o.name)), f": {' '.join(o.reasons)}"] for o in flagged]
        blocks += [Heading("Needs attention"), Bullets(items)]
    scores = [Fraction(outcome.score) for outcome in outcomes if outcome.score is not None]
    if scores:
        shown = Digits(decimals=2).text
        middle = (
            f"The mean is {shown(Exact(mean(scores)))} and the median "
            f"{shown(Exact(median(scores)))}."
        )
        blocks += [Heading("Scores"), Paragraph([middle]), _histogram(scores, grading.points)]
    names = Counter(name for outcome in outcomes for name in outcome.misconceptions)
    if names:
        rows: list[list[Cell]] = [
            [MISCONCEPTIONS[name].title, name, Digits().text(count)]
            for name, count in names.most_common()
        ]
        blocks += [
            Heading("Commonest misconceptions"),
            Table(["Misconception", "Code", "Students"], rows),
        ]
    steps = Counter(step for outcome in outcomes for step in outcome.wrong_steps)
    if steps:
        rows = [list(map(Digits().text, pair)) for pair in steps.most_common(_MOST_STEPS)]
        blocks += [Heading("Steps where most went wrong"), Table(["Step", "Students"], rows)]
    if missing := [called(o.student, o.name) for o in outcomes if o.status == "missing"]:
        blocks += [Heading("Missing"), Paragraph(["; ".join(missing)])]
    return titled(problem, "Class summary", blocks)


def tally(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    graded, missing, flagged = counts["graded"], counts["missing"], counts["attention"]
    return f"{graded:,} graded, {missing:,} missing, {flagged:,} for your attention."


def _histogram(scores: Sequence[Fraction], points: Exact) -> Figure:
    width = Fraction(points) / _BINS
    counts = Counter(min(_BINS - 1, int(score / width)) for score in scores)
    top = max(counts.values()) * Fraction(23, 20)
    axes = Axes(Span(Fraction(0), Fraction(points)), Span(Fraction(0), top), 280, 110, whole="y")
    shapes = [
        bar(axes.at(place * width, 0), axes.at((place + 1) * width, count))
        for place, count in sorted(counts.items())
    ]
    shapes += axes.frame(("score", "plain", ""), ("students", "plain", ""))
    tallies = ", ".join(str(counts[place]) for place in range(_BINS))
    description = f"A histogram of the scores. From the lowest tenth to the highest: {tallies}."
    return Figure(
        [Drawing(*axes.size, shapes, description)],
        ["The number of students in each tenth of the marks."],
    )

"""The summary of a class's marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

from ..document.axes import Axes, Span
from ..document.blocks import (
    Block,
    Bullets,
    Cell,
    Figure,
    Heading,
    Link,
    Page,
    Paragraph,
    Strong,
    Table,
)
from ..document.digits import Digits
from ..document.drawing import Drawing, bar
from ..exact import Exact
from ..language import counted, say, together, words
from ..marking.misconceptions import MISCONCEPTIONS
from ..model.problem import Problem
from .context import called, titled

_STATUSES = ("attention", "missing", "graded")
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
    notes: Sequence[str] = ()  # which hold nothing back
    comment: str = ""  # the instructor's
    misconceptions: Sequence[str] = ()
    wrong_steps: Sequence[int] = ()
    links: Sequence[tuple[str, str]] = ()  # each a name and an address
    difference: str = ""  # from the downloaded gradebook


def summary_page(problem: Problem, outcomes: Sequence[Outcome], strays: Sequence[Outcome]) -> Page:
    grading = problem.grading
    policy = words(
        "Marked out of {points}, to {places}, with a share of {share} for values carried forward.",
        points=grading.points,
        places=counted(grading.decimals, "decimal place"),
        share=grading.carry_forward,
    )
    blocks: list[Block] = [Paragraph(together(tally(outcomes, strays), policy))]
    if any(outcome.status == "attention" for outcome in outcomes):
        text = "To settle a case, type its score into decisions.csv and run the same command again."
        blocks.append(Paragraph(say(text)))
    blocks += _list("Files that match nobody", [(o, " ".join(o.reasons)) for o in strays])
    blocks += _list(
        "Not sent to the gradebook", [(o, o.difference) for o in outcomes if o.difference]
    )
    rows = [_row(o) for o in sorted(outcomes, key=lambda o: _STATUSES.index(o.status))]
    head = [words(name) for name in ("Student", "Score", "Status", "Open", "Notes")]
    blocks += [Heading(words("Students")), Table(head, rows, is_whole=True)]
    graded = [outcome for outcome in outcomes if outcome.status == "graded"]
    return titled(problem, "Class summary", blocks + _statistics(graded, grading.points))


def _list(heading: str, items: Sequence[tuple[Outcome, str]]) -> list[Block]:
    texts = [
        [Strong(called(outcome.student, outcome.name)), f": {text}"] for outcome, text in items
    ]
    return [Heading(words(heading)), Bullets(texts)] if texts else []


def _row(outcome: Outcome) -> list[Cell]:
    score = "" if outcome.score is None else Digits(decimals=2).text(outcome.score)
    status = words(outcome.status)
    return [
        called(outcome.student, outcome.name),
        score,
        Strong(status) if outcome.status == "attention" else status,
        together(*(Link(words(name)).to(address) for name, address in outcome.links)),
        " ".join([*outcome.reasons, *outcome.notes, outcome.comment]).strip(),
    ]


def _statistics(graded: Sequence[Outcome], points: Exact) -> list[Block]:
    """Of final marks only."""
    scores = [Fraction(outcome.score or 0) for outcome in graded]
    if not scores:
        return []
    shown = Digits(decimals=2).text
    text = "Of those who are graded, the mean is {mean} and the median {median}."
    middle = say(text, mean=shown(Exact(mean(scores))), median=shown(Exact(median(scores))))
    blocks: list[Block] = [Heading(words("Scores")), Paragraph(middle), _histogram(scores, points)]
    if names := Counter(name for outcome in graded for name in outcome.misconceptions):
        rows = [
            [words(MISCONCEPTIONS[n].title), n, shown(count)] for n, count in names.most_common()
        ]
        head = [words(name) for name in ("Misconception", "Code", "Students")]
        blocks += [Heading(words("Commonest misconceptions")), Table(head, rows)]
    if steps := Counter(step for outcome in graded for step in outcome.wrong_steps):
        rows = [list(map(shown, pair)) for pair in steps.most_common(_MOST_STEPS)]
        head = [words("Step"), words("Students")]
        blocks += [Heading(words("Steps where most went wrong")), Table(head, rows)]
    return blocks


def tally(outcomes: Sequence[Outcome], strays: Sequence[Outcome]) -> str:
    """The counts add up to the class."""
    counts = Counter(outcome.status for outcome in outcomes)
    text = "{graded:,} graded, {missing:,} missing, {attention:,} for your attention."
    unmatched = words("Matched to nobody: {files}.", files=counted(len(strays), "file"))
    return "".join(
        together(words(text, **{s: counts[s] for s in _STATUSES}), unmatched if strays else "")
    )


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

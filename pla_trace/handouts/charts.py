"""Charts that need no picture of the input space: progress, nets, and predicted against true."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ..document.axes import Axes, Span, span_around, thinned
from ..document.blocks import Figure
from ..document.drawing import Circle, Drawing, Label, Path, Shape, bar, marker, numbered
from ..exact import Exact
from ..learning.evaluation import Score, misclassified_by, nets_of, squared_error_of
from ..learning.record import Record
from ..learning.samples import Samples
from .notation import Notation
from .plots import MOST_NUMBERED, MOST_POINTS
from .result import cut_short, offset_of

_MOST_BARS = 40
_MOST_MEASURED = 200_000  # nets computed for one chart


def _figure(axes: Axes, shapes: Sequence[Shape], names: Sequence[str], caption: str) -> Figure:
    frame = axes.frame(*((name, "plain", "") for name in names))
    return Figure([Drawing(*axes.size, [*shapes, *frame], caption)], [caption])


def progress_chart(n: Notation, record: Record) -> Figure | None:
    """Mistakes in each epoch; for LMS, the mean squared error after it."""
    problem, epoch = record.problem, n.convention.epoch
    if len(record) <= problem.pass_length:
        return None
    if n.linear or problem.picks_mistakes:
        most = max(5, min(100, _MOST_MEASURED // problem.samples.size))
        places = thinned(range(-(-len(record) // problem.pass_length) + 1), most)
        ends = [min(place * problem.pass_length, len(record)) for place in places]
        vectors = [record[end - 1].after if end else problem.start for end in ends]
        if n.linear:
            values: list[Fraction] = [squared_error_of(problem, vector) for vector in vectors]
            name, caption = "mean squared error", f"The mean squared error after each {epoch}."
        else:
            values = [Fraction(len(misclassified_by(problem, vector))) for vector in vectors]
            epoch, name, caption = (
                "step",
                "misclassified",
                "The samples still misclassified after each step.",
            )
    else:
        places = thinned(range(1, record.epochs + 1), 300)
        values = [Fraction(record.mistakes_per_epoch[place - 1]) for place in places]
        name, caption = "mistakes", f"The mistakes made in each {epoch}."
    caption += cut_short(n, record)
    if places[-1] - places[0] >= len(places):
        caption += f" It is drawn from {len(places)} evenly spaced values."
    across = Span(places[0] - Fraction(3, 5), places[-1] + Fraction(3, 5))
    up = Span(Fraction(0), Fraction(max(values)) * Fraction(23, 20) or Fraction(1))
    axes = Axes(across, up, 230, 90, whole="x" if n.linear else "xy")
    points = [axes.at(place, value) for place, value in zip(places, values)]
    shapes: list[Shape]
    if n.linear or len(points) > _MOST_BARS:
        shapes = [Path(tuple(points), "main")]
        shapes += [Circle(point, 1.6, "high") for point in points if len(points) <= _MOST_BARS]
    else:
        half, floor = min(12.0, 0.35 * axes.width / float(across.size)), axes.bottom
        shapes = [bar((x - half, floor), (x + half, y)) for x, y in points]
    return _figure(axes, shapes, (epoch, name), caption)


def nets_by_class(n: Notation, vector: Sequence[Exact]) -> Figure:
    """For more than two inputs: the view along the boundary, in which only the net is left."""
    problem = n.problem
    assert problem.labels
    nets, scale = nets_of(problem, vector)
    low, high = Fraction(min(nets), scale), Fraction(max(nets), scale)
    axes = Axes(span_around(min(low, *problem.edges), max(high, *problem.edges)), None, 280, 56)
    cuts = [axes.positive_side(axes.line(Fraction(1), Fraction(0), -e)) for e in problem.edges]
    lines = [Path(tuple(ends), "main") for _, ends in cuts]
    shapes: list[Shape] = [Path(tuple(cuts[0][0]), "shade", True), *lines]
    sides = problem.sides()
    indices = thinned(range(len(nets)), MOST_POINTS)
    points = [axes.at(Fraction(nets[i], scale), Fraction(sides[i] * 4 - 1, 10)) for i in indices]
    for index, at in zip(indices, points):
        shapes.append(marker(at, *(("circle", "high") if sides[index] > 0 else ("square", "low"))))
    shapes += numbered(points, lines) if len(nets) <= MOST_NUMBERED else []
    lines_are = (
        "The dead zone lies between the lines" if problem.band else "The line is the boundary"
    )
    caption = (
        f"{problem.samples.width} inputs cannot be drawn, so each {n.convention.sample} is placed "
        f"by its net under the final weights. {lines_are}, seen edge on. Filled "
        f"circles are class {n.class_of(problem.labels[1])} and open squares class "
        f"{n.class_of(problem.labels[0])}."
    )
    return _figure(axes, shapes, ["net"], caption)


def fitted_against_target(
    n: Notation, vector: Sequence[Exact], samples: Samples, which: str
) -> Figure:
    nets, scale = nets_of(n.problem._replace(samples=samples), vector)
    pairs = [
        (samples.target(i), Fraction(nets[i], scale))
        for i in thinned(range(len(nets)), MOST_POINTS)
    ]
    values = [value for pair in pairs for value in pair]
    span = span_around(min(values), max(values))
    axes = Axes(span, span, 140, 140)
    shapes: list[Shape] = [Path(axes.corners[::2], "old")]
    shapes += [Circle(axes.at(*pair), 2, "high") for pair in pairs]
    caption = (
        f"Predicted against true, for the {which} samples. A perfect fit lies on the dashed line."
    )
    return _figure(axes, shapes, ("target", "output"), caption)


def fitted_line(n: Notation, vector: Sequence[Exact]) -> Figure:
    samples = n.problem.samples
    indices = thinned(range(samples.size), MOST_POINTS)
    xs, ts = [samples.inputs(i)[0] for i in indices], [samples.target(i) for i in indices]
    axes = Axes(span_around(min(xs), max(xs)), span_around(min(ts), max(ts)), 200, 140)
    ends = axes.positive_side(axes.line(vector[0], Fraction(-1), offset_of(n, vector)))[1]
    shapes: list[Shape] = [*axes.grid(), *([Path(tuple(ends), "main")] if ends else [])]
    shapes += [Circle(axes.at(x, t), 2.3, "high") for x, t in zip(xs, ts)]
    caption = "The samples, and the fitted function" + ("." if ends else ", which is out of view.")
    return _figure(axes, shapes, (*(n.problem.features or ["input"]), "target"), caption)


def predicted_against_true(n: Notation, vector: Sequence[Exact], score: Score) -> Figure:
    problem = n.problem
    assert problem.test_samples
    if n.linear or problem.labels is None:
        return fitted_against_target(n, vector, problem.test_samples, "test")
    span = span_around(*problem.labels, Fraction(2, 5))
    axes = Axes(span, span, 110, 110, whole="xy" if span.size > 1 else "")
    shapes: list[Shape] = [Path(axes.corners[::2], "old")]
    for (target, output), count in score.confusion.items():
        x, y = axes.at(target, output)
        radius = 2 + 8 * (count / score.samples) ** 0.5
        shapes += [Circle((x, y), radius, "bar"), Label((x, y + radius + 3), str(count))]
    caption = (
        "Predicted against true, for the test samples, with their counts. Those off the diagonal "
        "are wrong."
    )
    return _figure(axes, shapes, ("target", "output"), caption)

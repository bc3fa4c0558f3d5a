"""Pictures of the input space: samples, boundaries and the weight vector."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from operator import add

from ..document.axes import Axes, Line, Name, Span, foot, span_around, thinned
from ..document.blocks import Frame
from ..document.drawing import (
    Circle,
    Drawing,
    Label,
    Path,
    Point,
    Shape,
    arrow,
    between,
    marker,
    numbered,
)
from ..document.formulas import GREEK
from ..exact import Exact
from ..learning.record import Step
from ..learning.rule import weighted_sum
from ..learning.samples import Samples
from .notation import Notation
from .result import offset_of

MOST_POINTS = 500
MOST_NUMBERED = 12
_STRIP_HEIGHT = 44
_MOST_STRETCH = 6  # one axis may span this many times the other, and still share its scale
_FORMS = {False: ("square", "circle"), True: ("diamond", "triangle")}  # by whether held back


def axis_name(n: Notation, role: str, below: str = "") -> Name:
    name, _, own = n.spelling[role].partition("^")[0].partition("_")
    return GREEK.get(name, name), "italic" if len(name) == 1 else "plain", below or own


class Scene:
    """A problem's line or plane at one size, on which any boundary can be drawn."""

    def __init__(
        self, n: Notation, size: int, with_test: bool = False, including: Sequence[Fraction] = ()
    ) -> None:
        """The view holds the samples, and the point `including` if one is given."""
        self.n, problem = n, n.problem
        self.flat = problem.samples.width == 1
        self.sets = [problem.samples]
        if with_test and problem.test_samples:
            self.sets.append(problem.test_samples)
        columns = range(problem.samples.width)
        self.spans = spans = [self._span(i, including[i : i + 1]) for i in columns]
        sizes = [span.size for span in spans]
        self.to_scale = max(sizes) <= _MOST_STRETCH * min(sizes)
        if self.flat:
            self.axes = Axes(spans[0], None, size * 3 // 2, _STRIP_HEIGHT)
        elif self.to_scale:
            self.axes = Axes(spans[0].widened(max(sizes)), spans[1].widened(max(sizes)), size, size)
        else:
            self.axes = Axes(spans[0], spans[1], size, size)
        self.dot = 3.2 if size > 150 and problem.samples.size <= 50 else 2.3
        names = [axis_name(n, "inputs", "" if self.flat else str(i)) for i in (1, 2)]
        if problem.features and size > 150:
            names = [(name[:32], "plain", "") for name in problem.features]
        self.frame = self.axes.frame(names[0], None if self.flat else names[1])
        self.grid = self.axes.grid()
        if self.flat:
            (left, _), _, (right, _), _ = self.axes.corners
            level = self.axes.at(0)[1]
            self.grid.append(Path(((left, level), (right, level)), "axis"))

    def _span(self, column: int, others: Sequence[Fraction]) -> Span:
        ends = [
            Fraction(pick(row[column] for row in samples.rows), samples.scale)
            for samples in self.sets
            for pick in (min, max)
        ]
        low, high = min(*ends, *others), max(*ends, *others)
        # Show the origin if a boundary must pass through it, or if it is near anyway.
        if not self.n.has_bias or max(low, -high) <= high - low:
            low, high = min(low, Fraction(0)), max(high, Fraction(0))
        return span_around(
            low, high, Fraction(3, 10) if self.sets[0].size <= 20 else Fraction(1, 10)
        )

    def at(self, index: int, samples: Samples | None = None) -> Point:
        samples = samples or self.sets[0]
        return self.axes.at(
            samples.rows[index][0], 0 if self.flat else samples.rows[index][1], samples.scale
        )

    def markers(self) -> list[Shape]:
        """The samples. Squares go first and are larger, so that a circle never hides one."""
        places: dict[tuple[int, bool, Point], None] = {}
        for held_back, samples in enumerate(self.sets):
            sides = self.n.problem.sides(samples)
            for index in thinned(range(samples.size), MOST_POINTS):
                places[sides[index], bool(held_back), self.at(index, samples)] = None
        return [
            marker(
                at,
                _FORMS[held_back][side > 0],
                "high" if side > 0 else "low",
                self.dot * (1.15 - 0.1 * side),
            )
            for side, held_back, at in sorted(places)
        ]

    def with_samples(self, shapes: Sequence[Shape]) -> list[Shape]:
        """Those shapes with the samples on top, numbered if they are few."""
        size = self.sets[0].size
        points = list(map(self.at, range(size))) if size <= MOST_NUMBERED else []
        return [*shapes, *self.markers(), *numbered(points, shapes)]

    def line(self, weights: Sequence[Exact], offset: Exact) -> Line:
        return self.axes.line(weights[0], Fraction(0) if self.flat else weights[1], offset)

    def edges(self, vector: Sequence[Exact]) -> list[Line]:
        """Where the high side begins; and where the low side does, if a dead zone parts them."""
        levels, offset = self.n.problem.edges, offset_of(self.n, vector)
        lines = [self.line(vector, offset - level if level else offset) for level in levels]
        all_tie = not any(lines[0])
        return [(0.0, 0.0, 1.0)] if all_tie and self.n.problem.at_zero == "high" else lines

    def nearest_on_boundary(self, vector: Sequence[Exact]) -> list[Fraction]:
        """The boundary's point nearest the middle of the view; none if that is far away."""
        weights = list(map(Fraction, self.n.problem.split(vector)[0]))
        middle = [(span.low + span.high) / 2 for span in self.spans]
        gap = weighted_sum(weights, middle) + offset_of(self.n, vector) - self.n.problem.cut
        reach = Fraction(gap) / weighted_sum(weights, weights)
        moves = [-weight * reach for weight in weights]
        is_near = all(abs(move) <= 3 * span.size for move, span in zip(moves, self.spans))
        return list(map(add, middle, moves)) if is_near else []

    def stroke(self, lines: Sequence[Line], pen: str) -> list[Shape]:
        pairs = (self.axes.positive_side(line)[1] for line in lines)
        return [Path(tuple(ends), pen) for ends in pairs if ends]

    def boundary(self, edges: Sequence[Line], named: bool = False) -> list[Shape]:
        """The high side shaded, the grid, the boundary, and the weight vector standing on it."""
        region, ends = self.axes.positive_side(edges[0])
        shapes: list[Shape] = [Path(tuple(region), "shade", True)] if region else []
        shapes += [*self.grid, *self.stroke(edges, "main")]
        return shapes + self._arrow(edges[0], ends, named) if ends and self.to_scale else shapes

    def _arrow(self, line: Line, ends: list[Point], named: bool) -> list[Shape]:
        full = self.axes.width / 8 + 3

        def along(start: Point, distance: float) -> Point:
            return start[0] + distance * line[0], start[1] + distance * line[1]

        starts = [between(ends[0], ends[1], share) for share in (0.5, 0.3, 0.7, 0.15, 0.85)]
        if self.flat:
            starts = [max(starts, key=lambda point: point[1])]
        elif not self.n.has_bias:
            starts.insert(0, foot(self.axes.at(0, 0), line))
        for length, start in product((full, 0.7 * full), starts):
            if self.axes.contains(start) and self.axes.contains(
                along(start, length + 9 * named), 2
            ):
                shapes = arrow(start, line[:2], length)
                x, y = along(start, length + 6)
                name = axis_name(self.n, "weights")[0]
                return shapes + [Label((x, y - 2.5), name, style="bold")] * named
        return []

    def margin_lines(self, line: Line) -> list[Shape]:
        """From each sample straight to the boundary."""
        if self.flat or not self.to_scale or self.sets[0].size > MOST_NUMBERED or not any(line[:2]):
            return []
        points = map(self.at, range(self.sets[0].size))
        return [Path((at, self.axes.clipped(at, foot(at, line))), "margin") for at in points]

    def step(self, step: Step, ringed: Iterable[int]) -> list[Shape]:
        """The boundary after a step, the one before it, and a ring round each of those samples."""
        shapes = self.boundary(self.edges(step.after))
        if step.updated:
            shapes += self.stroke(self.edges(step.before), "old")
        return shapes + [Circle(self.at(index), self.dot + 3.6, "ring") for index in ringed]

    def drawing(self, shapes: Sequence[Shape], description: str, title: str = "") -> Drawing:
        width, height = self.axes.size
        heading = [Label((self.axes.left + self.axes.width / 2, height - 1), title)] * bool(title)
        return Drawing(
            width, height + 8 * bool(title), [*shapes, *self.frame, *heading], description
        )


def is_drawable(n: Notation) -> bool:
    return n.problem.labels is not None and n.problem.samples.width <= 2


def player_parts(n: Notation, steps: Sequence[Step]) -> tuple[list[Drawing], list[Frame]]:
    """What a player shows all the time, and its frame for the start and for each step."""
    scene = Scene(n, 112) if is_drawable(n) else None
    start = scene.boundary(scene.edges(n.problem.start)) if scene else []
    frames, text = [Frame(0, "The starting weights.", start)], n.digits.text
    for step in steps:
        caption = (
            f"Step {step.step}: {n.convention.sample} {step.sample} has the net {text(step.net)} "
            f"and the error {text(step.error)}. "
            f"{'The weights move.' if step.updated else 'No change.'}"
        )
        shapes = scene.step(step, [step.sample - 1]) if scene else []
        frames.append(Frame(step.step, caption.replace("-", "−"), shapes))
    description = "The samples, and the boundary at this step."
    return [scene.drawing(scene.with_samples([]), description)] if scene else [], frames


def empty_axes(n: Notation) -> Drawing:
    """Squared paper for the samples. Its range comes from them alone."""
    scene = Scene(n, 150)
    return scene.drawing(
        [*scene.axes.grid(squared=True), *scene.grid],
        "Empty axes for the samples and the boundary.",
    )

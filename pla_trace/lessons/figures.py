"""The figures of a solution, with their captions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ..core import Matrix, Vector
from ..document.blocks import Block, Figure, Frame
from ..document.drawing import Drawing
from ..exact import Exact
from ..language import together
from ..runs.record import RecordedStep
from .boundary_scene import BoundaryScene
from .charts import fitted_against_target, fitted_line, leads, nets_by_class, progress_chart
from .context import Context
from .notation import Notation
from .rows_scene import LayerScene, RegionScene
from .scene import MARKERS, Scene, classes_of

_MOST_PANELS = 12
_MOST_PANEL_SAMPLES = 40
_MOST_CHARTED_NEURONS = 4


def scene_for(n: Notation) -> type[Scene] | None:
    """How the weights are drawn; None if the problem has no picture."""
    problem = n.problem
    if not problem.classifies or problem.samples.width > 2 or len(classes_of(n)) > len(MARKERS):
        return None
    if problem.rule.has_row_for_each_class:
        return RegionScene
    return LayerScene if len(problem.start) > 1 else BoundaryScene


def figures_section(c: Context) -> list[Block]:
    if not c.figures:
        return []
    n, matrix = c.n, c.record.matrix
    figures: list[Figure | None]
    if scene := scene_for(n):
        figures = [scene.final(n, matrix), _panels(c, scene)]
    elif c.problem.rule.has_row_for_each_class:
        figures = [leads(n, matrix)]
    else:
        figures = [_neuron_chart(c, row) for row in range(min(len(matrix), _MOST_CHARTED_NEURONS))]
    return [c.heading("Figures"), *filter(None, [*figures, progress_chart(c)])]


def _neuron_chart(c: Context, row: int) -> Figure:
    n, weights = Notation(c.problem.neuron(row)), c.record.matrix[row]
    if c.problem.classifies:
        figure = nets_by_class(n, weights)
    elif c.problem.samples.width == 1:
        figure = fitted_line(n, weights)
    else:
        figure = fitted_against_target(n, weights, n.problem.samples, "training")
    lead = n.say("Neuron {row}.", row=row + 1) if len(c.record.matrix) > 1 else ""
    return figure._replace(caption=together(lead, list(figure.caption)))


def _panels(c: Context, kind: type[Scene]) -> Figure | None:
    n, record = c.n, c.record
    if not record.updates or c.problem.samples.size > _MOST_PANEL_SAMPLES:
        return None
    scene = kind(n, 74)
    shapes = [*scene.picture(c.problem.start), *scene.markers]
    title = _title(n, n.words("Start"), c.problem.start)
    drawings = [scene.drawing(shapes, n.words("The boundary at the start."), title)]
    updates = (step for step in record if step.updated)
    for step in islice(updates, min(record.updates, _MOST_PANELS - 1)):
        causes = sorted({cause.sample - 1 for cause in c.causes(step)})
        text = "The boundary after step {number}, moved by {causes}."
        description = n.words(text, number=step.step, causes=n.samples_named(causes))
        title = _title(n, n.words("Step {number}", number=step.step), step.after)
        drawings.append(
            scene.drawing([*scene.step(step, causes), *scene.markers], description, title)
        )
    which = "The boundary after each update, where it is in view."
    if len(drawings) <= record.updates:
        which = "The boundary after each of the first {count} updates, where it is in view."
    ringed = "The presented {sample} is ringed, and the boundary before the update is dashed."
    if c.schedule.batch:
        ringed = (
            "Each {sample} that moved it is ringed, and the boundary before the update is dashed."
        )
    return Figure(drawings, together(n.say(which, count=len(drawings) - 1), n.say(ringed)))


def _title(n: Notation, name: str, matrix: Matrix) -> str:
    has_boundary = any(any(n.problem.split(row)[0]) for row in matrix)
    return name if has_boundary else n.words("{name}: no boundary", name=name)


def comparison(c: Context, weights: Vector, offset: Exact, name: str) -> list[Block]:
    """The run's boundary beside another, if they can be drawn."""
    if not c.figures or c.problem.samples.width > 2:
        return []
    scene = BoundaryScene(c.n, 170)
    shapes = [
        *scene.picture(c.record.matrix),
        *scene.stroke([scene.line(weights, offset)], "other"),
    ]
    text = "The boundary of this run (solid) and {other} (dashed), where they are in view."
    return [scene.figure(shapes, c.n.words(text, other=c.n.words(name)))]


def player_parts(c: Context, steps: Sequence[RecordedStep]) -> tuple[list[Drawing], list[Frame]]:
    """What a player shows all the time, and its frame for the start and for each step."""
    n, kind = c.n, scene_for(c.n)
    scene = kind(n, 112) if kind else None
    frames = [
        Frame(0, n.words("The starting weights."), scene.picture(c.problem.start) if scene else [])
    ]
    for step in steps:
        shapes = scene.step(step, [step.sample - 1]) if scene else []
        frames.append(Frame(step.step, _frame_caption(n, step), shapes))
    description = n.words("The samples, and the boundary at this step.")
    return [scene.drawing(scene.with_samples([]), description)] if scene else [], frames


def _frame_caption(n: Notation, step: RecordedStep) -> str:
    facts = [n.samples_named([step.sample - 1])]
    for stage in n.problem.rule.asked:
        facts.append(" ".join([n.words(stage), *map(n.digits.text, step.values[stage])]))
    text = (
        "Step {number}: {facts}. The weights move."
        if step.updated
        else "Step {number}: {facts}. No change."
    )
    return n.words(text, number=step.step, facts=", ".join(facts)).replace("-", "−")


def empty_axes(n: Notation, kind: type[Scene]) -> Drawing:
    """Squared paper for the samples. Its range comes from them alone."""
    scene, description = kind(n, 150), n.words("Empty axes for the samples and the boundary.")
    return scene.drawing([*scene.axes.grid(squared=True), *scene.grid], description)

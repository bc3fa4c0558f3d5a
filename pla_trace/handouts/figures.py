"""The figures of a solution, with their captions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ..document.blocks import Block, Figure, Heading
from ..document.drawing import Path
from ..exact import Exact
from .charts import fitted_against_target, fitted_line, nets_by_class, progress_chart
from .context import Context
from .notation import Notation
from .plots import MOST_POINTS, Scene, is_drawable

_MOST_PANELS = 12
_MOST_PANEL_SAMPLES = 40


def figures_section(c: Context) -> list[Block]:
    n, vector = c.n, c.record.vector
    if is_drawable(n):
        figures = [final_boundary(c), _panels(c)]
    elif c.problem.labels:
        figures = [nets_by_class(n, vector)]
    elif c.problem.samples.width == 1:
        figures = [fitted_line(n, vector)]
    else:
        figures = [fitted_against_target(n, vector, c.problem.samples, "training")]
    return [Heading("Figures"), *filter(None, [*figures, progress_chart(n, c.record)])]


def _legend(n: Notation, scene: Scene) -> str:
    assert n.problem.labels
    low, high = map(n.class_of, n.problem.labels)
    text = f" Filled circles are class {high} and open squares class {low}"
    text += "; test samples are filled triangles and open diamonds." if len(scene.sets) > 1 else "."
    if any(samples.size > MOST_POINTS for samples in scene.sets):
        text += f" Of each set, at most {MOST_POINTS} evenly spaced samples are drawn."
    return text + ("" if scene.to_scale else " The axes have different scales.")


def final_boundary(c: Context) -> Figure:
    vector, scene = c.record.vector, Scene(c.n, 170, with_test=True)
    if any(c.record.weights) and not scene.stroke(scene.edges(vector), "main"):
        scene = Scene(c.n, 170, with_test=True, including=scene.nearest_on_boundary(vector))
    edges = scene.edges(vector)
    shapes = scene.boundary(edges, named=True)
    pens = {shape.pen for shape in shapes if isinstance(shape, Path)}
    if "main" in pens:
        margins = [] if c.problem.band else scene.margin_lines(edges[0])
        shapes += margins
        caption = "The final boundary" + ", with the high side shaded" * ("shade" in pens) + "."
        caption += " The weight vector is perpendicular to it." * (
            "arrow" in pens and not scene.flat
        )
        caption += " The dead zone lies between two lines." * bool(c.problem.band)
        caption += " Dashed lines are the margins." * bool(margins)
    elif any(c.record.weights):
        caption = "The final boundary lies outside this view."
    else:
        caption = "The final weights are zero, so there is no boundary to draw."
    if "shade" in pens and "main" not in pens:
        caption += " All of the view is on the high side, and is shaded."
    caption += _legend(c.n, scene)
    return Figure([scene.drawing(scene.with_samples(shapes), caption)], [caption])


def _panels(c: Context) -> Figure | None:
    record = c.record
    if not record.updates or c.problem.samples.size > _MOST_PANEL_SAMPLES:
        return None
    scene = Scene(c.n, 74)
    markers = scene.markers()
    start = scene.boundary(scene.edges(c.problem.start))
    drawings = [
        scene.drawing(
            [*start, *markers], "The boundary at the start.", _title(c, "Start", c.problem.start)
        )
    ]
    for step in islice(
        (step for step in record if step.updated), min(record.updates, _MOST_PANELS - 1)
    ):
        title = _title(c, f"Step {step.step}", step.after)
        causes = list(dict.fromkeys(one.sample - 1 for one in c.batch_of(step) if one.error))
        description = (
            f"The boundary after step {step.step}, moved by {c.n.samples_named(sorted(causes))}."
        )
        shapes = [*scene.step(step, causes), *markers]
        drawings.append(scene.drawing(shapes, description, title))
    which = (
        "each update"
        if len(drawings) > record.updates
        else f"each of the first {len(drawings) - 1} updates"
    )
    sample = c.n.convention.sample
    ringed = f"Each {sample} with an error" if c.problem.batch else f"The presented {sample}"
    caption = (
        f"The boundary after {which}, where it is in view. {ringed} is ringed, and the boundary "
        "before the update is dashed."
    )
    return Figure(drawings, [caption])


def _title(c: Context, name: str, vector: Sequence[Exact]) -> str:
    return name if any(c.problem.split(vector)[0]) else f"{name}: no boundary"


def comparison(c: Context, weights: Sequence[Exact], offset: Exact, name: str) -> Figure:
    """The run's boundary beside another."""
    scene = Scene(c.n, 170)
    shapes = [
        *scene.boundary(scene.edges(c.record.vector)),
        *scene.stroke([scene.line(weights, offset)], "other"),
    ]
    caption = f"The boundary of this run (solid) and {name} (dashed), where they are in view."
    caption += _legend(c.n, scene)
    return Figure([scene.drawing(scene.with_samples(shapes), caption)], [caption])

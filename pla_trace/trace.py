"""The public Trace: the record of a run, and the ways to use it and write it out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .errors import InputError, counted
from .formats.numbers import is_number, vector_of
from .formats.samples import as_list, cells_of_sequences, samples_of
from .learning.evaluation import Prediction, Score, outputs_of, prediction_for, score_of
from .learning.record import Record, Step
from .publishing import Publishable

if TYPE_CHECKING:
    from .document.blocks import Page


class Trace(Record, Publishable):
    """Every step of a run. Index it, slice it or iterate over it.

    >>> import pla_trace
    >>> trace = pla_trace.solve("one-dimensional")
    >>> trace
    <Trace: converged after 4 steps, 1 update, 2 epochs; weights [1], bias 2>
    >>> [step.net for step in trace]
    [-1, -2, 1, -2]
    >>> trace.predict([0]), trace.predict([[-3], [-2]])
    (1, [-1, 1])
    """

    def predict(self, inputs: Any) -> Any:
        """The class of a point, or of each point in a list: its name if the classes have names.

        LMS on targets that are not two classes gives the net.
        """
        points = (
            as_list(inputs)
            if isinstance(inputs, Iterable) and not isinstance(inputs, str)
            else [inputs]
        )
        width = len(self.problem.weights)
        is_single = bool(points) and is_number(points[0]) and not (width == 1 < len(points))
        cells = cells_of_sequences(
            [points] if is_single else points, [0] * (is_single or len(points))
        )
        if not points:
            return []
        samples = samples_of(cells, {})
        self._check_width(samples.width)
        outputs: list[Any] = outputs_of(self.problem._replace(samples=samples), self.vector)
        if names := self.problem.class_names:
            outputs = [names.get(output, output) for output in outputs]
        return outputs[0] if is_single else outputs

    def _check_width(self, found: int) -> None:
        width = len(self.problem.weights)
        if found != width:
            raise InputError(f"expected a point with {counted(width, 'input')}, found {found}")

    def explain(self, point: Any) -> Prediction:
        """A point's net, its class, and the error between the two."""
        inputs = vector_of(point)
        self._check_width(len(inputs))
        return prediction_for(self.problem, self.vector, inputs)

    @property
    def test(self) -> Score | None:
        """How the final weights do on the samples held back, if any were."""
        held_back = self.problem.test_samples
        return held_back and score_of(self.problem, self.vector, held_back)

    def __repr__(self) -> str:
        counts = ", ".join(
            map(counted, (len(self), self.updates, self.epochs), ("step", "update", "epoch"))
        )
        return f"<Trace: {self.stop} after {counts}; weights {self.weights}, bias {self.bias!r}>"

    def _repr_html_(self) -> str:
        from .handouts.context import Context
        from .handouts.solution import sections_page
        from .writers.html import write

        return write(
            [sections_page(Context(self, None, False, False), ("table", "result"), "Trace")], True
        )

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        from .handouts.context import Context
        from .handouts.solution import solution_page

        return [solution_page(Context(self, steps, figures, player))]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        chosen = () if steps == "none" else self.spelt_steps()
        if steps == "updates":
            chosen = (fields for fields in chosen if Step._make(fields).updated)
        if form == "json":
            from .formats.results import trace_json

            return trace_json(self, chosen)
        from .formats.sheets import filled_sheet

        return filled_sheet(self, chosen)

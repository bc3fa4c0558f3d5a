"""The public Trace: the record of a run, and the ways to use it and write it out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .errors import InputError, counted
from .exact import Exact
from .formats.numbers import is_number, vector_of
from .formats.samples import as_list
from .learning.evaluation import Prediction, Score, prediction_for, score_of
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
        if not points or not is_number(points[0]):
            return [self._class_of(point) for point in points]
        if len(self.problem.weights) == 1 < len(points):
            return [self._class_of([point]) for point in points]
        return self._class_of(points)

    def _class_of(self, point: Any) -> str | Exact:
        found = self.explain(point)
        return found.name or (found.net if found.label is None else found.label)

    def explain(self, point: Any) -> Prediction:
        """A point's net, its class, and the error between the two."""
        inputs, width = vector_of(point), len(self.problem.weights)
        if len(inputs) != width:
            raise InputError(
                f"expected a point with {counted(width, 'input')}, found {len(inputs)}"
            )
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
        chosen: Iterable[Step] = () if steps == "none" else self
        if steps == "updates":
            chosen = (step for step in self if step.updated)
        if form == "json":
            from .formats.results import trace_json

            return trace_json(self, chosen)
        from .formats.sheets import filled_sheet

        return filled_sheet(self, chosen)

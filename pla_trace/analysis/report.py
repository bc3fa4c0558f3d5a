"""All the analysis of one run. Each part is worked out when it is first asked for."""

from __future__ import annotations

from functools import cached_property

from .. import limits
from ..exact import Exact, square_root
from ..learning.record import Record
from .bound import Bound, update_bound
from .least_squares import LeastSquares, least_squares_of
from .margins import margins_of, squared_norm
from .pocket import Pocket, pocket_of
from .separation import Separation, separation_of


class Report:
    """A part is None where it has no meaning, or where `left_out` gives a reason."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.problem = record.problem

    @cached_property
    def left_out(self) -> dict[str, str]:
        """The parts that are past a limit, and which limit."""
        samples, reasons = self.problem.samples, {}
        largest = max(samples.scale, samples.largest)
        if samples.width > limits.ANALYSIS_INPUTS:
            reason = f"more than {limits.ANALYSIS_INPUTS} inputs"
        elif samples.size * samples.width**2 > limits.ANALYSIS_PRODUCTS:
            reason = f"more than {limits.ANALYSIS_PRODUCTS:,} for samples times inputs squared"
        elif len(str(largest)) * samples.width > limits.ANALYSIS_DIGITS:
            reason = f"more than {limits.ANALYSIS_DIGITS} for inputs times digits"
        else:
            reason = ""
        if reason:
            reasons = dict.fromkeys(("separation", "least_squares"), f"the data has {reason}")
        if self.record.updates * samples.size > limits.POCKET_NETS:
            reasons["pocket"] = f"updates times samples is more than {limits.POCKET_NETS:,}"
        return reasons

    @cached_property
    def norm(self) -> Exact:
        """The length of the final weight vector, without the bias."""
        return square_root(squared_norm(self.record.weights))

    @cached_property
    def margins(self) -> list[Exact] | None:
        return margins_of(self.problem, self.record.vector)

    @cached_property
    def separation(self) -> Separation | None:
        if self.problem.labels is None or "separation" in self.left_out:
            return None
        return separation_of(self.problem)

    @property
    def separable(self) -> bool | None:
        return self.separation.separable if self.separation else None

    @property
    def best_margin(self) -> Exact | None:
        return self.separation.best.margin if self.separation and self.separation.best else None

    @cached_property
    def bound(self) -> Bound | None:
        return update_bound(self.problem) if self.separable else None

    @cached_property
    def least_squares(self) -> LeastSquares | None:
        return None if "least_squares" in self.left_out else least_squares_of(self.problem)

    @cached_property
    def pocket(self) -> Pocket | None:
        if self.problem.labels is None or "pocket" in self.left_out:
            return None
        return pocket_of(self.record)

"""In what order samples are presented, and for how long."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .. import limits
from ..exact import Exact

PICKING_ORDERS = ("first-mistake", "random-mistake")
DEFAULT_EPOCHS = 1000


class Schedule(NamedTuple):
    size: int  # the number of samples
    order: str | tuple[int, ...] = "cyclic"
    batch: bool = False
    seed: int = 0
    max_epochs: int | None = None
    max_steps: int | None = None
    patience: int | None = None
    tolerance: Exact | None = None
    arithmetic: Literal["exact", "float"] = "exact"

    @property
    def picks_mistakes(self) -> bool:
        return self.order in PICKING_ORDERS

    @property
    def has_free_picks(self) -> bool:
        """Whether a student may take any misclassified sample, so that many runs are right."""
        return self.order == "random-mistake"

    @property
    def pass_length(self) -> int:
        """The steps from one look at whether to stop to the next."""
        return 1 if self.picks_mistakes else self.epoch_length

    @property
    def epoch_length(self) -> int:
        """A pass; or, where each step picks a mistake, as many steps as there are samples."""
        return len(self.order) if isinstance(self.order, tuple) else self.size

    @property
    def has_limit(self) -> bool:
        return self.max_epochs is not None or self.max_steps is not None

    @property
    def stops_at_cycle(self) -> bool:
        """With no limit stated and nothing left to chance, repeated weights prove a cycle."""
        if self.has_limit or self.patience:
            return False
        return self.order not in ("shuffle", "random-mistake")

    @property
    def step_limit(self) -> int:
        """The most steps that the run can take."""
        length = self.epoch_length
        if self.max_epochs is None:
            return self.max_steps or min(DEFAULT_EPOCHS, limits.STEPS // length) * length
        most = self.max_epochs * length
        return min(most, self.max_steps or most)

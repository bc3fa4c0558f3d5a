"""What every section of a solution is written from."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..document.blocks import Paragraph
from ..learning.record import Record, Step
from .notation import Notation

if TYPE_CHECKING:
    from ..analysis.report import Report


class Context:
    """`steps` chooses the rows, and None abridges a long run."""

    def __init__(self, record: Record, steps: str | None, figures: bool, player: bool) -> None:
        self.record, self.problem = record, record.problem
        self.n = Notation(record.problem)
        self.steps, self.figures, self.player = steps, figures, player

    @cached_property
    def report(self) -> Report:
        from ..analysis.report import Report

        return Report(self.record)

    def left_out(self, part: str, what: str) -> Paragraph:
        return Paragraph([f"{what} is left out, because {self.report.left_out[part]}."])

    def batch_of(self, step: Step) -> list[Step]:
        """The steps whose changes an update applies: its own or, in a batch, all of its pass."""
        if not self.problem.batch:
            return [step]
        return self.record[step.step - self.problem.pass_length : step.step]

    @cached_property
    def _chosen(self) -> Sequence[Step]:
        only_updates = "updates-only" in self.n.layout and not self.problem.picks_mistakes
        if self.steps == "updates" or (self.steps is None and only_updates):
            return [step for step in self.record if step.updated or step.error]
        if self.steps == "none":
            return []
        return list(self.record) if len(self.record) <= 200 else self.record

    def excerpt(self, most: int, head: int, tail: int) -> tuple[list[Step], int, list[Step]]:
        """The chosen steps; if over `most`: the first, how many are left out, and the last."""
        steps = self._chosen
        if self.steps or len(steps) <= most:
            return list(steps), 0, []
        return list(steps[:head]), len(steps) - head - tail, list(steps[len(steps) - tail :])

"""Hebb's rule in words."""

from __future__ import annotations

from collections.abc import Sequence

from ...core import Step
from ...document.formulas import Math, bracketed
from ...language import Prose, together
from ..notation import Notation
from .neurons_lesson import NeuronsLesson


class HebbLesson(NeuronsLesson):
    title = "Hebb's rule"
    task = "Train with Hebb's rule on {these}."
    shows_changes = True

    def signal(self, n: Notation) -> Math:
        return n.target

    def signal_value(self, step: Step, row: int) -> Math:
        return self.n.given(step.sample.targets[row])

    def moved_rows(self, step: Step) -> Sequence[int]:
        return range(len(self.n.rows))

    def statement(self) -> list[Prose]:
        net, output, update = super().statement()
        return [update, together(self.n.say("Only afterwards is the net needed."), net), output]

    def update_statement(self) -> Prose:
        text = "At every step, whatever the output, the update is {rule}, with {rates}."
        return self.n.say(text, rule=self.update_rule(), rates=self.rates())

    def verdict(self, step: Step) -> Prose:
        return []


class UnsupervisedHebbLesson(HebbLesson):
    def signal(self, n: Notation) -> Math:
        return n.output if n.spelling["output"] else bracketed(n.output)

    def signal_value(self, step: Step, row: int) -> Math:
        return self.n.number(step.values["output"][row])

    def statement(self) -> list[Prose]:
        return NeuronsLesson.statement(self)

    def update_statement(self) -> Prose:
        text = "There are no targets. At every step the update is {rule}, with {rates}."
        return self.n.say(text, rule=self.update_rule(), rates=self.rates())

    def verdict(self, step: Step) -> Prose:
        return self.tie(step)

"""LMS in words."""

from __future__ import annotations

from ...core import Step, Vector
from ...document.blocks import Block, Equations, Paragraph
from ...document.digits import Digits
from ...document.formulas import Math, equation
from ...exact import Exact
from ...language import Prose
from ..lines import linear_form
from ..notation import Notation
from .perceptron_lesson import ErrorLesson


class LmsLesson(ErrorLesson):
    title = "LMS"
    task = "Train a linear unit with the LMS rule on {these}."
    reason = "The error is not zero"

    def statement(self) -> list[Prose]:
        name = "The output" if len(self.n.rows) == 1 else "The output of neuron j"
        classes = self.n.say("No threshold is applied: the targets are numbers to be fitted.")
        if self.problem.labels:
            text = "No threshold is applied in training. Afterwards the class is {cases}."
            classes = self.n.say(text, cases=self.cases())
        return [self.net_statement(name), classes, self.update_statement()]

    @property
    def shows_rate(self) -> bool:
        return True

    def constants(self) -> list[tuple[Math, Math]]:
        gain = self.n.given(self.n.settings["gain"])
        return (
            super().constants()
            if self.n.settings["gain"] == 1
            else [(gain, gain), *super().constants()]
        )

    def stage_lines(self, stage: str, step: Step) -> list[Math]:
        return super().stage_lines("net" if stage == "output" else stage, step)

    def net_digits(self, net: Exact) -> Digits:
        return self.n.digits

    def tie(self, step: Step) -> Prose:
        return []

    def boundary(self, n: Notation, row: Vector) -> list[Block]:
        if self.problem.labels:
            return super().boundary(n, row)
        fitted = linear_form(n, [*zip(row, n.each_input), (self.problem.offset(row), ())])
        return [Paragraph(n.say("The fitted function is")), Equations([equation(n.net, fitted)])]

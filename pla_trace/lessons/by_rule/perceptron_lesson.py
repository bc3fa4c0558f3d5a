"""The perceptron rule in words, in both its forms."""

from __future__ import annotations

from collections.abc import Sequence

from ...core import Step
from ...document.formulas import Math, bracketed, difference, equation
from ...language import Prose, listed, together
from ..notation import Notation
from .neurons_lesson import NeuronsLesson


class ErrorLesson(NeuronsLesson):
    why_update = "No square is negative, so the change has the sign of the error"
    reason = "The output differs from the target"

    @property
    def worked_stages(self) -> Sequence[str]:
        """A convention with no symbol for the error writes it out inside the update."""
        return [s for s in self.problem.rule.asked if s != "error" or self.n.spelling["error"]]

    def signal(self, n: Notation) -> Math:
        return n.error if n.spelling["error"] else bracketed(n.error)

    def signal_value(self, step: Step, row: int) -> Math:
        n, target = self.n, step.sample.targets[row]
        output, error = step.values["output"][row], step.values["error"][row]
        if n.spelling["error"] or target - output != error:
            return n.number(error)
        return difference(n.given(target), n.number(output))

    def update_statement(self) -> Prose:
        n = self.n.any_row
        text = "With {target} for the target, the update is {rule}, with {rates}."
        if n.spelling["error"]:
            text = "The error is {error}, and the update is {rule}, with {rates}."
        error = equation(n.error, difference(n.target, n.output))
        return n.say(
            text, target=n.target, error=error, rule=self.update_rule(), rates=self.rates()
        )

    def verdict(self, step: Step) -> Prose:
        n, wrong = self.n, self.moved_rows(step)
        action = n.words("note the change" if self.problem.schedule.batch else "update")
        if len(n.rows) == 1:
            text = (
                "{reason}, so {action}:" if wrong else "The output matches the target: no change."
            )
        elif not wrong:
            text = "Every output matches its target: no change."
        elif len(wrong) == len(n.rows):
            text = "Every neuron has an error, so {action}:"
        elif len(wrong) == 1:
            text = "Only neuron {rows} has an error, so {action}:"
        else:
            text = "Only neurons {rows} have an error, so {action}:"
        rows = listed(n.rows[row].row for row in wrong) if wrong else ""
        return together(
            self.tie(step), n.say(text, reason=n.words(self.reason), action=action, rows=rows)
        )


class LabelLesson(ErrorLesson):
    why_update = "No square is negative, so the change has the sign of the target"

    def signal(self, n: Notation) -> Math:
        return n.target

    def signal_value(self, step: Step, row: int) -> Math:
        return self.n.given(step.sample.targets[row])

    def update_statement(self) -> Prose:
        text = (
            "When the output differs from the target {target}, the update is {rule}, with {rates}."
        )
        return self.n.say(text, target=self.n.target, rule=self.update_rule(), rates=self.rates())

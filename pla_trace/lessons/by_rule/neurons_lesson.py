"""What the lessons on neurons with a threshold share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

from ...core import Matrix, Step, Vector
from ...document.blocks import Block, Heading, Paragraph
from ...document.digits import Digits
from ...document.formulas import Math, difference, equation, formula
from ...exact import Exact
from ...language import Prose, together
from ..lines import boundary_block
from ..notation import Notation
from .lesson import Lesson


class NeuronsLesson(Lesson):
    @abstractmethod
    def signal(self, n: Notation) -> Math:
        """The factor of the push that differs from step to step."""

    @abstractmethod
    def signal_value(self, step: Step, row: int) -> Math:
        """Its number in one step."""

    @abstractmethod
    def update_statement(self) -> Prose: ...

    def statement(self) -> list[Prose]:
        name = "The net input" if len(self.n.rows) == 1 else "The net input of neuron j"
        return [self.net_statement(name), self.output_statement(), self.update_statement()]

    def cases(self) -> Prose:
        """A phrase with the class that each net gives."""
        n, step = self.n.any_row, self.problem.threshold
        lower, upper = n.number(step.lower), n.number(step.upper)
        between = formula("{} = {}", n.net, upper)
        if step.dead_zone:
            between = formula("{} ≤ {} ≤ {}", lower, n.net, upper)
        return n.say(
            "{high} if {above}, {low} if {below}, and {tie} if {between}",
            above=formula("{} > {}", n.net, upper),
            below=formula("{} < {}", n.net, lower),
            between=between,
            **{name: n.number(label) for name, label in zip(("low", "high", "tie"), step)},
        )

    def output_statement(self) -> Prose:
        n, step = self.n.any_row, self.problem.threshold
        text = "The output {output} is {cases}."
        if step.at_zero == "mistake" and self.problem.labels:
            text = "The output {output} is {cases}, which is always a mistake."
        sentences = [n.say(text, output=equation(n.output, n.activated(n.net)), cases=self.cases())]
        if step.level:
            fixed = equation(n.threshold, n.number(step.level))
            sentences.append(n.say("The threshold {threshold} is fixed.", threshold=fixed))
        if step.dead_zone:
            zone = equation(n.dead_zone, n.number(step.dead_zone))
            sentences.append(n.say("The dead zone reaches {zone} each way.", zone=zone))
        return together(*sentences)

    def stage_lines(self, stage: str, step: Step) -> list[Math]:
        if stage == "net":
            return super().stage_lines(stage, step)
        line = self._output_line if stage == "output" else self._error_line
        return [line(n, step, row) for row, n in enumerate(self.n.rows)]

    def _output_line(self, n: Notation, step: Step, row: int) -> Math:
        net, output = step.values["net"][row], step.values["output"][row]
        numbers = n.activated(self.net_digits(net).math(net), n.given(self.problem.threshold.level))
        return equation(n.output, n.activated(n.net)) + formula(
            "= {} = {}", numbers, n.number(output)
        )

    def _error_line(self, n: Notation, step: Step, row: int) -> Math:
        numbers = difference(
            n.given(step.sample.targets[row]), n.number(step.values["output"][row])
        )
        symbols = difference(n.target, n.output)
        return equation(n.error, symbols, numbers, n.number(step.values["error"][row]))

    def net_digits(self, net: Exact) -> Digits:
        """Enough digits that a net cannot pass for a tie."""
        digits, step = self.n.digits, self.problem.threshold
        shown = digits.text(net)
        if (
            shown.rounded
            and digits.decimals is not None
            and Exact(shown) in (step.lower, step.upper)
        ):
            return digits._replace(decimals=None)
        return digits

    def push(self, n: Notation) -> Math:
        return sum((name for name, _ in self.constants()), ()) + self.signal(n)

    def factors(self, step: Step, row: int) -> list[Math]:
        return [*(number for _, number in self.constants()), self.signal_value(step, row)]

    def moved_rows(self, step: Step) -> Sequence[int]:
        return [row for row, error in enumerate(step.values["error"]) if error]

    def update_lines(self, step: Step) -> list[Math]:
        rows = (
            self.row_update(step, row, self.factors(step, row)) for row in self.moved_rows(step)
        )
        return [line for lines in rows for line in lines]

    def tie(self, step: Step) -> Prose:
        """A sentence on a net that the tie rule decides, if there is one."""
        threshold = self.problem.threshold
        if not any(threshold.lower <= net <= threshold.upper for net in step.values["net"]):
            return []
        place = "exactly on the threshold" if threshold.level else "exactly zero"
        place = self.n.words("inside the dead zone" if threshold.dead_zone else place)
        if len(self.n.rows) > 1:
            return self.n.say("A net is {place}, so the tie rule decides its output.", place=place)
        return self.n.say("The net is {place}, so the tie rule decides this step.", place=place)

    def boundaries(self, matrix: Matrix) -> list[Block]:
        if len(matrix) == 1:
            return self.boundary(self.n, matrix[0])
        blocks: list[Block] = []
        for n, row in zip(self.n.rows, matrix):
            blocks += [Heading(n.words("Neuron {row}", row=n.row), 3), *self.boundary(n, row)]
        return blocks

    def boundary(self, n: Notation, row: Vector) -> list[Block]:
        weights, levels = self.problem.split(row)[0], self.problem.threshold.edges
        if not any(weights):
            text = (
                "Every input's weight is zero, so there is no boundary: all points get the same "
                "output."
            )
            return [Paragraph(n.say(text))]
        edges = [formula("{} = {}", n.net, n.given(level)) for level in levels]
        text = "The decision boundary is where {first}:"
        if len(levels) > 1:
            text = "The dead zone lies between two boundaries, where {first} and where {last}:"
        lines = [boundary_block(n, weights, self.problem.offset(row), level) for level in levels]
        return [Paragraph(n.say(text, first=edges[0], last=edges[-1])), *lines]

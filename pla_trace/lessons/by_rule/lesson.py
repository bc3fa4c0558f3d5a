"""What every rule's lesson shares: the net and the update, in symbols and then in numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ...core import Matrix, Step, Vector, change_made
from ...document.blocks import Block
from ...document.digits import Digits
from ...document.formulas import Math, equation, formula, indexed, operand, product, symbol, total
from ...exact import Exact
from ...language import Prose, series
from ..notation import Notation


class Lesson(ABC):
    """The steps that it works out are in exact numbers."""

    title: ClassVar[str] = "The perceptron"  # of a problem that has none
    task: ClassVar[str] = "Train a perceptron on {these}."
    why_update: ClassVar[str] = ""  # what follows from the change to the net; empty if nothing
    shows_changes: ClassVar[bool] = False  # in the step table, whatever the convention

    def __init__(self, n: Notation) -> None:
        self.n, self.problem = n, n.problem

    @abstractmethod
    def statement(self) -> list[Prose]:
        """The rule, a stage to an item."""

    @abstractmethod
    def verdict(self, step: Step) -> Prose:
        """Why the weights move at this step, or do not."""

    @abstractmethod
    def boundaries(self, matrix: Matrix) -> list[Block]:
        """Where these weights part the classes."""

    @abstractmethod
    def push(self, n: Notation) -> Math:
        """What an update multiplies the inputs by, in the symbols of one row."""

    @abstractmethod
    def update_lines(self, step: Step) -> list[Math]:
        """The update of one step; in a batch, its share of the update."""

    @property
    def worked_stages(self) -> Sequence[str]:
        """Those that get a line of their own."""
        return self.problem.rule.asked

    def stage_lines(self, stage: str, step: Step) -> list[Math]:
        """A stage worked out. This is the net's; a lesson adds those of its other stages."""
        rows = zip(self.n.rows, step.before.weights, step.values["net"])
        return [
            equation(
                n.net,
                n.net_formula(step.sample.number),
                self._net_terms(row, step.sample.inputs),
                self.net_digits(net).math(net),
            )
            for n, row, net in rows
        ]

    def _net_terms(self, row: Vector, inputs: Vector) -> Math:
        n = self.n
        terms = [product(n.number(weight), n.given(x)) for weight, x in zip(row, inputs)]
        if n.has_bias and not n.bias_sign and n.style != "augmented":
            terms[-1] = n.number(row[-1])
        return total(n.in_order(terms))

    def net_digits(self, net: Exact) -> Digits:
        return self.n.digits

    def net_statement(self, name: str) -> Prose:
        n = self.n.any_row
        slots = {"name": n.words(name), "net": equation(n.net, n.net_formula()), "bias": n.bias}
        if n.style == "augmented":
            x0 = equation(
                indexed(symbol(n.spelling["inputs"]), 0), n.number(self.problem.bias_input or 0)
            )
            text = "{name} is {net}, with {x0} prepended, so that {bias} is the bias."
            return n.say(text, x0=x0, **slots)
        if n.has_bias:
            return n.say("{name} is {net}, where {bias} is the bias.", **slots)
        return n.say("{name} is {net}, with no bias.", **slots)

    @property
    def shows_rate(self) -> bool:
        return self.problem.rate != 1 or "omit-unit-rate" not in self.n.layout

    def constants(self) -> list[tuple[Math, Math]]:
        """The factors of every push, each as a symbol and as a number."""
        return [(self.n.rate, self.n.given(self.problem.rate))] if self.shows_rate else []

    def bias_push(self, n: Notation) -> Math:
        return self.push(n) + (n.bias_rate if n.shows_bias_rate else ()) + n.bias_sign or symbol(
            "1"
        )

    def update_rule(self, sign: str = "+") -> Prose:
        n = self.n.any_row
        name, x = n.weights, n.inputs
        if n.style == "each" and len(n.each_weight) > 1:
            name, x = (indexed(symbol(n.spelling[role]), "i") for role in ("weights", "inputs"))
        elif n.style == "each":
            name, x = n.each_weight[0], n.each_input[0]
        rules = [n.assignment(name, self.push(n) + x, sign)]
        if n.has_bias and n.style != "augmented":
            rules = n.in_order([*rules, n.assignment(n.bias, self.bias_push(n), sign)])
        return series(rules)

    def rates(self) -> Prose:
        """A phrase with the values of the update's constants."""
        n, stated = self.n, []
        if self.shows_rate:
            stated.append(equation(n.rate, n.number(self.problem.rate)))
        if n.shows_bias_rate:
            stated.append(equation(n.bias_rate, n.number(self.problem.bias_rate)))
        return series(stated) or n.say("a learning rate of 1")

    def change(self, step: Step) -> Matrix:
        """What a step adds to the weights, now or at the end of its batch."""
        return change_made(self.problem.rule, step.sample, step.values)

    def row_update(self, step: Step, row: int, factors: list[Math], sign: str = "+") -> list[Math]:
        """The update of one row. `factors` are the numbers in its push."""
        n, inputs = self.n.rows[row], step.sample.inputs
        if n.style == "each":
            pairs = zip(n.each_input, inputs)
            changes = [(self.push(n) + x, product(*factors, n.given(value))) for x, value in pairs]
        else:
            numbers = (product(*factors) if factors else ()) + n.as_given.row(n.as_shown(inputs))
            changes = [(self.push(n) + n.sample(step.sample.number), numbers)]
        if n.has_bias and n.style != "augmented":
            changes.append((self.bias_push(n), self._bias_change(factors)))
        if self.problem.schedule.batch:
            minus = formula("neg") if sign == "-" else ()
            shares = zip(n.parts(self.change(step)[row]), changes)
            lines = [
                equation(formula("Delta") + name, minus + symbols, minus + numbers, share)
                for (name, share), (symbols, numbers) in shares
            ]
            return n.in_order(lines)
        olds, news = n.parts(step.before.weights[row]), n.parts(step.after.weights[row])
        lines = []
        for (name, old), (symbols, numbers), (_, new) in zip(olds, changes, news):
            worked = formula(f"{{}} {sign} {{}}", old, operand(numbers))
            lines.append(equation(n.assignment(name, symbols, sign), worked, new))
        return n.in_order(lines)

    def _bias_change(self, factors: list[Math]) -> Math:
        n, factors = self.n, list(factors)
        if n.shows_bias_rate:
            factors.append(n.given(self.problem.bias_rate))
        if n.bias_sign:
            factors.append(n.number(-1))
        if len(factors) == 1 and n.spelling["error"]:
            return factors[0]
        return product(*factors) if factors else n.number(1)

    def batch_lines(self, step: Step, batch: Sequence[Step] = ()) -> list[Math]:
        """The sum of a pass's changes, applied. It is spelt out if its steps are given."""
        changes, lines = [self.change(one) for one in batch], []
        for row, (n, before, after) in enumerate(
            zip(self.n.rows, step.before.weights, step.after.weights)
        ):
            sums = n.parts([new - old for old, new in zip(before, after)])
            shares = [n.parts(change[row]) for change in changes]
            own = []
            for place, ((name, old), (_, new)) in enumerate(zip(n.parts(before), n.parts(after))):
                added = total([old, *(share[place][1] for share in shares)]) if shares else ()
                rule = n.assignment(name, formula("Σ Delta {}", name))
                own.append(equation(rule, added, total([old, sums[place][1]]), new))
            lines += n.in_order(own)
        return lines

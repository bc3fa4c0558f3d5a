"""A problem's symbols, and its general formulas written in them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from ..document.digits import USUAL_SIGNIFICANT, Digits
from ..document.formulas import (
    Math,
    bracketed,
    difference,
    equation,
    formula,
    indexed,
    symbol,
    total,
)
from ..errors import counted, listed
from ..exact import Exact
from ..learning.conventions import CONVENTIONS, symbols_of
from ..learning.problem import Problem

Item = TypeVar("Item")
MOST_SPELT_OUT = 4  # inputs, above which a general formula uses vectors


class Notation:
    def __init__(self, problem: Problem, in_full: bool = False) -> None:
        self.problem = problem
        self.convention = convention = CONVENTIONS[problem.convention]
        self.layout = convention.layout
        handout = problem.handout
        self.digits = Digits(handout.decimals, handout.fractions, in_full, _significant(problem))
        self.number = self.digits.math
        # What the problem states is never rounded to the displayed decimals.
        self.as_given = self.digits._replace(in_full=True)
        self.given = self.as_given.math
        self.spelling = spelling = symbols_of(problem)
        self.linear = problem.rule == "lms"
        self.has_bias = problem.bias is not None
        self.style = convention.update
        if self.style == "each" and len(problem.weights) > MOST_SPELT_OUT:
            self.style = "vector"
        if self.style == "augmented" and (not self.has_bias or problem.bias_rate != 1):
            self.style = "vector"

        self.target, self.rate = symbol(spelling["target"]), symbol(spelling["rate"])
        self.bias, self.bias_rate = symbol(spelling["bias"]), symbol(spelling["bias_rate"])
        self.threshold, self.dead_zone = (
            symbol(spelling["threshold"]),
            symbol(spelling["dead_zone"]),
        )
        self.weights, self.inputs = (
            symbol(spelling["weights"], True),
            symbol(spelling["inputs"], True),
        )
        self.net = symbol((self.linear and spelling["output"]) or spelling["net"])
        self.activation = symbol(self._activation_name())
        self.output = self.net if self.linear else self._or("output", self.activated(self.net))
        self.error = self._or("error", difference(self.target, self.output))
        self.stages = {"net": self.net, "output": self.output, "error": self.error}

        numbers = range(1, len(problem.weights) + 1)
        single = symbol(spelling["inputs"])
        self.each_input = [indexed(single, i) for i in numbers] if len(numbers) > 1 else [single]
        self.each_weight = [indexed(symbol(spelling["weights"]), i) for i in numbers]
        self.each_moved = self.each_weight + [self.bias] * self.has_bias

    def _or(self, role: str, written_out: Math) -> Math:
        return symbol(self.spelling[role]) if self.spelling[role] else written_out

    def _activation_name(self) -> str:
        """The convention's name for it, if that name is true of these labels."""
        name, signed = self.spelling["activation"], self.problem.has_labels(-1, 1)
        if name == "hardlim" and not self.problem.has_labels(0, 1):
            return "hardlims" if signed else "step"
        return "step" if name == "sign" and not signed else name

    def in_order(self, vector: Sequence[Item]) -> list[Item]:
        """What goes with the weights and then the bias, in the order that the convention writes."""
        if self.has_bias and "bias-first" in self.layout:
            return [vector[-1], *vector[:-1]]
        return list(vector)

    def as_shown(self, inputs: Sequence[Exact]) -> list[Exact]:
        """A sample's inputs, with the constant among them if the convention writes it there."""
        augmented = self.style == "augmented"
        return self.in_order(self.problem.extended(inputs)) if augmented else list(inputs)

    def activated(self, net: Math, threshold: Math = ()) -> Math:
        if self.problem.threshold:
            net = difference(net, threshold or self.threshold)
        return self.activation + bracketed(net)

    def net_digits(self, net: Exact) -> Digits:
        """Enough digits that a net cannot pass for a tie."""
        shown = self.digits.text(net)
        if shown.rounded and not self.linear and self.digits.decimals is not None:
            gap = abs(Exact(shown) - self.problem.threshold)
            return (
                self.digits._replace(decimals=None)
                if gap == self.problem.dead_zone
                else self.digits
            )
        return self.digits

    def visible(self, value: Exact) -> Math:
        """A number that the displayed decimals may round, but never to zero."""
        vanishes = value and self.digits.decimals is not None and not Exact(self.digits.text(value))
        return (self.digits._replace(decimals=None) if vanishes else self.digits).math(value)

    def sample(self, number: int | None) -> Math:
        return indexed(self.inputs, number) if number else self.inputs

    def net_formula(self, sample: int | None = None) -> Math:
        if self.style == "each":
            terms = [weight + x for weight, x in zip(self.each_weight, self.each_input)]
        else:
            terms = [formula("{} ^T {}", self.weights, self.sample(sample))]
        if self.has_bias and self.style != "augmented":
            negated = self.problem.bias_input < 0
            terms.append(formula("{} ( neg 1 )", self.bias) if negated else self.bias)
            terms = self.in_order(terms)
        return total(terms)

    @cached_property
    def push(self) -> Math:
        """What an update multiplies the inputs by."""
        problem = self.problem
        gain = self.given(problem.gain) if self.shows_gain else ()
        signal = self.target if problem.rule == "label" else self.error
        written_out = problem.rule != "label" and not self.spelling["error"]
        return (
            gain
            + (self.rate if self.shows_rate else ())
            + (bracketed(signal) if written_out else signal)
        )

    @cached_property
    def shows_gain(self) -> bool:
        return self.linear and self.problem.gain != 1

    @cached_property
    def shows_rate(self) -> bool:
        return self.linear or self.problem.rate != 1 or "omit-unit-rate" not in self.layout

    @cached_property
    def shows_bias_rate(self) -> bool:
        return self.has_bias and (self.problem.bias_rate != 1 or "always-bias-rate" in self.layout)

    @cached_property
    def bias_push(self) -> Math:
        sign = formula("( neg 1 )") if self.problem.bias_input < 0 else ()
        return self.push + (self.bias_rate if self.shows_bias_rate else ()) + sign

    def assignment(self, name: Math, change: Math) -> Math:
        if "old-and-new" in self.layout:
            return formula("{} ^new = {} ^old + {}", name, name, change)
        return formula("{} ← {} + {}", name, name, change)

    def values(self, vector: Sequence[Exact]) -> list[str | Math]:
        """The weights and bias, stated in a sentence."""
        if self.style == "augmented":
            return [equation(self.weights, self.digits.row(self.in_order(vector)))]
        if self.style == "each":
            stated = [equation(name, self.number(x)) for name, x in zip(self.each_moved, vector)]
        else:
            weights, bias = self.problem.split(vector)
            stated = [equation(self.weights, self.digits.row(weights))]
            stated += [] if bias is None else [equation(self.bias, self.number(bias))]
        return in_a_list(self.in_order(stated))

    def samples_named(self, indices: Sequence[int]) -> str:
        """Such as 'patterns 1 and 3', or only how many if they are many."""
        word = self.convention.sample
        if not 0 < len(indices) <= 10:
            return counted(len(indices), word) if indices else f"no {word}"
        return f"{word}{'s' * (len(indices) > 1)} {listed(index + 1 for index in indices)}"

    def class_of(self, label: Exact) -> str:
        """A label, with its class's name if it has one."""
        name = self.problem.class_names.get(label)
        text = self.digits.text(label).replace("-", "−")
        return f"{name} ({text})" if name else text


def _significant(problem: Problem) -> int:
    """Large inputs magnify what is rounded off an LMS weight, so more digits are shown."""
    samples = problem.samples
    is_magnified = problem.rule == "lms" and samples.largest >= 100 * samples.scale
    return 6 if is_magnified else USUAL_SIGNIFICANT


def in_a_list(items: Sequence[Math]) -> list[str | Math]:
    """Formulas with commas and an 'and' between them."""
    joints = [", "] * (len(items) - 2) + [" and ", ""]
    return [
        part for item, joint in zip(items, joints[-len(items) :]) for part in (item, joint) if part
    ]


def sentence(template: str, *parts: str | Math | list[str | Math]) -> list[str | Math]:
    """Prose with text, a formula or a list of them at each `$`."""
    text: list[str | Math] = []
    for words, part in zip(template.split("$"), (*parts, "")):
        text.append(words)
        text += part if isinstance(part, list) else [part]
    return [part for part in text if part]

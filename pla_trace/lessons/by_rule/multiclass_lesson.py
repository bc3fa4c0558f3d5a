"""The multi-class perceptron in words."""

from __future__ import annotations

from itertools import combinations
from operator import sub

from ...core import Matrix, Step
from ...document.blocks import Block, Paragraph
from ...document.formulas import Math, equation, formula, row
from ...exact import ZERO
from ...language import Prose, listed, together
from ...rules.multiclass import MulticlassRule
from ..lines import boundary_block
from ..notation import Notation
from .lesson import Lesson

_MOST_PAIRED = 4  # classes whose boundaries are all written out
_TIES = {
    "first": "A tie goes to the class listed first.",
    "last": "A tie goes to the class listed last.",
}
_WHO_MOVES = {
    "winner": "After a wrong output, the true class gains, {gain}, and the class that won loses, "
    "{loss}, with {rates}.",
    "rivals": "If there is a rival, the true class gains, {gain}, and every rival loses, {loss}, "
    "with {rates}.",
    "all": "If there is a rival, the true class gains, {gain}, and every other class loses, "
    "{loss}, with {rates}.",
}


class MulticlassLesson(Lesson):
    title = "The multi-class perceptron"
    task = "Train a multi-class perceptron on {these}."

    @property
    def rule(self) -> MulticlassRule:
        assert isinstance(self.problem.rule, MulticlassRule)
        return self.problem.rule

    def statement(self) -> list[Prose]:
        n, rule = self.n, self.rule
        text = "Each class j has weights of its own, in the order {rows}."
        rows = n.say(text, rows=listed(self.problem.row_names))
        if min(rule.classes) < 0:
            text = "The classes {classes} each have weights of their own, numbered j = {rows}."
            rows = n.say(
                text,
                classes=listed(map(n.class_of, rule.classes)),
                rows=listed(self.problem.row_names),
            )
        output = n.say("The output {output} is the class with the largest net.", output=n.output)
        rival = ""
        if rule.demote != "winner" and rule.margin:
            rival = "A rival is another class whose net plus {margin} is at least the true class's."
        elif rule.demote != "winner":
            rival = "A rival is another class whose net is at least the true class's."
        gain, loss = self.update_rule(), self.update_rule("-")
        update = n.say(_WHO_MOVES[rule.demote], gain=gain, loss=loss, rates=self.rates())
        return [
            together(rows, self.net_statement("The net input of class j")),
            together(output, n.say(_TIES[rule.ties])),
            together(n.say(rival, margin=n.given(rule.margin)), update),
        ]

    def stage_lines(self, stage: str, step: Step) -> list[Math]:
        if stage == "net":
            return super().stage_lines(stage, step)
        n, (winner,) = self.n, step.values["output"]
        nets = row(map(n.number, step.values["net"]))
        return [formula("{} = argmax {} = {}", n.output, nets, n.number(winner))]

    def push(self, n: Notation) -> Math:
        return n.rate if self.shows_rate else ()

    def update_lines(self, step: Step) -> list[Math]:
        factors, lines = [number for _, number in self.constants()], []
        for place, push in enumerate(self.rule.pushes(step.sample, step.values)):
            if push:
                lines += self.row_update(step, place, factors, "+" if push > 0 else "-")
        return lines

    def verdict(self, step: Step) -> Prose:
        n, nets, rule = self.n, step.values["net"], self.rule
        losers = rule.losers(step.sample, step.values)
        tie = n.say("The largest nets are equal.") if nets.count(max(nets)) > 1 else []
        if not losers:
            text = "Class {target} wins, which is right: no change."
        elif rule.demote == "winner":
            text = (
                "Class {losers} wins where class {target} should, so {target} gains and {losers} "
                "loses:"
            )
        elif len(losers) == 1:
            text = "Class {target} has a rival, so it gains, and class {losers} loses:"
        else:
            text = "Class {target} has a rival, so it gains, and classes {losers} lose:"
        target = n.class_of(step.sample.targets[0])
        return together(tie, n.say(text, target=target, losers=listed(map(n.class_of, losers))))

    def boundaries(self, matrix: Matrix) -> list[Block]:
        n, problem = self.n, self.problem
        text = "Each class takes the region where its net is the largest."
        blocks: list[Block] = [Paragraph(n.say(text))]
        pairs = combinations(zip(n.rows, matrix), 2) if len(matrix) <= _MOST_PAIRED else ()
        for (first, one), (second, other) in pairs:
            gap = list(map(sub, one, other))
            if any(weights := problem.split(gap)[0]):
                where = n.say("{tie} where", tie=equation(first.net, second.net))
                blocks += [Paragraph(where), boundary_block(n, weights, problem.offset(gap), ZERO)]
        return blocks

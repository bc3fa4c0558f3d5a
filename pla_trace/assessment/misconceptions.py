"""Misconceptions: each is a small change to the rule, run as the rule is.

To add one, add an entry to MISCONCEPTIONS.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..learning.problem import Problem
from ..learning.record import Record
from ..learning.rule import Number, Rule, Vector
from ..learning.units import fraction_units

NET, OUTPUT, ERROR, UPDATE = range(4)

Change = tuple[Vector, Number, Number]  # inputs, target, error


class Attempt(NamedTuple):
    """All that one step starts from."""

    problem: Problem
    rule: Rule
    weights: Vector
    gathered: Sequence[Change]  # what the earlier steps of a batch are waiting to apply
    inputs: Vector
    target: Number
    earlier: Sequence[Vector] = ()  # weights that were in use before these
    applies: bool = True  # False in the middle of a batch

    def replayed(self, stage: int, known: Sequence[Number] = ()) -> Vector:
        """The result of a stage, going on from the `known` results of the first stages."""
        rule, values = self.rule, list(known)
        if len(values) == NET:
            values.append(rule.net(self.weights, self.inputs))
        if len(values) == OUTPUT <= stage:
            values.append(rule.output(values[NET]))
        if len(values) == ERROR <= stage:
            values.append(rule.error(self.target, values[OUTPUT]))
        if stage < UPDATE:
            return [values[stage]]
        if not self.applies:
            return self.weights
        weights = self.weights
        for change in (*self.gathered, (self.inputs, self.target, values[ERROR])):
            weights = rule.update(weights, *change)
        return weights

    def with_rule(self, **changes: Number) -> Attempt:
        return self._replace(rule=self.rule.changed(**changes))

    def with_rates(self, factor: Number, bias_only: bool = False) -> Attempt:
        rates = self.rule.rates
        kept = len(rates) - 1 if bias_only else 0
        return self.with_rule(rates=[*rates[:kept], *(rate * factor for rate in rates[kept:])])


class Misconception(NamedTuple):
    title: str
    hint: str  # never gives a value away
    # For each stage where the wrong rule first acts: the attempts that a student might make.
    twists: dict[int, Callable[[Attempt], Sequence[Attempt]]]


class _ReversedError(Rule):
    def error(self, target: Number, output: Number) -> Number:
        return output - target


class _AlwaysUpdating(Rule):
    def update(self, weights: Vector, inputs: Vector, target: Number, error: Number) -> Vector:
        return Rule.update(self, weights, inputs, target, error or target)


class _ThresholdedError(Rule):
    def error(self, target: Number, output: Number) -> Number:
        return target - self.changed(linear=False).output(output)


def other_ties(at: Attempt) -> list[Attempt]:
    low, high = at.rule.low, at.rule.high
    return [at.with_rule(tie=tie) for tie in (low, high, (low + high) / 2)]


def _other_low(at: Attempt) -> list[Number]:
    return [low for low in (0, -1) if low != at.rule.low and not at.rule.linear]


def _other_outputs(at: Attempt) -> list[Attempt]:
    rule = at.rule
    return [
        at.with_rule(low=low, high=1, tie={rule.low: low, rule.high: 1}.get(rule.tie, 0))
        for low in _other_low(at)
    ]


def _other_targets(at: Attempt) -> list[Attempt]:
    return [at._replace(target=low) for low in _other_low(at) if at.target == at.rule.low]


def _without_bias(at: Attempt) -> list[Attempt]:
    return [at._replace(inputs=[*at.inputs[:-1], 0])] * (at.problem.bias is not None)


def _without_rate(at: Attempt) -> list[Attempt]:
    """Left out everywhere, with the LMS factor too, or on only the bias or only the weights."""
    rate = Fraction(at.problem.rate)
    attempts = [at.with_rates(1 / rate)]
    if at.rule.linear:
        attempts.append(attempts[0].with_rates(1 / Fraction(at.problem.gain)))
    if at.problem.bias is not None:
        attempts += [
            at.with_rates(1 / rate, bias_only=True),
            attempts[0].with_rates(rate, bias_only=True),
        ]
    return attempts


def _with_old_weights(at: Attempt) -> list[Attempt]:
    return [at._replace(weights=old) for old in at.earlier]


def _flipped_bias_input(at: Attempt) -> list[Attempt]:
    flipped = at._replace(inputs=[*at.inputs[:-1], 1])
    return [flipped] * (at.problem.bias is not None and at.problem.bias_input < 0)


def _updating_anyway(at: Attempt) -> list[Attempt]:
    always = at.with_rule(kind=_AlwaysUpdating)
    side = 1 if at.target == at.rule.high else -1
    return [] if at.rule.linear else [always, always._replace(target=side)]


def _thresholded(at: Attempt) -> list[Attempt]:
    """Cut at the problem's threshold or at zero, into its own labels or into signs."""
    rule = at.rule
    return [
        at.with_rule(linear=False, low=low, high=high, tie=tie, lower=cut, upper=cut)
        for low, high in ({(rule.low, rule.high), (-1, 1)} if rule.linear else ())
        for tie in (low, high)
        for cut in {rule.upper, 0}
    ]


MISCONCEPTIONS = {
    "tie-rule": Misconception(
        "The wrong output for a net exactly on the threshold",
        "This net is a tie. Look again at what the problem says the output is then.",
        {OUTPUT: other_ties},
    ),
    "error-sign": Misconception(
        "The sign of the error reversed",
        "The error is the target minus the output, and the update is added to the weights.",
        {
            ERROR: lambda at: [at.with_rule(kind=_ReversedError)],
            UPDATE: lambda at: [at.with_rates(-1)],
        },
    ),
    "bias-not-updated": Misconception(
        "The bias not updated",
        "The bias is a weight too: it moves whenever the others do.",
        {UPDATE: lambda at: [at.with_rates(0, bias_only=True)] * (at.problem.bias is not None)},
    ),
    "bias-left-out": Misconception(
        "The bias left out of the net",
        "The net includes the bias as well as the weighted inputs.",
        {NET: _without_bias},
    ),
    "rate-left-out": Misconception(
        "The learning rate left out",
        "Multiply each change by the learning rate before you add it.",
        {UPDATE: _without_rate},
    ),
    "factor-two": Misconception(
        "An update twice or half its size",
        "Textbooks differ by a factor of 2 here. Use the update formula that this problem states.",
        {UPDATE: lambda at: [at.with_rates(2), at.with_rates(Fraction(1, 2))]},
    ),
    "updated-when-correct": Misconception(
        "An update after a correct output",
        "When the output equals the target, the weights stay as they are.",
        {UPDATE: _updating_anyway},
    ),
    "stale-weights": Misconception(
        "Old weights used",
        "Each step starts from the weights that the step before it ended with.",
        {NET: _with_old_weights, UPDATE: _with_old_weights},
    ),
    "thresholded-lms": Misconception(
        "A threshold applied in LMS",
        "LMS learns from the net itself. Do not turn it into a class before taking the error.",
        {
            OUTPUT: _thresholded,
            ERROR: lambda at: [t.with_rule(kind=_ThresholdedError) for t in _thresholded(at)],
        },
    ),
    "wrong-labels": Misconception(
        "The labels 0 and -1 mixed up",
        "Check which two labels this problem uses for its classes.",
        {OUTPUT: _other_outputs, ERROR: _other_targets},
    ),
    "update-skipped": Misconception(
        "An update left out",
        "The output differs from the target here, so the weights have to move.",
        {UPDATE: lambda at: [at.with_rates(0)]},
    ),
    "threshold-ignored": Misconception(
        "The threshold or dead zone ignored",
        "Compare the net with this problem's threshold and dead zone, not just with zero.",
        {OUTPUT: lambda at: [at.with_rule(lower=0, upper=0)]},
    ),
    "bias-input-sign": Misconception(
        "The sign of the bias input ignored",
        "In this problem the bias is a weight on a constant input of -1.",
        {NET: _flipped_bias_input, UPDATE: _flipped_bias_input},
    ),
    "bias-rate-left-out": Misconception(
        "The bias's own constant left out",
        "The change to the bias is multiplied by a constant of its own.",
        {UPDATE: lambda at: [at.with_rates(1 / Fraction(at.problem.bias_rate), bias_only=True)]},
    ),
    "batch-ignored": Misconception(
        "An update applied in the middle of a batch",
        "In a batch run the changes are added up, and applied only at the end of the pass.",
        {UPDATE: lambda at: [at._replace(applies=True, gathered=())] * at.problem.batch},
    ),
}


def wrong_results(
    attempt: Attempt,
    stage: int,
    known: Sequence[Number],
    unwritten: Sequence[int] = (),
    among: Container[str] = MISCONCEPTIONS,
) -> Iterator[tuple[str, Vector]]:
    """Each misconception's result for a stage. Where it makes no difference, that is the right one.

    `known` holds the results of the stages before it. A misconception that acts at an
    `unwritten` stage shows first at the next stage that was written down.
    """
    first = stage
    while first - 1 in unwritten:
        first -= 1
    for name, misconception in MISCONCEPTIONS.items():
        for start, twist in misconception.twists.items() if name in among else ():
            for twisted in twist(attempt) if first <= start <= stage else ():
                yield name, twisted.replayed(stage, known[:start])


def attempts_of(record: Record) -> Iterator[tuple[Attempt, list[Fraction]]]:
    """What each step of a right run starts from, with its net, output and error."""
    problem, units = record.problem, fraction_units(record.problem)
    weights = older = units.start
    gathered: tuple[Change, ...] = ()
    for step in record:
        inputs, target = units.samples[step.sample - 1]
        applies = step.step % record.log.batch == 0
        known = [Fraction(step.net), Fraction(step.output), Fraction(step.error)]
        yield (
            Attempt(problem, units.rule, weights, gathered, inputs, target, [older], applies),
            known,
        )
        if step.updated:
            older, weights = weights, list(map(Fraction, step.after))
        gathered = () if applies else (*gathered, (inputs, target, known[ERROR]))

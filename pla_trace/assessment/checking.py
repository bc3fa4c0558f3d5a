"""Checking a sheet row by row, against the key and against the student's own earlier values."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..exact import Exact, Rounded, as_decimal
from ..learning.problem import STAGES, Problem
from ..learning.record import Step
from ..learning.rule import Number, Vector
from ..learning.stopping import Stopping
from ..learning.units import fraction_units, too_long
from .misconceptions import ERROR, NET, OUTPUT, UPDATE, Attempt, other_ties, wrong_results
from .rounding import all_close, is_close, is_reached_by_rounding
from .sheet import Row, weight_columns
from .turns import Turns

_LARGEST = Fraction(10**250)
_UNKNOWN = ("blank", "unreadable")

Values = list[Number]  # what one cell may stand for: the fullest first, the written one last


class Mistake(NamedTuple):
    """A fresh error. `expected` is what follows from the student's own earlier values."""

    step: int
    field: str
    given: Exact
    expected: Exact | None  # None under hints
    diagnoses: list[str]


class CheckedRow(NamedTuple):
    entries: Row
    verdicts: dict[str, str]  # right, carried, wrong, blank or unreadable, for each column
    mistakes: list[Mistake]
    worked: Step  # the step as it follows from what the student wrote before each stage
    used: Sequence[Exact]  # the net, output and error that each next stage went on from
    start: Vector  # the weights as last written before the step
    end: Vector  # and after it
    skips_update: bool
    ends_run: bool  # by the student's own numbers


class Checker:
    """Follows a student through a run.

    What is written may be rounded, and a student may go on from the rounded number or from
    the full one. So there are three readings of their work: all in full; full weights moved by
    the errors as written; and all as written. While these agree, only one is kept.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem, self._decimals = problem, problem.grading.decimals
        self._units = units = fraction_units(problem)
        self._columns = weight_columns(problem)
        self._readings = [Attempt(problem, units.rule, units.start, (), (), None)]
        self._turns = Turns(problem, units)
        self._stopping = Stopping(problem, units.start)
        self._older: list[Vector] = []
        self._pass_start = [units.start]
        self._step = self._pass_mistakes = 0
        self._strayed = False
        self._verdicts: dict[str, str] = {}
        self._mistakes: list[Mistake] = []

    def check(self, row: Row, key: Step | None) -> CheckedRow:
        """Check the next row. `key` is the right run's step of the same number."""
        self._step += 1
        self._verdicts, self._mistakes = {}, []
        index = self._check_sample(row, key)
        key = key if key and key.sample == index + 1 else None
        epoch, place = divmod(self._step + self._turns.skipped - 1, self._problem.pass_length)
        ends_pass = place + 1 == self._problem.pass_length
        self._readings = self._attempts(index, applies=ends_pass or not self._problem.batch)
        first, last = self._readings[0], self._readings[-1]

        if key and (checked := self._copy_of_key(row, key, ends_pass)):
            return checked
        known: list[Values] = []
        due = []
        for stage, field in enumerate(STAGES):
            if stage == NET:
                own = [at.replayed(NET)[0] for at in self._readings]
            else:
                own = [first.replayed(stage, [value] * stage)[0] for value in known[-1]]
            due.append(own[0])
            known.append(self._check_stage(row, own, key and getattr(key, field), known))
        moved = [at.replayed(UPDATE, [e] * UPDATE) for at in self._readings for e in known[ERROR]]
        full, written = self._check_weights(row, moved, key, known)

        skips = written == last.weights and not all_close(
            written, last.replayed(UPDATE, [known[OUTPUT][-1]] * ERROR), self._decimals
        )
        self._strayed |= skips and "blank" in self._verdicts.values()
        net, output, error = map(_shown, due)
        before, after = tuple(map(_shown, first.weights)), tuple(map(_shown, moved[0]))
        updated, has_bias = moved[0] != first.weights, self._problem.bias is not None
        worked = Step(
            self._step, epoch + 1, index + 1, net, output, error, updated, before, after, has_bias
        )
        used = [_shown(values[0]) for values in known]
        self._advance(full, written, known[ERROR])
        ends = ends_pass and self._ends_run()
        return CheckedRow(
            row, self._verdicts, self._mistakes, worked, used, last.weights, written, skips, ends
        )

    def _copy_of_key(self, row: Row, key: Step, ends_pass: bool) -> CheckedRow | None:
        """A row that is the key's to the digit, with nothing amiss before it, needs no working."""
        if self._strayed or self._problem.batch or len(self._readings) > 1:
            return None
        names, stages = (*STAGES, *self._columns), (key.net, key.output, key.error)
        given = [row[name].value if name in row else None for name in names]
        for value, right in zip(given, (*stages, *key.after)):
            if value is None or value.as_integer_ratio() != right.as_integer_ratio():
                return None
        verdicts = {**self._verdicts, **dict.fromkeys(names, "right")}
        start, end = self._readings[0].weights, given[UPDATE:]
        self._advance(end, end, [given[ERROR]])
        return CheckedRow(
            row, verdicts, [], key, stages, start, end, False, ends_pass and self._ends_run()
        )

    def _attempts(self, index: int, applies: bool = True) -> list[Attempt]:
        """Each reading, about to work on that sample."""
        inputs, target = self._units.samples[index]
        earlier = (*self._older, *self._pass_start, self._units.start)
        return [Attempt(*at[:4], inputs, target, earlier, applies) for at in self._readings]

    def _check_sample(self, row: Row, key: Step | None) -> int:
        """The index of the sample that the row works on."""
        weights = [at.weights for at in self._readings]
        by_key = [key.sample - 1] if key and self._problem.order != "random-mistake" else []
        # With nothing left to pick, the row is past the end of the student's run.
        allowed = self._turns.allowed(self._step, weights) or by_key or [0]
        entry, named = row.get("sample"), []
        if entry is None or entry.value is None:
            self._verdicts["sample"] = "unreadable" if entry else "blank"
        elif entry.value - 1 in allowed + by_key:
            self._verdicts["sample"], allowed = "right", [int(entry.value) - 1]
        else:
            if entry.value.denominator == 1 and 1 <= entry.value <= len(self._units.samples):
                named = [int(entry.value) - 1]
            ties = [
                self._turns.allowed(self._step, weights, at.rule)
                for at in other_ties(self._readings[0])
            ]
            by_tie = any(entry.value - 1 in picks for picks in ties)
            self._fault("sample", entry.value, allowed[0] + 1, ["tie-rule"] * by_tie)
        # A wrong number may be only mistyped, above work on the right sample.
        index = self._likeliest(allowed + named, row)
        self._turns.take(self._step, index, named[0] if named else index)
        return index

    def _likeliest(self, indices: list[int], row: Row) -> int:
        """Of those samples, the first that fits the row best."""

        def fit(index: int) -> int:
            attempt = self._attempts(index)[-1]
            results = [attempt.replayed(stage)[0] for stage in (NET, OUTPUT, ERROR)]
            pairs = zip((*STAGES, *self._columns), (*results, *attempt.replayed(UPDATE)))
            written = [(row[name].value, result) for name, result in pairs if name in row]
            return sum(all_close([given], [result], self._decimals) for given, result in written)

        return max(indices, key=fit) if len(indices) > 1 else indices[0]

    def _check_stage(self, row: Row, own: Values, key: Exact | None, known: list[Values]) -> Values:
        """Judge the next cell. Returns the values that the stage after it may go on from."""
        field = STAGES[len(known)]
        entry = row.get(field)
        if entry is None or entry.value is None:
            self._verdicts[field] = "unreadable" if entry else "blank"
            return _distinct(own)
        meant = self._judge(field, entry.value, own, key)
        if not meant and self._is_first_sum(row, len(known)):
            meant = self._rounded_on_the_way(field, entry.value, len(known))
        if not meant:
            self._fault(field, entry.value, own[0], self._diagnoses(known, [entry.value]))
        return _distinct([*meant, entry.value])

    def _is_first_sum(self, row: Row, stage: int) -> bool:
        """Whether a stage's cell is where the net is first written down."""
        return stage == NET or (stage == OUTPUT and self._units.rule.linear and "net" not in row)

    def _check_weights(
        self, row: Row, moved: list[Vector], key: Step | None, known: list[Values]
    ) -> tuple[Vector, Vector]:
        """Judge the weights. Returns them in full, and as written."""
        last = self._readings[-1]
        full, written, wrong = list(moved[0]), list(moved[-1]), []
        started = any(name in row for name in (*STAGES, *self._columns))
        for place, field in enumerate(self._columns):
            entry = row.get(field)
            if not started or (entry and entry.trouble):
                self._verdicts[field] = "unreadable" if entry else "blank"
                continue
            given = written[place] = (
                last.weights[place] if not entry or entry.ditto else entry.value
            )
            values = [vector[place] for vector in moved]
            meant = self._judge(field, given, values, key.after[place] if key else None)
            if meant := meant or self._rounded_on_the_way(field, given, UPDATE, known, place):
                full[place] = meant[0]
            elif entry is None:
                self._verdicts[field] = "blank"
            else:
                full[place] = given
                wrong.append(place)
        if wrong:
            cells = zip(self._columns, written)
            stated = [None if self._verdicts.get(name) in _UNKNOWN else w for name, w in cells]
            names = self._diagnoses(known, stated)
            for place in wrong:
                self._fault(self._columns[place], written[place], moved[0][place], names)
        return full, written

    def _judge(self, field: str, given: Number, own: Values, key: Exact | None) -> Values:
        """The right values that `given` could stand for. If there are any, notes the verdict."""
        meant = [value for value in own if is_close(given, value, self._decimals)]
        if key is not None and is_close(given, key, self._decimals):
            self._verdicts[field] = "right"
            exact = Fraction(*key.as_integer_ratio())
            return [*meant, exact] if self._strayed else [exact, *meant]
        if meant:
            self._verdicts[field] = "carried" if self._strayed else "right"
        return meant

    def _rounded_on_the_way(
        self, field: str, given: Number, stage: int, known: Sequence[Values] = (), place: int = 0
    ) -> Values:
        """`given`, if rounding within the stage leads to it. If so, notes the verdict."""
        fits = is_reached_by_rounding(given, self._readings[-1], stage, known, place)
        return self._judge(field, given, [given], None) if fits else []

    def _fault(self, field: str, given: Number, expected: Number, diagnoses: list[str]) -> None:
        self._verdicts[field] = "wrong"
        self._mistakes.append(Mistake(self._step, field, Exact(given), _shown(expected), diagnoses))
        self._strayed = True

    def _diagnoses(self, known: list[Values], given: Values) -> list[str]:
        """The misconceptions that give what was written for the next stage."""
        stage = len(known)
        unwritten = [i for i in range(stage) if self._verdicts[STAGES[i]] in _UNKNOWN]
        is_rounded = len(self._readings) > 1 or any(len(values) > 1 for values in known)
        names = [
            name
            for end in ((0, -1) if is_rounded else (0,))
            for name, results in wrong_results(
                self._readings[end], stage, [values[end] for values in known], unwritten
            )
            if all_close(given, results, self._decimals)
        ]
        return list(dict.fromkeys(names))

    def _advance(self, full: Vector, written: Vector, errors: Values) -> None:
        readings = self._readings
        middle = readings[len(readings) // 2]
        mixed = full
        if len(readings) > 1 or len(errors) > 1:
            moved = zip(middle.replayed(UPDATE, errors[-1:] * UPDATE), written)
            mixed = [new if is_close(new, given, self._decimals) else given for new, given in moved]
        if full != readings[0].weights:
            self._older = [at.weights for at in readings[::2]]
        self._pass_mistakes += bool(errors[-1])
        spent = middle.applies or any("batch-ignored" in m.diagnoses for m in self._mistakes)

        def advanced(at: Attempt, weights: Vector, error: Number) -> Attempt:
            gathered = () if spent else (*at.gathered, (at.inputs, at.target, error))
            return Attempt(at.problem, at.rule, _bounded(weights), gathered, (), None)

        self._readings = [advanced(readings[0], full, errors[0])]
        if not (spent and full == mixed == written):
            self._readings += [
                advanced(middle, mixed, errors[-1]),
                advanced(readings[-1], written, errors[-1]),
            ]

    def _ends_run(self) -> bool:
        weights = [at.weights for at in self._readings]
        # LMS errors that round to zero do not end a run.
        mistakes = self._pass_mistakes or self._units.rule.linear
        if self._problem.picks_mistakes:
            mistakes = all(self._turns.allowed(self._step, [reading]) for reading in weights)
        self._pass_mistakes, self._pass_start = 0, weights[::2]
        steps = self._step + self._turns.skipped
        return bool(self._stopping.after_pass(self._units, weights[-1], mistakes, steps))


def _distinct(values: Values) -> Values:
    """The values without a repeat of their neighbour."""
    return values[:1] + [value for last, value in zip(values, values[1:]) if value != last]


def _bounded(weights: Vector) -> Vector:
    """Weights of a size that stays quick to compute with, however long the sheet."""
    if not too_long(weights) and all(abs(w.numerator) < _LARGEST.numerator for w in weights):
        return weights
    return [max(-_LARGEST, min(_LARGEST, Fraction(as_decimal(weight)))) for weight in weights]


def _shown(value: Number) -> Exact:
    return _from_ratio(*value.as_integer_ratio())


@lru_cache(maxsize=4096)
def _from_ratio(top: int, bottom: int) -> Exact:
    return Exact(top, bottom) if bottom < 10**38 else Rounded(top, bottom)

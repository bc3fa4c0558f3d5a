"""Checking a sheet row by row, against the key and against the student's own earlier values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from ..exact import Exact, Rounded, as_decimal
from ..learning.order import planned_passes
from ..learning.problem import Problem
from ..learning.record import Step
from ..learning.rule import Number, Vector, wrongly_classified
from ..learning.stopping import Stopping
from ..learning.units import fraction_units, too_long
from .misconceptions import ERROR, NET, OUTPUT, UPDATE, Attempt, Change, wrong_results
from .sheet import STAGES, Row, weight_columns

_LARGEST = Fraction(10**250)


class Mistake(NamedTuple):
    """A fresh error. `expected` is what follows from the student's own earlier values."""

    step: int
    field: str
    given: Exact
    expected: Exact
    diagnoses: list[str]


class CheckedRow(NamedTuple):
    entries: Row
    verdicts: dict[str, str]  # right, carried, wrong, blank or unreadable, for each column
    mistakes: list[Mistake]
    worked: Step  # the step as it follows from what the student wrote before each stage
    used: Sequence[Exact]  # the net, output and error that each next stage went on from
    start: tuple[Number, ...]  # the weights as last written before the step
    end: tuple[Number, ...]  # and after it
    skips_update: bool
    ends_run: bool  # by the student's own numbers


class Track(NamedTuple):
    """One reading of the student's weights."""

    weights: Vector
    gathered: tuple[Change, ...] = ()


def is_close(given: Number, value: Number, decimals: int) -> bool:
    """Whether two numbers are within half a unit of that decimal place, ends included.

    >>> [is_close(Exact(given), Exact("0.0125"), 3) for given in ("0.012", "0.013", "0.0131")]
    [True, True, False]
    """
    (a, b), (c, d) = given.as_integer_ratio(), value.as_integer_ratio()
    return bool(abs(a * d - c * b) * 2 * 10**decimals <= b * d)


class Checker:
    """Follows a student through a run.

    What is written may be rounded, and the student may go on from the rounded number or from
    the full one. So two tracks of weights are kept: first the full, then the written.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.units = units = fraction_units(problem)
        self._columns = weight_columns(problem)
        self._tracks = [Track(units.start)]
        self._planned = chain.from_iterable(planned_passes(problem))
        self._stopping = Stopping(problem, units.start)
        self._older = self._pass_start = units.start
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
        inputs, target = self.units.samples[index]
        rule, tracks = self.units.rule, self._tracks
        ends_pass = self._step % self.problem.pass_length == 0
        earlier = (self._older, self._pass_start, self.units.start)
        applies = ends_pass or not self.problem.batch
        attempt = Attempt(self.problem, rule, *tracks[0], inputs, target, earlier, applies)

        own_nets = [rule.net(track.weights, inputs) for track in tracks]
        nets = self._check_stage(NET, row, own_nets, key and key.net, attempt, [])
        own_outputs = [rule.output(net) for net in nets]
        outputs = self._check_stage(OUTPUT, row, own_outputs, key and key.output, attempt, [nets])
        own_errors = [rule.error(target, output) for output in outputs]
        known = [nets, outputs]
        errors = self._check_stage(ERROR, row, own_errors, key and key.error, attempt, known)
        attempts = [attempt, *(attempt._replace(**track._asdict()) for track in tracks[1:])]
        own = [at.replayed(UPDATE, [None, None, error]) for at in attempts for error in errors]
        full, written = self._check_weights(row, own, key, attempt, [*known, errors])

        start = tuple(tracks[-1].weights)
        skips = written == start and not self._fits(
            start, attempts[-1].replayed(UPDATE, own_nets[-1:])
        )
        self._strayed |= skips and "blank" in self._verdicts.values()
        used = [nets[0], outputs[0], errors[0]]
        worked = Step(
            self._step,
            (self._step - 1) // self.problem.pass_length + 1,
            index + 1,
            _shown(own_nets[0]),
            _shown(own_outputs[0]),
            _shown(own_errors[0]),
            applies and list(own[0]) != list(tracks[0].weights),
            tuple(map(_shown, tracks[0].weights)),
            tuple(map(_shown, own[0])),
            self.problem.bias is not None,
        )
        gathered = [
            () if applies else (*tracks[end].gathered, (inputs, target, errors[end]))
            for end in (0, -1)
        ]
        self._advance(full, written, gathered)
        self._pass_mistakes += bool(errors[-1])
        ends = ends_pass and self._ends_run(written)
        verdicts, mistakes = self._verdicts, self._mistakes
        return CheckedRow(
            row, verdicts, mistakes, worked, list(map(_shown, used)), start, written, skips, ends
        )

    def misclassified(self, weights: Vector) -> list[int]:
        return list(wrongly_classified(self.units.rule, self.units.samples, weights))

    def _check_sample(self, row: Row, key: Step | None) -> int:
        """The index of the sample that the row works on."""
        if self.problem.picks_mistakes:
            most = 1 if self.problem.order == "first-mistake" else None
            own = [i for track in self._tracks for i in self.misclassified(track.weights)[:most]]
            # With nothing left to pick, the row is past the end of the student's run.
            own = own or [key.sample - 1 if key else 0]
        else:
            own = [next(self._planned)]
        entry = row.get("sample")
        if entry is None or entry.value is None:
            self._verdicts["sample"] = "unreadable" if entry else "blank"
            return self._likeliest(own, row)
        index = int(entry.value) - 1
        is_sample = entry.value.denominator == 1 and 0 <= index < len(self.units.samples)
        by_key = key and key.sample == index + 1 and self.problem.order != "random-mistake"
        if is_sample and (index in own or by_key):
            self._verdicts["sample"] = "right"
            return index
        self._fault("sample", entry.value, own[0] + 1, [])
        return index if is_sample else own[0]

    def _likeliest(self, indices: list[int], row: Row) -> int:
        """Of the samples that the student could have picked, the one that fits the row best."""
        given = [row[name].value if name in row else None for name in ("net", *self._columns)]

        def fit(index: int) -> int:
            at = Attempt(
                self.problem, self.units.rule, *self._tracks[-1], *self.units.samples[index]
            )
            results = [*at.replayed(NET), *at.replayed(UPDATE)]
            return sum(self._fits([a], [b]) for a, b in zip(given, results))

        return max(indices, key=fit) if len(indices) > 1 else indices[0]

    def _check_stage(
        self,
        stage: int,
        row: Row,
        own: list[Number],
        key: Exact | None,
        attempt: Attempt,
        known: list[list[Number]],
    ) -> list[Number]:
        """Judge one cell. Returns the values that the next stage may have gone on from."""
        field = STAGES[stage]
        entry = row.get(field)
        if entry is None or entry.value is None:
            self._verdicts[field] = "unreadable" if entry else "blank"
            return _distinct(own)
        meant = self._judge(field, entry.value, own, key)
        if not meant:
            names = self._diagnoses(attempt, stage, known, [entry.value])
            self._fault(field, entry.value, own[0], names)
        return _distinct([*meant, entry.value])

    def _check_weights(
        self,
        row: Row,
        own: list[Vector],
        key: Step | None,
        attempt: Attempt,
        known: list[list[Number]],
    ) -> tuple[Vector, tuple[Number, ...]]:
        """Judge the weights. Returns them in full, and as written."""
        full, written, wrong = [], [], []
        started = any(name in row for name in (*STAGES, *self._columns))
        for place, (field, old) in enumerate(zip(self._columns, self._tracks[-1].weights)):
            entry, values = row.get(field), [vector[place] for vector in own]
            right = key.after[place] if key else None
            if not started or (entry and entry.trouble):
                self._verdicts[field] = "unreadable" if entry else "blank"
                full.append(values[0])
                written.append(values[-1])
                continue
            given = old if entry is None or entry.ditto else entry.value
            meant = self._judge(field, given, values, right)
            if not meant and entry is None:
                self._verdicts[field], meant = "blank", values
            elif not meant:
                wrong.append(place)
            full.append(meant[0] if meant else given)
            written.append(given)
        if wrong:
            unknown = ("blank", "unreadable")
            given_all = [
                None if self._verdicts.get(field) in unknown else value
                for field, value in zip(self._columns, written)
            ]
            names = self._diagnoses(attempt, UPDATE, known, given_all)
            for place in wrong:
                self._fault(self._columns[place], written[place], own[0][place], names)
        return full, tuple(written)

    def _judge(
        self, field: str, given: Number, own: list[Number], key: Exact | None
    ) -> list[Number]:
        """The right values that `given` could stand for. If there are any, notes the verdict."""
        decimals = self.problem.grading.decimals
        meant = [value for value in own if is_close(given, value, decimals)]
        if key is not None and is_close(given, key, decimals):
            self._verdicts[field] = "right"
            return [*meant, Fraction(key)] if self._strayed else [Fraction(key), *meant]
        if meant:
            self._verdicts[field] = "carried" if self._strayed else "right"
        return meant

    def _fault(self, field: str, given: Number, expected: Number, diagnoses: list[str]) -> None:
        self._verdicts[field] = "wrong"
        self._mistakes.append(Mistake(self._step, field, Exact(given), _shown(expected), diagnoses))
        self._strayed = True

    def _fits(self, given: Iterable[Number], results: Iterable[Number]) -> bool:
        decimals = self.problem.grading.decimals
        return all(a is None or is_close(a, b, decimals) for a, b in zip(given, results))

    def _diagnoses(
        self, attempt: Attempt, stage: int, known: list[list[Number]], given: list[Number]
    ) -> list[str]:
        """The misconceptions that give what was written, from either track."""
        unwritten = [
            i for i in range(stage) if self._verdicts[STAGES[i]] in ("blank", "unreadable")
        ]
        readings = [(attempt, [values[0] for values in known])]
        if len(self._tracks) > 1 or any(len(values) > 1 for values in known):
            as_written = attempt._replace(**self._tracks[-1]._asdict())
            readings.append((as_written, [values[-1] for values in known]))
        names = [
            name
            for reading, values in readings
            for name, results in wrong_results(reading, stage, values, unwritten)
            if self._fits(given, results)
        ]
        return list(dict.fromkeys(names))

    def _advance(self, full: Vector, written: Vector, gathered: list[tuple[Change, ...]]) -> None:
        if too_long(full) or max(map(abs, full)) > _LARGEST:
            full = _bounded(full)
        written = _bounded(written) if written is not full and too_long(written) else written
        if list(full) != list(self._tracks[0].weights):
            self._older = self._tracks[0].weights
        tracks = [Track(list(full), gathered[0]), Track(list(written), gathered[1])]
        self._tracks = tracks[:1] if tracks[0] == tracks[1] else tracks

    def _ends_run(self, weights: Vector) -> bool:
        # LMS errors that round to zero do not end a run.
        mistakes = self._pass_mistakes or self.units.rule.linear
        self._pass_mistakes, self._pass_start = 0, self._tracks[0].weights
        if self.problem.picks_mistakes:
            mistakes = all(self.misclassified(track.weights) for track in self._tracks)
        return bool(self._stopping.after_pass(self.units, weights, mistakes, self._step))


def _distinct(values: list[Number]) -> list[Number]:
    """The values without repeats, but still ending in the last."""
    found = [values[0]]
    for value in values[1:]:
        if value != found[-1]:
            found.append(value)
    return found


def _bounded(weights: Vector) -> list[Fraction]:
    """Weights of a size that stays quick to compute with, however long the sheet."""
    return [max(-_LARGEST, min(_LARGEST, Fraction(as_decimal(weight)))) for weight in weights]


def _shown(value: Number) -> Exact:
    top, bottom = value.as_integer_ratio()
    return Exact(top, bottom) if bottom < 10**38 else Rounded(top, bottom)

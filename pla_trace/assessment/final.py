"""Checking a sheet that gives only the final weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import repeat

from ..errors import counted, listed
from ..exact import Exact
from ..learning.evaluation import misclassified_by
from ..learning.record import Record, Step
from ..learning.units import fraction_units
from .checking import CheckedRow, Mistake, is_close
from .sheet import Row, weight_columns


def final_row(record: Record, row: Row, remarks: list[str]) -> CheckedRow:
    """Final weights are right if they are the key's, or if they classify every sample."""
    problem, names = record.problem, weight_columns(record.problem)
    given = [row[name].value if name in row else None for name in names]
    vector = [Exact(value) for value in given if value is not None]
    accepted = False
    if len(vector) == len(names):
        accepted = any(
            all(map(is_close, vector, final, repeat(problem.grading.decimals)))
            for final in _final_weights(record)
        )
        if not accepted and problem.rule != "lms":
            wrong = [index + 1 for index in misclassified_by(problem, vector)]
            accepted = not wrong
            if wrong:
                which = f": {listed(wrong)}" if len(wrong) < 10 else ""
                remarks.append(f"These weights misclassify {counted(len(wrong), 'sample')}{which}.")
    verdicts, mistakes = {}, []
    for name, value, final in zip(names, given, record.vector):
        if value is None:
            verdicts[name] = "unreadable" if name in row else "blank"
        elif (
            accepted or len(vector) < len(names) or is_close(value, final, problem.grading.decimals)
        ):
            verdicts[name] = "right" if len(vector) == len(names) else "blank"
        else:
            verdicts[name] = "wrong"
            mistakes.append(Mistake(max(1, len(record)), name, Exact(value), final, []))
    zero = Exact(0)
    step = Step(1, 1, 1, zero, zero, zero, False, problem.start, record.vector, False)
    return CheckedRow(row, verdicts, mistakes, step, (), (), (), False, True)


def _final_weights(record: Record) -> Iterator[Sequence[Fraction]]:
    """The key's final weights; then those of a student who rounds at each step."""
    yield record.vector
    problem = record.problem
    if problem.batch or len(record) > 500:
        return
    units, places = fraction_units(problem), problem.grading.decimals
    rule = units.rule
    for rounds_net in (True, False):
        weights = units.start
        for index in record.log.order:
            inputs, target = units.samples[index]
            net = rule.net(weights, inputs)
            error = rule.error(target, rule.output(round(net, places) if rounds_net else net))
            weights = [round(w, places) for w in rule.update(weights, inputs, target, error)]
        yield weights

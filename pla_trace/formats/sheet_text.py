"""Writing the answer sheet as CSV: blank for a student, and filled in as the key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..marking.sheet import all_columns, asked_stages, blank_row_count, given_samples
from ..runs.record import Record, RecordedStep
from .table import as_text_cell, csv_text


def blank_sheet(record: Record) -> str:
    problem, columns = record.problem, all_columns(record.problem)
    if problem.grading.ask == "final":
        return csv_text([columns, [""] * len(columns)])
    samples = enumerate(given_samples(problem, blank_row_count(record)), 1)
    return csv_text([columns, *([*given, *[""] * (len(columns) - 2)] for given in samples)])


def filled_sheet(record: Record, steps: Iterable[RecordedStep]) -> Iterator[str]:
    problem = record.problem
    yield csv_text([all_columns(problem)])
    if problem.grading.ask == "final":
        yield csv_text([chain.from_iterable(record.matrix)])
        return
    rows = (_cells(step, bool(asked_stages(problem))) for step in steps)
    yield from iter(lambda: csv_text(islice(rows, 1000)), "")


def _cells(step: RecordedStep, with_stages: bool) -> Iterable[object]:
    values = dict(step.values) if with_stages else {}
    if step.output_names and values:
        values["output"] = [as_text_cell(step.output)]
    return chain([step.step, step.sample], *values.values(), *step.after)

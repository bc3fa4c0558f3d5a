"""Finding the variant that a sheet was really worked from, without trying every variant."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Optional

from ..marking.attempt import flat
from ..marking.marks import Marks
from ..marking.sheet import Sheet, stage_columns, weight_columns
from ..runs.record import Record

_ROWS_COMPARED = 4
_MOST_CANDIDATES = 3
_COMMON = 50  # keys that share a fingerprint, above which it says nothing

Values = Sequence[Optional[Fraction]]


def starts_badly(marks: Marks) -> bool:
    """A sheet worked from other numbers cannot be right through its first pass."""
    problem = marks.record.problem
    early = max(_ROWS_COMPARED, problem.samples.size)
    return any(
        mistake.step <= early or problem.grading.ask == "final" for mistake in marks.mistakes
    )


class Lookalikes:
    """An index from the first rows of each key to its student."""

    def __init__(self) -> None:
        self._owners: dict[Hashable, list[str]] = defaultdict(list)

    def add(self, student: str, record: Record) -> None:
        rows: list[Values] = [(None, *flat(record.matrix))]
        if record.problem.grading.ask == "steps":
            rows = [(step.values["net"][0], *flat(step.after)) for step in record[:_ROWS_COMPARED]]
        for fingerprint in _fingerprints(record, rows):
            self._owners[fingerprint].append(student)

    def candidates(self, student: str, fingerprints: Sequence[Hashable]) -> list[str]:
        """The students whose keys share more with a sheet than its own student's does."""
        found = [self._owners.get(fingerprint, []) for fingerprint in fingerprints]
        votes = Counter(other for owners in found if len(owners) <= _COMMON for other in owners)
        # In a large class, some key shares one fingerprint with any sheet.
        own = max(votes.pop(student, 0), min(1, len(fingerprints) - 1))
        return [other for other, count in votes.most_common(_MOST_CANDIDATES) if count > own]


def fingerprints_of(record: Record, sheet: Sheet) -> list[Hashable]:
    columns, rows = (
        [stage_columns(record.problem)["net"][0], *weight_columns(record.problem)],
        sheet.rows[:_ROWS_COMPARED],
    )
    values = [[row[name].value if name in row else None for name in columns] for row in rows]
    return list(_fingerprints(record, values))


def fitting_student(
    others: Sequence[str], student: str, marks_as: Callable[[str], Marks]
) -> str | None:
    """The first of the others whose key fits the sheet far better than its own student's does."""
    if not others:
        return None
    own = marks_as(student)
    for other in others:
        theirs = marks_as(other)
        if theirs.score > own.score and _faults(own) > 3 * _faults(theirs):
            return other
    return None


def _faults(marks: Marks) -> int:
    """A misconception that recurs is no more evidence against a key than a single slip."""
    return sum(not mistake.diagnoses for mistake in marks.mistakes) + len(marks.misconceptions)


def _fingerprints(record: Record, rows: Sequence[Values]) -> Iterator[Hashable]:
    """The nets so far, and each row's weights: a slip or a blank spoils only some of them."""
    places = record.problem.grading.decimals
    nets: tuple[float | None, ...] = ()
    for number, row in enumerate(rows):
        net, *weights = (
            None if v is None else round(v.numerator / v.denominator, places) for v in row
        )
        nets += (net,)
        yield "weights", number, *weights
        if net is not None:
            yield "nets", *nets

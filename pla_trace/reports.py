"""The public results besides a trace: an analysis, a worksheet and a grade."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import limits
from .analysis.report import Report
from .learning.record import Record
from .publishing import Publishable

if TYPE_CHECKING:
    from .document.blocks import Page


class Analysis(Report, Publishable):
    """The parts of the analysis as attributes, and as a document."""

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        from .handouts.context import Context
        from .handouts.solution import analysis_page

        context = Context(self.record, steps, figures, player)
        context.report = self
        return [analysis_page(context)]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        from .formats.results import analysis_json

        return [analysis_json(self)] if form == "json" else super()._data(form, steps)


class Worksheet(Publishable):
    def __init__(self, record: Record, file_name: str = "answers.csv") -> None:
        self._record, self._file_name = record, file_name

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        from .handouts.worksheet import worksheet_page

        return [worksheet_page(self._record, figures, file_name=self._file_name)]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        from .formats.sheets import blank_sheet

        return blank_sheet(self._record) if form == "csv" else super()._data(form, steps)


class Grade(Publishable):
    """A marked sheet. Its documents are the student's feedback."""

    def __init__(self, record: Record, sheet: Any, hints: bool, encoding: str | None) -> None:
        from .assessment.marking import mark
        from .formats.sheets import read_sheet

        self._marks = marks = mark(
            record, read_sheet(*_sheet_text(sheet, encoding), record.problem)
        )
        self._hints = hints
        self.score, self.max_score = marks.score, marks.max_score
        self.mistakes, self.misconceptions = marks.told(hints), marks.misconceptions
        self.attention, self.remarks = marks.attention, marks.remarks

    def __repr__(self) -> str:
        return f"<Grade: {self.score} out of {self.max_score}, mistakes: {len(self.mistakes)}>"

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        from .handouts.feedback import feedback_page

        return [feedback_page(self._marks, self._hints, for_instructor=not self._hints)]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        from .formats.results import marks_json

        return (
            [marks_json(self._marks, self._hints)] if form == "json" else super()._data(form, steps)
        )


def _sheet_text(sheet: Any, encoding: str | None) -> tuple[str, str]:
    """The text of a sheet, and what to call it in a message."""
    from .formats.files import decoded, read_text
    from .formats.table import csv_text

    if isinstance(sheet, str) and "\n" in sheet:
        return decoded(sheet.encode("utf-8", "replace"), "the sheet"), "the sheet"
    if isinstance(sheet, (str, os.PathLike)):
        path = os.fspath(sheet)
        return read_text(path, encoding, limits.SHEET_BYTES), path
    rows = list(sheet)
    if rows and isinstance(rows[0], Mapping):
        headings = list(dict.fromkeys(key for row in rows for key in row))
        rows = [headings, *([row.get(key) for key in headings] for row in rows)]
    return csv_text(rows), "the sheet"

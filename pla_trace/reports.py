"""The public results besides a trace: an analysis, a worksheet and a grade."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import limits
from .analysis.parts import Report
from .document.blocks import Page
from .formats.files import decoded, read_text
from .formats.results import analysis_json, json_text, plain_score
from .formats.sheet_text import blank_sheet
from .formats.sheets import read_sheet
from .formats.table import csv_text
from .lessons.context import Context
from .lessons.feedback import feedback_page
from .lessons.solution import ANALYSIS, sections_page
from .lessons.worksheet import worksheet_page
from .marking.marks import mark
from .publishing import Publishable
from .runs.record import Record


class Analysis(Report, Publishable):
    """The parts of the analysis as attributes, and as a document."""

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        context = Context(self.record, steps, figures, player)
        context.report = self
        return [sections_page(context, ANALYSIS, "Analysis")]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        return [analysis_json(self)] if form == "json" else super()._data(form, steps)


class Worksheet(Publishable):
    def __init__(self, record: Record, file_name: str = "answers.csv") -> None:
        self._record, self.file_name = record, file_name

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        return [worksheet_page(self._record, figures, file_name=self.file_name)]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        return [blank_sheet(self._record)] if form == "csv" else super()._data(form, steps)


class Grade(Publishable):
    """A marked sheet. Its documents are the student's feedback."""

    def __init__(self, record: Record, sheet: Any, hints: bool, encoding: str | None) -> None:
        self._marks = marks = mark(
            record, read_sheet(*_sheet_text(sheet, encoding), record.problem)
        )
        self._hints = hints
        self.score, self.max_score = marks.score, marks.max_score
        self.mistakes, self.misconceptions = marks.told(hints), marks.misconceptions
        self.attention, self.remarks = (
            list(map(str, marks.attention)),
            list(map(str, marks.remarks)),
        )

    def __repr__(self) -> str:
        return f"<Grade: {self.score} out of {self.max_score}, mistakes: {self._marks.slips}>"

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        return [feedback_page(self._marks, self._hints)]

    def _data(self, form: str, steps: str | None) -> Iterable[str]:
        if form != "json":
            return super()._data(form, steps)
        fields = {
            "score": plain_score(self.score),
            "max_score": plain_score(self.max_score),
            "mistakes": [mistake._asdict() for mistake in self.mistakes],
            "misconceptions": self.misconceptions,
            "remarks": self.remarks,
            "attention": self.attention,
        }
        return [json_text(fields)]


def _sheet_text(sheet: Any, encoding: str | None) -> tuple[str, str]:
    """The text of a sheet, and what to call it in a message."""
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

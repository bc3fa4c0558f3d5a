"""The public results besides a trace: an analysis, a worksheet and a grade."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any

from .analysis.parts import Report
from .document.blocks import Page
from .formats.results import analysis_json, json_text, plain_score
from .formats.sheet_text import blank_sheet
from .formats.sheets import grids_in
from .lessons.context import Context
from .lessons.feedback import feedback_page
from .lessons.solution import ANALYSIS, sections_page
from .lessons.worksheet import worksheet_page
from .marking.reading import mark_table
from .publishing import Publishable
from .runs.record import Record


class Analysis(Report, Publishable):
    """The parts of the analysis as attributes, and as a document."""

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        context = Context(self.record, steps, figures, player)
        context.report = self
        return [sections_page(context, ANALYSIS, "Analysis")]

    def _json(self, steps: str | None) -> Iterable[str]:
        return [analysis_json(self)]


class Worksheet(Publishable):
    def __init__(self, record: Record, file_name: str = "answers.csv") -> None:
        self._record, self.file_name = record, file_name

    def _pages(self, steps: str | None, figures: bool, player: bool) -> Sequence[Page]:
        return [worksheet_page(self._record, figures, file_name=self.file_name)]

    def _rows(self, steps: str | None) -> Iterable[Sequence[object]]:
        return blank_sheet(self._record)


class Grade(Publishable):
    """A marked sheet. Its documents are the student's feedback."""

    def __init__(self, record: Record, sheet: Any, hints: bool, encoding: str | None) -> None:
        self._marks = marks = mark_table(
            record, grids_in(sheet, record.problem, encoding), _name(sheet)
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

    def _json(self, steps: str | None) -> Iterable[str]:
        fields = {
            "score": plain_score(self.score),
            "max_score": plain_score(self.max_score),
            "mistakes": [mistake._asdict() for mistake in self.mistakes],
            "misconceptions": self.misconceptions,
            "remarks": self.remarks,
            "attention": self.attention,
        }
        return [json_text(fields)]


def _name(sheet: Any) -> str:
    is_path = isinstance(sheet, os.PathLike) or (isinstance(sheet, str) and "\n" not in sheet)
    return os.fspath(sheet) if is_path else "the sheet"

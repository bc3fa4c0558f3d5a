"""The teacher's own grading file from Moodle or Canvas, and a filled-in copy of it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from .. import limits
from ..errors import InputError, quoted, unknown
from ..exact import Exact
from ..language import listed
from .numbers import is_number, number_of
from .roster import Person, person_in, system_of
from .table import as_text_cell, csv_text, heading_key, read_table


class Result(NamedTuple):
    share: Exact
    comment: str


class Gradebook:
    """`people` maps a row to its student. Canvas's `column` is added if no heading has its name."""

    def __init__(self, text: str, name: str, column: str, must_exist: bool, points: Exact) -> None:
        self._rows = read_table(text, name, limits.STUDENTS, keep_spaces=True).rows
        headings = self._rows[0] if self._rows else []
        self.system = system_of(headings)
        if not self.system:
            raise InputError(
                f"{name}: expected Moodle's grading worksheet or Canvas's gradebook, as downloaded"
            )
        for row in self._rows:
            row += [""] * (len(headings) - len(row))
        found = {
            place: person_in(headings, row, self.system)
            for place, row in enumerate(self._rows)
            if place
        }
        self.people: dict[int, Person] = {
            place: person for place, person in found.items() if person
        }
        keys = list(map(heading_key, headings))
        self._comment = keys.index("feedbackcomments") if "feedbackcomments" in keys else None
        if self.system == "moodle":
            self._grade = keys.index("grade")
            most = keys.index("maximumgrade") if "maximumgrade" in keys else None
            self._most = {p: "" if most is None else self._rows[p][most] for p in self.people}
        else:
            self._most = dict.fromkeys(
                self.people, self._canvas_column(name, column, must_exist, points)
            )
        for most_text in set(self._most.values()):
            if not is_number(most_text):
                raise InputError(
                    f"{name}: expected a maximum grade in points, found {quoted(most_text)}"
                )

    def _canvas_column(self, name: str, column: str, must_exist: bool, points: Exact) -> str:
        """Find or add the assignment's column, and return its points."""
        headings = self._rows[0]
        possible = next((row for row in self._rows if row[0].strip() == "Points Possible"), None)
        assignments = {
            place: text for place, text in enumerate(headings) if re.search(r"\(\d+\)$", text)
        }
        found = [
            place
            for place, text in enumerate(headings)
            if heading_key(column)
            in (heading_key(text), heading_key(re.sub(r"\(\d+\)$", "", text)))
        ]
        if len(found) > 1:
            raise InputError(
                f"{name}: say with --column which is meant: "
                f"{listed((headings[p] for p in found), 'or')}"
            )
        if must_exist and not found:
            raise InputError(
                f"{name}: {unknown('column', column, assignments.values() or headings)}"
            )
        if not found:
            found = [len(headings)]
            for row in self._rows:
                row.append(column if row is headings else str(points) if row is possible else "")
        self._grade = found[0]
        self.column = headings[found[0]]
        return possible[found[0]] if possible and possible[found[0]].strip() else str(points)

    def comment(self, place: int) -> str:
        return "" if self._comment is None else self._rows[place][self._comment]

    def filled(self, results: Mapping[int, Result]) -> str:
        """The file with those rows' grades in, and all else as it came."""
        rows = [list(row) for row in self._rows]
        for place, (share, comment) in results.items():
            most = self._most[place]
            grade = f"{share * number_of(most):.2f}"
            rows[place][self._grade] = grade.replace(".", ",") if "," in most else grade
            if self._comment is not None:
                rows[place][self._comment] = comment
        return csv_text(
            [[c if c == "-" or is_number(c) else as_text_cell(c) for c in row] for row in rows]
        )

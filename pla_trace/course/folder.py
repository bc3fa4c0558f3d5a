"""An assignment: a folder that `assign` wrote, or one problem for everybody."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..formats.files import is_within, read_text
from ..formats.problem_file import load_problem, parse_problem
from ..formats.roster import Person, read_roster
from ..model.problem import Problem
from ..runs.record import Record

MASTER = "assignment.ini"
ROSTER = "roster.csv"
_ISSUED = (MASTER, ROSTER, "students", "keys", "problems", "worksheets.html", "keys.html")

Progress = Callable[[Sequence[Person], str], Iterable[Person]]


def no_progress(people: Sequence[Person], _: str) -> Iterable[Person]:
    return people


def problem_path(folder: str, student: str) -> str:
    return os.path.join(folder, "problems", f"{student}.ini")


class Assignment:
    """`overrides` apply to every problem. In a folder, they may not change what was issued."""

    def __init__(
        self, source: str, overrides: Mapping[str, Any] | None = None, encoding: str | None = None
    ) -> None:
        self.folder = source if os.path.isdir(source) else None
        self._overrides = dict(overrides or {})
        self.people: list[Person] = []
        if self.folder is None:
            self.problem = load_problem(source, overrides, encoding)
            return
        if not os.path.isfile(master := os.path.join(source, MASTER)):
            raise InputError(
                f"{source}: expected a folder that 'assign' wrote, with {MASTER} in it"
            )
        text = read_text(master)
        self.problem, issued = parse_problem(text, master, overrides), parse_problem(text, master)
        if self.problem._replace(grading=issued.grading, handout=issued.handout) != issued:
            raise InputError("only [grading] and [handout] can be changed once a problem is issued")
        roster = os.path.join(source, ROSTER)
        self.people = read_roster(read_text(roster), roster)

    @cached_property
    def as_marked(self) -> Problem:
        """The problem with the [grading] that was issued, which the master file may not have."""
        if self.folder is None:
            return self.problem
        return self.problem._replace(grading=self.issued_to(self.people[0].student).grading)

    def key(self, student: str) -> Record:
        """The right run for a student."""
        return self._shared if self.folder is None else Record(self.issued_to(student))

    def issued_to(self, student: str) -> Problem:
        assert self.folder is not None
        if not os.path.exists(path := problem_path(self.folder, student)):
            raise InputError(f"{self.folder}: {student} has no problem yet; run 'assign' again")
        return parse_problem(read_text(path), path, self._overrides)

    @cached_property
    def _shared(self) -> Record:
        return Record(self.problem)

    def check_output(self, path: str) -> None:
        """Nothing may be written over what was issued, or where students will see it."""
        if self.folder is None:
            return
        for part in _ISSUED:
            if is_within(path, os.path.join(self.folder, part)):
                harm = "students see this folder" if part == "students" else "this was issued"
                raise InputError(f"{path}: {harm}; choose another place for the output")

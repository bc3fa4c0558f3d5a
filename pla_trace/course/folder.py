"""An assignment: a folder that `assign` wrote, or one problem for everybody."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..formats.files import read_text
from ..formats.problem_file import load_problem, parse_problem
from ..formats.roster import Person, read_roster
from ..learning.problem import Problem
from ..learning.record import Record

MASTER = "assignment.ini"
ROSTER = "roster.csv"

Progress = Callable[[Sequence[Person], str], Iterable[Person]]


def no_progress(people: Sequence[Person], _: str) -> Iterable[Person]:
    return people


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
            self._shared = Record(self.problem)
            return
        if not os.path.isfile(os.path.join(source, MASTER)):
            raise InputError(
                f"{source}: expected a folder that 'assign' wrote, with {MASTER} in it"
            )
        self.problem = self._read(MASTER)
        issued = self._read(MASTER, changed=False)
        if self.problem._replace(grading=issued.grading, handout=issued.handout) != issued:
            raise InputError("only [grading] and [handout] can be changed once a problem is issued")
        roster = os.path.join(source, ROSTER)
        self.people = read_roster(read_text(roster), roster)

    def _read(self, *path: str, changed: bool = True) -> Problem:
        assert self.folder is not None
        name = os.path.join(self.folder, *path)
        return parse_problem(read_text(name), name, self._overrides if changed else None)

    def key(self, student: str) -> Record:
        """The right run for a student."""
        return self._shared if self.folder is None else Record(self.issued_to(student))

    def issued_to(self, student: str) -> Problem:
        return self._read("problems", f"{student}.ini")

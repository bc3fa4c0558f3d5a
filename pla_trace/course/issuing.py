"""`assign`: a variant, a worksheet and a key for each student."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..assessment.variants import Lottery
from ..errors import InputError
from ..formats.files import make_folder, read_text, replacing, write_text
from ..formats.problem_file import parse_problem
from ..formats.problem_text import problem_text
from ..formats.roster import Person, folded, read_roster, roster_text
from ..formats.sheets import blank_sheet, filled_sheet
from ..handouts.context import Context
from ..handouts.solution import called, solution_page
from ..handouts.worksheet import worksheet_page
from ..learning.problem import Problem
from ..learning.record import Record
from ..writers.html import FILE_END, Writer, file_start, whole_file
from .folder import MASTER, ROSTER, Progress, no_progress

_RECORD_NOTE = (
    "# A record of what was issued. To mark by a changed [grading], use grade --grading FILE.\n"
)


def assign(
    problem: Problem, roster: Sequence[Person], folder: str, progress: Progress = no_progress
) -> int:
    """Issue to those on the roster who have nothing yet, and return how many they are."""
    master = os.path.join(folder, MASTER)
    people = {}
    if os.path.exists(master):
        issued = parse_problem(read_text(master), master)
        asked_for = problem._replace(grading=issued.grading)
        if problem_text(asked_for, with_variants=True) != problem_text(issued, with_variants=True):
            raise InputError(
                f"{folder} was issued from a different problem, and is never changed; use a new "
                f"folder, or add students with the problem {master}"
            )
        problem = issued
        if os.path.exists(listing := os.path.join(folder, ROSTER)):
            people = {folded(p.student): p for p in read_roster(read_text(listing), listing)}
    for person in roster:
        known = people.get(folded(person.student), person)
        given = {field: value for field, value in person._asdict().items() if value}
        people[folded(person.student)] = known._replace(**{**given, "student": known.student})
    everyone = list(people.values())
    problems, new = _variants(problem, everyone, folder, progress)

    for part in ("students", "keys", "problems"):
        make_folder(os.path.join(folder, part))
    _write_once(master, _RECORD_NOTE + problem_text(problem, with_variants=True))
    write_text(os.path.join(folder, ROSTER), roster_text(everyone))
    with (
        replacing(os.path.join(folder, "worksheets.html")) as sheets,
        replacing(os.path.join(folder, "keys.html")) as keys,
    ):
        for file, kind in ((sheets, "worksheets"), (keys, "keys")):
            file.write(file_start(f"{problem.title} {kind}", problem.handout.paper).encode())
        for person in progress(everyone, "Writing"):
            worksheet, key = _issue(Record(problems[person.student]), person, folder)
            sheets.write(worksheet.encode())
            keys.write(key.encode())
        for file in (sheets, keys):
            file.write(FILE_END.encode())
    return new


def _variants(
    problem: Problem, people: Sequence[Person], folder: str, progress: Progress
) -> tuple[dict[str, Problem], int]:
    """Everyone's problem, all found before anything is written; and how many are new."""
    problems, taken, waiting = {}, set(), []
    for person in people:
        path = os.path.join(folder, "problems", f"{person.student}.ini")
        if os.path.exists(path):
            problems[person.student] = parse_problem(read_text(path), path)
            taken.add(_signature(Record(problems[person.student])))
        else:
            waiting.append(person)
    if not waiting:
        return problems, 0
    lottery = Lottery(problem)
    if 2 * lottery.pool < 3 * len(people):
        raise lottery.too_few(lottery.pool, len(people))
    # In order of id, so that the order of the roster cannot matter if two draw the same.
    for person in progress(sorted(waiting, key=lambda person: folded(person.student)), "Drawing"):
        for record in lottery.variants(folded(person.student)):
            if (signature := _signature(record)) not in taken:
                taken.add(signature)
                problems[person.student] = record.problem
                break
        else:
            raise lottery.too_few(len(taken), len(people))
    return problems, len(waiting)


def _signature(record: Record) -> str:
    """Runs with different signatures have different keys."""
    nets = [] if record.problem.grading.ask == "final" else [step.net for step in record]
    return " ".join(map(str, (*nets, *record.vector)))


def _issue(record: Record, person: Person, folder: str) -> tuple[str, str]:
    """Write whichever of a student's files are missing. Returns the worksheet and the key."""
    problem, student = record.problem, person.student
    who = called(student, person.name)
    _write_once(os.path.join(folder, "problems", f"{student}.ini"), problem_text(problem))
    worksheet = Writer().article(worksheet_page(record, True, who, f"{student}.csv"))
    key = Writer().article(solution_page(Context(record, None, figures=True, player=False), who))
    for part, article, sheet in (
        ("students", worksheet, blank_sheet(record)),
        ("keys", key, filled_sheet(record, record.spelt_steps())),
    ):
        page = whole_file(problem.title or "Homework", problem.handout.paper, article)
        _write_once(os.path.join(folder, part, f"{student}.html"), page)
        _write_once(os.path.join(folder, part, f"{student}.csv"), "".join(sheet))
    return worksheet, key


def _write_once(path: str, text: str) -> None:
    if not os.path.exists(path):
        write_text(path, text)

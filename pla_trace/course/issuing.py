"""`assign`: a variant, a worksheet and a key for each student."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence

from ..errors import InputError, quoted
from ..formats.files import make_folder, read_text, replacing, write_bytes, write_text
from ..formats.problem_file import parse_problem
from ..formats.problem_text import problem_text
from ..formats.roster import Person, folded, id_key, read_roster, roster_text
from ..formats.sheet_text import blank_sheet, filled_sheet
from ..formats.table import csv_text, workbook_bytes
from ..lessons.context import Context, called
from ..lessons.solution import solution_page
from ..lessons.worksheet import worksheet_page
from ..model.problem import Problem
from ..questions.variants import Lottery
from ..runs.record import Record
from ..writers.html import FILE_END, Writer, file_start, whole_file
from .directory import run_together
from .folder import MASTER, ROSTER, Progress, no_progress, problem_path

_RECORD_NOTE = (
    "# A record of what was issued. To mark by a changed [grading], use grade --grading FILE.\n"
)


def assign(
    problem: Problem, roster: Sequence[Person], folder: str, progress: Progress = no_progress
) -> int:
    """Issue to those on the roster who have nothing yet, and return how many they are."""
    master = os.path.join(folder, MASTER)
    parse_problem(problem_text(problem), "the problem written out in full")  # within the limits?
    known: list[Person] = []
    if os.path.exists(master):
        if os.path.exists(listing := os.path.join(folder, ROSTER)):
            known = read_roster(read_text(listing), listing)
        problem = _as_issued(problem, folder, known)
    else:
        for name in (ROSTER, "worksheets.html", "keys.html"):
            if os.path.exists(path := os.path.join(folder, name)):
                raise InputError(
                    f"{path}: this file is yours, and would be replaced; choose another folder"
                )
    everyone = _merged(known, roster)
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


def _as_issued(problem: Problem, folder: str, people: Sequence[Person]) -> Problem:
    master = os.path.join(folder, MASTER)
    issued = parse_problem(read_text(master), master)
    asked_for = problem._replace(grading=issued.grading)
    if problem_text(asked_for, with_variants=True) != problem_text(issued, with_variants=True):
        raise InputError(
            f"{folder} was issued from a different problem, and is never changed; use a new "
            f"folder, or add students with the problem {master}"
        )
    # A late student is marked as the others are, even if the folder's [grading] has been edited.
    if people and os.path.exists(path := problem_path(folder, people[0].student)):
        return issued._replace(grading=parse_problem(read_text(path), path).grading)
    return issued


def _merged(known: Sequence[Person], roster: Sequence[Person]) -> list[Person]:
    """Another export may give a student another id, but it gives the same e-mail address."""
    people = {folded(person.student): person for person in known}
    listed = {folded(person.student) for person in roster}
    absent = {key: person for key, person in people.items() if key not in listed}
    by_number = {id_key(key): key for key in absent}
    # An address that two people have is a placeholder, and joins nobody.
    counts = [Counter(folded(person.email) for person in group) for group in (known, roster)]
    by_email = {
        folded(p.email): key
        for key, p in absent.items()
        if p.email and max(c[folded(p.email)] for c in counts) == 1
    }
    for person in roster:
        key = folded(person.student)
        if key not in people:
            key = by_number.pop(id_key(key), "") or by_email.pop(folded(person.email), key)
        old = people.get(key, person)
        _check_same_person(old, person)
        given = {field: value for field, value in person._asdict().items() if value}
        aliases = [person.student] * (key != folded(person.student))
        others = tuple(dict.fromkeys((*old.other_ids, *person.other_ids, *aliases)))
        people[key] = old._replace(**{**given, "student": old.student, "other_ids": others})
    return list(people.values())


def _check_same_person(old: Person, new: Person) -> None:
    """A newcomer under an old id would get the other's variant, and then their mark."""
    if not old.name or not new.name or (old.email and folded(old.email) == folded(new.email)):
        return
    names = [set(filter(None, map(run_together, person.name.split()))) for person in (old, new)]
    if names[0] != names[1] if old.email and new.email else not names[0] & names[1]:
        was, now = (quoted(f"{person.name} {person.email}".strip()) for person in (old, new))
        cure = (
            f"give the newcomer a new id, or correct the folder's {ROSTER} if it is the same person"
        )
        raise InputError(
            f"the id {quoted(new.student)} was issued to {was}, but is now {now}; {cure}"
        )


def _variants(
    problem: Problem, people: Sequence[Person], folder: str, progress: Progress
) -> tuple[dict[str, Problem], int]:
    """Everyone's problem, all found before anything is written; and how many are new."""
    problems, taken, waiting = {}, set(), []
    for person in people:
        path = problem_path(folder, person.student)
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
    nets = [] if record.problem.grading.ask == "final" else [step.values["net"] for step in record]
    return " ".join(map(str, (*nets, *record.matrix)))


def _issue(record: Record, person: Person, folder: str) -> tuple[str, str]:
    """Write whichever of a student's files are missing. Returns the worksheet and the key."""
    problem, student = record.problem, person.student
    who = called(student, person.name)
    _write_once(problem_path(folder, student), problem_text(problem))
    worksheet = Writer().article(worksheet_page(record, True, who, f"{student}.csv", student))
    key = Writer().article(solution_page(Context(record, None, figures=True, player=False), who))
    blank = blank_sheet(record)
    for part, article, sheet in (
        ("students", worksheet, blank),
        ("keys", key, filled_sheet(record, record)),
    ):
        page = whole_file(problem.title or "Homework", problem.handout.paper, article)
        _write_once(os.path.join(folder, part, f"{student}.html"), page)
        _write_once(os.path.join(folder, part, f"{student}.csv"), csv_text(sheet))
    if not os.path.exists(path := os.path.join(folder, "students", f"{student}.xlsx")):
        write_bytes(path, workbook_bytes(blank))
    return worksheet, key


def _write_once(path: str, text: str) -> None:
    if not os.path.exists(path):
        write_text(path, text)

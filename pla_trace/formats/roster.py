"""Rosters: a plain list of students, or what Moodle or Canvas exports."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import limits
from ..errors import InputError, quoted
from .table import OPEN_QUOTE, as_text_cell, csv_text, heading_key, read_table

_ID_HEADINGS = ("student", "studentid", "studentnumber", "idnumber", "sid", "id", "username")
_OTHER_IDS = (*_ID_HEADINGS[1:], "sisuserid", "sisloginid")
_EMAILS = ("email", "emailaddress")
_RESERVED = r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?"
_LONGEST_ID = 100


class Person(NamedTuple):
    student: str
    name: str = ""
    email: str = ""
    lms_id: str = ""  # the number in the names of their downloaded files
    other_ids: tuple[str, ...] = ()


def system_of(headings: Sequence[str]) -> str | None:
    """Which system's grading file has these headings."""
    keys = list(map(heading_key, headings))
    if keys[:2] == ["student", "id"] and (
        "sisloginid" in keys or "section" in keys or "sisuserid" in keys
    ):
        return "canvas"
    return "moodle" if "identifier" in keys and "grade" in keys else None


def person_in(headings: Sequence[str], row: Sequence[str], system: str | None) -> Person | None:
    """The student in a row, if it is a student's row. The id may be empty."""
    cells = {key: _unguarded(cell.strip()) for key, cell in zip(map(heading_key, headings), row)}

    def first(*keys: str) -> str:
        return next((cells[key] for key in keys if cells.get(key)), "")

    email = first(*_EMAILS)
    if system == "canvas":
        if cells["student"] in ("Points Possible", "Student, Test") or not first("student", "id"):
            return None
        login = first("sisloginid")
        others = tuple(filter(None, (first("sisuserid"), login)))
        return Person(
            cells["id"], cells["student"], email or login * ("@" in login), cells["id"], others
        )
    name = (
        first("name", "fullname", "studentname")
        or f"{first('firstname')} {first('lastname', 'surname')}".strip()
    )
    lms_id = first("lmsid") or re.sub(r"\D", "", first("identifier"))
    others = (*(cells[key] for key in _OTHER_IDS if cells.get(key)), *first("otherids").split())
    student = cells["student"] if "student" in cells else first(*_ID_HEADINGS, *_EMAILS) or lms_id
    return Person(student, name, email, lms_id, others)


def read_roster(text: str, name: str) -> list[Person]:
    table = read_table(text, name, limits.STUDENTS)
    known = {*_ID_HEADINGS, *_EMAILS, "identifier"}
    tops = [top for top, row in enumerate(table.rows[:60]) if known & set(map(heading_key, row))]
    if not tops:
        raise InputError(f"{name}: expected a 'student' column, or a Moodle or Canvas export")
    headings = table.rows[tops[0]]
    system, people = system_of(headings), []
    lines: dict[str, int] = {}
    for row, line in zip(table.rows[tops[0] + 1 :], table.lines[tops[0] + 1 :]):
        if any(row[len(headings) :]):
            raise InputError(
                f"{name}, line {line}: more cells than headings; put a name with a comma in quotes"
            )
        if person := person_in(headings, row + [""] * len(headings), system):
            if "\n" in person.name + person.email:
                raise InputError(f"{name}, line {line}: {OPEN_QUOTE}")
            if fault := id_fault(person.student):
                raise InputError(f"{name}, line {line}: {fault}")
            if (other := lines.setdefault(folded(person.student), line)) != line:
                message = (
                    f"the id {quoted(person.student)} is on line {other} too, letter case aside"
                )
                raise InputError(f"{name}, line {line}: {message}")
            people.append(person)
    if not people:
        raise InputError(f"{name}: expected at least one student below the headings")
    return people


def id_fault(student: str) -> str | None:
    """Why an id cannot be a file's name on every system, if it cannot."""
    if not student:
        return "the student's id is missing"
    is_path = re.search(r'[/\\:*?"<>|]|^[.~]|[. ]$', student) or re.fullmatch(
        _RESERVED, student.lower()
    )
    if is_path or not student.isprintable() or len(student.encode()) > _LONGEST_ID:
        return f"the id {quoted(student)} cannot name a file; expected letters, digits, or . _ - @"
    return None


def folded(text: str) -> str:
    """Text as a disk that ignores letter case sees it."""
    return unicodedata.normalize("NFC", text).casefold()


def roster_text(people: Iterable[Person]) -> str:
    rows = [map(as_text_cell, (*person[:4], " ".join(person.other_ids))) for person in people]
    return csv_text([("student", "name", "email", "lms_id", "other_ids"), *rows])


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and as_text_cell(cell[1:]) == cell else cell

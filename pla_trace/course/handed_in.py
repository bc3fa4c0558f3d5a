"""Picking out the answer sheet from all that one student handed in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError, quoted
from ..formats.sheets import grids_in
from ..formats.submissions import Submission, opened
from ..formats.typed_text import typed_text
from ..language import listed, words
from ..marking.findings import Code
from ..marking.marks import Marks
from ..marking.reading import is_understood, mark_table
from ..runs.record import Record

MOST_FILES = 20


class HandedIn(NamedTuple):
    marks: Marks | None
    reasons: list[str]  # to hold it for the instructor
    others: Sequence[str] = ()  # the names of the files beside the sheet


def marks_for(file: Submission, record: Record, encoding: str | None = None) -> Marks:
    name, data = quoted(file.file_name[-40:]), file.read()
    if file.file_name.lower().endswith((".html", ".htm")):
        if b'<section class="form"' in data:
            cure = "open it, fill it in and press its button to save the answers"
            raise InputError(
                f"{name}: this is the worksheet itself, which holds no answers; {cure}"
            )
        data, encoding = typed_text(data), None
    return mark_table(record, grids_in(data, record.problem, encoding, name), name)


def handed_in(files: Sequence[Submission], record: Record, encoding: str | None = None) -> HandedIn:
    """A note, a program or a photo beside a sheet holds nothing back."""
    tables, faults, everything = [], [], []
    for file in files:
        try:
            everything += opened(file)
        except InputError as error:
            faults.append(f"{error}.")
    for file in everything[:MOST_FILES]:
        try:
            tables.append((file, marks_for(file, record, encoding)))
        except InputError as error:
            faults.append(f"{error}.")
    sheets = [pair for pair in tables if is_understood(pair[1]) and not pair[1].has(Code.CONSTANT)]
    if len(sheets) > 1:
        names = listed(quoted(file.file_name[-40:]) for file, _ in sheets)
        return HandedIn(None, [words("Several files are answer sheets: {names}.", names=names)])
    if len(everything) > MOST_FILES:
        return HandedIn(None, [words("More than {most} files were sent.", most=MOST_FILES)])
    if not tables:
        return HandedIn(None, faults)
    sheet, marks = (sheets or sorted(tables, key=lambda pair: -len(pair[1].rows)))[0]
    others = [file.file_name[-40:] for file in everything if file is not sheet]
    reasons = list(map(str, marks.attention)) + ([] if sheets else faults)
    return HandedIn(marks if marks.rows else None, reasons, others)


def stated_owner(file: Submission) -> str:
    """The id that a worksheet puts at the top of the answers that it saves."""
    try:
        found = re.search(rb"student: ([^\r\n,;\t\"]{1,100})", file.read()[:300])
    except InputError:
        return ""
    return found[1].decode("utf-8", "replace").strip() if found else ""

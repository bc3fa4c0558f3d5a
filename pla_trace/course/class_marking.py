"""`grade DIR SUBMISSIONS`: marking a class, and accounting for every student and every file."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from tempfile import TemporaryDirectory

from ..errors import InputError, quoted
from ..formats.files import decoded, is_within, make_folder, write_text
from ..formats.gradebooks import Gradebook
from ..formats.roster import Person
from ..formats.sheets import read_sheet
from ..formats.submissions import Submission, submissions_in
from ..formats.table import as_text_cell, csv_text
from ..language import listed
from ..lessons.context import called
from ..lessons.feedback import feedback_page
from ..lessons.summary import Outcome, summary_page
from ..marking.marks import Marks, mark
from ..marking.sheet import Sheet
from ..runs.record import Record
from ..writers import html
from .directory import Directory
from .folder import Assignment, Progress, no_progress
from .lookalikes import Lookalikes, fingerprints_of, fitting_student, starts_badly
from .uploads import set_aside_uploads, write_uploads


def grade_class(
    assignment: Assignment,
    source: str,
    out: str,
    gradebook: Gradebook | None = None,
    hints: bool = False,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> list[Outcome]:
    if is_within(out, source):
        raise InputError(f"{out}: expected an output folder outside the submissions")
    assignment.check_output(out)
    listed_people = list(gradebook.people.values()) if gradebook else []
    directory = Directory(assignment.people or listed_people, listed_people)
    with submissions_in(source) as submissions:
        files, strays = _by_student(directory, submissions, enrol=not directory.people)
        make_folder(feedback := os.path.join(out, "feedback"))
        # An interrupted run must leave the last run's feedback beside the last run's gradebook.
        with TemporaryDirectory(dir=out, prefix=".unfinished-") as drafts:
            marker = _ClassMarker(assignment, drafts, hints, encoding)
            for person in progress(directory.people, "Marking"):
                marker.mark(person, files.get(person.student, []))
            marker.flag_borrowed_sheets()
            marker.publish_feedback(feedback)
    cure = "Name it ID.csv" + ("." if gradebook else ", or give --gradebook.")
    unmatched = f"This file matches no student, or more than one. {cure}"
    outcomes = [
        *marker.outcomes.values(),
        *(Outcome(s.path, "", None, None, "attention", [unmatched]) for s in strays),
    ]
    set_aside_uploads(out)
    if gradebook:
        outcomes = write_uploads(gradebook, directory, outcomes, files, out)
    write_text(
        os.path.join(out, "summary.html"), html.write([summary_page(marker.problem, outcomes)])
    )
    write_text(os.path.join(out, "gradebook.csv"), _gradebook_text(outcomes))
    return outcomes


def _by_student(
    directory: Directory, submissions: Sequence[Submission], enrol: bool
) -> tuple[dict[str, list[Submission]], list[Submission]]:
    files, strays = defaultdict(list), []
    counts = Counter(submission.file_name for submission in submissions)
    for submission in submissions:
        is_shared = counts[submission.file_name] > 1
        person = directory.enrol(submission, is_shared) if enrol else directory.owner(submission)
        if person:
            files[person.student].append(submission)
        else:
            strays.append(submission)
    return files, strays


def _gradebook_text(outcomes: Iterable[Outcome]) -> str:
    rows = [
        (
            as_text_cell(o.student),
            as_text_cell(o.name),
            o.score,
            o.max_score,
            o.status,
            as_text_cell(" ".join(o.reasons)),
        )
        for o in outcomes
    ]
    return csv_text([("student", "name", "score", "max_score", "status", "reason"), *rows])


def sheet_in(submission: Submission, record: Record, encoding: str | None = None) -> Sheet:
    name = quoted(submission.file_name[-40:])
    return read_sheet(decoded(submission.read(), name, encoding), name, record.problem)


def marks_by_key(
    assignment: Assignment, file: Submission, encoding: str | None, student: str
) -> Marks:
    key = assignment.key(student)
    return mark(key, sheet_in(file, key, encoding))


def only_sheet(
    files: Sequence[Submission], record: Record, encoding: str | None = None
) -> tuple[Submission | None, Sheet | None, list[str]]:
    """A student's one answer sheet, if there is just one, and what is wrong with their files."""
    sheets, reasons = [], []
    if len(files) > 1:
        reasons.append(
            "Several files were sent: "
            f"{listed(quoted(file.file_name[-40:]) for file in files[:10])}."
        )
    for file in files[:10]:
        try:
            sheets.append((file, sheet_in(file, record, encoding)))
        except InputError as error:
            reasons.append(f"{error}.")
    return (*sheets[0], reasons) if len(sheets) == 1 else (None, None, reasons)


class _ClassMarker:
    """Marks one student at a time and keeps only a line for each, so a class may be any size."""

    def __init__(
        self, assignment: Assignment, drafts: str, hints: bool, encoding: str | None
    ) -> None:
        self.assignment, self.drafts = assignment, drafts
        self.hints, self.encoding = hints, encoding
        self.problem = assignment.problem  # the last one marked by, for the summary
        self.outcomes: dict[str, Outcome] = {}
        self._lookalikes = Lookalikes()
        self._suspects: list[tuple[str, Submission, list[Hashable]]] = []

    def mark(self, person: Person, files: Sequence[Submission]) -> None:
        student = person.student
        page = os.path.join(self.drafts, f"{student}.html")
        record = self.assignment.key(student)
        self.problem, points = record.problem, record.problem.grading.points
        self._lookalikes.add(student, record)
        file, sheet, reasons = only_sheet(files, record, self.encoding)
        marks = mark(record, sheet) if sheet else None
        if not (marks and marks.rows and file and sheet):
            reasons += map(str, marks.attention if marks else [])
            status = "attention" if files else "missing"
            self.outcomes[student] = Outcome(student, person.name, None, points, status, reasons)
            return
        who = called(student, person.name)
        write_text(page, html.write([feedback_page(marks, self.hints, who)]))
        reasons += map(str, marks.attention)
        self.outcomes[student] = Outcome(
            student,
            person.name,
            marks.score,
            points,
            "attention" if reasons else "graded",
            reasons,
            tuple(marks.misconceptions),
            tuple({mistake.step for mistake in marks.mistakes}),
        )
        if self.assignment.folder and starts_badly(marks):
            self._suspects.append((student, file, fingerprints_of(record, sheet)))

    def flag_borrowed_sheets(self) -> None:
        for student, file, fingerprints in self._suspects:
            others = self._lookalikes.candidates(student, fingerprints)
            marks_as = partial(marks_by_key, self.assignment, file, self.encoding)
            if other := fitting_student(others, student, marks_as):
                outcome = self.outcomes[student]
                reasons = [*outcome.reasons, f"The sheet fits the variant of {other}."]
                self.outcomes[student] = outcome._replace(status="attention", reasons=reasons)

    def publish_feedback(self, folder: str) -> None:
        """Move the pages into place, and remove any that an earlier run wrote and this did not."""
        for student, outcome in self.outcomes.items():
            page = os.path.join(folder, f"{student}.html")
            if outcome.score is not None:
                os.replace(os.path.join(self.drafts, f"{student}.html"), page)
            elif os.path.isfile(page):
                os.remove(page)

"""`grade`: mark one sheet, or a class."""

import os
from argparse import Namespace

from ...api import grade
from ...course import class_marking
from ...course.folder import MASTER, Assignment
from ...errors import InputError
from ...formats.files import read_text
from ...formats.gradebooks import Gradebook
from ...formats.roster import read_roster
from ...lessons.summary import tally
from ..output import marking_overrides, problem_named, publish, refuse_to_replace
from ..terminal import progress, show, tell


def run(arguments: Namespace) -> None:
    arguments.overrides = marking_overrides(arguments)
    if os.path.isdir(arguments.sheet) or arguments.sheet.lower().endswith(".zip"):
        _grade_class(arguments)
    else:
        _grade_sheet(arguments)


def _grade_sheet(arguments: Namespace) -> None:
    if os.path.isdir(arguments.problem):
        own = os.path.join(arguments.problem, "problems", "ID.ini")
        cure = f"to mark one sheet, name the problem {own}"
        raise InputError(f"{arguments.sheet}: expected a folder or zip of submissions; {cure}")
    problem = problem_named(arguments.problem, arguments)
    arguments.files_read.append(arguments.sheet)
    result = grade(problem, arguments.sheet, arguments.hints, arguments.encoding)
    publish([result], arguments)
    for reason in result.attention:  # never in the feedback, which is the student's
        tell(f"pla-trace: for your attention: {reason}")


def _grade_class(arguments: Namespace) -> None:
    out, encoding = arguments.output, arguments.encoding
    if not out:
        raise InputError("marking a class needs an output folder: add -o OUT")
    assignment = Assignment(arguments.problem, arguments.overrides, encoding)
    if arguments.roster and assignment.folder:
        raise InputError("--roster: this folder has its own roster; add students with 'assign'")
    if arguments.roster:
        assignment.people = read_roster(read_text(arguments.roster, encoding), arguments.roster)
    for name in ("gradebook.csv", "moodle-grades.csv", "canvas-grades.csv"):
        refuse_to_replace(
            os.path.join(out, name), [arguments.gradebook or "", arguments.roster or ""]
        )
    gradebook, problem = None, assignment.problem
    if path := arguments.gradebook:
        column = arguments.column or problem.title or "Perceptron"
        gradebook = Gradebook(
            read_text(path, encoding), path, column, bool(arguments.column), problem.grading.points
        )
    outcomes = class_marking.grade_class(
        assignment, arguments.sheet, out, gradebook, arguments.hints, encoding, progress
    )
    lines = [f"{tally(outcomes)} Start with {os.path.join(out, 'summary.html')}.\n"]
    issued = assignment.folder and assignment.issued_to(assignment.people[0].student)
    if issued and issued.grading != problem.grading:
        master = os.path.join(arguments.problem, MASTER)
        lines.append(f"Marked by [grading] as issued. For the new one, add --grading {master}\n")
    if gradebook:
        column = f" in the column {gradebook.column!r}" if gradebook.system == "canvas" else ""
        upload = os.path.join(out, f"{gradebook.system}-grades.csv")
        lines.append(
            f"{upload} has the grades{column} of those who are graded; add the others before "
            "you upload.\n"
        )
    show(lines)

"""The verbs for a whole class."""

from __future__ import annotations

import os
from argparse import Namespace

from ..errors import InputError, counted
from ..formats.files import read_text, replacing, write_text
from ..formats.problem_file import load_problem
from ..formats.roster import read_roster
from .documents import marking_overrides, refuse_to_replace
from .terminal import progress, show, tell


def assign(arguments: Namespace) -> None:
    from ..assessment.variants import is_shareable
    from ..course import issuing
    from ..course.folder import MASTER, ROSTER

    problem = load_problem(arguments.problem, arguments.overrides, arguments.encoding)
    roster = read_roster(read_text(arguments.roster, arguments.encoding), arguments.roster)
    folder = arguments.output
    refuse_to_replace(os.path.join(folder, ROSTER), [arguments.roster])
    new = issuing.assign(problem, roster, folder, progress)
    if problem.grading != load_problem(os.path.join(folder, MASTER)).grading:
        show(
            [
                "[grading] stays as it was issued. To mark by the new one: grade --grading "
                f"{arguments.problem}\n"
            ]
        )
    if is_shareable(problem) and "samples" not in (problem.variants.vary or ["samples"]):
        tell("pla-trace: one final answer is right for all these variants; add samples to 'vary'")
    kept = f"; {len(roster) - new:,} already had one" * (len(roster) > new)
    show(
        [
            f"Issued {counted(new, 'variant')}{kept}. Hand out only "
            f"{os.path.join(folder, 'students')}.\n"
        ]
    )


def grade_class(arguments: Namespace) -> None:
    from ..course import marking
    from ..course.folder import MASTER, Assignment
    from ..formats.gradebooks import Gradebook
    from ..handouts.summary import tally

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
    outcomes = marking.grade_class(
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


def export(arguments: Namespace) -> None:
    from ..course.folder import Assignment

    assignment = Assignment(arguments.problem, marking_overrides(arguments), arguments.encoding)
    refuse_to_replace(arguments.output, [arguments.problem, assignment.problem.data_file])
    assignment.check_output(arguments.output)
    if arguments.system == "moodle":
        from ..course.moodle import moodle_xml

        write_text(arguments.output, moodle_xml(assignment, progress))
    else:
        from ..course.gradescope import autograder_zip

        _write_bytes(arguments.output, autograder_zip(assignment))


def bundle(arguments: Namespace) -> None:
    from ..course.bundle import bundle

    _write_bytes(arguments.output, bundle())
    if os.path.isfile(arguments.output):
        mode = os.stat(arguments.output).st_mode
        os.chmod(arguments.output, mode | (mode & 0o444) >> 2)  # whoever may read it may run it


def _write_bytes(path: str, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)

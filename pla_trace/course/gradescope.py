"""A Gradescope autograder: the zip to upload, and the code that runs inside it."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..errors import InputError, quoted
from ..formats.files import read_text, write_text
from ..formats.problem_text import problem_text
from ..formats.results import plain_score
from ..formats.roster import folded, roster_text
from ..formats.submissions import Submission, submissions_in
from ..language import listed
from ..lessons.feedback import feedback_page
from ..marking.marks import Marks
from ..writers import text
from .bundle import bundle, zipped
from .class_marking import marks_by_key, only_sheet
from .folder import MASTER, ROSTER, Assignment
from .lookalikes import Lookalikes, fingerprints_of, fitting_student, starts_badly

_SETUP = "#!/bin/sh\n# The image's own python3 is enough, so nothing is installed.\n"
_FAILURE = "The autograder could not run. This is not your mark: please tell your instructor."
_RUN = f"""#!/bin/sh
cd "$(dirname "$0")" || exit 1
mkdir -p results
# Written first, so that a student sees a reason whatever goes wrong.
echo '{{"score": 0, "output": "{_FAILURE}", "output_format": "text"}}' > results/results.json
python3 -I -c 'import sys; sys.path.insert(0, "source/pla-trace.pyz")
from pla_trace.course.gradescope import autograde; autograde()'
exit 0
"""


def autograder_zip(assignment: Assignment) -> bytes:
    texts = {"setup.sh": _SETUP, "run_autograder": _RUN}
    if assignment.folder is None:
        texts["problem.ini"] = problem_text(assignment.problem)
    else:
        people = [
            p._replace(email=p.email or p.student * ("@" in p.student)) for p in assignment.people
        ]
        if without := [person.student for person in people if not person.email]:
            raise InputError(
                "Gradescope knows students by e-mail, and the roster has none for "
                f"{listed(without[:5])}; add an 'email' column and run 'assign' again"
            )
        counts = Counter(folded(person.email) for person in people)
        if shared := [email for email, count in counts.items() if count > 1]:
            raise InputError(
                f"two students have the address {quoted(shared[0])}; correct the roster and run "
                "'assign' again"
            )
        texts[f"assignment/{MASTER}"] = problem_text(assignment.problem)
        texts[f"assignment/{ROSTER}"] = roster_text(people)
        for person in people:
            texts[f"assignment/problems/{person.student}.ini"] = problem_text(
                assignment.issued_to(person.student)
            )
    return zipped(
        {**{name: body.encode() for name, body in texts.items()}, "pla-trace.pyz": bundle()}
    )


def autograde() -> None:
    """Mark the submission in the working folder, which is laid out as Gradescope lays it out."""
    try:
        has_variants = os.path.isdir("source/assignment")
        assignment = Assignment("source/assignment" if has_variants else "source/problem.ini")
        with submissions_in("submission") as files:
            results = _results(_best_marks(assignment, files))
    except InputError as error:
        print(error)
        results = {"score": 0, "output": f"Nothing was marked. {error}"}
    # Only instructors see what is printed.
    results.update(output_format="text", stdout_visibility="hidden")
    write_text(os.path.join("results", "results.json"), json.dumps(results))


def _senders(assignment: Assignment) -> list[str]:
    """Each member of the group that submitted."""
    if assignment.folder is None:
        return [""]
    users = json.loads(read_text("submission_metadata.json")).get("users") or []
    emails = {folded(str(user.get("email")).strip()) for user in users}
    students = [person.student for person in assignment.people if folded(person.email) in emails]
    if not students:
        raise InputError(
            "No variant was issued to your e-mail address. Please tell your instructor."
        )
    return students


def _best_marks(assignment: Assignment, files: Sequence[Submission]) -> Marks:
    students = _senders(assignment)
    file, sheet, reasons = only_sheet(files, assignment.key(students[0]))
    if file is None or sheet is None:
        raise InputError(" ".join([*reasons, "Please send one answer sheet, as CSV."]))
    marks_as = partial(marks_by_key, assignment, file, None)
    student, marks = max(zip(students, map(marks_as, students)), key=lambda pair: pair[1].score)
    if assignment.folder and starts_badly(marks):
        lookalikes = Lookalikes()
        for person in assignment.people:
            lookalikes.add(person.student, assignment.key(person.student))
        others = lookalikes.candidates(student, fingerprints_of(marks.record, sheet))
        if other := fitting_student(others, student, marks_as):
            print(f"The sheet fits the variant of {other}.")
            raise InputError(
                "This sheet was worked from another variant. Send the one for your own worksheet, "
                "or ask your instructor."
            )
    return marks


def _results(marks: Marks) -> dict[str, Any]:
    test = {
        "name": marks.record.problem.title or "Answer sheet",
        "score": plain_score(marks.score),
        "max_score": plain_score(marks.max_score),
        "status": "passed" if marks.score == marks.max_score else "failed",
        # Students can resubmit, so they get hints and never a value from the key.
        "output": text.write([feedback_page(marks, hints=True)]),
        "output_format": "text",
        "visibility": "visible",
    }
    print(*marks.attention, sep="\n")
    return {"score": test["score"], "output": "Your sheet was marked.", "tests": [test]}

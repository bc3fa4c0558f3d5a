"""A Gradescope autograder: the zip to upload, and the code that runs inside it."""

from __future__ import annotations

import json
import os
from collections import Counter
from typing import Any

from ..assessment.marking import mark
from ..errors import InputError, listed, quoted
from ..formats.files import read_text, write_text
from ..formats.problem_text import problem_text
from ..formats.results import plain_score
from ..formats.roster import folded, roster_text
from ..formats.submissions import submissions_in
from ..handouts.feedback import feedback_page
from ..learning.record import Record
from ..writers import text
from .bundle import bundle, zipped
from .folder import MASTER, ROSTER, Assignment
from .marking import only_sheet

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
        results = max(map(_results, _keys()), key=lambda results: results["score"])
    except InputError as error:
        print(error)  # only instructors see what is printed
        results = {"score": 0, "output": f"Nothing was marked. {error}"}
    write_text(
        os.path.join("results", "results.json"), json.dumps({**results, "output_format": "text"})
    )


def _keys() -> list[Record]:
    """The key of each member of the group that submitted."""
    if not os.path.isdir("source/assignment"):
        return [Assignment("source/problem.ini").key("")]
    assignment = Assignment("source/assignment")
    users = json.loads(read_text("submission_metadata.json")).get("users") or []
    emails = {folded(str(user.get("email")).strip()) for user in users}
    keys = [
        assignment.key(person.student)
        for person in assignment.people
        if folded(person.email) in emails
    ]
    if not keys:
        raise InputError(
            "No variant was issued to your e-mail address. Please tell your instructor."
        )
    return keys


def _results(record: Record) -> dict[str, Any]:
    with submissions_in("submission") as files:
        _, sheet, reasons = only_sheet(files, record)
    if sheet is None:
        raise InputError(" ".join([*reasons, "Please send one answer sheet, as CSV."]))
    marks = mark(record, sheet)
    test = {
        "name": record.problem.title or "Answer sheet",
        "score": plain_score(marks.score),
        "max_score": plain_score(marks.max_score),
        "status": "passed" if marks.score == marks.max_score else "failed",
        # Students can resubmit, so they get hints and never a value from the key.
        "output": text.write([feedback_page(marks, hints=True)]),
        "output_format": "text",
        "visibility": "visible",
    }
    print(*marks.attention, sep="\n")
    return {
        "score": test["score"],
        "output": "Your sheet was marked.",
        "tests": [test],
        "stdout_visibility": "hidden",
    }

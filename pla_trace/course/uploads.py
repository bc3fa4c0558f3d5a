"""The files that take a class's marks back to Moodle or Canvas."""

from __future__ import annotations

import os
import re
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, count, filterfalse

from ..formats.files import replacing, write_text
from ..formats.gradebooks import Gradebook, Result
from ..formats.submissions import Submission
from ..lessons.summary import Outcome
from ..marking.misconceptions import MISCONCEPTIONS
from .directory import Directory

_TITLES = "|".join(re.escape(misconception.title) for misconception in MISCONCEPTIONS.values())
_EARLIER_COMMENT = rf"(?:^|(?<=^<p>))[\d./]+ out of [\d./]+\.(?: (?:{_TITLES})\.)*"


def set_aside_uploads(out: str) -> None:
    """Rename an earlier run's files: their grades are stale, but some may have been typed in."""
    for name in ("moodle-grades.csv", "moodle-feedback.zip", "canvas-grades.csv"):
        if os.path.isfile(path := os.path.join(out, name)):
            prefixes = chain(["outdated"], (f"outdated-{number}" for number in count(2)))
            places = (os.path.join(out, f"{prefix}-{name}") for prefix in prefixes)
            os.replace(path, next(filterfalse(os.path.exists, places)))


def write_uploads(
    gradebook: Gradebook,
    directory: Directory,
    outcomes: Sequence[Outcome],
    files: Mapping[str, Sequence[Submission]],
    out: str,
) -> list[Outcome]:
    """Fill in those who are graded. Returns the outcomes, with any who have no row flagged."""
    matches = {place: directory.find(listed) for place, listed in gradebook.people.items()}
    counts = Counter(matches.values())
    rows = {
        person.student: place for place, person in matches.items() if person and counts[person] == 1
    }
    graded = [
        outcome for outcome in outcomes if outcome.status == "graded" and outcome.student in rows
    ]
    results = {rows[o.student]: _result(o, gradebook.comment(rows[o.student])) for o in graded}
    write_text(os.path.join(out, f"{gradebook.system}-grades.csv"), gradebook.filled(results))
    if gradebook.system == "moodle":
        with (
            replacing(os.path.join(out, "moodle-feedback.zip")) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            for student in (outcome.student for outcome in graded):
                listed = gradebook.people[rows[student]]
                # Moodle finds the number by splitting at underscores, so the name may hold none.
                name = re.sub(r"[_/\\]|^\.+", " ", listed.name)
                prefix = files[student][0].moodle_prefix
                if not prefix or not prefix.startswith(name + "_"):
                    prefix = f"{name}_{listed.lms_id}_assignsubmission_file_/"
                archive.write(
                    os.path.join(out, "feedback", f"{student}.html"), prefix + "feedback.html"
                )
    unlisted = [
        "No single row of the grading file matches this student, so the grade is not in it."
    ]
    return [
        outcome._replace(status="attention", reasons=unlisted)
        if outcome.status == "graded" and outcome.student not in rows
        else outcome
        for outcome in outcomes
    ]


def _result(outcome: Outcome, old_comment: str) -> Result:
    """A comment from an earlier run is brought up to date. The teacher's own words stay."""
    assert outcome.score is not None and outcome.max_score is not None
    lessons = "".join(f" {MISCONCEPTIONS[name].title}." for name in outcome.misconceptions)
    comment = f"{outcome.score} out of {outcome.max_score}.{lessons}"
    if old_comment.strip():
        comment = re.sub(_EARLIER_COMMENT, comment, old_comment)
    return Result(outcome.score / outcome.max_score, comment)

"""The instructor's last word on each student, from decisions.csv and the gradebook."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import InputError, quoted
from ..exact import Exact
from ..formats.decisions import Decision, DecisionsFile, typed_score
from ..formats.numbers import same_number
from ..language import words
from .directory import Directory
from .ledger import DECISIONS, GRADEBOOK, Ledger
from .staging import Stage


class Ruling(NamedTuple):
    score: Exact | None = None
    comment: str = ""
    doubt: str = ""  # what has changed since the score was set


class Rulings:
    """Of a student's rows, the newest with a score counts. Make this before files are stored."""

    def __init__(
        self, stage: Stage, ledger: Ledger, directory: Directory, most: Exact, encoding: str | None
    ) -> None:
        self._stage, self._ledger, self._most = stage, ledger, most
        name = os.path.join(stage.folder, DECISIONS)
        is_there = stage.exists(DECISIONS) and not ledger.is_for_another
        self._file = DecisionsFile(stage.read(DECISIONS) if is_there else b"", name, most, encoding)
        self._rows: dict[str, list[Decision]] = defaultdict(list)
        self._added: list[Decision] = []
        for decision in self._file.decisions:
            if person := directory.with_id(decision.student):
                self._rows[person.student].append(decision)
            elif decision.score is not None or decision.comment:
                raise InputError(
                    f"{name}, line {decision.line}: no student has the id "
                    f"{quoted(decision.student)}"
                )
        for student in self._rows.keys() & ledger.students.keys():
            self._put_in_order(student)
        for row in ledger.gradebook:
            if person := directory.with_id(row["student"]):
                self._take_typed(person.student, row)
        # A new decision was made on what the last run showed.
        self._shown = {
            student: r.get("fingerprint", "")
            for student, r in ledger.students.items()
            if "carried" not in r
        }

    def _as_typed(self, row: Decision) -> str:
        if row.score is None:
            return ""
        return f"{100 * row.score / self._most}%" if row.is_share else str(row.score)

    def _scores(self, student: str) -> list[str]:
        return list(filter(None, map(self._as_typed, self._rows[student])))

    def _put_in_order(self, student: str) -> None:
        """Rows that an earlier run saw come first, as it saw them, in case of sorting."""
        seen, new = [], self._rows[student]
        for score in self._ledger.students[student].get("decided", []):
            if row := next((row for row in new if self._as_typed(row) == score), None):
                seen.append(row)
                new.remove(row)
        self._rows[student] = seen + new

    def _take_typed(self, student: str, row: dict[str, str]) -> None:
        """A score typed into the gradebook, or a held one that was changed to `graded`."""
        record, typed = self._ledger.students.get(student, {}), row["score"]
        is_same = same_number(typed, record.get("score", ""))
        is_accepted = row["status"].lower() == "graded" and record.get("status") == "attention"
        if not typed or (is_same and not is_accepted):
            return
        place = f"{os.path.join(self._stage.folder, GRADEBOOK)}, for {student}"
        score, scores = typed_score(typed, self._most, place), self._scores(student)
        if scores and scores != record.get("decided"):
            if self._newest(student).score != score:
                raise InputError(
                    f"{place}: {score} was typed here, but {scores[-1]} in {DECISIONS}; make "
                    "them agree"
                )
            return
        if str(score) in record.get("earlier", ()):
            raise InputError(
                f"{place}: {score} is what an earlier run gave, so this may be an old copy of the "
                f"file; clear that score, or put it in {DECISIONS} if you mean it"
            )
        self._rows[student].append(Decision(student, score))
        self._added.append(Decision(student, score))

    def _newest(self, student: str) -> Decision:
        return next(row for row in reversed(self._rows[student]) if row.score is not None)

    def ruling(self, student: str) -> Ruling:
        record, scores = self._ledger.students[student], self._scores(student)
        now, most = record.get("fingerprint", ""), str(self._most)
        if scores != record.get("decided", []):
            record.update(decided=scores, decided_on=self._shown.get(student, now))
            record.update(decided_of=record.get("most", most))
        last = self._newest(student) if scores else None
        # A comment goes with its own score, unless it stands on a row that has none.
        rows = [row for row in self._rows[student] if row is last or row.score is None]
        comment = next((row.comment for row in reversed(rows) if row.comment), "")
        if last is None:
            return Ruling(None, comment)
        doubt = ""
        if record["decided_on"] != now:
            doubt = "The submission has changed since you decided on {score}."
        elif record["decided_of"] != most and last.score and not last.is_share:
            doubt = "The points have changed since you decided on {score} out of {most}."
        return Ruling(
            last.score, comment, words(doubt, score=last.score, most=record["decided_of"])
        )

    def write(self, held: Iterable[str]) -> None:
        """Add an empty row for each open case that has none."""
        waiting = [s for s in held if not self._rows[s] or self._rows[s][-1].score is not None]
        added = [*self._added, *(Decision(student, None) for student in waiting)]
        if added or not self._stage.exists(DECISIONS) or self._ledger.is_for_another:
            self._stage.write(DECISIONS, self._file.with_rows(added))

"""Finding the student that a file, or a row of a gradebook, belongs to. It never guesses."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from ..formats.roster import Person, folded, id_fault
from ..formats.submissions import Submission


class Directory:
    """`listed` are the people in the teacher's grading file, who link its numbers to addresses."""

    def __init__(self, people: Iterable[Person], listed: Iterable[Person] = ()) -> None:
        self._students: dict[str, Person] = {}
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        self._listed = {person.lms_id: person for person in listed}
        for person in people:
            self.add(person)

    def add(self, person: Person) -> None:
        self._students[folded(person.student)] = person
        keys = {
            ("id", folded(text))
            for text in (person.student, person.email, *person.other_ids)
            if text
        }
        keys |= {("name", name) for name in _spellings(person.name)}
        keys |= {("words", words) for words in _word_orders(person.name)}
        for key in keys | {("lms", person.lms_id)}:
            self._index[key].append(person)

    @property
    def people(self) -> list[Person]:
        return list(self._students.values())

    def _only(self, kind: str, *texts: str) -> Person | None:
        found = {person for text in texts if text for person in self._index.get((kind, text), ())}
        return found.pop() if len(found) == 1 else None

    def find(self, outsider: Person) -> Person | None:
        """The student that another system describes in that way."""
        for text in (outsider.email, *outsider.other_ids):
            if person := self._only("id", folded(text)):
                return person
        names = _spellings(outsider.name)
        # Moodle numbers students anew in each assignment, so a number alone proves nothing.
        for person in (self._only("lms", outsider.lms_id), self._students.get(outsider.lms_id)):
            if person and (not person.name or not names or names & _spellings(person.name)):
                return person
        # Li Wei need not be Wei Li, so only a name that is run together may be in another order.
        is_run_together = len(_words(outsider.name)) == 1
        kind, texts = ("name", names) if is_run_together else ("words", _word_orders(outsider.name))
        person = self._only(kind, *texts)
        return None if person and person.email and outsider.email else person

    def owner(self, submission: Submission) -> Person | None:
        stem = submission.file_name.rpartition(".")[0] or submission.file_name
        if (person := self._students.get(folded(stem))) and not submission.moodle_prefix:
            return person
        if sender := submission.sender:
            name, number = sender
            if person := self.find(self._listed.get(number) or Person("", name, lms_id=number)):
                return person
            # The student chose the rest of the name, so it only settles which namesake this is.
            own = re.split(r"_assignsubmission_[a-z]+_|_\d+_\d+_", stem)[-1]
            person = self._students.get(folded(own)) or self._students.get(folded(_first_copy(own)))
            if person and (not person.name or _spellings(name) & _spellings(person.name)):
                return person
            return None
        folders = submission.path.split("/")[:-1]
        for text in map(folded, (stem, _first_copy(stem), *reversed(folders))):
            if person := self._students.get(text) or self._only("id", text):
                return person
        return None

    def enrol(self, submission: Submission, is_shared: bool) -> Person | None:
        """With no roster: a new student, named by the file or, if others share that, its folder."""
        if sender := submission.sender:
            person = Person(sender[1], sender[0], lms_id=sender[1])
        else:
            folder, _, name = submission.path.rpartition("/")
            stem = name.rpartition(".")[0] or name
            person = Person(
                folder.rpartition("/")[2]
                if folder and (is_shared or stem == "answers")
                else _first_copy(stem, False)
            )
        if id_fault(person.student):
            return None
        if folded(person.student) not in self._students:
            self.add(person)
        return self._students[folded(person.student)]


def _first_copy(stem: str, numbered: bool = True) -> str:
    """A name without what a browser or Canvas adds to a second copy."""
    return re.sub(r" ?\(\d+\)$|[-_ ]copy$" + r"|-\d$" * numbered, "", stem)


def _spellings(name: str) -> set[str]:
    """A name run together, starting at each of its words: Canvas puts the family name first."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _word_orders(name: str) -> set[str]:
    """A name run together as it stands and, if it is "Byron, Ada", as Ada Byron."""
    family, _, given = name.partition(",")
    return {"".join(_words(text)) for text in (name, f"{given} {family}")}


def _words(name: str) -> list[str]:
    parts = unicodedata.normalize("NFKD", name[:200])
    letters = "".join(part for part in parts if not unicodedata.combining(part))
    return re.findall(r"[^\W_]+", letters.casefold())

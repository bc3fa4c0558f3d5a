"""`practice`: one question at a time, a hint before any answer, and a summary at the end."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..assessment.misconceptions import (
    MISCONCEPTIONS,
    NET,
    UPDATE,
    Attempt,
    attempts_of,
    wrong_results,
)
from ..assessment.rounding import all_close
from ..assessment.sheet import weight_columns
from ..document.blocks import Block, Paragraph
from ..errors import InputError, counted
from ..exact import Exact
from ..formats.numbers import entries_of, is_number, number_of
from ..formats.problem_file import load_problem
from ..handouts.feedback import worked_cell
from ..handouts.notation import Notation, sentence
from ..handouts.solution import titled
from ..handouts.statement import statement
from ..handouts.worksheet import column_symbols, rounding_rule
from ..learning.evaluation import misclassified_by
from ..learning.problem import STAGES, Problem
from ..learning.record import Record, Step
from ..writers import text
from .terminal import show

_HOW = "Enter keeps the weights as they are, ? shows the answer, and q stops."


def practice(arguments: Namespace) -> None:
    session = Session(load_problem(arguments.problem, arguments.overrides, arguments.encoding))
    try:
        session.run()
    except (EOFError, KeyboardInterrupt):
        show(["\nStopped early.\n"])
    session.summarise()


class Session:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.n = problem, Notation(problem)
        self.symbols = {name: text.plain(math) for name, math in column_symbols(self.n).items()}
        self.results: Counter[str] = Counter()
        self.lessons: Counter[str] = Counter()
        self.steps_done = 0
        self._own_weights: Sequence[Fraction] = problem.start  # as the student last wrote them

    def run(self) -> None:
        how = Paragraph([*rounding_rule(self.n), " " + _HOW])
        page = titled(self.problem, "Practice", [*statement(self.problem, asked=True), how])
        show([text.write([page])])
        vector = self.problem.start
        for step, attempt, known in self._steps():
            inputs = self.n.digits.row(self.problem.samples.inputs(step.sample - 1))
            target = self.n.number(self.problem.samples.target(step.sample - 1))
            opening = (
                f"{self.n.convention.sample.capitalize()} {step.sample} is $, with the target $."
            )
            self._say(Paragraph(sentence(opening, inputs, target)))
            self._work(step, attempt, known)
            self.steps_done, vector = self.steps_done + 1, step.after
        self._say(Paragraph(sentence("The run ends here, with $.", self.n.values(vector))))

    def _steps(self) -> Iterator[tuple[Step, Attempt, list[Fraction]]]:
        problem = self.problem
        if problem.order != "random-mistake":
            record = Record(problem)
            for step, (attempt, known) in zip(record, attempts_of(record)):
                self._announce(step.before)
                if problem.picks_mistakes:
                    self._pick([step.sample - 1], "the first one that the weights misclassify")
                yield step, attempt, known
            return
        vector = problem.start
        while (wrong := misclassified_by(problem, vector)) and self.steps_done < problem.step_limit:
            self._announce(vector)
            pick = self._pick(wrong, "one that the weights misclassify")
            record = Record(problem.starting_at(vector)._replace(order=(pick,), max_steps=1))
            yield record[0], *next(attempts_of(record))
            vector = record.vector

    def _announce(self, vector: Sequence[Exact]) -> None:
        words = sentence(f"Step {self.steps_done + 1}. The weights are $.", self.n.values(vector))
        show(["\n"])
        self._say(Paragraph(words))

    def _pick(self, allowed: Sequence[int], which: str) -> int:
        for attempt in ("first", "second"):
            answer = self._ask([self.n.convention.sample])
            if answer is None:
                break
            if answer[0] - 1 in allowed:
                self._praise(attempt)
                return int(answer[0])
            if attempt == "first":
                show([f"  Not yet. Take {which}.\n"])
        self.results["shown"] += 1
        show([f"  Take {self.n.convention.sample} {allowed[0] + 1}.\n"])
        return allowed[0] + 1

    def _work(self, step: Step, attempt: Attempt, known: list[Fraction]) -> None:
        asked = [STAGES.index(name) for name in self.problem.stages]
        unwritten = [stage for stage in range(UPDATE) if stage not in asked]
        shown = [Fraction(self.n.digits.text(weight)) for weight in step.before]
        # Going on from rounded numbers, the student's own or those shown, is right too.
        readings = [
            attempt._replace(weights=w) for w in (attempt.weights, shown, self._own_weights)
        ]
        linear = attempt.rule.linear
        own: list[Fraction] = []
        for stage in range(UPDATE + 1):
            right: list[Fraction] = list(step.after) if stage == UPDATE else [known[stage]]
            if stage in unwritten:
                own += attempt.replayed(stage, own) if linear else right
                continue
            # A perceptron's output is never a matter of rounding.
            starts = [own, []] if linear else [own] if stage in (NET, UPDATE) else []
            accepted = [right, *(list(at.replayed(stage, s)) for at in readings for s in starts)]
            wrong = list(wrong_results(attempt, stage, known, unwritten))
            answer = self._question(step, stage, accepted, wrong)
            if stage == UPDATE:
                self._own_weights = answer
            else:
                own += answer

    def _question(
        self,
        step: Step,
        stage: int,
        accepted: list[list[Fraction]],
        wrong: list[tuple[str, Sequence[Fraction]]],
    ) -> list[Fraction]:
        """Ask until the answer is right or has been shown, and return it."""
        decimals, fields = self.problem.grading.decimals, weight_columns(self.problem)
        fields = fields if stage == UPDATE else [STAGES[stage]]
        order = self.n.in_order(range(len(fields))) if stage == UPDATE else [0]
        for attempt in ("first", "second"):
            unchanged = [step.before[place] for place in order] if stage == UPDATE else None
            typed = self._ask([self.symbols[fields[place]] for place in order], unchanged)
            if typed is None:
                break
            answer: list[Fraction] = [typed[order.index(place)] for place in range(len(fields))]
            if any(all_close(answer, values, decimals) for values in accepted):
                self._praise(attempt)
                return answer
            names = list(
                dict.fromkeys(name for name, values in wrong if all_close(answer, values, decimals))
            )
            self.lessons.update(names[:1])
            if attempt == "first":
                hint = " Or: ".join(MISCONCEPTIONS[name].hint for name in names)
                show([f"  Not yet. {hint or 'Check the arithmetic and the signs.'} Try again.\n"])
        self.results["shown"] += 1
        used = (step.net, step.output, step.error)
        for block in worked_cell(self.n, step, fields[0], used, "Here is the working:"):
            self._say(block)
        return accepted[0]

    def _ask(self, names: Sequence[str], default: list[Exact] | None = None) -> list[Exact] | None:
        """A number for each name, on one line or several. None if the student gives up."""
        numbers: list[Exact] = []
        while len(numbers) < len(names):
            left = names[len(numbers) :]
            show([f"  {', '.join(left)} = "])
            try:
                line = sys.stdin.readline()
            except UnicodeError:
                line = "unreadable\n"
            if not line or line.strip().lower() in ("q", "quit", "exit"):
                raise EOFError
            if not sys.stdin.isatty():
                show(["\n"])
            if line.strip() == "?":
                return None
            if not line.strip() and default:
                return numbers + default[len(numbers) :]
            try:
                entries = [line] if is_number(line.strip()) and len(left) != 2 else entries_of(line)
                if len(entries) == len(names):  # the whole answer, given afresh
                    numbers, left = [], names
                if len(entries) > len(left):
                    raise InputError(f"expected {counted(len(left), 'number')}")
                numbers += [number_of(entry.strip()) for entry in entries]
            except InputError as error:
                show([f"  That could not be read: {error}.\n"])
        return numbers

    def _praise(self, attempt: str) -> None:
        self.results[attempt] += 1
        show(["  Right.\n"])

    def _say(self, block: Block) -> None:
        show([text.block_text(block) + "\n"])

    def summarise(self) -> None:
        results = self.results
        lines = [
            f"\nSummary: {counted(self.steps_done, 'step')} done. Of "
            f"{counted(sum(results.values()), 'answer')}, {results['first']} right at once, "
            f"{results['second']} right after a hint, "
            f"{results['shown']} shown.\n"
        ]
        lines += [
            f"To learn: {MISCONCEPTIONS[name].title}. {MISCONCEPTIONS[name].hint}\n"
            for name, _ in self.lessons.most_common()
        ]
        show(lines)

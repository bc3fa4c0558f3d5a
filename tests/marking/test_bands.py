"""What simulated students score, under every rule and order. BAND_ROUNDS sets how many."""

import os
import random
from fractions import Fraction as F
from statistics import median

import pytest

import pla_trace
from tests.support.students import Student, exercise

ROUNDS = int(os.environ.get("BAND_ROUNDS", "20"))
# One slip in twenty may score under 85%. A small sample is allowed one standard error more.
LOW_SLIPS = 0.05 + (0.05 * 0.95 / (3 * ROUNDS)) ** 0.5 * (ROUNDS < 100)
SETTINGS = [
    *((kind, "cyclic", False) for kind in ("error", "label", "layer", "multiclass")),
    *((kind, "cyclic", False) for kind in ("lms", "hebb", "hebb-alone")),
    ("error", "list", False),
    ("error", "cyclic", True),
    ("label", "first-mistake", False),
    ("error", "random-mistake", False),
    ("multiclass", "first-mistake", False),
]


class Slipping(Student):
    """Gets one cell wrong, and goes on rightly from it."""

    def plan(self, draw):
        self.at = draw.randint(1, len(Student(self.inputs, self.targets, self.keys).steps()))
        cells = [(s, i) for s in self.stages for i in range(len(self.start))]
        cells += [("weights", i) for i in range(3 * len(self.start))]
        self.cell, self.by = draw.choice(cells), draw.choice([F(1, 10), F(-1, 2), 1, None])
        return self

    def write(self, stage, values):
        if (self.step, stage) != (self.at, self.cell[0]):
            return values
        values, place = list(values), self.cell[1] % len(values)
        old = values[place]
        values[place] = old + self.by if self.by else -old or 1
        if stage == "output":
            values[place] = {"multiclass": old % 3 + 1, "error": 1 - old}.get(self.rule, -old)
        return values


class FixedBias(Student):
    def changes(self, pushes, x):
        return super().changes(pushes, [*x[:-1], 0])


def scaling(factor):
    class Scaling(Student):
        def changes(self, pushes, x):
            return super().changes([factor(self) * push for push in pushes], x)

    return Scaling


class Inventing(Student):
    draw = random.Random(9)

    def changes(self, pushes, x):
        return [[bool(p) * F(self.draw.randint(-99, 99) * 2 + 1, 137) for _ in x] for p in pushes]


class Copying(Student):
    def outputs(self, nets, t):
        return t

    def changes(self, pushes, x):
        return super().changes([0] * len(pushes), x)


def jumping(task):
    final = Student(*task).steps()[-1]["weights"]
    student = Student(*task)
    student.write = lambda stage, values: (
        final if (student.step, stage) == (4 if task[2]["batch"] else 1, "weights") else values
    )
    return student.sheet()


def sheets(task, draw):
    right = Student(*task).sheet()
    yield "right", right
    for _ in range(3):
        yield "slip", Slipping(*task).plan(draw).sheet()
    yield "bias", FixedBias(*task).sheet()
    yield "rate", scaling(lambda student: 1 / F(student.rate))(*task).sheet()
    yield "no rule", scaling(lambda _: -1)(*task).sheet()
    yield "no rule", scaling(lambda _: 0)(*task).sheet()
    yield "no rule", Inventing(*task).sheet()
    if task[2]["rule"] not in ("lms", "hebb"):
        yield "copies", Copying(*task).sheet()[: 1 if "-" in task[2]["order"] else 4]
        yield "jumps", jumping(task)
    yield "halfway", right[: len(right) // 2]
    number = draw.choice([0, 1, -1])
    yield "constant", [row | dict.fromkeys(list(row)[2:], number) for row in right]


def results(kind, order, batch):
    draw, found = random.Random(6), {}
    for count in range(ROUNDS):
        trace, task = exercise(draw, kind, order, batch)
        for name, sheet in sheets(task, draw):
            if name == "slip" or count < 0.4 * ROUNDS:  # the others vary less, and are slower
                found.setdefault(name, []).append(pla_trace.grade(trace, sheet))
    return found


@pytest.mark.parametrize(("kind", "order", "batch"), SETTINGS)
def test_the_bands(kind, order, batch):
    found = results(kind, order, batch)
    scores = {name: [grade.score * 10 for grade in grades] for name, grades in found.items()}
    assert all(grade.score == 10 and not grade.attention for grade in found["right"])
    assert max(scores["slip"]) < 100
    assert sum(score < 85 for score in scores["slip"]) <= len(scores["slip"]) * LOW_SLIPS
    assert sum(bool(grade.attention) for grade in found["slip"]) <= len(found["slip"]) * 0.03
    assert all(grade.attention for grade in found["slip"] if grade.score < 5)
    assert all("1 mistake." in grade.to_text() for grade in found["slip"][:10])
    assert 70 <= median(scores["bias"]) <= 90 and 45 <= median(scores["rate"]) <= 80
    for name, most in {
        "no rule": 55,
        "copies": 40,
        "jumps": 70,
        "halfway": 80,
        "constant": 20,
    }.items():
        assert max(scores.get(name, [0])) <= most, name

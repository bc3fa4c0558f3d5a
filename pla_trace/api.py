"""The functions of the Python API."""

from __future__ import annotations

import os
from typing import Any, Union

from .errors import InputError
from .exact import Exact as Exact
from .formats.cells import cells_of_sequences
from .formats.keys import KEYS
from .formats.problem_file import load_problem
from .formats.settings import build_problem, problem_values
from .marking.sheet import check_length
from .model.problem import Problem
from .reports import Analysis, Grade, Worksheet
from .trace import Trace

Source = Union[Problem, Trace, str, "os.PathLike[str]"]


def train(inputs: Any, targets: Any, **keys: Any) -> Trace:
    """Train on samples, with the keys of [problem] as keywords.

    `handout` and `grading` take a dict of that section's keys.

    >>> trace = train([-1, -4], [1, -1], rule="label", weights=[2], bias=1)
    >>> trace[0].net, trace.weights, trace.bias
    (-1, [1], 2)
    """
    for key in ("samples", "data", "target"):
        if key in keys:
            raise InputError(f"{key}: train() is given its samples; use load() for files")
    sections = {name: keys.pop(name, None) for name in ("handout", "grading")}
    values = problem_values({"problem": keys, **sections})
    return Trace(build_problem(cells_of_sequences(inputs, targets), values))


def load(source: str | os.PathLike[str], encoding: str | None = None, **keys: Any) -> Problem:
    """The problem in a problem file, a data file or a built-in example, with keys overridden.

    >>> load("nand", rate=0.5, grading={"points": 4}).rate
    0.5
    """
    for section in KEYS.keys() & keys.keys():
        keys.update({f"{section}.{key}": value for key, value in keys.pop(section).items()})
    return load_problem(os.fspath(source), keys, encoding)


def solve(problem: Source) -> Trace:
    """Run a problem, or the file or example of that name."""
    if isinstance(problem, Trace):
        return problem
    return Trace(_loaded(problem))


def _loaded(problem: Problem | str | os.PathLike[str]) -> Problem:
    return problem if isinstance(problem, Problem) else load(problem)


def analyze(problem: Source) -> Analysis:
    """Margins, the widest boundary, separability, least squares and the pocket weights.

    >>> analysis = analyze("hardlim")
    >>> analysis.norm, [round(margin, 4) for margin in analysis.margins]
    (~3.006659276, [1.1308, 0.8647, 0.0665])
    """
    return Analysis(solve(problem))


def worksheet(problem: Source) -> Worksheet:
    """The question with room for its answer. As CSV, the blank answer sheet."""
    if not isinstance(problem, Trace):
        problem = _loaded(problem)
        check_length(problem)
    return Worksheet(solve(problem))


def grade(problem: Source, sheet: Any, hints: bool = False, encoding: str | None = None) -> Grade:
    r"""Mark a sheet: a file's path, its text, or rows (dicts, or lists under a row of headings).

    >>> result = grade("assignment-12", "net,error,w1,w2,w3\n0,1,0.7,-0.8,-0.7\n")
    >>> result.score, result.mistakes[0]
    (5, Mistake(step=1, field='w1', given=0.7, expected=0.9, diagnoses=['factor-two']))
    """
    return Grade(solve(problem), sheet, hints, encoding)

"""The verbs that write one document."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence

from ..errors import InputError, unknown
from ..examples import EXAMPLES, example_text
from ..formats.files import write_text
from ..formats.problem_file import load_problem
from ..learning.problem import Problem
from ..publishing import Booklet, Publishable, format_of
from ..trace import Trace
from .terminal import show, tell


def examples(arguments: Namespace) -> None:
    name = arguments.name
    if name is None:
        text = "".join(f"{name:<17}{summary}\n" for name, summary in EXAMPLES.items())
    elif name not in EXAMPLES:
        raise InputError(unknown("example", name, EXAMPLES))
    else:
        text = example_text(name)
        if f"data = {name}.csv" in text:  # a copy must work with no file beside it
            from ..formats.problem_text import problem_text

            text = problem_text(load_problem(name))
    if arguments.output:
        if os.path.isfile(arguments.output):
            raise InputError(
                f"{arguments.output}: it exists, and may be your own work; choose another name"
            )
        write_text(arguments.output, text)
    else:
        show([text], as_file=True)


def solve(arguments: Namespace) -> None:
    _publish(_traces(arguments), arguments, arguments.problems)


def analyze(arguments: Namespace) -> None:
    from ..reports import Analysis

    _publish([Analysis(trace) for trace in _traces(arguments)], arguments, arguments.problems)


def worksheet(arguments: Namespace) -> None:
    from ..assessment.sheet import check_length
    from ..reports import Worksheet

    problems = [_problem(name, arguments) for name in arguments.problems]
    for problem in problems:
        check_length(problem)
    traces = list(map(Trace, problems))
    names = [f"answers-{number}.csv" for number in range(1, len(traces) + 1)]
    sheets = list(map(Worksheet, traces, names)) if len(traces) > 1 else [Worksheet(traces[0])]
    _publish(sheets, arguments, arguments.problems)


def grade(arguments: Namespace) -> None:
    arguments.overrides = marking_overrides(arguments)
    if os.path.isdir(arguments.sheet) or arguments.sheet.lower().endswith(".zip"):
        from .classes import grade_class

        grade_class(arguments)
        return
    from ..reports import Grade

    if os.path.isdir(arguments.problem):
        advice = (
            "to mark one sheet, name the problem "
            f"{os.path.join(arguments.problem, 'problems', 'ID.ini')}"
        )
        raise InputError(f"{arguments.sheet}: expected a folder or zip of submissions; {advice}")
    trace = Trace(_problem(arguments.problem, arguments))
    result = Grade(trace, arguments.sheet, arguments.hints, arguments.encoding)
    _publish([result], arguments, [arguments.problem, arguments.sheet])


def marking_overrides(arguments: Namespace) -> dict[str, object]:
    """The keys from --set, on top of the [grading] section that --grading names."""
    if not arguments.grading:
        return dict(arguments.overrides)
    grading = load_problem(arguments.grading, None, arguments.encoding).grading
    keys = {f"grading.{key}": value for key, value in grading._asdict().items()}
    return {**keys, **arguments.overrides}


def _traces(arguments: Namespace) -> list[Trace]:
    return [Trace(_problem(name, arguments)) for name in arguments.problems]


def _problem(name: str, arguments: Namespace) -> Problem:
    problem = load_problem(name, arguments.overrides, arguments.encoding)
    arguments.data_files.append(problem.data_file)
    return problem


def refuse_to_replace(output: str, sources: Sequence[str]) -> None:
    if os.path.isfile(output) and any(
        os.path.isfile(s) and os.path.samefile(s, output) for s in sources
    ):
        raise InputError(f"{output}: this file is being read; choose another name for the output")


def _publish(parts: Sequence[Publishable], arguments: Namespace, sources: Sequence[str]) -> None:
    document = parts[0] if len(parts) == 1 else Booklet(parts)
    output, steps = arguments.output, getattr(arguments, "steps", None)
    form = arguments.format or (format_of(output) if output else "text")
    if output:
        refuse_to_replace(output, [*sources, *arguments.data_files])
    if form == "latex":
        from ..writers.textext import beyond_pdflatex

        text = document.to_latex(steps, arguments.fragment)
        if output:
            write_text(output, text)
        else:
            show([text], as_file=True)
        if letters := beyond_pdflatex(text):
            tell(
                f"pla-trace: pdfLaTeX cannot set {letters[:20]!r}; compile with xelatex or lualatex"
            )
    elif output:
        document.save(output, form, steps, arguments.fragment)
    else:
        show(document.chunks(form, steps, arguments.fragment), as_file=form != "text")

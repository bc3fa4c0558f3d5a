"""What the verbs share: loading problems, and sending a document where it is wanted."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence

from ..errors import InputError
from ..formats.files import write_text
from ..formats.problem_file import load_problem
from ..model.problem import Problem
from ..publishing import Booklet, Publishable, format_of
from ..writers.textext import beyond_pdflatex
from .terminal import show, tell


def problem_named(name: str, arguments: Namespace) -> Problem:
    problem = load_problem(name, arguments.overrides, arguments.encoding)
    arguments.files_read += [name, problem.data.file]
    return problem


def marking_overrides(arguments: Namespace) -> dict[str, object]:
    """The keys from --set, on top of the [grading] section that --grading names."""
    if not arguments.grading:
        return dict(arguments.overrides)
    grading = load_problem(arguments.grading, None, arguments.encoding).grading
    keys = {
        f"grading.{key}": value if value != () else "" for key, value in grading._asdict().items()
    }
    return {**keys, **arguments.overrides}


def refuse_to_replace(output: str, sources: Sequence[str]) -> None:
    for source in sources if os.path.isfile(output) else ():
        if os.path.isfile(source) and os.path.samefile(source, output):
            raise InputError(
                f"{output}: this file is being read; choose another name for the output"
            )


def publish(parts: Sequence[Publishable], arguments: Namespace) -> None:
    document = parts[0] if len(parts) == 1 else Booklet(parts)
    output, steps = arguments.output, getattr(arguments, "steps", None)
    form = arguments.format or (format_of(output) if output else "text")
    if output:
        refuse_to_replace(output, arguments.files_read)
    if form == "latex":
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

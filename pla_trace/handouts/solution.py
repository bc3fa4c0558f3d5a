"""The worked solution and the analysis: which sections they have, in what order."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

from ..document.blocks import Block, Page
from ..learning.problem import Problem
from .context import Context

# Each section's module is loaded only if the section is wanted.
_WRITTEN_BY = {
    "problem": "steps.problem_section",
    "check": "steps.check_section",
    "working": "steps.working_section",
    "table": "steps.table_section",
    "result": "result.result_section",
    "threshold": "result.threshold_section",
    "figures": "figures.figures_section",
    "test": "testing.test_section",
    "predictions": "testing.predictions_section",
    "margins": "margins.margins_section",
    "why-update": "margins.why_update_section",
    "best-boundary": "best_boundary.best_boundary_section",
    "separability": "separability.separability_section",
    "least-squares": "least_squares.least_squares_section",
}
SOLUTION = ("problem", "working", "table", "result", "figures", "test", "predictions")
ANALYSIS = (
    "problem", "result", "test", "predictions", "margins", "why-update", "best-boundary",
    "separability", "least-squares",
)  # fmt: skip


def solution_page(c: Context, student: str = "") -> Page:
    return sections_page(c, c.problem.handout.sections or SOLUTION, "Worked solution", student)


def analysis_page(c: Context) -> Page:
    return sections_page(c, ANALYSIS, "Analysis")


def called(student: str, name: str) -> str:
    return f"{name} ({student})" if name else student


def titled(problem: Problem, kind: str, blocks: Sequence[Block], student: str = "") -> Page:
    title = problem.title or ("LMS" if problem.rule == "lms" else "The perceptron")
    subtitle = f"{problem.handout.course}: {kind.lower()}" if problem.handout.course else kind
    subtitle += f" for {student}" if student else ""
    return Page(title, subtitle, blocks, problem.handout.paper)


def sections_page(c: Context, sections: Sequence[str], kind: str, student: str = "") -> Page:
    has_matter = {
        "figures": c.figures,
        "test": c.problem.test_samples,
        "predictions": c.problem.predict,
    }
    blocks: list[Block] = []
    for section in sections:
        if has_matter.get(section, True):
            module, function = _WRITTEN_BY[section].split(".")
            blocks += getattr(import_module(f"{__package__}.{module}"), function)(c)
    return titled(c.problem, kind, blocks, student)

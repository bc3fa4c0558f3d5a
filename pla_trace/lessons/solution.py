"""The worked solution and the analysis: which sections they have, in what order."""

from __future__ import annotations

from collections.abc import Sequence

from ..document.blocks import Page
from .best_boundary import best_boundary_section
from .context import Context, titled
from .figures import figures_section
from .least_squares_section import least_squares_section
from .margins_section import margins_section, why_update_section
from .result import result_section, threshold_section
from .separability import separability_section
from .step_table import table_section
from .steps import check_section, problem_section, working_section
from .testing import predictions_section, test_section

SECTIONS = {
    "problem": problem_section,
    "check": check_section,
    "working": working_section,
    "table": table_section,
    "result": result_section,
    "threshold": threshold_section,
    "figures": figures_section,
    "test": test_section,
    "predictions": predictions_section,
    "margins": margins_section,
    "why-update": why_update_section,
    "best-boundary": best_boundary_section,
    "separability": separability_section,
    "least-squares": least_squares_section,
}
SOLUTION = ("problem", "working", "table", "result", "figures", "test", "predictions")
ANALYSIS = (
    "problem", "result", "test", "predictions", "margins", "why-update", "best-boundary",
    "separability", "least-squares",
)  # fmt: skip


def solution_page(c: Context, student: str = "") -> Page:
    return sections_page(c, c.problem.handout.sections or SOLUTION, "Worked solution", student)


def sections_page(c: Context, sections: Sequence[str], kind: str, student: str = "") -> Page:
    blocks = [block for section in sections for block in SECTIONS[section](c)]
    return titled(c.problem, kind, blocks, student)

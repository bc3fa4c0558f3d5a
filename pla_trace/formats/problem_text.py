"""A problem written back as a problem file."""

from __future__ import annotations

import re
from typing import Any

from ..learning.conventions import CONVENTIONS
from ..learning.problem import Handout, Problem
from ..learning.samples import Samples
from .keys import KEYS
from .problem_file import FORMAT


def problem_text(problem: Problem, with_variants: bool = False) -> str:
    """A problem file that needs no other file and makes no draw of weights or samples."""
    # A key that holds its default is left out, unless the convention or the rule gives it another.
    decided = {*CONVENTIONS[problem.convention].defaults, "rule", "rate"}
    decided.update(("gain", "threshold") if problem.rule == "lms" else ())
    keys = _changed(problem, decided)
    keys["bias"] = "none" if problem.bias is None else problem.bias
    sections = {
        "problem": {"format": FORMAT, **{key: keys.get(key) for key in KEYS["problem"]}},
        "handout": _changed(problem.handout, set()),
        "grading": problem.grading._asdict(),
    }
    if with_variants:
        sections["variants"] = problem.variants._asdict()
    lines = []
    for section, values in sections.items():
        lines += ["", f"[{section}]"]
        for key, value in values.items():
            if value is not None and (text := _value_text(key, value)):
                lines.append(f"{key} = {text}".replace("\n", "\n    ").replace(" \n", "\n", 1))
    return "\n".join(lines[1:]) + "\n"


def _changed(settings: Problem | Handout, always: set[str]) -> dict[str, Any]:
    defaults = settings._field_defaults
    pairs = settings._asdict().items()
    return {key: value for key, value in pairs if key in always or value != defaults.get(key)}


def _value_text(key: str, value: Any) -> str:
    if isinstance(value, Samples):
        rows = (
            f"\n{_value_text('', tuple(value.inputs(index)))} -> {value.target(index)}"
            for index in range(value.size)
        )
        return "".join(rows)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, tuple):
        return str(value)
    if key == "updates":
        return f"{value[0]}..{value[1]}"
    if key in ("features", "classes"):
        return "".join(re.sub(r"[,;]|(?<= )# ", " ", name) + ", " for name in value).strip()
    return ("\n" if key in ("predict", "symbols") else " ").join(_value_text("", v) for v in value)

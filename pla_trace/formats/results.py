"""Results as JSON. Numbers from the arithmetic are strings that `fractions.Fraction` reads."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..exact import Exact
from ..learning.evaluation import prediction_for, score_of
from ..learning.record import Record

if TYPE_CHECKING:
    from ..analysis.report import Report
    from ..assessment.marking import Marks

FORMAT = 1


def _dumped(value: Any, indent: int | None = 1) -> str:
    return json.dumps(value, default=str, indent=indent)


def trace_json(record: Record, steps: Iterable[tuple[Any, ...]]) -> Iterator[str]:
    """The trace, a step to a line, without ever holding all of it."""
    fields = {
        "format": FORMAT,
        "weights": record.weights,
        "bias": record.bias,
        "exact": record.exact,
        "stop": record.stop,
        "presentations": len(record),
        "updates": record.updates,
        "epochs": record.epochs,
        "mistakes_per_epoch": record.mistakes_per_epoch,
        "misclassified": record.misclassified,
        **_generalisation(record),
    }
    yield "{\n" + "".join(f' "{key}": {_dumped(value, None)},\n' for key, value in fields.items())
    yield ' "steps": ['
    joint, known = "", None
    for step, epoch, sample, net, output, error, updated, _, after, has_bias in steps:
        if after is not known:
            known, bias = after, f'"{after[-1]}"' if has_bias else "null"
            weights = '", "'.join(after[:-1] if has_bias else after)
        yield (
            f'{joint}\n  {{"step": {step}, "epoch": {epoch}, "sample": {sample}, "net": "{net}", '
            f'"output": "{output}", "error": "{error}", "updated": '
            f"{'true' if updated else 'false'}, "
            f'"weights": ["{weights}"], "bias": {bias}}}'
        )
        joint = ","
    yield "\n ]\n}\n"


def _generalisation(record: Record) -> dict[str, Any]:
    problem, test = record.problem, None
    if problem.test_samples:
        score = score_of(problem, record.vector, problem.test_samples)
        confusion = [
            {"target": target, "output": output, "count": count}
            for (target, output), count in score.confusion.items()
        ]
        test = {**score._asdict(), "confusion": confusion}
    points = [prediction_for(problem, record.vector, point)._asdict() for point in problem.predict]
    return {"test": test, "predictions": points}


def analysis_json(report: Report) -> str:
    separation, bound, fit, pocket = (
        report.separation,
        report.bound,
        report.least_squares,
        report.pocket,
    )
    best = separation and separation.best
    shares = separation.certificate.items() if separation else ()
    fields: dict[str, Any] = {
        "format": FORMAT,
        "separable": report.separable,
        "certificate": [{"sample": sample, "share": share} for sample, share in shares] or None,
        "norm": report.norm,
        "margins": report.margins,
        "best_margin": report.best_margin,
        "best_boundary": best
        and {"weights": best.weights, "offset": best.offset, "attained": best.attained},
        "updates": report.record.updates,
        "update_bound": bound and bound.updates,
        "least_squares": fit and {**_without_vector(fit._asdict()), "singular": fit.singular},
        "pocket": pocket and _without_vector(pocket._asdict()),
        **_generalisation(report.record),
        "left_out": report.left_out,
    }
    return _dumped({**fields, "approximate": sorted(set(_approximate(fields)))}) + "\n"


def _without_vector(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != "vector"}


def _approximate(value: Any, path: str = "") -> Iterator[str]:
    """The names of the fields that hold a rounded number."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _approximate(item, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for item in value:
            yield from _approximate(item, path)
    elif isinstance(value, Exact) and value.approximate:
        yield path


def plain_score(score: Exact) -> float:
    return int(score) if score.denominator == 1 else float(score)


def marks_json(marks: Marks, hints: bool) -> str:
    fields = {
        "format": FORMAT,
        "score": plain_score(marks.score),
        "max_score": plain_score(marks.max_score),
        "mistakes": [mistake._asdict() for mistake in marks.told(hints)],
        "misconceptions": marks.misconceptions,
        "remarks": marks.remarks,
        "attention": marks.attention,
    }
    return _dumped(fields) + "\n"

"""From the values of the keys to a Problem: defaults, draws, and checks across keys."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil
from typing import Any

from .. import limits
from ..errors import InputError, counted, listed
from ..exact import ZERO, Exact
from ..learning.chance import Chance
from ..learning.conventions import CONVENTIONS, symbols_of
from ..learning.problem import Problem
from ..learning.samples import Samples
from . import samples as reading
from .keys import names_of, read_section
from .samples import Cells


def problem_values(given: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of [problem], read, on top of their convention's defaults."""
    values = read_section("problem", given)
    if "convention" in values:
        defaults = CONVENTIONS[values["convention"]].defaults
        return {**read_section("problem", defaults), **values}
    return values


def build_problem(cells: Cells, values: dict[str, Any]) -> Problem:
    """The problem that these samples and values state. Uses `values` up."""
    if not cells.inputs:
        raise InputError("expected at least one sample, such as '0 1 -> 1'", "problem.samples")
    rule = values.get("rule", "error")
    given_labels = values.pop("labels", None)
    labels = reading.stated_labels(given_labels)
    named = values.get("classes") if labels or not given_labels else given_labels
    names = reading.class_names(cells, named)
    if names:
        values["classes"] = names
        labels = labels or reading.usual_labels(rule)
    elif given_labels and not labels:
        raise InputError("labels: the targets are numbers, so expected numbers", "problem.labels")
    meanings = reading.class_values(names, labels) if names else {}
    samples = reading.samples_of(cells, meanings)
    labels = reading.labels_of(cells, samples, rule, labels)

    if "test_samples" in values:
        values["test_samples"] = _test_samples(values, samples, meanings, labels)
    if share := values.pop("test_fraction", None):
        samples, values["test_samples"] = _split(samples, share, values)
    features = cells.features or ("features" in values and names_of(values["features"]))
    if features:
        values["features"] = features
    if cells.notes:
        values["notes"] = cells.notes
    weights = _starting_weights(values, samples.width)
    problem = Problem(samples, weights, labels, **values)
    if rule == "lms" and "threshold" not in values:
        problem = problem._replace(threshold=problem.midpoint)
    _check(problem)
    return problem


def _test_samples(
    values: dict[str, Any],
    samples: Samples,
    meanings: dict[str, Exact],
    labels: reading.Labels | None,
) -> Samples | None:
    given = values["test_samples"]
    if isinstance(given, str):
        cells = reading.cells_of_lines(given, "test_samples")
    elif isinstance(given, tuple) and len(given) == 2:
        cells = reading.cells_of_sequences(*given)
    else:
        raise _fault("test_samples", "expected the tuple (inputs, targets)")
    if not cells.inputs:
        return None
    held_back = reading.samples_of(cells, meanings)
    if held_back.width != samples.width:
        raise cells.fault(f"expected {counted(samples.width, 'input')}", 0, None)
    if labels:
        reading.labels_of(cells, held_back, "error", labels)
    return held_back


def _split(samples: Samples, share: Exact, values: dict[str, Any]) -> tuple[Samples, Samples]:
    kept = samples.size - ceil(share * samples.size)
    if not kept:
        raise _fault("test_fraction", "it leaves no sample to train on")
    if values.get("test_samples"):
        raise _fault("test_fraction", "expected either this or test_samples, not both")
    order = Chance(values.get("seed", 0), "split").shuffled(samples.size)
    return samples.chosen(order[:kept]), samples.chosen(order[kept:])


def _starting_weights(values: dict[str, Any], width: int) -> tuple[Exact, ...]:
    def tenths(count: int, purpose: str) -> tuple[Exact, ...]:
        chance = Chance(values.get("seed", 0), purpose)
        return tuple(Exact(chance.between(-10, 10), 10) for _ in range(count))

    if isinstance(values.get("bias"), str):
        values["bias"] = tenths(1, "bias")[0]
    weights: str | tuple[Exact, ...] = values.pop("weights", "zero")
    if isinstance(weights, str):
        return tenths(width, "weights") if weights == "random" else (ZERO,) * width
    if len(weights) != width:
        advice = "; the bias has its own key" if len(weights) == width + 1 else ""
        message = f"expected {counted(width, 'number')}, one for each input, found {len(weights)}"
        raise _fault("weights", message + advice)
    return weights


def _fault(key: str, message: str) -> InputError:
    return InputError(f"{key}: {message}", f"problem.{key}")


def _check(problem: Problem) -> None:
    if problem.rule == "label" and not problem.has_labels(-1, 1):
        assert problem.labels
        raise _fault(
            "rule",
            f"the label rule needs the labels -1 and 1, found {listed(problem.labels)}; change "
            "the targets, or set 'rule = error'",
        )
    if problem.tolerance is not None and problem.rule != "lms":
        raise _fault("tolerance", "it applies only to 'rule = lms'")
    if problem.order != "cyclic":
        _check_order(problem)
    if problem.step_limit > limits.STEPS:
        key = "max_steps" if problem.step_limit == problem.max_steps else "max_epochs"
        raise _fault(key, f"the run could go past the limit of {limits.STEPS:,} steps")
    width = len(problem.weights)
    if problem.features and len(problem.features) != width:
        raise _fault("features", f"expected {counted(width, 'name')}, one for each input")
    if problem.predict and any(len(point) != width for point in problem.predict):
        raise _fault("predict", f"expected {counted(width, 'input')} on each line")
    if problem.handout.symbols:
        _check_symbols(problem)
    if problem.arithmetic == "float":
        _check_float_range(problem)


def _check_symbols(problem: Problem) -> None:
    symbols = symbols_of(problem)
    unused = {
        "threshold": not problem.threshold,
        "dead_zone": not problem.dead_zone,
        "net": problem.rule == "lms",
    }
    for role, symbol in problem.handout.symbols:
        for other in symbols:
            if other != role and symbols[other] == symbol and not unused.get(other):
                message = (
                    f"symbols: {symbol} would stand for both {role} and {other}; rename {other} too"
                )
                raise InputError(message, "handout.symbols")


def _check_order(problem: Problem) -> None:
    size = problem.samples.size
    if problem.picks_mistakes and (problem.rule == "lms" or problem.batch):
        other = "'batch = yes'" if problem.batch else "'rule = lms'"
        raise _fault("order", f"{other} needs whole passes: expected cyclic, shuffle or a list")
    if isinstance(problem.order, tuple):
        if max(problem.order, default=0) > size:
            message = f"expected sample numbers from 1 to {size}, found {max(problem.order)}"
            raise _fault("order", message)
        if absent := set(range(1, size + 1)).difference(problem.order):
            raise _fault("order", f"expected every sample, but {min(absent)} is missing")


def _check_float_range(problem: Problem) -> None:
    samples = problem.samples
    largest = [
        Exact(samples.largest, samples.scale),
        Exact(max(map(abs, samples.goals)), samples.goal_scale),
        *map(abs, (*problem.start, problem.rate, problem.gain, problem.bias_rate)),
    ]
    if max(largest) > 10**limits.FLOAT_EXPONENT:
        message = f"floats could overflow past the limit of 1e{limits.FLOAT_EXPONENT}; use exact"
        raise _fault("arithmetic", message)

"""What given weights make of samples: those trained on, those held back, and new ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ..core import Matrix, Values, Vector, weighted_sum
from ..exact import Exact, Rounded
from ..model.problem import Problem, alone_or_all
from ..model.samples import Samples, over_common_denominator
from .idle import misclassified_among
from .units import classifying_units


class Prediction(NamedTuple):
    """A new point's net, its class, and how far the net is from that class's label."""

    inputs: list[Exact]
    net: Any
    label: Any  # None if the targets are not classes
    name: Any  # None if the classes have no names
    error: Any  # None if the nets do not aim at the labels


class Score(NamedTuple):
    """How weights do on a set of samples."""

    samples: int
    misclassified: int | None
    confusion: dict[tuple[Any, Any], int]  # (target, output): count
    mean_squared_error: Exact | None


def misclassified_by(problem: Problem, matrix: Matrix) -> list[int]:
    """The indices of the samples that these weights get wrong."""
    units = classifying_units(problem._replace(start=matrix))
    wrong = misclassified_among(units.rule, units.start, units.samples)
    return [sample.number - 1 for sample in wrong]


def outputs_of(problem: Problem, matrix: Matrix) -> list[Vector]:
    """Each sample's class; or its net, if the targets are not classes."""
    if not problem.classifies:
        return list(zip(*(exact_nets(problem, row) for row in matrix)))
    units = classifying_units(problem._replace(start=matrix))
    rule = units.rule
    labels = dict(zip(rule.constants()[0], problem.rule.constants()[0]))
    outputs = (rule.classify(rule.net(units.start, sample, {})) for sample in units.samples)
    return [[labels[label] for label in output] for output in outputs]


def nets_of(problem: Problem, row: Vector) -> tuple[list[int], int]:
    """Every sample's exact net under one row, as numerators and their common denominator."""
    weights, scale = over_common_denominator(row)
    nets = [weighted_sum(weights, inputs) for inputs in problem.extended_rows()]
    return nets, scale * problem.samples.scale


def exact_nets(problem: Problem, row: Vector) -> list[Exact]:
    nets, scale = nets_of(problem, row)
    kind = kind_of(row)
    return [kind(net, scale) for net in nets]


def squared_error_of(problem: Problem, matrix: Matrix) -> Exact:
    """The mean of (target - net) squared, over the samples and the neurons."""
    total, goal_scale = Exact(0), problem.samples.goal_scale
    for row, goals in zip(matrix, zip(*problem.samples.goals)):
        nets, scale = nets_of(problem, row)
        squares = sum((goal * scale - net * goal_scale) ** 2 for goal, net in zip(goals, nets))
        total += kind_of(row)(squares, (scale * goal_scale) ** 2)
    return total / (problem.samples.size * len(matrix))


def kind_of(numbers: Iterable[Exact]) -> type[Exact]:
    """The class for results computed from these numbers."""
    return Rounded if any(number.approximate for number in numbers) else Exact


def score_of(problem: Problem, matrix: Matrix, samples: Samples) -> Score:
    problem = problem.on(samples)
    by_class = problem.rule.has_row_for_each_class
    squared_error = None if by_class else squared_error_of(problem, matrix)
    if problem.labels is None:
        return Score(samples.size, None, {}, squared_error)
    counts = Counter(zip(samples.goals, map(tuple, outputs_of(problem, matrix))))
    confusion: dict[Any, int] = {}
    for (goals, outputs), count in sorted(counts.items()):
        targets = tuple(Exact(goal, samples.goal_scale) for goal in goals)
        confusion[(targets, outputs) if len(goals) > 1 else (*targets, *outputs)] = count
    wrong = sum(count for (target, output), count in confusion.items() if target != output)
    return Score(samples.size, wrong, confusion, squared_error)


def values_at(problem: Problem, matrix: Matrix, inputs: Sequence[Exact]) -> Values:
    """A point's nets, and its class as the output if the weights classify."""
    problem = problem.on(Samples([], 1, [()], 1).with_inputs([inputs]))
    units = classifying_units(problem._replace(start=matrix))
    nets = units.values({"net": units.rule.net(units.start, units.samples[0], {})})["net"]
    kind = kind_of(chain.from_iterable(matrix))
    nets = [net if net.approximate else kind(net) for net in nets]
    return {"net": nets, "output": outputs_of(problem, matrix)[0]}


def prediction_for(problem: Problem, matrix: Matrix, inputs: Sequence[Exact]) -> Prediction:
    values = values_at(problem, matrix, inputs)
    nets, labels = values["net"], values["output"]
    if not problem.classifies:
        return Prediction(list(inputs), alone_or_all(nets), None, None, None)
    names = [problem.class_names.get(label) for label in labels] if problem.class_names else [None]
    errors = [label - net for label, net in zip(labels, nets)]
    if problem.rule.has_row_for_each_class:
        errors = [None]
    return Prediction(list(inputs), *map(alone_or_all, (nets, labels, names, errors)))

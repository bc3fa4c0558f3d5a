"""What given weights make of samples: those trained on, those held back, and new ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple, Optional

from ..exact import Exact, Rounded
from .problem import Problem
from .rule import weighted_sum, wrongly_classified
from .samples import Samples, over_common_denominator
from .units import Units, exact_rule, training_units


class Prediction(NamedTuple):
    """A new point's net, its class, and how far the net is from that class's label."""

    inputs: list[Exact]
    net: Exact
    label: Optional[Exact]  # None if the targets are not classes
    name: Optional[str]  # None if the classes have no names
    error: Optional[Exact]


class Score(NamedTuple):
    """How weights do on a set of samples."""

    samples: int
    misclassified: Optional[int]
    confusion: dict[tuple[Exact, Exact], int]  # (target, output): count
    mean_squared_error: Exact


def misclassified_by(problem: Problem, vector: Sequence[Exact]) -> list[int]:
    """The indices of the samples that these weights get wrong."""
    units = classifier(problem, vector)
    return list(wrongly_classified(units.rule, units.samples, units.start))


def outputs_of(problem: Problem, vector: Sequence[Exact]) -> list[Exact]:
    """Each sample's class; or its net, if the targets are not classes."""
    if problem.labels is None:
        nets, scale = nets_of(problem, vector)
        return list(map(kind_of(vector), nets, repeat(scale)))
    units = classifier(problem, vector)
    rule = units.rule
    labels = {y: Exact(units.value(y, units.label_scale)) for y in (rule.low, rule.high, rule.tie)}
    return [labels[rule.output(rule.net(units.start, inputs))] for inputs, _ in units.samples]


def classifier(problem: Problem, vector: Sequence[Exact]) -> Units:
    """The problem's samples and these weights, ready to classify. LMS gets a threshold too."""
    return training_units(problem.starting_at(vector)._replace(rule="error"))


def nets_of(problem: Problem, vector: Sequence[Exact]) -> tuple[list[int], int]:
    """Every sample's exact net, as numerators and their common denominator."""
    weights, scale = over_common_denominator(vector)
    rows = problem.extended_rows()
    return [weighted_sum(weights, row) for row in rows], scale * problem.samples.scale


def squared_error_of(problem: Problem, vector: Sequence[Exact]) -> Exact:
    """The mean of (target - net) squared."""
    nets, scale = nets_of(problem, vector)
    goals, goal_scale = problem.samples.goals, problem.samples.goal_scale
    total = sum((goal * scale - net * goal_scale) ** 2 for goal, net in zip(goals, nets))
    return kind_of(vector)(total, len(nets) * (scale * goal_scale) ** 2)


def kind_of(vector: Iterable[Exact]) -> type[Exact]:
    """The class for results computed from these numbers."""
    return Rounded if any(value.approximate for value in vector) else Exact


def score_of(problem: Problem, vector: Sequence[Exact], samples: Samples) -> Score:
    problem = problem._replace(samples=samples)
    squared_error = squared_error_of(problem, vector)
    if problem.labels is None:
        return Score(samples.size, None, {}, squared_error)
    targets = [problem.labels[side > 0] for side in problem.sides()]
    confusion = dict(sorted(Counter(zip(targets, outputs_of(problem, vector))).items()))
    wrong = sum(count for (target, output), count in confusion.items() if target != output)
    return Score(samples.size, wrong, confusion, squared_error)


def prediction_for(
    problem: Problem, vector: Sequence[Exact], inputs: Sequence[Exact]
) -> Prediction:
    if problem.labels is None:
        net = exact_rule(problem).net(vector, problem.extended(inputs))
        return Prediction(list(inputs), net, None, None, None)
    row, scale = over_common_denominator(inputs)
    units = classifier(problem._replace(samples=Samples([tuple(row)], scale, [0], 1)), vector)
    raw_net = units.rule.net(units.start, units.samples[0][0])
    net = units.value(raw_net, units.net_scale)
    net = net if net.approximate else kind_of(vector)(net)
    label = Exact(units.value(units.rule.output(raw_net), units.label_scale))
    return Prediction(list(inputs), net, label, problem.class_names.get(label), label - net)

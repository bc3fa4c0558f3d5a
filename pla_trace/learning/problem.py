"""A problem: everything that a problem file says, checked and with its defaults filled in."""

from collections.abc import Sequence
from typing import NamedTuple, Optional, Union

from .. import limits
from ..exact import ONE, ZERO, Exact
from .samples import Samples

PICKING_ORDERS = ("first-mistake", "random-mistake")
DEFAULT_EPOCHS = 1000
STAGES = ("net", "output", "error")  # of a step, before its update


class Handout(NamedTuple):
    """The [handout] section: how documents look. It never changes a number."""

    course: str = ""
    question: str = ""
    paper: str = "a4"
    decimals: Optional[int] = None
    fractions: bool = False
    sections: tuple[str, ...] = ()
    symbols: tuple[tuple[str, str], ...] = ()
    parts: bool = False
    worked_steps: Optional[int] = None
    rows: Optional[int] = None


class Grading(NamedTuple):
    """The [grading] section."""

    points: Exact = Exact(10)
    decimals: int = 3
    ask: str = "steps"
    carry_forward: Exact = ONE

    @property
    def tolerance(self) -> Exact:
        """Half a unit of the last place."""
        return Exact(1, 2 * 10**self.decimals)


class Variants(NamedTuple):
    """The [variants] section."""

    seed: str = ""
    vary: tuple[str, ...] = ()
    updates: Optional[tuple[int, int]] = None


class Problem(NamedTuple):
    """The keys of [problem]. Random starting weights and the test split are already drawn."""

    samples: Samples
    weights: tuple[Exact, ...]
    labels: Optional[tuple[Exact, Exact]]  # None when LMS fits targets that are not two classes
    bias: Optional[Exact] = ZERO
    title: str = ""
    convention: str = "plain"
    rule: str = "error"
    rate: Exact = ONE
    gain: Exact = Exact(2)
    bias_input: int = 1
    bias_rate: Exact = ONE
    threshold: Exact = ZERO
    at_zero: str = "high"
    dead_zone: Exact = ZERO
    order: Union[str, tuple[int, ...]] = "cyclic"
    batch: bool = False
    seed: int = 0
    max_epochs: Optional[int] = None
    max_steps: Optional[int] = None
    patience: Optional[int] = None
    tolerance: Optional[Exact] = None
    arithmetic: str = "exact"
    test_samples: Optional[Samples] = None
    predict: tuple[tuple[Exact, ...], ...] = ()
    features: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # the names of the low and the high class
    notes: tuple[str, ...] = ()  # what was decided while reading the data
    data_file: str = ""
    handout: Handout = Handout()
    grading: Grading = Grading()
    variants: Variants = Variants()

    @property
    def start(self) -> tuple[Exact, ...]:
        """The starting weights, then the bias if there is one: the vector that the rule moves."""
        return self.weights if self.bias is None else (*self.weights, self.bias)

    def split(self, vector: Sequence[Exact]) -> tuple[list[Exact], Optional[Exact]]:
        """The weights and the bias of such a vector."""
        return (list(vector), None) if self.bias is None else (list(vector[:-1]), vector[-1])

    def starting_at(self, vector: Sequence[Exact]) -> "Problem":
        weights, bias = self.split(vector)
        return self._replace(weights=tuple(weights), bias=bias)

    def extended(self, inputs: Sequence[Exact]) -> list[Exact]:
        """The inputs, then the constant input that the bias is a weight on."""
        return [*inputs] if self.bias is None else [*inputs, Exact(self.bias_input)]

    def extended_rows(self) -> list[tuple[int, ...]]:
        """The same for every sample, in the samples' whole numbers."""
        if self.bias is None:
            return self.samples.rows
        constant = (self.bias_input * self.samples.scale,)
        return [row + constant for row in self.samples.rows]

    def step_metric(self) -> tuple[list[int], int]:
        """What each coordinate's square counts for in a step's length, and their denominator.

        A bias that moves k times as fast is a weight on an input whose square is k.
        """
        k, unit = self.bias_rate.as_integer_ratio()
        return [unit] * len(self.weights) + [k] * (self.bias is not None), unit

    @property
    def stages(self) -> tuple[str, ...]:
        """LMS has no output apart from its net, and the label rule never uses the error."""
        return {"lms": ("net", "error"), "label": ("net", "output")}.get(self.rule, STAGES)

    @property
    def picks_mistakes(self) -> bool:
        return self.order in PICKING_ORDERS

    @property
    def pass_length(self) -> int:
        """The steps from one look at whether to stop to the next."""
        return 1 if self.picks_mistakes else self.epoch_length

    @property
    def epoch_length(self) -> int:
        """A pass; or, where each step picks a mistake, as many steps as there are samples."""
        return len(self.order) if isinstance(self.order, tuple) else self.samples.size

    @property
    def stops_at_cycle(self) -> bool:
        """With no limit stated and nothing left to chance, repeated weights prove a cycle."""
        unlimited = self.max_epochs is self.max_steps is self.patience is None
        return unlimited and self.order not in ("shuffle", "random-mistake")

    @property
    def step_limit(self) -> int:
        """The most steps that the run can take."""
        length = self.epoch_length
        if self.max_epochs is None:
            return self.max_steps or min(DEFAULT_EPOCHS, limits.STEPS // length) * length
        most = self.max_epochs * length
        return min(most, self.max_steps or most)

    def has_labels(self, low: int, high: int) -> bool:
        return self.labels is not None and self.labels[0] == low and self.labels[1] == high

    @property
    def class_names(self) -> dict[Exact, str]:
        """The name of each label, if the classes have names."""
        return dict(zip(self.labels or (), self.classes))

    @property
    def midpoint(self) -> Exact:
        """Halfway between the labels."""
        return (self.labels[0] + self.labels[1]) / 2 if self.labels else ZERO

    @property
    def cut(self) -> Exact:
        """The net on the boundary. A dead zone that counts as one class moves the boundary."""
        if not self.dead_zone or self.at_zero == "mistake":
            return self.threshold
        return self.threshold + (self.dead_zone if self.at_zero == "low" else -self.dead_zone)

    @property
    def band(self) -> Exact:
        """How far from the cut the nets reach that belong to neither class."""
        return self.dead_zone if self.at_zero == "mistake" else ZERO

    @property
    def edges(self) -> list[Exact]:
        """The net where the high class begins; then the low one's, if a band parts them."""
        return [self.cut + self.band, self.cut - self.band] if self.band else [self.cut]

    def sides(self, samples: Optional[Samples] = None) -> list[int]:
        """For each sample, 1 if it is in the high class and -1 if not."""
        samples = samples or self.samples
        assert self.labels
        top, bottom = self.labels[1].as_integer_ratio()
        return [1 if goal * bottom == top * samples.goal_scale else -1 for goal in samples.goals]

"""The record of a run: every step, and what they add up to."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Optional, Union, overload

from ..exact import Exact
from .evaluation import misclassified_by
from .problem import Problem
from .rule import Number
from .training import Run
from .units import Units


class Step(NamedTuple):
    """One presentation of a sample. Steps, epochs and samples count from 1."""

    step: int
    epoch: int
    sample: int
    net: Exact
    output: Exact
    error: Exact
    updated: bool
    before: tuple[Exact, ...]  # the weights, then any bias, that gave the net
    after: tuple[Exact, ...]
    has_bias: bool

    @property
    def weights(self) -> list[Exact]:
        """The weights after the step."""
        return list(self.after[:-1] if self.has_bias else self.after)

    @property
    def bias(self) -> Optional[Exact]:
        """The bias after the step."""
        return self.after[-1] if self.has_bias else None

    def __repr__(self) -> str:
        names = (*self._fields[:7], "weights", "bias")
        return f"Step({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


class Record(Sequence[Step]):
    """Runs a problem and holds the result. Its length is the number of presentations."""

    def __init__(self, problem: Problem) -> None:
        run = Run(problem)
        self.problem = problem
        self.log = run.log
        self.stop = run.stop
        self.mistakes_per_epoch = run.mistakes
        self.repeats_pass = run.stopping.repeats_pass if run.stop == "cycle" else None

    @property
    def vector(self) -> tuple[Exact, ...]:
        """The final weights, then any bias."""
        return self.log.units.vector(self.log.weights)

    @property
    def weights(self) -> list[Exact]:
        return self.problem.split(self.vector)[0]

    @property
    def bias(self) -> Optional[Exact]:
        return self.problem.split(self.vector)[1]

    @property
    def epochs(self) -> int:
        """The passes begun, the clean one included."""
        return len(self.mistakes_per_epoch)

    @property
    def updates(self) -> int:
        """The steps that applied an update."""
        if self.log.batch == 1:
            return sum(self.mistakes_per_epoch)
        return sum(map(bool, self.mistakes_per_epoch[: len(self) // self.log.batch]))

    @property
    def converged(self) -> bool:
        return self.stop == "converged"

    @property
    def exact(self) -> bool:
        """Whether every number in the run is exact."""
        return not self.log.units.kind.approximate

    @cached_property
    def misclassified(self) -> Optional[int]:
        """How many samples the final weights get wrong; None if the targets are not classes."""
        if self.problem.labels is None:
            return None
        return len(misclassified_by(self.problem, self.vector))

    def __len__(self) -> int:
        return len(self.log.order)

    def __iter__(self) -> Iterator[Step]:
        return self._steps(0)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: Union[int, slice]) -> Union[Step, list[Step]]:
        if isinstance(index, slice):
            wanted = range(len(self))[index]
            if wanted.step != 1:
                return [self[position] for position in wanted]
            return list(islice(self._steps(wanted.start), len(wanted)))
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside a run of {len(self)} steps")
        return next(self._steps(index % len(self)))

    def _steps(self, position: int) -> Iterator[Step]:
        return map(Step._make, self._rows(position, Units.reader))

    def spelt_steps(self) -> Iterator[tuple[Any, ...]]:
        """The fields of every step, with its numbers as text: the quick way to write a long run."""
        return self._rows(0, Units.speller)

    def _rows(
        self, position: int, converter: Callable[[Units, int], Callable[[Number], Any]]
    ) -> Iterator[tuple[Any, ...]]:
        log, length, has_bias = self.log, self.problem.epoch_length, self.problem.bias is not None
        order, online, known_units = log.order, log.batch == 1, None
        for units, weights, moves in log.stretches(position):
            if units is not known_units:
                known_units = units
                as_net = converter(units, units.net_scale)
                as_weight = converter(units, units.weight_scale)
                as_label = converter(units, units.label_scale)
            after = tuple(map(as_weight, weights))
            for net, output, error, moved in moves:
                before, epoch, sample = after, position // length, order[position] + 1
                position += 1
                if moved is not weights:
                    weights, after = moved, tuple(map(as_weight, moved))
                updated = (
                    error if online else position % length == 0 and self.mistakes_per_epoch[epoch]
                )
                stages = as_net(net), as_label(output), as_label(error)
                yield position, epoch + 1, sample, *stages, bool(updated), before, after, has_bias

"""A fair variant of a problem for each student."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import ceil
from operator import add, mul

from ..analysis.separation import separation_of
from ..errors import InputError
from ..exact import Exact
from ..learning.chance import Chance
from ..learning.problem import Problem
from ..learning.record import Record
from ..learning.rule import walk
from ..learning.units import whole_units
from ..limits import HAND_STEPS, SHEET_ROWS
from .misconceptions import ERROR, NET, OUTPUT, UPDATE, attempts_of, wrong_results
from .rounding import all_close
from .sheet import may_outrun_a_sheet

COMMON_MISCONCEPTIONS = frozenset(
    {"error-sign", "bias-not-updated", "bias-left-out", "rate-left-out", "factor-two"}
    | {"stale-weights", "thresholded-lms"}
)
_TRIAL_DRAWS = 1500
_TRIAL_FINDS = 60
_FEWEST_FINDS = 3
_AMPLE_POOL = 10**6  # so large that two students in a class hardly ever draw the same variant
_MOST_DRAWS = 20_000
_INPUT_SHIFT = 2  # how many units an input may move each way

_exact = cache(Exact)  # the same few numbers are drawn again and again


def is_shareable(problem: Problem) -> bool:
    """Whether any separating weights are a right answer, so that the samples must differ too."""
    return problem.grading.ask == "final" and problem.rule != "lms"


class Lottery:
    """Draws variants. What it draws depends on the problem, the seed and the student's id alone.

    A trial, seeded like the rest, settles how fine the numbers must be, how long a run should
    be, and which misconceptions this problem can expose at all.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._seed = problem.variants.seed or problem.seed
        vary = problem.variants.vary or ("weights", "bias", *["samples"] * is_shareable(problem))
        self._vary = set(vary) - ({"bias"} if problem.bias is None else set())
        if not self._vary:
            raise InputError("vary: this problem has no bias; vary its weights or samples")
        is_endless = may_outrun_a_sheet(problem)
        original = Record(problem._replace(max_steps=SHEET_ROWS) if is_endless else problem)
        self._must_converge = original.converged
        self._updates = problem.variants.updates or (
            max(1, original.updates - 2),
            original.updates + 2,
        )
        longest = (self._updates[1] + 1) * problem.pass_length
        self._step_cap = min(problem.step_limit, longest, HAND_STEPS)
        if (problem.pass_length if original.converged else len(original)) > HAND_STEPS:
            raise InputError(
                f"variants are for hand work, of at most {HAND_STEPS} steps; set max_epochs or "
                "max_steps"
            )
        is_fixed = problem.rule == "lms" and problem.patience is None and problem.tolerance is None
        if is_fixed and not original.converged and original.updates > 2 * self._updates[1]:
            raise InputError(
                f"updates: this LMS run makes {original.updates}, whatever its start; leave "
                "'updates' out, or lower max_epochs or max_steps"
            )
        if original.converged and not problem.handout.rows:  # the same for all, and enough
            self.problem = problem._replace(handout=problem.handout._replace(rows=self._step_cap))
        self._separable = self._is_separable(original)
        self._lengths = range(HAND_STEPS + 1)
        self._exposed: frozenset[str] = frozenset()
        self._settle_numbers()

    def variants(self, student: str) -> Iterator[Record]:
        """The student's variant; then further ones, in case that one is already issued."""
        chance = Chance(self._seed, "variant", student)
        for _ in range(_MOST_DRAWS):
            if record := self._fair(self._drawn(chance)):
                yield record

    def too_few(self, found: int, students: int) -> InputError:
        others = {"weights", "samples", "bias"} - self._vary
        more = f"add {' or '.join(sorted(others))} to 'vary', " if others else ""
        return InputError(
            f"only about {found:,} fair variants have different keys, too few for {students:,} "
            f"students; in [variants], {more}widen 'updates' (now "
            f"{self._updates[0]}..{self._updates[1]})"
        )

    def _settle_numbers(self) -> None:
        """Use whole numbers if they give enough variants, else tenths, else hundredths."""
        problem = self.problem
        largest_input = Exact(problem.samples.largest, problem.samples.scale)
        reach = max(*map(abs, problem.start), problem.rate * largest_input)
        whole = problem.rule != "lms" and all(
            w.denominator == 1 for w in (*problem.start, problem.rate)
        )
        finest = 10 ** min(2, problem.grading.decimals)
        best = (0, 0, 0, self._lengths, self._exposed)
        grids = [grid for grid in (1, 10, 100) if grid <= finest and (whole or grid > 1)]
        scales = [(grid, max(3 if grid == 1 else 1, ceil(reach)) * grid) for grid in grids or [1]]
        if 10 * reach < 1:  # from weights as large as 1, so small a rate would take too long
            fine = (10**places for places in range(1, problem.grading.decimals + 1))
            scales += [(grid, ceil(5 * reach * grid)) for grid in fine if 1 <= reach * grid < 100]
        for scale in scales:
            self._grid, self._spread = scale
            self._lengths, self._exposed = range(HAND_STEPS + 1), frozenset()
            pool = self._trial()
            if pool > best[0]:
                best = (pool, self._grid, self._spread, self._lengths, self._exposed)
            if pool >= _AMPLE_POOL:
                break
        self.pool, self._grid, self._spread, self._lengths, self._exposed = best
        if not self.pool:
            low, high = self._updates
            raise InputError(
                f"hardly any variant is fair and has {low}..{high} updates; in [variants], change "
                "'updates' or add to 'vary', or raise 'decimals' in [grading]"
            )

    def _trial(self) -> int:
        """Settle the length and the misconceptions, and estimate how many variants then exist."""
        chance, draws = Chance(self._seed, "trial", self._grid), 0
        found: list[tuple[int, frozenset[str]]] = []
        while draws < _TRIAL_DRAWS and len(found) < _TRIAL_FINDS:
            draws += 1
            if record := self._fair(self._drawn(chance)):
                found.append((len(record), exposed_by(record, COMMON_MISCONCEPTIONS)))
        if len(found) < _FEWEST_FINDS:
            return 0
        counts = Counter(name for _, names in found for name in names)
        self._exposed = frozenset(name for name, count in counts.items() if 4 * count >= len(found))
        lengths = [length for length, names in found if names >= self._exposed]
        windows = [
            range(low, low + max(self.problem.pass_length, low // 3) + 1)
            for low in sorted({*lengths})
        ]
        self._lengths = max(windows, key=lambda w: sum(n in w for n in lengths), default=range(0))
        varied = len(self.problem.weights) * ("weights" in self._vary) + ("bias" in self._vary)
        space: int = (2 * self._spread + 1) ** varied
        if "samples" in self._vary:
            space *= (2 * _INPUT_SHIFT + 1) ** (
                self.problem.samples.size * len(self.problem.weights)
            )
        return space * sum(length in self._lengths for length in lengths) // draws

    def _drawn(self, chance: Chance) -> Problem:
        problem, spread, between = self.problem, self._spread, chance.between
        weights, bias, samples = problem.weights, problem.bias, problem.samples
        if "weights" in self._vary:
            weights = tuple([_exact(between(-spread, spread), self._grid) for _ in weights])
        if "bias" in self._vary:
            bias = _exact(between(-spread, spread), self._grid)
        if "samples" in self._vary:
            unit = samples.scale // 10 if samples.scale % 10 == 0 else 1
            if all(value % samples.scale == 0 for row in samples.rows for value in row):
                unit = samples.scale
            rows = [
                tuple([value + unit * between(-_INPUT_SHIFT, _INPUT_SHIFT) for value in row])
                for row in samples.rows
            ]
            if is_shareable(problem):  # mirrored and moved, so that one line seldom serves two
                signs = [2 * between(0, 1) - 1 for _ in weights]
                shifts = [unit * between(-3, 3) * (bias is not None) for _ in weights]
                rows = [tuple(map(add, map(mul, row, signs), shifts)) for row in rows]
            samples = samples._replace(rows=rows)
        return problem._replace(weights=weights, bias=bias, samples=samples)

    def _fair(self, problem: Problem) -> Record | None:
        """The run, if it is fair. The cheap tests come first."""
        cap = min(self._step_cap, self._lengths.stop - 1)
        record = Record(problem._replace(max_steps=cap) if self._must_converge else problem)
        if not self._updates[0] <= record.updates <= self._updates[1]:
            return None
        if len(record) not in self._lengths or record.stop == "diverged":
            return None
        if self._must_converge and not record.converged:
            return None
        if "samples" in self._vary and (
            len(set(problem.samples.rows)) < len(set(self.problem.samples.rows))
            or self._is_separable(record) != self._separable
        ):
            return None
        if has_close_call(record) or exposed_by(record, self._exposed) != self._exposed:
            return None
        return Record(problem) if self._must_converge else record

    def _is_separable(self, record: Record) -> bool:
        if "samples" not in self._vary or record.problem.labels is None:
            return True
        if record.converged and record.problem.rule != "lms":
            return True
        return separation_of(record.problem).separable


def has_close_call(record: Record) -> bool:
    """Whether rounding could change an output. A net whose terms are all zero is safe."""
    problem = record.problem
    if problem.rule == "lms":
        return False
    units, places = whole_units(problem), 10**problem.grading.decimals
    rule, weights, roundings = units.rule, units.start, 0
    order = record.log.order
    for index, move in zip(order, walk(rule, units.samples, weights, order, record.log.batch)):
        inputs = units.samples[index][0]
        gap = min(abs(move[0] - rule.lower), abs(move[0] - rule.upper))
        # Half a unit for writing the net, and as much again for each rounding of each weight.
        doubt = units.net_scale + roundings * units.weight_scale * sum(map(abs, inputs))
        if 2 * places * gap <= doubt and (roundings or any(map(mul, weights, inputs))):
            return True
        if move[3] is not weights:
            weights = move[3]
            roundings += any(weight * places % units.weight_scale for weight in weights)
    return False


def exposed_by(record: Record, wanted: frozenset[str]) -> frozenset[str]:
    """Those of the misconceptions that would put a visibly wrong number on the sheet."""
    left, decimals = set(wanted), record.problem.grading.decimals
    for attempt, known in attempts_of(record) if left else ():
        for stage in (NET, OUTPUT, ERROR, UPDATE) if known[ERROR] else (NET,):
            right = None
            for name, results in wrong_results(attempt, stage, known, among=left):
                right = right or attempt.replayed(stage, known[:stage])
                if not all_close(results, right, decimals):
                    left.discard(name)
        if not left:
            break
    return wanted - left

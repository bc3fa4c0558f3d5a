"""A fair variant of a problem for each student."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from math import ceil
from operator import mul

from ..analysis.separation import separation_of
from ..errors import InputError
from ..exact import ONE, Exact
from ..limits import HAND_STEPS, SHEET_ROWS
from ..marking.attempt import attempts_of
from ..marking.misconceptions import MISCONCEPTIONS, wrong_results
from ..marking.rounding import all_close
from ..marking.sheet import WEIGHTS, may_outrun_a_sheet
from ..model.chance import Chance
from ..model.problem import Problem
from ..model.samples import Samples
from ..runs.record import Record

COMMON_MISCONCEPTIONS = frozenset(name for name, idea in MISCONCEPTIONS.items() if idea.is_common)
_TRIAL_DRAWS = 1500
_TRIAL_FINDS = 60
_FEWEST_FINDS = 3
_AMPLE_POOL = 10**6  # so large that two students in a class hardly ever draw the same variant
_MOST_DRAWS = 20_000
_INPUT_SHIFT = 2  # how many units an input may move each way

_exact = cache(Exact)  # the same few numbers are drawn again and again


def is_shareable(problem: Problem) -> bool:
    """Whether any separating weights are a right answer, so that the samples must differ too."""
    return problem.grading.ask == "final" and problem.rule.learns_from_mistakes


class Lottery:
    """Draws variants. What it draws depends on the problem, the seed and the student's id alone.

    A trial, seeded like the rest, settles how fine the numbers must be, how long a run should
    be, and which misconceptions this problem can expose at all.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, schedule = problem, problem.schedule
        self._seed = problem.variants.seed or schedule.seed
        self._vary = _what_varies(problem)
        self._input_unit = _input_unit(problem.samples)
        is_endless = may_outrun_a_sheet(problem)
        original = Record(problem.scheduled(max_steps=SHEET_ROWS) if is_endless else problem)
        self._must_converge = original.converged
        usual = max(1, original.updates - 2), original.updates + 2
        self._updates = problem.variants.updates or usual
        _check_hand_work(original, self._updates[1])
        longest = (self._updates[1] + 1) * schedule.pass_length
        self._step_cap = min(schedule.step_limit, longest, HAND_STEPS)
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
        best = (0, 0, 0, self._lengths, self._exposed)
        for scale in _scales(self.problem):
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
            range(low, low + max(self.problem.schedule.pass_length, low // 3) + 1)
            for low in sorted({*lengths})
        ]
        self._lengths = max(windows, key=lambda w: sum(n in w for n in lengths), default=range(0))
        return self._space() * sum(length in self._lengths for length in lengths) // draws

    def _space(self) -> int:
        """How many different draws there are."""
        samples = self.problem.samples
        each_row = samples.width * ("weights" in self._vary) + ("bias" in self._vary)
        inputs = samples.size * samples.width * ("samples" in self._vary)
        starts: int = (2 * self._spread + 1) ** (each_row * len(self.problem.start))
        shifts: int = (2 * _INPUT_SHIFT + 1) ** inputs
        return starts * shifts

    def _drawn(self, chance: Chance) -> Problem:
        problem, start = self.problem, [list(row) for row in self.problem.start]
        for row in start:
            for place in range(len(row)):
                if ("weights" if place < problem.samples.width else "bias") in self._vary:
                    row[place] = _exact(chance.between(-self._spread, self._spread), self._grid)
        if "samples" in self._vary:
            problem = problem.on(self._moved_samples(chance))
        return problem._replace(start=start)

    def _moved_samples(self, chance: Chance) -> Samples:
        problem, unit = self.problem, self._input_unit
        rows = [
            [_moved(x, unit, chance.between(-_INPUT_SHIFT, _INPUT_SHIFT)) for x in row]
            for row in map(problem.samples.inputs, range(problem.samples.size))
        ]
        if is_shareable(problem):  # mirrored and moved, so that one line seldom serves two
            signs = [2 * chance.between(0, 1) - 1 for _ in rows[0]]
            shifts = [chance.between(-3, 3) * problem.has_bias for _ in rows[0]]
            mirrored = [map(mul, row, signs) for row in rows]
            rows = [[_moved(x, unit, by) for x, by in zip(row, shifts)] for row in mirrored]
        return problem.samples.with_inputs(rows)

    def _fair(self, problem: Problem) -> Record | None:
        """The run, if it is fair. The cheap tests come first."""
        cap = min(self._step_cap, self._lengths.stop - 1)
        record = Record(problem.scheduled(max_steps=cap) if self._must_converge else problem)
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
        problem = record.problem
        if "samples" not in self._vary or problem.labels is None:
            return True
        if record.converged and problem.rule.learns_from_mistakes:
            return True
        if problem.rule.has_row_for_each_class:
            return False  # as far as its run shows
        return all(separation_of(problem.neuron(i)).separable for i in range(len(problem.start)))


def _what_varies(problem: Problem) -> set[str]:
    vary = set(problem.variants.vary or ("weights", "bias"))
    if is_shareable(problem) and not problem.variants.vary:
        vary.add("samples")
    if not problem.has_bias:
        vary.discard("bias")
    if not vary:
        raise InputError("vary: this problem has no bias; vary its weights or samples")
    return vary


def _check_hand_work(original: Record, most_updates: int) -> None:
    rule, schedule = original.problem.rule, original.problem.schedule
    if (schedule.pass_length if original.converged else len(original)) > HAND_STEPS:
        raise InputError(
            f"variants are for hand work, of at most {HAND_STEPS} steps; set max_epochs or "
            "max_steps"
        )
    can_end_sooner = (
        rule.learns_from_mistakes or schedule.patience or schedule.tolerance is not None
    )
    if not can_end_sooner and not original.converged and original.updates > 2 * most_updates:
        raise InputError(
            f"updates: this run makes {original.updates}, whatever its start; leave 'updates' out, "
            "or lower max_epochs or max_steps"
        )


def _scales(problem: Problem) -> list[tuple[int, int]]:
    """Grids for the weights, coarsest first: steps to a unit, and how many steps each way."""
    start, decimals = list(chain.from_iterable(problem.start)), problem.grading.decimals
    reach = max(*map(abs, start), problem.rate * problem.samples.largest_input)
    is_whole = not problem.rule.is_linear and all(
        w.denominator == 1 for w in (*start, problem.rate)
    )
    grids = [grid for grid in (1, 10, 100)[: decimals + 1] if is_whole or grid > 1]
    scales = [(grid, max(3 if grid == 1 else 1, ceil(reach)) * grid) for grid in grids or [1]]
    if 10 * reach < 1:  # from weights as large as 1, so small a rate would take too long
        fine = (10**places for places in range(1, decimals + 1))
        scales += [(grid, ceil(5 * reach * grid)) for grid in fine if 1 <= reach * grid < 100]
    return scales


def _input_unit(samples: Samples) -> Exact:
    """Whole inputs move by whole numbers, and decimal ones by tenths."""
    if all(x.denominator == 1 for index in range(samples.size) for x in samples.inputs(index)):
        return ONE
    return Exact(1, 10 if samples.scale % 10 == 0 else samples.scale)


def _moved(value: Exact, unit: Exact, units: int) -> Exact:
    return value + unit * units if units else value


def has_close_call(record: Record) -> bool:
    """Whether rounding could change a step. A net whose terms are all zero is safe."""
    problem, roundings = record.problem, 0
    tolerance, places = problem.grading.tolerance, 10**problem.grading.decimals
    samples = [problem.sample(index + 1) for index in range(problem.samples.size)]
    for step in record:
        sample = samples[step.sample - 1]
        leeway = problem.rule.leeway(sample, step.values["net"])
        if leeway is None:
            return False
        # Half a unit for writing the net, and as much again for each rounding of each weight.
        if roundings and leeway <= tolerance * (1 + roundings * sum(map(abs, sample.inputs))):
            return True
        if leeway <= tolerance and any(any(map(mul, row, sample.inputs)) for row in step.before):
            return True
        if step.updated:
            roundings += any(places % w.denominator for row in step.after for w in row)
    return False


def exposed_by(record: Record, wanted: frozenset[str]) -> frozenset[str]:
    """Those of the misconceptions that would put a visibly wrong number on the sheet."""
    left, decimals = set(wanted), record.problem.grading.decimals
    for attempt in attempts_of(record):
        for stage in (*attempt.rule.stages, WEIGHTS) if attempt.is_active else ("net",):
            for name, results in wrong_results(attempt, stage, among=left):
                if not all_close(results, attempt.result(stage), decimals):
                    left.discard(name)
        if not left:
            break
    return wanted - left

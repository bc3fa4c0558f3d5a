import itertools
import json
import math
import random
from fractions import Fraction as F

import pytest

import pla_trace
from pla_trace import limits
from tests.support.naive import Naive, random_problem


def problems(seed, count, **changes):
    """Small grids, so that duplicate and collinear points and single classes are common."""
    draw = random.Random(seed)
    for _ in range(count):
        inputs, targets, keys = random_problem(draw, rules=("error", "label"))
        if draw.random() < 0.2:
            inputs[-1] = inputs[0]
        keys.update(changes)
        yield (
            Naive(inputs, targets, **keys),
            pla_trace.analyze(pla_trace.train(inputs, targets, **keys)),
        )


def test_every_verdict_on_separability_comes_with_a_valid_proof():
    verdicts = set()
    for naive, analysis in problems(2, 900):
        found = analysis.separation
        verdicts.add((found.separable, naive.has_bias))
        if found.separable:
            assert not naive.wrong(found.witness)
            continue
        sides = {n: 1 if naive.targets[n - 1] == naive.high else -1 for n in found.certificate}
        signed = {n: share * sides[n] for n, share in found.certificate.items()}
        assert min(found.certificate.values()) > 0
        for column in zip(*naive.inputs):
            assert sum(share * column[n - 1] for n, share in signed.items()) == 0
        if naive.has_bias:
            assert sum(signed.values()) == 0
            continue
        # Each side * net must pass a level. Summed, the nets cancel but the levels do not.
        theta, zone, tie = (
            naive.get("threshold", 0),
            naive.get("dead_zone", 0),
            naive.keys["at_zero"],
        )
        lenient = {n: tie == ("high" if side > 0 else "low") for n, side in sides.items()}
        levels = {n: sides[n] * theta + (-zone if lenient[n] else zone) for n in sides}
        total = sum(found.certificate[n] * levels[n] for n in sides)
        assert total > 0 or (total == 0 and not all(lenient.values()))
    assert len(verdicts) == 4


def test_the_widest_margin_is_reached_and_no_direction_beats_it():
    checked = 0
    for naive, analysis in problems(3, 500, threshold=0, dead_zone=0):
        best = analysis.separation.best
        if not best or len(naive.inputs[0]) != 2:
            continue
        points = [
            (float(x), float(y), 1 if t == naive.high else -1)
            for (x, y), t in zip(naive.inputs, naive.targets)
        ]
        a, b = map(float, best.weights)
        reached = min(side * (a * x + b * y + float(best.offset)) for x, y, side in points)
        assert reached / math.hypot(a, b) == pytest.approx(float(best.margin), abs=1e-9)
        for angle in range(360):
            a, b = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            gaps = [
                min((s * (a * x + b * y) for x, y, s in points if s == side), default=math.inf)
                for side in (1, -1)
            ]
            assert (sum(gaps) / 2 if naive.has_bias else min(gaps)) <= float(best.margin) + 1e-9
        checked += 1
    assert checked > 50


def test_no_run_makes_more_updates_than_the_bound():
    bounded = [a for _, a in problems(4, 300, max_epochs=300, batch=False) if a.bound]
    assert len(bounded) > 100
    assert all(analysis.record.updates <= analysis.bound.updates for analysis in bounded)
    # Two points at right angles, a unit from the origin: R² = 1 and γ² = 1/2.
    assert (
        pla_trace.analyze(
            pla_trace.train([[1, 0], [0, 1]], [1, -1], rule="label", bias=None)
        ).bound.updates
        == 2
    )


def test_least_squares_has_no_gradient_and_no_part_that_the_samples_cannot_see():
    singular = 0
    for naive, analysis in problems(5, 200):
        fit, constant = analysis.least_squares, [naive.get("bias_input", 1)] * naive.has_bias
        rows = [row + constant for row in naive.inputs]
        errors = [t - naive.net(fit.vector, i) for i, t in enumerate(naive.targets)]
        assert all(sum(e * x for e, x in zip(errors, column)) == 0 for column in zip(*rows))
        assert fit.mean_squared_error == sum(e * e for e in errors) / len(errors)
        for unseen in itertools.product(range(-2, 3), repeat=len(rows[0])) if fit.singular else ():
            if any(unseen) and not any(sum(u * x for u, x in zip(unseen, row)) for row in rows):
                assert sum(u * w for u, w in zip(unseen, fit.vector)) == 0
                singular += 1
    assert singular


def test_margins_and_the_pocket():
    for naive, analysis in problems(6, 200, dead_zone=0):
        trace = analysis.record
        seen = [naive.start, *(step.after[0] for step in trace)]
        counts = [len(naive.wrong(vector)) for vector in seen]
        assert (analysis.pocket.misclassified, analysis.pocket.step) == (
            min(counts),
            counts.index(min(counts)),
        )
        if not any(trace.weights):
            assert analysis.margins is None
            continue
        norm = math.sqrt(sum(w * w for w in trace.weights))
        gaps = [
            float(naive.net(trace.matrix[0], i) - naive.get("threshold", 0))
            for i in range(len(naive.inputs))
        ]
        expected = [
            gap / norm * (1 if t == naive.high else -1) for gap, t in zip(gaps, naive.targets)
        ]
        assert list(map(float, analysis.margins)) == pytest.approx(expected)


def test_json(cli):
    xor = json.loads(cli("analyze", "xor", "--format", "json").out)
    assert (xor["separable"], xor["best_margin"], xor["pocket"]["misclassified"]) == (
        False,
        None,
        2,
    )
    assert xor["least_squares"]["weights"] == ["0", "0"] and xor["least_squares"]["bias"] == "0.5"
    # The largest eigenvalue of XOR's R is (7 + sqrt(33)) / 8.
    assert abs((8 * F(xor["least_squares"]["largest_eigenvalue"]) - 7) ** 2 - 33) < F(1, 10**30)
    hardlim = json.loads(cli("analyze", "hardlim", "--format", "json").out)
    assert (
        abs(F(hardlim["norm"]) ** 2 - F("9.04")) < F(1, 10**30) and "norm" in hardlim["approximate"]
    )


@pytest.mark.parametrize("limit", ["ANALYSIS_INPUTS", "ANALYSIS_PRODUCTS", "ANALYSIS_DIGITS"])
def test_past_a_limit_it_says_what_is_left_out(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    monkeypatch.setattr(limits, "POCKET_NETS", 1)
    analysis = pla_trace.analyze("nand")
    assert analysis.separable is analysis.least_squares is analysis.pocket is None
    assert " ".join(analysis.to_text().split()).count("is left out, because") == 4

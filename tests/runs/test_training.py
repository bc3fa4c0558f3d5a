import random
from fractions import Fraction as F

import pytest

import pla_trace
from pla_trace.model.chance import Chance
from pla_trace.runs import log
from tests.support.naive import Naive, random_problem
from tests.support.paths import CASES

GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR, NAND = [0, 1, 1, 0], [1, 1, 1, 0]
FRUIT = [[1, -1, -1], [1, 1, -1]], [-1, 1]


def test_random_problems_take_the_naive_steps():
    draw = random.Random(1)
    for _ in range(600):
        inputs, targets, keys = random_problem(draw)
        naive, trace = Naive(inputs, targets, **keys), pla_trace.train(inputs, targets, **keys)
        rows = [[s.step, s.sample, s.net, s.output, s.error, *s.after[0]] for s in trace]
        assert rows == [list(row.values()) for row in naive.rows()], keys
        assert trace.updates == sum(step.updated for step in trace)
        if keys["rule"] != "lms":
            assert trace.misclassified == len(naive.wrong(trace.matrix[0]))


def test_xor_ends_in_a_cycle_unless_a_limit_is_stated():
    trace = pla_trace.train(GATE, XOR)
    assert (trace.stop, trace.mistakes_per_epoch, trace.repeats_pass) == ("cycle", [3, 3, 4], 3)
    assert pla_trace.train(GATE, XOR, max_epochs=50).epochs == 50
    assert pla_trace.train(GATE, XOR, order="first-mistake").stop == "cycle"
    assert pla_trace.train(GATE, XOR, order="shuffle").epochs == 1000


def test_stopping():
    assert pla_trace.train(GATE, XOR, patience=3).mistakes_per_epoch == [3, 3, 4, 4]
    assert pla_trace.train(GATE, XOR, patience=3, order="first-mistake").stop == "stagnated"
    cut = pla_trace.train(GATE, NAND, rate=0.1, max_steps=3)
    assert (cut.stop, len(cut), cut.epochs, cut.converged) == ("max-steps", 3, 1, False)
    unproven = pla_trace.train(GATE, NAND, rate=0.1, max_epochs=5)
    assert (unproven.stop, unproven.misclassified) == ("max-epochs", 0)
    assert pla_trace.train(GATE, NAND, batch=True, max_steps=3).updates == 0


@pytest.mark.parametrize(
    ("keys", "stop"),
    [
        ({"rate": 0.34}, "diverged"),
        ({"rate": 0.34, "arithmetic": "float"}, "diverged"),
        ({"rate": 0.6, "batch": True}, "diverged"),
        ({"rate": 0.33}, "max-epochs"),
        ({"rate": 5, "max_steps": 4}, "max-steps"),
        ({"rate": 0.2, "tolerance": 0.001}, "converged"),
        ({"rate": 0.34, "patience": 20}, "stagnated"),
        ({"rate": 0.2, "max_steps": 3000}, "max-steps"),
    ],
)
def test_how_lms_ends(keys, stop):
    assert pla_trace.train(*FRUIT, rule="lms", bias=None, **keys).stop == stop


def test_the_fruit_example_diverges_at_034():
    assert pla_trace.solve(pla_trace.load("apples-oranges", rate=0.34)).stop == "diverged"


def test_long_lms_keeps_thirty_digits_and_says_that_it_is_approximate():
    problem = [[1, 2], [F(1, 3), -1], [2, 1]], [1, -1, F(1, 2)]
    keys = {"rule": "lms", "rate": F(3, 100), "max_epochs": 60}
    trace, rows = pla_trace.train(*problem, **keys), Naive(*problem, **keys).rows()
    assert not trace.exact and not trace[5].net.approximate and trace[-1].net.approximate
    assert all(abs(F(step.net) - row["net"]) < F(1, 10**30) for step, row in zip(trace, rows))
    assert trace.misclassified is None


def test_floats_take_the_steps_of_an_ordinary_program():
    trace = pla_trace.solve(pla_trace.load(CASES / "float-trap.ini", arithmetic="float"))
    w = [0.3, -0.1]
    for step in trace:
        x, target = GATE[step.sample - 1], step.sample == 4
        net = w[0] * x[0] + w[1] * x[1]
        w = [wi + 0.1 * (target - (net >= 0.2)) * xi for wi, xi in zip(w, x)]
        assert (repr(step.net), step.weights) == (repr(net + 0.0), w)
    assert [round(weight, 6) for weight in trace.weights] == [0.2, 0.1]


@pytest.mark.parametrize(
    "keys", [{}, {"batch": True}, {"order": "shuffle"}, {"rule": "lms", "rate": 0.01}]
)
def test_steps_past_the_memory_budget_read_the_same(monkeypatch, keys):
    kept = list(pla_trace.train(GATE, XOR, max_steps=1500, **keys))
    monkeypatch.setattr(log, "KEPT_NUMBERS", 100)
    trace = pla_trace.train(GATE, XOR, max_steps=1500, **keys)
    assert list(trace) == kept
    assert (trace[700], trace[-1], trace[250:600], trace[::-97]) == (
        kept[700],
        kept[-1],
        kept[250:600],
        kept[::-97],
    )
    with pytest.raises(IndexError):
        trace[1500]


def test_orders_left_to_chance():
    shuffled = pla_trace.train(GATE, XOR, order="shuffle", max_epochs=9, seed=4)
    passes = [tuple(step.sample for step in shuffled[i : i + 4]) for i in range(0, 36, 4)]
    assert len(set(passes)) > 1 and all(sorted(one) == [1, 2, 3, 4] for one in passes)
    picked = pla_trace.train(GATE * 3, NAND * 3, order="random-mistake", seed=2)
    assert picked.converged and all(step.updated for step in picked)


def test_draws_rest_only_on_the_one_method_that_python_keeps_stable():
    source = random.Random("7/weights")
    expected = [F(int(source.random() * 21) - 10, 10) for _ in range(2)]
    assert list(pla_trace.load("nand", weights="random", seed=7).weights) == expected
    assert sorted(Chance(1).shuffled(9)) == list(range(9))
    assert -1 <= pla_trace.load("nand", bias="random").bias <= 1

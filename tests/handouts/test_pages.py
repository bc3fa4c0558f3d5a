import random
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

import pla_trace
from pla_trace.formats.keys import SECTIONS
from tests.support.naive import random_problem

GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def flat(source, **keys):
    return " ".join(pla_trace.solve(pla_trace.load(source, **keys)).to_text().split())


@pytest.mark.parametrize(
    ("name", "keys", "phrase"),
    [
        ("nand", {}, "The net is exactly zero, so the tie rule decides this step."),
        ("nand", {"threshold": 0.1}, "exactly on the threshold"),
        ("fausett-and", {}, "Epoch 10 Step Sample x1 x2 t y_in y Delta w1"),
        ("nand", {"max_epochs": 2}, "G = 0 0 1 1"),
        ("cs188", {}, "End -1 1 -1"),
        ("li-hang", {}, "0 0 0 0 1 1 3 3 1 0 0 3 3 1"),
        ("li-hang", {"order": "cyclic"}, "Step table"),
        ("adaline-or", {}, "Sum 3.0211"),
        ("credit", {}, "threshold = -w0 = 4"),
        ("xor", {}, "in a cycle"),
        ("xor", {"patience": 2}, "stagnated"),
        ("xor", {"max_epochs": 100}, "340 steps after step 40 are left out"),
        ("apples-oranges", {"rate": 0.34}, "diverged"),
        ("nand", {"fractions": True}, "W = 1/5 -1/5 -1/10"),
        ("nand", {"rate": 0.125, "handout": {"decimals": 2}}, "eta = 0.125"),
        ("nand", {"arithmetic": "float", "rate": 0.3}, "floating point"),
        (
            "nand",
            {"course": "CS 101", "question": "Why?"},
            "CS 101: worked solution Problem ------- Why?",
        ),
        ("xor", {"order": "shuffle", "max_epochs": 1}, "in a new order"),
    ],
)
def test_what_a_solution_says(name, keys, phrase):
    assert phrase in flat(name, **keys)


def test_steps_chooses_the_rows():
    trace = pla_trace.solve(pla_trace.load("xor", max_epochs=50))
    counts = [
        len(re.findall(r"Step \d+\.", trace.to_text(steps)))
        for steps in (None, "all", "updates", "none")
    ]
    assert counts == [12, 200, 198, 0]
    assert [trace.to_csv(steps).count("\n") - 1 for steps in (None, "updates", "none")] == [
        200,
        198,
        0,
    ]


def test_a_worksheet_is_the_same_whatever_the_answer_is():
    short, long = (pla_trace.train(GATE, [1, 1, 1, 0], weights=[w, w], bias=1) for w in (-0.6, 0.6))
    assert len(short) < len(long)
    assert pla_trace.worksheet(short).to_csv() == pla_trace.worksheet(long).to_csv()
    for form in ("text", "markdown", "latex", "html"):
        pages = ["".join(pla_trace.worksheet(trace).chunks(form)) for trace in (short, long)]
        minus = r'(<mo form="prefix">−</mo>)?(<mn>)?-?0\.6|data-key="\w+"|<wbr>|</?math>'
        assert re.sub(minus, "", pages[0]) == re.sub(minus, "", pages[1])


def test_a_worksheet_has_room_for_the_run_and_prints_the_rounding_rule():
    assert pla_trace.worksheet(pla_trace.load("nand", max_epochs="")).to_csv().count("\n") == 1 + 40
    assert pla_trace.worksheet("assignment-12").to_csv().count("\n") == 2
    final = pla_trace.worksheet(pla_trace.load("nand", grading={"ask": "final", "decimals": 1}))
    assert final.to_csv() == "w1,w2,bias\n,,\n" and "within 0.05" in " ".join(
        final.to_text().split()
    )


def drawings(page):
    return [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL)]


def assert_drawn_within_bounds(page):
    for svg in drawings(page):
        assert svg.get("aria-label")
        _, top, width, _ = map(float, svg.get("viewBox", "0 0 0 0").split())
        for path in svg.iter("path"):
            numbers = list(map(float, path.get("d").strip("MZ").split()))
            assert all(0 <= x <= width for x in numbers[::2]) and all(
                top <= y <= 0 for y in numbers[1::2]
            )


@pytest.mark.parametrize(
    ("inputs", "keys"),
    [
        ([[0, 0], [0, 0], [0, 0], [0, 0]], {}),
        ([[x * 10**90, y * 10**90] for x, y in GATE], {}),
        ([[f"{x}e-90", f"{y}e-90"] for x, y in GATE], {}),
        ([[10**9 + x, y * 1000] for x, y in GATE], {}),
        (GATE, {"weights": [1, 0], "bias": 1000}),
        ([[5], [5], [6], [7]], {"bias": None}),
        ([[1, 2, 3, 4, n] for n in range(4)], {}),
        (GATE, {"rule": "lms", "rate": 1e20}),
    ],
)
def test_figures_cope(inputs, keys):
    trace = pla_trace.train(
        inputs, [1, 1, 0, 1], max_epochs=3, handout={"sections": SECTIONS}, **keys
    )
    page = trace.to_html()
    assert len(drawings(page)) > 1
    assert_drawn_within_bounds(page)


def test_figures_of_many_samples_and_of_a_fitted_function():
    draw = random.Random(2)
    inputs = [[draw.randint(0, 99), draw.randint(0, 99)] for _ in range(900)]
    noisy = pla_trace.train(
        inputs, [n % 2 for n in range(900)], max_epochs=50, test_fraction=0.2
    ).to_html()
    assert "at most 500 evenly spaced" in noisy and "Predicted against true" in noisy
    line = pla_trace.train(
        inputs[:20],
        [x - y for x, y in inputs[:20]],
        rule="lms",
        rate=1e-5,
        test_fraction=0.2,
        predict=[1, 1],
        max_epochs=200,
        handout={"sections": SECTIONS},
    )
    assert line.to_html().count("<figcaption>Predicted against true") == 2
    assert_drawn_within_bounds(noisy + line.to_html())


def test_the_shaded_side_holds_exactly_the_samples_with_a_high_output():
    draw, checked = random.Random(3), 0
    for _ in range(150):
        inputs, targets, keys = random_problem(draw, rules=("error", "label"))
        trace = pla_trace.train(
            inputs, targets, handout={"sections": "figures"}, **{**keys, "max_epochs": 30}
        )
        svg = drawings(trace.to_html())[0]
        shade = svg.find("path[@fill='#dce9f3']")
        if len(inputs[0]) > 2 or not trace.converged or shade is None:
            continue
        numbers = list(map(float, shade.get("d").strip("MZ").split()))
        corners = list(zip(numbers[::2], numbers[1::2]))
        for circle in svg.iter("circle"):
            x, y = float(circle.get("cx")), float(circle.get("cy"))
            edges = zip(corners, corners[1:] + corners[:1])
            assert all((c - a) * (y - b) - (d - b) * (x - a) < 30 for (a, b), (c, d) in edges)
            checked += 1
    assert checked > 30


def test_markdown_in_a_file_has_its_figures_beside_it(cli):
    cli("solve", "hardlim", "-o", "my notes.md")
    names = re.findall(r"\]\((.*?\.svg)\)", Path("my notes.md").read_text(encoding="utf-8"))
    assert len(names) == 6
    assert all(
        ElementTree.parse(name.replace("%20", " ")).getroot().tag.endswith("}svg") for name in names
    )


def test_several_problems_are_numbered_alike_in_both_handouts(cli):
    for verb in ("worksheet", "solve"):
        out = cli(verb, "hardlim", "xor", "--format", "markdown").out
        assert re.findall("^# (.*)", out, re.MULTILINE) == [
            "1. Three patterns and no bias",
            "2. XOR",
        ]
    assert "one problem" in cli("solve", "hardlim", "xor", "--format", "csv", status=2).err


def test_displayed_decimals_never_round_the_problem_or_disguise_a_net_as_a_tie():
    text = flat("xor", rate=0.004, weights=[1, 1], bias=-0.004, handout={"decimals": 1})
    assert "0.004(-1)(1)" in text
    assert "f(-0.004) = 0" in text


def test_a_batch_shows_its_sum_and_its_own_limit_on_the_rate():
    text = flat("adaline-or", batch=True, sections="working least-squares")
    # The errors at the start are 0.7, 0.9, 0.9 and -0.9. R is the identity, and N is 4.
    assert "= 0.1 + 0.07 + 0.09 + 0.09 + (-0.09) = 0.1 + 0.16 = 0.26" in text
    assert "2/(N lambda_max) = 2/4 = 0.5" in text


def test_a_dead_zone_has_two_boundaries():
    assert "2 x1 + 3 x2 - 4 = 0.2" in flat("fausett-and") and "- 4 = -0.2" in flat("fausett-and")
    page = pla_trace.solve(pla_trace.load("fausett-and", sections="figures")).to_html()
    assert len(drawings(page)[0].findall("path[@stroke-width='1.1']")) == 2


def test_two_arbitrary_targets_are_fitted_and_not_classified():
    trace = pla_trace.train([1, 2], [[3], [5]], rule="lms", rate=0.05, max_epochs=30)
    assert trace.misclassified is None and "and the fitted function." in trace.to_html()
    assert pla_trace.train([1, -1], ["+", "-"]).predict([[5], [-5]]) == ["+", "-"]


def test_what_cannot_be_handed_out(cli):
    assert "too long" in cli("worksheet", "adaline-or", "--set=max_epochs=", status=2).err
    assert "rename output" in cli("solve", "xor", "--set=symbols=net y", status=2).err

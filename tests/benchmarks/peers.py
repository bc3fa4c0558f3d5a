"""pla_trace beside what a user would otherwise run."""

import itertools
import warnings

from jobs import (
    assign_words,
    best,
    cli,
    data_file,
    draw,
    duration,
    noisy_data,
    python,
    submissions,
    table,
)
from river.linear_model import Perceptron as RiverPerceptron
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron, SGDRegressor

import pla_trace

STUDENTS = 1000
NAND = [[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 1, 0]
FIT = (
    "from sklearn.linear_model import Perceptron\nPerceptron(max_iter={}, tol=None, shuffle=False)"
)


def against_fit(name, target, inputs, targets, rounds, calls=1, **keys):
    """Each turn is `calls` calls in a row. A lone call also pays for cold processor caches."""
    epochs = pla_trace.train(inputs, targets, **keys).epochs

    def ours():
        return [pla_trace.train(inputs, targets, **keys).weights for _ in range(calls)]

    def peer():
        for _ in range(calls):
            Perceptron(max_iter=epochs, tol=None, shuffle=False, eta0=0.1).fit(inputs, targets)

    times = best(ours, peer, rounds=rounds)
    return name, "scikit-learn `Perceptron.fit`", target, *(time / calls for time in times)


def comparisons():
    warnings.simplefilter("ignore")
    script = FIT.format(6) + f".fit(*{NAND})"
    yield (
        "Cold start to the NAND solution in Markdown",
        "a script that imports scikit-learn and fits",
        12,
        *best(
            lambda: cli("solve", "nand", "--format", "markdown"),
            lambda: python("-c", script),
            rounds=25,
        ),
    )
    yield against_fit("`train` on NAND", 5, *NAND, 100, calls=20, rate=0.1)
    yield against_fit("`train` on NAND, a lone call", "none", *NAND, 2000, rate=0.1)
    iris = load_iris()
    flowers, species = iris.data.tolist(), iris.target.tolist()
    yield against_fit(
        "`train` on Iris, setosa against versicolor",
        2,
        flowers[:100],
        species[:100],
        50,
        calls=20,
        rate=0.1,
    )

    hard = flowers[50:], [kind - 1 for kind in species[50:]]
    stream = [(dict(enumerate(row)), bool(kind)) for row, kind in zip(*hard)]

    def river():
        model = RiverPerceptron()
        for _ in range(200):
            for row, kind in stream:
                model.learn_one(row, kind)

    times = best(lambda: pla_trace.train(*hard, max_epochs=200), river)
    yield (
        "`train` on Iris, versicolor against virginica, 200 epochs",
        "River `learn_one`",
        3,
        *times,
    )

    name = data_file("large.csv", 10_000, 10)
    script = f"import numpy\nd = numpy.loadtxt('{name}', delimiter=',', skiprows=1)\n"
    script += FIT.format(10) + ".fit(d[:, :-1], d[:, -1])"
    yield (
        "`solve` on a CSV of 10,000 rows and 10 inputs, 10 epochs, whole process",
        "NumPy `loadtxt` and scikit-learn",
        2,
        *best(lambda: cli("solve", name, "--set", "max_epochs=10"), lambda: python("-c", script)),
    )

    def starts():
        for _ in range(STUDENTS):
            python("-c", "pass")

    folders = (f"class{n}" for n in itertools.count())
    issuing, bare = best(lambda: cli(*assign_words(STUDENTS, next(folders))), starts, rounds=2)
    sent = submissions("class0")
    (marking,) = best(lambda: cli("grade", "class0", sent, "-o", next(folders)), rounds=2)
    yield (
        "Marking 1,000 students, half of them wrong",
        "one bare interpreter start each",
        2,
        marking,
        bare,
    )
    yield "Issuing to 1,000 students", "one bare interpreter start each", 1, issuing, bare

    def analysis():
        order = draw.sample(range(100), 100)
        trace = pla_trace.train(
            [hard[0][i] for i in order], [hard[1][i] for i in order], max_epochs=200
        )
        pla_trace.analyze(trace).to_text()

    times = best(analysis, lambda: python("-c", "import sklearn"))
    yield "`analyze` on 100 Iris samples, 200 epochs", "importing scikit-learn", 1, *times
    yield against_fit(
        "`train` on the harder Iris pair, 200 epochs", "none", *hard, 10, max_epochs=200
    )
    yield against_fit(
        "`train` on 10,000 rows and 10 inputs, 100 epochs",
        "none",
        *noisy_data(10_000, 10),
        2,
        max_epochs=100,
    )

    def regressor():
        SGDRegressor(
            max_iter=200,
            tol=None,
            shuffle=False,
            learning_rate="constant",
            eta0=0.002,
            penalty=None,
        ).fit(*hard)

    times = best(lambda: pla_trace.train(*hard, rule="lms", rate=0.001, max_epochs=200), regressor)
    yield "LMS on that Iris pair, 200 epochs", "scikit-learn `SGDRegressor.fit`", "none", *times


def report():
    table(
        ["Job", "Peer", "Ours", "Peer's", "Times faster", "Target"],
        (
            (job, peer, duration(ours), duration(theirs), f"{theirs / ours:.3g}", target)
            for job, peer, target, ours, theirs in comparisons()
        ),
    )

"""Every verb and API call, on a small and a large input."""

import itertools
from pathlib import Path

from jobs import assign_words, best, cli, data_file, duration, noisy_data, submissions, table

import pla_trace


def problem(name, samples, inputs, epochs):
    data = data_file(f"{name}.csv", samples, inputs)
    Path(f"{name}.ini").write_text(f"[problem]\ndata = {data}\nmax_epochs = {epochs}\n")
    return f"{name}.ini"


def jobs(size, samples, inputs, epochs, students):
    """The name of each job, and how to run it from the command line and from Python."""
    path, rows = problem(size, samples, inputs, epochs), noisy_data(samples, inputs)
    by_hand = problem(f"{size}-sheet", min(samples, 40), min(inputs, 8), epochs)
    trace, sheet = pla_trace.solve(path), f"{size}-answers.csv"
    pla_trace.solve(by_hand).save(sheet)
    yield "examples", lambda: cli("examples"), None
    yield "load", None, lambda: pla_trace.load(path)
    yield "train", None, lambda: pla_trace.train(*rows, max_epochs=epochs)
    yield "predict, every sample", None, lambda: trace.predict(rows[0])
    yield "iterate over the steps", None, lambda: sum(1 for _ in trace)
    for form in ("text", "markdown", "latex", "html", "json", "csv"):
        write = getattr(pla_trace.Trace, f"to_{form}")
        yield (
            f"solve, {form}",
            lambda f=form: cli("solve", path, "--format", f),
            lambda w=write: w(pla_trace.solve(path)),
        )
    yield "analyze", lambda: cli("analyze", path), lambda: pla_trace.analyze(path).to_text()
    yield (
        "worksheet",
        lambda: cli("worksheet", by_hand, "--format", "html"),
        lambda: pla_trace.worksheet(by_hand).to_html(),
    )
    yield (
        "grade, one sheet",
        lambda: cli("grade", by_hand, sheet),
        lambda: pla_trace.grade(by_hand, sheet).to_text(),
    )
    yield "practice", lambda: cli("practice", by_hand, stdin="?\n" * 2000), None
    folders = (f"{size}{n}" for n in itertools.count())
    yield "assign", lambda: cli(*assign_words(students, next(folders))), None
    sent = submissions(f"{size}0")
    yield "grade, a class", lambda: cli("grade", f"{size}0", sent, "-o", next(folders)), None
    for system in ("moodle", "gradescope"):
        yield (
            f"export {system}",
            lambda s=system: cli("export", s, f"{size}0", "-o", "export"),
            None,
        )
    yield "bundle", lambda: cli("bundle", "-o", "all.pyz"), None


def report():
    def timed(job):
        return duration(best(job, rounds=3)[0]) if job else ""

    pairs = zip(jobs("small", 4, 2, 3, 10), jobs("large", 10_000, 10, 10, 300))
    table(
        ["Job", "Small, command", "Small, Python", "Large, command", "Large, Python"],
        ((small[0], *map(timed, (*small[1:], *large[1:]))) for small, large in pairs),
    )

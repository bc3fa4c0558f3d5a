"""How least squares differs from the perceptron rule, on the problem's own data."""

from __future__ import annotations

from ..analysis.least_squares import LeastSquares, as_regression
from ..document.blocks import Block, Cell, Equations, Heading, Paragraph, Table, headings
from ..document.formulas import Math, difference, equation, formula, product, ratio, total
from ..errors import counted
from ..exact import ZERO, Exact
from ..learning.record import Record
from .context import Context
from .notation import Notation, sentence
from .result import boundary_block, offset_of

_MOST_TRIED = 20  # samples in a problem whose limit on the rate is tried out


def least_squares_section(c: Context) -> list[Block]:
    heading, fit = Heading("How does least squares differ?"), c.report.least_squares
    if fit is None:
        return [heading, c.left_out("least_squares", "Least squares")]
    return [
        heading,
        *_surface(c.n, fit),
        *_minimum(c.n, fit),
        *_compared(c, fit),
        *_rates(c.n, fit),
    ]


def _constant(n: Notation) -> Math:
    """The textbook's c, unless that letter is taken."""
    return formula("C" if "c" in n.spelling.values() else "c")


def _surface(n: Notation, fit: LeastSquares) -> list[Block]:
    w, x, t, c = n.weights, n.inputs, n.target, _constant(n)
    text = sentence(
        "The perceptron rule asks only that each net be on the right side. Least squares asks "
        "that it be close to the target, and minimises the mean squared error. With $ for the "
        "mean over the samples",
        formula("E"),
    )
    if n.has_bias:
        place = "first" if "bias-first" in n.layout else "last"
        text += sentence(f", and the bias and its input as the {place} entries of $ and $", w, x)
    lines = [
        equation(
            formula("F ( {} )", w),
            formula("E [ ( {} - {} ^T {} ) ^2 ]", t, w, x),
            formula("{} - 2 {} ^T #h + {} ^T #R {}", c, w, w, w),
        ),
        equation(formula("{} = E [ {} ^2 ]", c, t), n.number(fit.c)),
        equation(formula("#h = E [ {} {} ]", t, x), n.digits.row(n.in_order(fit.h))),
    ]
    names: list[Cell] = n.in_order(
        headings(n.each_input) + [n.digits.text(n.problem.bias_input)] * n.has_bias
    )
    rows = [
        [name, *map(n.digits.text, n.in_order(row))] for name, row in zip(names, n.in_order(fit.R))
    ]
    matrix = sentence("and the correlation matrix $ is", formula("#R = E [ {} {} ^T ]", x, x))
    return [
        Paragraph([*text, ":"]),
        Equations(lines),
        Paragraph(matrix),
        Table([[formula("#R")], *names], rows),
    ]


def _minimum(n: Notation, fit: LeastSquares) -> list[Block]:
    best, vector = formula("{} ^*", n.weights), n.digits.row(n.in_order(fit.vector))
    text = sentence(
        "The gradient of $ is zero where $.", formula("F"), formula("#R {} = #h", n.weights)
    )
    if fit.singular:
        proviso = ", with one rate for all weights," * (n.has_bias and n.problem.bias_rate != 1)
        text += sentence(
            f" Here $ is singular (its rank is {fit.rank}, not {len(fit.h)}), so $ does not exist "
            "and many weights are equally good. The shortest of them is the only one that is a "
            "combination of the samples. Each LMS update adds a multiple of a sample, so from "
            f"zero{proviso} LMS heads for that one:",
            formula("#R"),
            formula("#R ^-1 #h"),
        )
    solution = equation(best, () if fit.singular else formula("#R ^-1 #h"), vector)
    terms = total(
        product(n.number(w), n.number(h)) for w, h in n.in_order(list(zip(fit.vector, fit.h)))
    )
    least = equation(
        formula("F ( {} )", best),
        formula("{} - #h ^T {}", _constant(n), best),
        difference(n.number(fit.c), formula("( {} )", terms)),
        n.number(fit.mean_squared_error),
    )
    return [Paragraph(text), Equations([solution, least])]


def _compared(c: Context, fit: LeastSquares) -> list[Block]:
    n, problem = c.n, c.problem
    if fit.misclassified is None:
        return []
    counts = (
        f"Least squares misclassifies {counted(fit.misclassified, n.convention.sample)}; the "
        f"final weights of this run misclassify {c.record.misclassified}. Least squares has an "
        "answer whether or not the classes are separable, but it can misclassify samples even "
        "when they are."
    )
    if not any(fit.weights):
        return [
            Paragraph(
                [f"Every input's weight is zero, so least squares gives no boundary. {counts}"]
            )
        ]
    cut, offset = as_regression(problem).cut, offset_of(n, fit.vector)
    blocks: list[Block] = [
        Paragraph(sentence("Its boundary is where the net is $:", n.number(cut))),
        boundary_block(n, fit.weights, offset, cut),
        Paragraph([counts]),
    ]
    if c.figures and problem.samples.width <= 2:
        from .figures import comparison

        blocks.append(comparison(c, fit.weights, offset - cut, "the least-squares boundary"))
    return blocks


def _rates(n: Notation, fit: LeastSquares) -> list[Block]:
    batch, step, gain = fit.batch_rate_limit, fit.step_rate_limit, n.problem.gain
    if batch is None or step is None:
        return []

    rate = n.rate if n.linear and n.spelling["rate"] != "c" else formula("alpha")

    def limit(name: Math, size: Exact, value: Exact) -> Equations:
        top = n.number(2 / gain)
        found = equation(ratio(top, name), ratio(top, n.number(size)), n.number(value))
        return Equations([formula("0 < {} < {}", rate, found)])

    update = (
        (n.number(gain) if gain != 1 else ())
        + rate
        + formula("( {} - {} ^T {} ) {}", n.target, n.weights, n.inputs, n.inputs)
    )
    scaled = " (with the bias's row times its own constant)" * (
        n.has_bias and n.problem.bias_rate != 1
    )
    descent = sentence(
        "LMS adds $ to the weights. The textbook limit on its rate comes from the largest "
        f"eigenvalue of ${scaled}:",
        update,
        formula("#R"),
    )
    textbook: list[Block] = [
        Paragraph(descent),
        limit(formula("lambda _max"), fit.largest_eigenvalue, batch),
    ]
    if n.problem.batch:
        size = n.problem.pass_length
        summed = sentence(
            "That holds for the mean gradient. A batch adds up its $ steps, so it needs",
            equation(formula("N"), n.number(size)),
        )
        return [
            *textbook,
            Paragraph(summed),
            limit(formula("N lambda _max"), size * fit.largest_eigenvalue, batch / size),
        ]
    single = [
        "That limit holds for steps down the mean gradient. LMS takes one sample at a time, and "
        "is safe in any order only if no single step overshoots:"
    ]
    longest = formula("max <‖ {} ‖> ^2", n.inputs)
    return [
        *textbook,
        Paragraph(single),
        limit(longest, fit.largest_squared_input, step),
        *_tried(n, rate, step, batch),
    ]


def _tried(n: Notation, name: Math, step: Exact, batch: Exact) -> list[Block]:
    """Show a rate between the two limits at which a cyclic run diverges, if there is one."""
    problem = as_regression(n.problem)
    if problem.samples.size > _MOST_TRIED:
        return []
    problem = problem.starting_at([ZERO] * len(problem.start))._replace(
        order="cyclic",
        batch=False,
        max_epochs=400,
        max_steps=None,
        patience=None,
        tolerance=None,
        arithmetic="exact",
    )
    for rate in (
        Exact(f"{float(value):.2g}") for value in (step * Exact(102, 100), (step + batch) / 2)
    ):
        if step < rate < batch and Record(problem._replace(rate=rate)).stop == "diverged":
            text = (
                "The difference matters here: at $, inside the textbook limit, taking the "
                "samples in turn diverges."
            )
            return [Paragraph(sentence(text, equation(name, n.number(rate))))]
    return []

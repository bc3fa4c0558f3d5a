"""How least squares differs from the perceptron rule, on the problem's own data."""

from __future__ import annotations

from ..analysis.least_squares import LeastSquares, as_lms, diverging_rate
from ..document.blocks import Block, Cell, Equations, Paragraph, Table, headings
from ..document.formulas import Math, difference, equation, formula, product, ratio, total
from ..exact import Exact
from ..language import counted, together
from .context import Context
from .figures import comparison
from .lines import boundary_block
from .notation import Notation


def least_squares_section(c: Context) -> list[Block]:
    heading, fit = c.heading("How does least squares differ?"), c.report.least_squares
    if fit is None:
        return [heading, c.left_out("least_squares", "Least squares")]
    return [heading, *_surface(c, fit), *_minimum(c.n, fit), *_compared(c, fit), *_rates(c, fit)]


def _constant(n: Notation) -> Math:
    """The textbook's c, unless that letter is taken."""
    return formula("C" if "c" in n.spelling.values() else "c")


def _surface(c: Context, fit: LeastSquares) -> list[Block]:
    n = c.n
    w, x, t, constant = n.weights, n.inputs, n.target, _constant(n)
    aim = (
        "The perceptron rule asks only that each net be on the right side. Least squares asks "
        "that it be close to the target, and minimises the mean squared error."
    )
    text = "With {E} for the mean over the samples:"
    names: list[Cell] = headings(n.each_input)
    if c.problem.bias_input:
        text = (
            "With {E} for the mean over the samples, and the bias and its input as the {place} "
            "entries of {w} and {x}:"
        )
        names = n.in_order([*names, n.digits.text(c.problem.bias_input)])
    place = n.say("first" if "bias-first" in n.layout else "last")
    lines = [
        equation(
            formula("F ( {} )", w),
            formula("E [ ( {} - {} ^T {} ) ^2 ]", t, w, x),
            formula("{} - 2 {} ^T #h + {} ^T #R {}", constant, w, w, w),
        ),
        equation(formula("{} = E [ {} ^2 ]", constant, t), n.number(fit.c)),
        equation(formula("#h = E [ {} {} ]", t, x), n.digits.row(n.in_order(fit.h))),
    ]
    rows = [
        [name, *map(n.digits.text, n.in_order(row))] for name, row in zip(names, n.in_order(fit.R))
    ]
    return [
        Paragraph(together(n.say(aim), n.say(text, E=formula("E"), place=place, w=w, x=x))),
        Equations(lines),
        c.paragraph("and the correlation matrix {R} is", R=formula("#R = E [ {} {} ^T ]", x, x)),
        Table([[formula("#R")], *names], rows),
    ]


def _minimum(n: Notation, fit: LeastSquares) -> list[Block]:
    best, inverse = formula("{} ^*", n.weights), formula("#R ^-1 #h")
    level = formula("#R {} = #h", n.weights)
    text = n.say("The gradient of {F} is zero where {level}.", F=formula("F"), level=level)
    if fit.singular:
        start = (
            "from zero" if n.problem.bias_rate == 1 else "from zero, with one rate for all weights,"
        )
        singular = (
            "Here {R} is singular (its rank is {rank}, not {size}), so {inverse} does not exist "
            "and many weights are equally good. The shortest of them is the only one that is a "
            "combination of the samples. Each LMS update adds a multiple of a sample, so {start} "
            "LMS heads for that one:"
        )
        slots = {"R": formula("#R"), "rank": fit.rank, "size": len(fit.h), "inverse": inverse}
        text = together(text, n.say(singular, start=n.say(start), **slots))
    solution = equation(best, () if fit.singular else inverse, n.digits.row(n.in_order(fit.vector)))
    pairs = n.in_order(list(zip(fit.vector, fit.h)))
    terms = total(product(n.number(w), n.number(h)) for w, h in pairs)
    least = equation(
        formula("F ( {} )", best),
        formula("{} - #h ^T {}", _constant(n), best),
        difference(n.number(fit.c), formula("( {} )", terms)),
        n.number(fit.mean_squared_error),
    )
    return [Paragraph(text), Equations([solution, least])]


def _compared(c: Context, fit: LeastSquares) -> list[Block]:
    n = c.n
    if fit.misclassified is None:
        return []
    counts = n.say(
        "Least squares misclassifies {wrong}; the final weights of this run misclassify {ours}. "
        "Least squares has an answer whether or not the classes are separable, but it can "
        "misclassify samples even when they are.",
        wrong=counted(fit.misclassified, *n.convention.sample),
        ours=c.record.misclassified,
    )
    if not any(fit.weights):
        text = "Every input's weight is zero, so least squares gives no boundary."
        return [Paragraph(together(n.say(text), counts))]
    cut, offset = as_lms(c.problem).threshold.cut, c.problem.offset(fit.vector)
    return [
        c.paragraph("Its boundary is where the net is {cut}:", cut=n.number(cut)),
        boundary_block(n, fit.weights, offset, cut),
        Paragraph(counts),
        *comparison(c, fit.weights, offset - cut, "the least-squares boundary"),
    ]


def _rates(c: Context, fit: LeastSquares) -> list[Block]:
    n, batch, step, gain = c.n, fit.batch_rate_limit, fit.step_rate_limit, as_lms(c.problem).gain
    if batch is None or step is None:
        return []
    rate = n.rate if c.problem.rule.is_linear and n.spelling["rate"] != "c" else formula("alpha")

    def limit(name: Math, size: Exact, value: Exact) -> Equations:
        top = n.number(2 / gain)
        found = equation(ratio(top, name), ratio(top, n.number(size)), n.number(value))
        return Equations([formula("0 < {} < {}", rate, found)])

    update = formula("{} ( {} - {} ^T {} ) {}", rate, n.target, n.weights, n.inputs, n.inputs)
    matrix = (
        "{R}" if c.problem.bias_rate == 1 else "{R} (with the bias's row times its own constant)"
    )
    descent = c.paragraph(
        "LMS adds {update} to the weights. The textbook limit on its rate comes from the largest "
        "eigenvalue of {matrix}:",
        update=update if gain == 1 else n.number(gain) + update,
        matrix=n.say(matrix, R=formula("#R")),
    )
    blocks: list[Block] = [descent, limit(formula("lambda _max"), fit.largest_eigenvalue, batch)]
    if c.schedule.batch:
        size = c.schedule.pass_length
        text = "That holds for the mean gradient. A batch adds up its {size} steps, so it needs"
        blocks.append(c.paragraph(text, size=equation(formula("N"), n.number(size))))
        return [
            *blocks,
            limit(formula("N lambda _max"), size * fit.largest_eigenvalue, batch / size),
        ]
    text = (
        "That limit holds for steps down the mean gradient. LMS takes one sample at a time, and "
        "is safe in any order only if no single step overshoots:"
    )
    longest = formula("max <‖ {} ‖> ^2", n.inputs)
    blocks += [c.paragraph(text), limit(longest, fit.largest_squared_input, step)]
    if tried := diverging_rate(c.problem, step, batch):
        text = (
            "The difference matters here: at {rate}, inside the textbook limit, taking the "
            "samples in turn diverges."
        )
        blocks.append(c.paragraph(text, rate=equation(rate, n.number(tried))))
    return blocks

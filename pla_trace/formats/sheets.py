"""Answer sheets: reading what students send, and writing the blank and the filled one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter

from .. import limits
from ..errors import InputError, LimitError, quoted
from ..language import listed
from ..marking.findings import Code, Finding
from ..marking.sheet import Entry, Row, Sheet, all_columns, stage_columns, weight_columns
from ..model.conventions import symbols_of
from ..model.problem import Problem
from .labels import class_labels, folded_name
from .numbers import is_number, ratio_of
from .table import read_table

_DITTOS = (*"\"'〃”“„″", '""', "''", ",,", "ditto", "do.", "same", "unchanged")
_NO_CHANGE = (*"-‐‑‒–—―−=", "--", "no change", "nochange")
_MONTH = r"jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|f[eé]v|ene"
_DATE = rf"(?=.*\d).*({_MONTH}).*|\d+[-/.]\d+[-/.]\d*( .*)?"
# Headings that mean the same in any convention that does not use them for something else.
_USUAL_HEADINGS = {
    "step": ("iteration", "iter", "stepno", "stepnumber"),
    "sample": ("point", "pattern", "example", "samplenumber", "sampleno"),
    "net": ("netinput", "D", "n", "z", "yin", "score", "activation"),
    "output": ("a", "y", "out", "prediction", "g"),
    "error": ("e", "err"),
    "bias": ("b", "w0"),
}
_OLD, _NEW = "(?i)old|before|prev", "(?i)new|after|updated"
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def read_sheet(text: str, name: str, problem: Problem) -> Sheet:
    """A sheet as a student typed or pasted it. An unreadable cell does not stop the rest."""
    table = read_table(text, name, limits.SHEET_ROWS)
    if not table.rows:
        raise InputError(f"{name}: the file is empty")
    top, places, notes = _headings(table.rows, name, problem)
    headings = table.rows[top] if top >= 0 else []
    width = len(headings) or len(places)
    rows: list[Row] = []
    numbers, weights = [], weight_columns(problem)
    labels = class_labels(problem)
    for cells in table.rows[top + 1 :]:
        step = cells[places["step"]] if places.get("step", len(cells)) < len(cells) else ""
        row = {
            column: _entry(cells[place], column not in weights)
            for column, place in places.items()
            if column != "step" and place < len(cells) and cells[place]
        }
        if "output" in row and (label := labels.get(folded_name(row["output"].text))) is not None:
            row["output"] = Entry(row["output"].text, Fraction(label))
        if cells == headings or not _is_step(row, step, not rows, problem):
            continue
        if any(map(is_number, cells[width:])):
            cause = Code.TOO_MANY_CELLS
            row = {
                key: Entry(e.text, trouble=cause) if key != "sample" else e
                for key, e in row.items()
            }
        rows.append(_with_dittos_copied(row, rows[-1] if rows else {}, weights))
        numbers.append(step)
    if len(rows) > limits.SHEET_ROWS:
        raise InputError(f"{name}: the table is past the limit of {limits.SHEET_ROWS:,} rows")
    by_number = _in_step_order(rows, numbers)
    others = [rows] * (by_number != rows) + [rows[1:]] * (numbers[:1] == ["0"] and len(rows) > 1)
    return Sheet(by_number, tuple(places), tuple(notes), tuple(others))


def _is_step(row: Row, step: str, is_first: bool, problem: Problem) -> bool:
    """Whether a row is an answer, rather than a caption, a total or the starting weights."""
    numbers = {column for column, entry in row.items() if entry.value is not None}
    if problem.grading.ask == "final":
        return bool(numbers) or (is_first and bool(row))
    if step.lower().startswith(("sum", "total")):
        return False
    if numbers.difference(["sample"], weight_columns(problem)) or (
        is_number(step) and step.strip("0.,")
    ):
        return True
    return bool(numbers) and not step and (not is_first or "sample" in numbers)


def _headings(
    rows: list[list[str]], name: str, problem: Problem
) -> tuple[int, dict[str, int], list[Finding]]:
    """The row of headings, the place of each column in it, and any notes."""
    standard, answers = all_columns(problem), _answers(problem)
    best: tuple[int, dict[str, int], list[Finding]] = (-1, {}, [])
    for top, row in enumerate(rows[:60]):
        if is_number(row[0]):
            # With no weights in it, this may be the table of samples above the answers.
            if set(best[1]).intersection(weight_columns(problem)):
                break
            continue
        places, notes = _places(row, problem)
        if set(answers) & set(places) and len(places) > len(best[1]):
            best = (top, places, notes)
        if len(best[1]) >= len(standard):
            break
    if best[1]:
        return best
    if all(len(row) == len(standard) for row in rows) and is_number(rows[0][0]):
        return -1, {column: place for place, column in enumerate(standard)}, []
    raise InputError(f"{name}: expected an answer sheet with the headings {listed(standard)}")


def _answers(problem: Problem) -> list[str]:
    return [name for names in stage_columns(problem).values() for name in names]


def _places(headings: Sequence[str], problem: Problem) -> tuple[dict[str, int], list[Finding]]:
    keys = _without_old_weights(headings, list(map(_symbol_key, headings)))
    folded = [key.casefold() for key in keys]
    names = ["step", "sample", *_answers(problem)]
    places = {name: folded.index(key) for name in names if (key := name.replace("_", "")) in folded}
    notes = [
        Finding(Code.TWO_COLUMNS, details={"heading": quoted(n)})
        for n in places
        if folded.count(n) > 1
    ]
    if len(places) == len(keys):
        return places, notes
    own = _own_symbols(problem)
    # Letter case counts first, because one convention has both D and d.
    usual = [(name, alias) for name, aliases in _USUAL_HEADINGS.items() for alias in aliases]
    own_target = [("target", own.pop("target"))]
    for spellings, aliases in (
        (keys, [*own.items(), *own_target]),
        (folded, [(name, alias.casefold()) for name, alias in (*own.items(), *own_target, *usual)]),
    ):
        for name, alias in aliases:
            free = [
                i for i, key in enumerate(spellings) if key == alias and i not in places.values()
            ]
            if free and alias and name not in places:
                places[name] = free[0]
    if (
        "net" not in places
        and "target" in places
        and folded[places["target"]] == own["net"].casefold()
    ):
        places["net"] = places["target"]
    return {name: places[name] for name in names if name in places}, notes


def _without_old_weights(headings: Sequence[str], keys: list[str]) -> list[str]:
    """Of two columns for one weight, keep the one that is called new, or is not called old."""
    if len(set(keys)) == len(keys):
        return keys
    ages = [
        bool(re.search(_OLD, heading[:80])) - bool(re.search(_NEW, heading[:80]))
        for heading in headings
    ]
    newest = dict(sorted(zip(keys, ages), key=itemgetter(1), reverse=True))
    return [key if age == newest[key] else "" for key, age in zip(keys, ages)]


def _own_symbols(problem: Problem) -> dict[str, str]:
    symbols = {role: _symbol_key(spelling) for role, spelling in symbols_of(problem).items()}
    output = symbols["output"] or symbols["activation"] + symbols["net"]
    return {
        "net": symbols["net"],
        "output": output,
        "error": symbols["error"] or symbols["target"] + output,
        "target": symbols["target"],
        "bias": symbols["bias"],
        **{
            name: symbols["weights"] + name[1:]
            for name in weight_columns(problem)
            if name != "bias"
        },
    }


@lru_cache(maxsize=1024)
def _symbol_key(heading: str) -> str:
    """`$w_{1}$`, `w₁` and `new w1` are all w1."""
    text = re.sub(
        r"\\(mathrm|mathbf|text)|\b(new|after|updated)\b",
        "",
        heading[:80].replace("_", " "),
        flags=re.I,
    )
    text = re.sub(r"\^\{?(\\ast|\*)|(?<=[^*\s])\*$(?<!\*\*)", "star", text).translate(_SUBSCRIPTS)
    # An aside such as (n) goes, but not the argument in sign(D).
    text = re.sub(r"(?<=\S) +\(.*\)", "", text)
    text = re.sub(r"(?i)^weight\s*", "w", text.strip())
    return re.sub(r"[\W_]+", "", text)


@lru_cache(maxsize=4096)
def _entry(text: str, needs_number: bool) -> Entry:
    bare = text.lower()
    if bare in _DITTOS or (bare in _NO_CHANGE and not needs_number):
        return Entry(text, ditto=True)
    try:
        return Entry(text, Fraction(*ratio_of(text.lstrip("'≈~").strip("$*` "))))
    except LimitError:
        return Entry(text, trouble=Code.TOO_LARGE)
    except InputError:
        if re.fullmatch(_DATE, bare[:40]):
            return Entry(text, trouble=Code.A_DATE)
        if bare.lstrip("'").startswith(("=", "@")) or re.search(r"[\d)] ?[-+*×(]", bare[:200]):
            return Entry(text, trouble=Code.A_FORMULA)
        return Entry(text, trouble=Code.NO_NUMBER)


def _with_dittos_copied(row: Row, above: Row, weights: Sequence[str]) -> Row:
    """A ditto under a net, output or error repeats it. One under a weight is for the marker."""
    for column, entry in row.items():
        if entry.ditto and column not in weights:
            value = above[column].value if column in above else None
            row[column] = Entry(
                entry.text, value, trouble=Code.NOTHING_ABOVE if value is None else None
            )
    return row


def _in_step_order(rows: list[Row], numbers: list[str]) -> list[Row]:
    """Rows by their step numbers, if those are in order or all there; otherwise as they came."""
    if not all(re.fullmatch(r"[0-9]{1,4}([.,]0*)?", number) for number in numbers):
        return rows
    steps = [int(re.split("[.,]", number)[0]) for number in numbers]
    ordered = sorted(set(steps))
    if (
        not steps
        or (steps != ordered and ordered != list(range(1, len(steps) + 1)))
        or ordered[0] < 1
    ):
        return rows
    by_step = dict(zip(steps, rows))
    return [by_step.get(step, {}) for step in range(1, min(ordered[-1], limits.SHEET_ROWS) + 1)]

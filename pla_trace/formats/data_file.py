"""A data file: which rows are samples, and which columns are inputs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from .. import limits
from ..errors import InputError, quoted, unknown
from ..language import counted
from .cells import Cells, check_size
from .keys import names_of
from .numbers import is_number, number_of
from .table import Table, heading_key, reach, read_table, usual_reach

_ROW_NAMES = ("", "id", "index", "row", "rowname", "rownames", "rowid", "no", "unnamed0")
_COUNTERS = ("sample", "pattern", "point", "example", "obs", "observation", "case", "nr")
_BIAS_INPUTS = ("x0", "bias", "intercept", "const", "constant", "one", "ones")


def data_cells(text: str | bytes, name: str, target: Any, features: Any, has_bias: bool) -> Cells:
    """The inputs and targets of a table. No row is ever dropped."""
    table = read_table(text, name, limits.SAMPLES)
    headings, table = _headings_and_body(table, name)
    columns = _columns(table, len(headings) or usual_reach(table.rows), name)
    width = len(columns)
    filled = [i for i in range(width) if (headings and headings[i]) or any(columns[i])]
    targets = _target_columns(target, headings, width) if target else filled[-1:]
    if features is None:
        chosen = [index for index in filled if index not in targets]
    else:
        chosen = _named_columns(features, headings, width, "features")
        if set(targets).intersection(chosen):
            raise InputError("features: the target cannot also be an input", "problem.features")
    chosen, notes = _real_inputs(chosen, columns, headings, features is not None, has_bias)

    def fault(message: str, row: int, position: int | None) -> InputError:
        place = f"{name}, line {table.lines[row]}"
        if position is None:
            return InputError(f"{place}: {message}")
        if position < 0 and not target:
            message += " (if this is the wrong column, set 'target')"
        elif position >= 0 and not any(map(is_number, inputs[position])):
            message += " (if this column is no input, name it as the 'target', or set 'features')"
        return InputError(f"{place}, {_called([*chosen, *targets][position], headings)}: {message}")

    inputs = [columns[index] for index in chosen]
    if not inputs:
        raise InputError(f"{name}: no column is left to serve as an input")
    names = tuple(headings[index] for index in chosen) if headings else ()
    cells = Cells(list(zip(*inputs)), [columns[i] for i in targets], fault, names, tuple(notes))
    _check_decimal_marks(cells, inputs, table.separator)
    return cells._replace(features=names if all(names) else ())


def _columns(table: Table, width: int, name: str) -> list[tuple[str, ...]]:
    check_size(len(table.rows), width - 3, name=name)
    if width < 2:
        raise InputError(f"{name}, line {table.lines[0]}: expected inputs and then a target")
    for row, line in zip(table.rows, table.lines):
        if len(row) != width:
            if reach(row) > width:
                message = f"expected {counted(width, 'cell')}, found {reach(row)}"
                advice = "; do numbers have decimal commas?" if table.separator == "," else ""
                raise InputError(f"{name}, line {line}: {message}{advice}")
            row[:] = (row + [""] * width)[:width]
    return list(zip(*table.rows))


def _headings_and_body(table: Table, name: str) -> tuple[list[str], Table]:
    """The headings, if there are any, and the rows below them. Title rows are passed over."""
    rows = table.rows
    width = usual_reach(rows[-1000:]) if rows else 0

    def is_sample(row: list[str]) -> bool:
        numbers = sum(map(is_number, row))
        return bool(numbers) and (reach(row) >= width or numbers == len(list(filter(None, row))))

    first = next((index for index, row in enumerate(rows[:100]) if is_sample(row)), None)
    if first is None:
        raise InputError(f"{name}: expected rows of numbers, each with its target")
    if width > 2 and rows[0] == list(map(str, range(width))):
        message = "these numbers could be headings or a sample; give the columns names"
        raise InputError(f"{name}, line {table.lines[0]}: {message}")
    first += _numbers_its_columns(rows[first : first + 200], width)
    # A row that names one of the classes is a sample, however unreadable its inputs are.
    words = {cell for row in rows[first : first + 200] for cell in enumerate(row)}
    words = {(place, text) for place, text in words if text and not is_number(text)}
    classes = {text for place, text in words if place == width - 1}

    def names_a_class(row: list[str]) -> bool:
        is_cut_short = is_number(row[0]) and row[reach(row) - 1] in classes
        return is_cut_short or bool(words.intersection(enumerate(row)))

    first = next((i for i in range(first) if names_a_class(rows[i])), first)
    # Only a row at least as wide as the data (R leaves out one heading) can be its headings.
    wide = [index for index in range(first) if reach(rows[index]) >= max(2, width - 1)]
    if not wide:
        return [], table._replace(rows=rows[first:], lines=table.lines[first:])
    top = max(wide, key=lambda index: (_could_head(rows[index], width), index))
    if rows[top][0] == "#" and reach(rows[top]) > width:  # as numpy.savetxt marks its header
        del rows[top][0]
    headings = rows[top][: reach(rows[top])]
    leading = [row[0] for row in rows[first:]]
    is_short = len(rows[top]) < width and _names_rows(leading, True)
    if len(headings) == width - 1 and (is_short or _counts_rows(leading)):
        headings = ["", *headings]
    elif len(headings) < width and (table.separator != "," or len(rows[top]) >= width):
        headings += [""] * (width - len(headings))
    return headings, table._replace(rows=rows[top + 1 :], lines=table.lines[top + 1 :])


def _numbers_its_columns(rows: list[list[str]], width: int) -> bool:
    """Whether the first row is 0, 1, ..., label, as pandas heads columns that have no names."""
    *leading, last = rows[0][:width]
    leading = leading[leading[:1] == [""] :]
    if not leading or leading != list(map(str, range(len(leading)))) or is_number(last):
        return False
    targets = {row[width - 1].casefold() for row in rows[1:] if len(row) >= width}
    return last.isalpha() and len(targets) > 1 and last.casefold() not in targets


def _could_head(row: list[str], width: int) -> tuple[bool, bool]:
    """Headings differ from each other, as a row of NA or of ? does not."""
    cells = [cell for cell in row if cell]
    absent = any(cell.lower() in ("na", "nan", "n/a", "?", "null") for cell in cells)
    is_plausible = len(set(cells)) == len(cells) >= width - 1 and not absent
    return is_plausible, reach(row) == width


def _called(column: int, headings: Sequence[str]) -> str:
    return f"column {quoted(headings[column]) if headings and headings[column] else column + 1}"


def _column(wanted: str, headings: list[str], width: int, key: str) -> int:
    """A column by its heading or its number."""
    wanted = wanted.strip("\"'")
    for spelling in (str, heading_key):
        found = [i for i, heading in enumerate(headings) if spelling(heading) == spelling(wanted)]
        if len(found) > 1:
            raise InputError(f"{key}: two columns are headed {quoted(wanted)}", f"problem.{key}")
        if found:
            return found[0]
    if re.fullmatch("[0-9]{1,4}", wanted) and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    message = (
        unknown("column", wanted, headings)
        if headings
        else (f"the data has no headings, so expected a column number from 1 to {width}")
    )
    raise InputError(f"{key}: {message}", f"problem.{key}")


def _named_columns(given: Any, headings: list[str], width: int, key: str) -> list[int]:
    one_heading = isinstance(given, str) and heading_key(given) in map(heading_key, headings)
    names = [given] if one_heading else names_of(given)
    return [_column(name, headings, width, key) for name in names]


def _target_columns(target: Any, headings: list[str], width: int) -> list[int]:
    """One for each neuron; none at all for `none`, unless a column is headed so."""
    if heading_key(str(target)) == "none" and "none" not in map(heading_key, headings):
        return []
    return _named_columns(target, headings, width, "target")


def _names_rows(values: Sequence[str], by_position: bool) -> bool:
    """Whether a column's values differ in every row, and so could be row names."""
    distinct = len(set(values)) == len(values)
    return distinct and (not by_position or all(v.isdigit() or not is_number(v) for v in values))


def _counts_rows(values: Sequence[str]) -> bool:
    return all(value == str(row) for row, value in enumerate(values, 1))


def _is_row_names(index: int, values: Sequence[str], headings: list[str], ones_next: bool) -> bool:
    """Whether a column that comes before the inputs only names or counts the rows."""
    if not headings:
        return ones_next and _counts_rows(values)
    heading, keys = headings[index], list(map(heading_key, headings))
    if keys[index] in _ROW_NAMES:
        return _names_rows(values, False)
    # Reading its own file back, R calls the column of row names X, and readr calls it ...1.
    if heading.startswith("...") or (heading == "X" and {"x0", "x1"}.intersection(keys)):
        return _names_rows(values, True)
    is_saved_twice = heading == "X" and index > 0 and "y" not in keys
    return (is_saved_twice or keys[index] in _COUNTERS) and _counts_rows(values)


def _real_inputs(
    chosen: list[int],
    columns: Sequence[Sequence[str]],
    headings: list[str],
    named: bool,
    has_bias: bool,
) -> tuple[list[int], list[str]]:
    """The chosen columns without row names or a second bias, and a note on each such column."""

    def all_ones(index: int) -> bool:
        values = set(columns[index])
        return len(values) < 4 and all(is_number(v) and number_of(v) == 1 for v in values)

    kept: list[int] = []
    notes: list[str] = []
    for index in chosen:
        heading = heading_key(headings[index]) if headings else None
        called = f"Column {headings[index] if heading else index + 1}"
        leads = not kept and index != chosen[-1] and not named
        if leads and _is_row_names(index, columns[index], headings, all_ones(chosen[1])):
            notes.append(f"{called} names the rows, so it is not an input.")
        elif has_bias and len(chosen) > 1 and all_ones(index):
            if heading in _BIAS_INPUTS or (heading is None and not kept and not named):
                notes.append(f"{called} holds only ones: it is the input of the bias.")
            else:
                notes.append(f"{called} holds only ones, so its weight acts as a second bias.")
                kept.append(index)
        else:
            kept.append(index)
    return kept, notes


def _check_decimal_marks(cells: Cells, columns: Sequence[Sequence[str]], separator: str) -> None:
    """Refuse 1,234 or 1.234 where the mark could as well be there for thousands."""
    text = "\n".join(map("\n".join, columns))
    if "," not in text:
        return
    thousands = r"[-+−]?[1-9]\d{0,2}[.,]\d{3}"
    plain = re.findall(rf"^(?!{thousands}$).*?([.,])", text, re.MULTILINE)
    decimal_marks = set(plain) or ({","} if separator == ";" else set())
    for row, values in enumerate(cells.inputs):
        for column, value in enumerate(values):
            if re.fullmatch(thousands, value) and decimal_marks != {value[-4]}:
                message = f"the mark in {quoted(value)} could be for decimals or for thousands"
                raise cells.fault(f"{message}; save numbers with no thousands mark", row, column)

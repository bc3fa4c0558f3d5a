"""The starting weights and bias, as stated or drawn."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..core import Matrix
from ..errors import InputError
from ..exact import ZERO, Exact
from ..language import counted
from ..model.chance import Chance
from .keys import fault
from .numbers import ambiguous_comma, entries_of, is_number, number_of, vector_of


def starting_weights(values: Mapping[str, Any], rows: int, width: int) -> Matrix:
    """A row for each neuron or class, with any bias last.

    >>> starting_weights({"weights": "1 0\\n0 1", "bias": "5 6"}, rows=2, width=2)
    [[1, 0, 5], [0, 1, 6]]
    """
    matrix: list[list[Exact]] = [[] for _ in range(rows)]
    for key, read, count in (("weights", _weights, width), ("bias", _biases, 1)):
        given = values.get(key, "zero")
        if given is None:
            continue
        if isinstance(given, str) and given == "zero":
            part: Matrix = [[ZERO] * count] * rows
        elif isinstance(given, str) and given == "random":
            chance = Chance(values.get("seed", 0), key)
            part = [[Exact(chance.between(-10, 10), 10) for _ in range(count)] for _ in matrix]
        else:
            try:
                part = read(given, rows, width)
            except InputError as error:
                raise fault(key, str(error)) from None
        for row, numbers in zip(matrix, part):
            row += numbers
    return matrix


def _weights(given: Any, rows: int, width: int) -> Matrix:
    lines = _lines(given) if rows > 1 else [given]
    if len(lines) != rows:
        raise InputError(f"expected {rows} lines, one for each neuron or class, found {len(lines)}")
    matrix = list(map(vector_of, lines))
    for row in matrix:
        if len(row) != width:
            advice = "; the bias has its own key" if len(row) == width + 1 else ""
            expected = counted(width, "number")
            raise InputError(f"expected {expected}, one for each input, found {len(row)}{advice}")
    return matrix


def _lines(given: Any) -> list[Any]:
    """The rows of a matrix: on lines of their own, in brackets, or between semicolons."""
    if not isinstance(given, str):
        return entries_of(given)
    lines = re.split(r"\][\s,;]*\[|\n", given.strip())
    return [line.strip("[] ") for line in (given.split(";") if len(lines) == 1 else lines) if line]


def _biases(given: Any, rows: int, width: int) -> Matrix:
    """One number serves every row."""
    if rows > 1 and isinstance(given, str) and re.fullmatch(r"-?\d+,\d+", given):
        raise InputError(ambiguous_comma(given))
    if rows == 1 or is_number(given):
        return [[number_of(given)]] * rows
    biases = vector_of(given)
    if len(biases) != rows:
        message = f"expected {rows} numbers, one for each neuron or class, found {len(biases)}"
        raise InputError(message)
    return [[bias] for bias in biases]

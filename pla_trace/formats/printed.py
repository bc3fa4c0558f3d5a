"""What a program prints, cut into cells: columns that line up, or values after their names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .numbers import is_number

_VECTOR = r"[\[(][-+−\d\s.,;eE/\[\]]{1,2000}[\])]"
_NUMBER = r"[-+−]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+|/\d+)?"
_NAMED = re.compile(rf"(?:\b([^\W\d]\w{{0,30}})\b ?[=:]? *)?(?<![\w.\ufffd])({_VECTOR}|{_NUMBER})")
# While a line is split, these stand for the marks inside a vector.
_HIDE, _SHOW = (
    str.maketrans(" ,;", "\ue000\ue001\ue002"),
    str.maketrans("\ue000\ue001\ue002", " ,;"),
)


def with_vectors_whole(text: str) -> str:
    """The text, changed so that no separator cuts a vector. `shown` changes a cell back."""
    return re.sub(_VECTOR.replace(r"\s", " "), lambda vector: vector[0].translate(_HIDE), text)


def shown(cell: str) -> str:
    return cell.translate(_SHOW)


def aligned_rows(lines: Sequence[str]) -> list[list[str]] | None:
    """Cells by where they stand, so that a gap is an empty cell. None if nothing lines up.

    >>> aligned_rows(["   net  w", "0  0.5  1", "1       2"])
    [['', 'net', 'w'], ['0', '0.5', '1'], ['1', '', '2']]
    """
    words = [list(re.finditer(r"\S+", line[:2000])) for line in lines]
    body = [row for row in words if len(row) > 1 and 2 * sum(map(_is_value, row)) > len(row)]
    inked = {place for row in body for word in row for place in range(*word.span())}
    starts = sorted(place for place in inked if place - 1 not in inked)
    ends = sorted(place for place in inked if place + 1 not in inked)
    if not starts or len(starts) > max(map(len, body)):
        return None

    def column(word: re.Match[str]) -> int:
        gaps = (
            max(start - word.end() + 1, word.start() - end, 0) for start, end in zip(starts, ends)
        )
        return min(enumerate(gaps), key=lambda pair: pair[1])[0]

    if any(len(set(map(column, row))) < len(row) for row in body):
        return None
    rows = []
    for row in filter(None, words):
        cells = [""] * len(starts)
        for word in row:
            cells[column(word)] = f"{cells[column(word)]} {word[0]}".strip()
        rows.append(cells)
    return rows


def widely_spaced_rows(lines: Sequence[str]) -> list[list[str]]:
    """Cells that stand two or more spaces apart, if all the numbers do.

    >>> widely_spaced_rows(["net  Delta w", "0.5  1"])
    [['net', 'Delta w'], ['0.5', '1']]
    """
    rows = [re.split(r"\s{2,}", line.strip()) for line in lines if line.strip()]
    is_crowded = any(re.search(r"\d -?\d", cell) for row in rows for cell in row)
    return [] if is_crowded else rows


def _is_value(word: re.Match[str]) -> bool:
    return is_number(word[0]) or word[0][0] in "[("


def named_rows(lines: Sequence[str]) -> list[list[str]]:
    """Headings and rows from lines of names and values. A row ends where its names come again.

    >>> named_rows(["net=0.5 y: 1", "  w = [1, 2]", "net=-1 y: 0"])
    [['net', 'y', 'w'], ['0.5', '1', '[1, 2]'], ['-1', '0', '']]
    """
    records: list[dict[tuple[str, int], str]] = [{}]
    for line in lines:
        found: dict[tuple[str, int], str] = {}
        for name, value in _NAMED.findall(line[:2000]):
            found[name, sum(name == other for other, _ in found)] = value
        if found.keys() & records[-1].keys():
            records.append({})
        records[-1].update(found)
    fullest_first = sorted(records, key=len, reverse=True)
    keys = list(dict.fromkeys(key for record in fullest_first for key in record))[:200]
    return [
        [name for name, _ in keys],
        *([record.get(key, "") for key in keys] for record in records),
    ]

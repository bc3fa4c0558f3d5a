"""Unread cells, from a problem file, a data file or Python, into samples and labels."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import InputError, counted, listed, quoted
from ..exact import ONE, ZERO, Exact
from ..learning.samples import Samples
from .numbers import entries_of, is_number, number_of, ratio_of, whole_numbers

ARROWS = ("-->", "->", "→", "=>", "–>", "−>", "—>", "⟶")
_MISSING = frozenset({"", "na", "n/a", "nan", "null", "none", "?", "-", "inf", "-inf", "#n/a"})
_SIGNS = ("+", "-", "−", "–")
_MINUS_ONE = Exact(-1)

Labels = tuple[Exact, Exact]


class Cells(NamedTuple):
    """Samples as they were given, and how to point at one of their cells."""

    inputs: Sequence[Sequence[Any]]
    targets: Sequence[Any]
    # From a message, a row and a column (None for the whole row, -1 for its target).
    fault: Callable[[str, int, Optional[int]], InputError]
    features: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def cells_of_lines(text: str, key: str) -> Cells:
    """Samples written as lines of `inputs -> target`."""

    def fault(message: str, row: int, _: Optional[int] = None) -> InputError:
        return InputError(f"sample {row + 1}: {message}", f"problem.{key}", row)

    inputs, targets = [], []
    lines = [line for line in text.splitlines() if line.strip()]
    for row, line in enumerate(lines):
        arrow = next((arrow for arrow in ARROWS if arrow in line), None)
        if arrow is None or line.count(arrow) > 1:
            raise fault(f"expected 'inputs -> target', found {quoted(line.strip())}", row)
        left, right = line.split(arrow)
        try:
            inputs.append(entries_of(left))
        except InputError as error:
            raise fault(str(error), row) from None
        targets.append(right.strip())
    return Cells(inputs, targets, fault)


def cells_of_sequences(inputs: Any, targets: Any) -> Cells:
    """Samples given in Python: lists, tuples, arrays or data frames."""

    def fault(message: str, row: int, _: Optional[int] = None) -> InputError:
        return InputError(f"sample {row + 1}: {message}")

    try:
        rows, goals = as_list(inputs), as_list(targets)
    except TypeError:
        raise InputError("expected a sequence of samples and a sequence of targets") from None
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [entries_of(row) for row in rows]
    if goals and isinstance(goals[0], Iterable) and not isinstance(goals[0], str):  # a column
        goals = [entries[0] if len(entries) == 1 else entries for entries in map(entries_of, goals)]
    if len(rows) != len(goals):
        raise InputError(f"{counted(len(rows), 'sample')} but {counted(len(goals), 'target')}")
    return Cells(rows, goals, fault)


def as_list(values: Any) -> list[Any]:
    if type(values) is list:
        return values
    if hasattr(values, "to_numpy"):  # iterating a data frame would give its headings
        values = values.to_numpy()
    # tolist() is fast, but would turn a 32-bit 0.1 into 0.10000000149.
    wide = hasattr(values, "tolist") and getattr(values, "itemsize", 0) >= 8
    return list(values.tolist() if wide else values)


def check_size(samples: int, inputs: int, key: str = "", name: str = "") -> None:
    for count, most, what in (
        (samples, limits.SAMPLES, "samples"),
        (inputs, limits.INPUTS, "inputs"),
    ):
        if count > most:
            raise InputError(f"{name or 'the data'} is past the limit of {most:,} {what}", key)


def samples_of(cells: Cells, class_values: dict[str, Exact]) -> Samples:
    """Read every cell. `class_values` gives the label that a class name stands for."""
    inputs, targets = cells.inputs, cells.targets
    width = len(inputs[0])
    check_size(len(inputs), width, "problem.samples")
    if not width:
        raise cells.fault("expected at least one input", 0, None)
    if len(set(map(len, inputs))) > 1:
        row = next(row for row, values in enumerate(inputs) if len(values) != width)
        message = f"expected {counted(width, 'input')}, as in the first sample"
        raise cells.fault(f"{message}, found {len(inputs[row])}", row, None)
    if class_values:
        targets = [class_values.get(_folded(target), target) for target in targets]
    flat = list(chain.from_iterable(inputs))
    try:
        # Data repeats its values, so each distinct one is read once.
        scaled, scale = whole_numbers(dict.fromkeys(flat))
        goals, goal_scale = whole_numbers(set(targets))
    except (InputError, TypeError) as error:
        raise _first_fault(cells._replace(targets=targets), str(error)) from None
    rows = list(zip(*[map(scaled.__getitem__, flat)] * width))
    return Samples(rows, scale, list(map(goals.__getitem__, targets)), goal_scale)


def _first_fault(cells: Cells, otherwise: str) -> InputError:
    for row, (values, target) in enumerate(zip(cells.inputs, cells.targets)):
        for column, value in (*enumerate(values), (-1, target)):
            try:
                ratio_of(value)
            except InputError as error:
                return cells.fault(str(error), row, column)
    return InputError(otherwise, "problem.samples")


def _folded(name: Any) -> str:
    from unicodedata import normalize  # only class names need it

    return normalize("NFC", " ".join(str(name).split())).casefold()


def class_names(cells: Cells, stated: Optional[Sequence[str]]) -> tuple[str, ...]:
    """If the targets are names: the low and the high class, as stated or in alphabetical order."""
    first = cells.targets[0]
    if not isinstance(first, str) or is_number(first):
        return ()
    if not stated and all(map(_SIGNS.__contains__, map(str, cells.targets))):
        stated = (next((sign for sign in cells.targets if sign != "+"), "-"), "+")
    names: dict[str, str] = {}
    known = stated and set(map(_folded, stated))
    for row, target in enumerate(cells.targets):
        name = _folded(target)
        if name in names:
            continue
        if is_number(target) or (_folded(first)[:1].isdigit() and "/" in _folded(first)):
            return ()  # the first target is a mistyped number, and is reported as one
        if known and name not in known and not all(map(is_number, known)):
            raise cells.fault(f"expected {listed(known, 'or')}, found {quoted(target)}", row, -1)
        if name in _MISSING and not (known and name in known):
            raise cells.fault(f"the target is missing: found {quoted(target)}", row, -1)
        names[name] = str(target).strip()
        if len(names) > 2:
            found = listed(map(quoted, names.values()))
            raise cells.fault(f"expected two classes, found a third: {found}", row, -1)
    if stated and not all(map(is_number, stated)):
        return tuple(stated)
    if len(names) < 2:
        raise cells.fault("only one class is named; name both with 'labels = low high'", 0, -1)
    return tuple(names[name] for name in sorted(names))


def class_values(names: Sequence[str], labels: Optional[Labels]) -> dict[str, Exact]:
    return dict(zip(map(_folded, names), labels or ()))


def usual_labels(rule: str) -> Labels:
    return (ZERO if rule == "error" else _MINUS_ONE, ONE)


def stated_labels(stated: Optional[Sequence[str]]) -> Optional[Labels]:
    """The labels, if `labels` gives numbers rather than names."""
    if not stated or not all(map(is_number, stated)):
        return None
    low, high = map(number_of, stated)
    if low >= high:
        raise InputError("labels: expected the low label first, as in '0 1'", "problem.labels")
    return low, high


def labels_of(
    cells: Cells, samples: Samples, rule: str, stated: Optional[Labels]
) -> Optional[Labels]:
    """The two labels; None if LMS is given targets other than 0 and 1, or -1 and 1."""
    goals = list(dict.fromkeys(samples.goals))
    if stated is None and len(goals) == 2 and rule != "lms":
        return Exact(min(goals), samples.goal_scale), Exact(max(goals), samples.goal_scale)
    if stated is None and len(goals) > 2 and rule == "lms":
        return None
    targets = [Exact(goal, samples.goal_scale) for goal in goals[:3]]
    if stated is None and len(goals) > 2:
        message = f"expected two classes, found a third: {listed(targets)}"
        raise cells.fault(message, samples.goals.index(goals[2]), -1)
    guesses = [stated] if stated else [usual_labels(rule), (ZERO, ONE), (_MINUS_ONE, ONE)]
    for labels in guesses:
        if all(target in labels for target in targets):
            return labels
    if stated:
        stray = next(index for index, target in enumerate(targets) if target not in stated)
        message = f"expected the label {listed(stated, 'or')}, found {targets[stray]}"
        raise cells.fault(message, samples.goals.index(goals[stray]), -1)
    if rule == "lms":
        return None
    raise cells.fault("every target is the same; give both with 'labels = low high'", 0, -1)

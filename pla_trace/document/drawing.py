"""Figures as shapes on paper, in points, with y upwards. Writers only spell them out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Union

Point = tuple[float, float]


class Pen(NamedTuple):
    stroke: str | None
    width: float = 0.6
    dashed: bool = False
    fill: str | None = None


INK, BLUE, ORANGE, GREY = "1a1a1a", "00558c", "c25100", "777777"

# Nothing rests on hue alone: the classes differ in shape and fill, and the lines in dashes.
PENS = {
    "frame": Pen("444444", 0.5),
    "grid": Pen("dddddd", 0.3),
    "axis": Pen("999999", 0.4),
    "shade": Pen(None, fill="dce9f3"),
    "main": Pen(INK, 1.1),
    "old": Pen(GREY, 0.8, dashed=True),
    "other": Pen(ORANGE, 1.0, dashed=True),
    "thin": Pen(GREY, 0.5),
    "arrow": Pen(INK, 0.8),
    "solid": Pen(None, fill=INK),
    "high": Pen(BLUE, 0.6, fill=BLUE),
    "low": Pen(ORANGE, 0.9, fill="ffffff"),
    "ring": Pen(INK, 0.7),
    "bar": Pen(BLUE, 0.4, fill="9dc0da"),
}


class Path(NamedTuple):
    points: tuple[Point, ...]
    pen: str
    closed: bool = False


class Circle(NamedTuple):
    centre: Point
    radius: float
    pen: str


class Label(NamedTuple):
    """Small text whose baseline starts, is centred or ends at a point."""

    at: Point
    text: str
    anchor: str = "middle"
    style: str = "plain"  # or italic, or bold
    below: str = ""  # a subscript
    upright: bool = True  # False turns it to read upwards


Shape = Union[Path, Circle, Label]


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]
    description: str  # for those who cannot see it


def marker(at: Point, form: str, pen: str, size: float = 3.0) -> Shape:
    """A circle, square, triangle or diamond."""
    if form == "circle":
        return Circle(at, size, pen)
    corners = {
        "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
        "triangle": ((-1.15, -0.8), (1.15, -0.8), (0, 1.25)),
        "diamond": ((-1.25, 0), (0, -1.25), (1.25, 0), (0, 1.25)),
    }[form]
    return Path(tuple([(at[0] + size * x, at[1] + size * y) for x, y in corners]), pen, True)


def bar(bottom_left: Point, top_right: Point) -> Shape:
    (left, floor), (right, top) = bottom_left, top_right
    return Path(((left, floor), (left, top), (right, top), (right, floor)), "bar", True)


def numbered(points: Sequence[Point], offset: Point) -> list[Shape]:
    """Numbers from 1 beside the points. Those that would overprint share one label."""
    labels: list[Label] = []
    for index in sorted(range(len(points)), key=points.__getitem__):
        x, y = points[index][0] + offset[0], points[index][1] + offset[1]
        for place, label in enumerate(labels):
            if x - label.at[0] < 4.2 * len(label.text) + 2 and abs(y - label.at[1]) < 7:
                labels[place] = label._replace(text=f"{label.text}, {index + 1}")
                break
        else:
            labels.append(Label((x, y), str(index + 1), "start"))
    return list(labels)


def arrow(start: Point, direction: Point, length: float) -> list[Shape]:
    """An arrow along a unit `direction`."""
    (x, y), (dx, dy) = start, direction

    def along(distance: float, aside: float = 0) -> Point:
        return x + distance * dx - aside * dy, y + distance * dy + aside * dx

    head = (along(length), along(length - 5, 1.9), along(length - 5, -1.9))
    return [Path((start, along(length - 4)), "arrow"), Path(head, "solid", True)]

"""The blocks that a document is made of. Every writer handles exactly these."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Optional, Union

from .digits import Numeral
from .drawing import Drawing, Shape
from .formulas import Math, length


class Strong(str):
    """Text in bold."""

    __slots__ = ()


class Link(str):
    """Text that leads to another file, where a page can do that."""

    address: str

    def to(self, address: str) -> "Link":
        self.address = address
        return self


class Marked(NamedTuple):
    """A table cell with a verdict: right, carried, wrong, blank or unreadable."""

    text: str
    verdict: str


class Blank(NamedTuple):
    """A table cell to be filled in."""

    description: str
    width: int = 8  # in digits


Inline = Union[str, Math]
Text = Sequence[Inline]
Cell = Union[str, list[Inline], Marked, Blank]

# How each verdict shows where there is no colour.
VERDICT_SIGNS = {
    "right": "",
    "carried": "(c)",
    "wrong": "(x)",
    "blank": "(blank)",
    "unreadable": "(?)",
}


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: Text
    is_closing: bool = False  # a remark on the working above it, to be kept on the same page


class WritingLine(NamedTuple):
    """A label, and a line to write on."""

    label: str


class Bullets(NamedTuple):
    items: Sequence[Text]


class Equations(NamedTuple):
    """Lines of working, with a label such as (a) before each if `labels` are given."""

    lines: Sequence[Math]
    labels: Sequence[str] = ()


class Listing(NamedTuple):
    """Lines as a program prints them."""

    lines: Sequence[str]


class Table(NamedTuple):
    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    keys: Sequence[Optional[int]] = ()  # what a player's frames call each row
    breaks: frozenset[int] = frozenset()  # rows with a rule above them
    seam: int = 0  # the column at which a table that is too wide is best cut
    is_whole: bool = False  # never cut, because its words can wrap


class Figure(NamedTuple):
    """One drawing, or several side by side."""

    drawings: Sequence[Drawing]
    caption: Text


class Frame(NamedTuple):
    key: int
    caption: str
    shapes: Sequence[Shape]


class Player(NamedTuple):
    """Tables that a screen can step through, drawing each frame over `scene`."""

    blocks: Sequence[Table]
    scene: Sequence[Drawing]  # one, or none if there is nothing to draw
    frames: Sequence[Frame]


class Form(NamedTuple):
    """A table of blanks that a screen lets one fill in and save as CSV."""

    table: Table
    columns: Sequence[str]  # the CSV heading of each of the table's columns
    headings: Sequence[str]  # those of the CSV file, in order
    file_name: str
    storage_key: str
    growing: bool  # whether more rows may be needed
    owner: str = ""  # the id that the saved file begins with


Block = Union[
    Heading, Paragraph, WritingLine, Bullets, Equations, Listing, Table, Figure, Player, Form
]


class Page(NamedTuple):
    """One handout. It starts a new sheet of paper."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    paper: str = "a4"


def headings(symbols: Iterable[Math]) -> list[Cell]:
    return [[symbol] for symbol in symbols]


def on_paper(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks without what only a screen can do."""
    for block in blocks:
        if isinstance(block, Player):
            yield from block.blocks
        else:
            yield block.table if isinstance(block, Form) else block


def cell_length(cell: Cell) -> int:
    if isinstance(cell, str):  # 1e9 may be typeset as a power of ten
        return len(cell) + 3 * ("e" in cell and isinstance(cell, Numeral))
    if isinstance(cell, list):
        return sum(len(part) if isinstance(part, str) else length(part) for part in cell)
    if isinstance(cell, Blank):
        return cell.width
    return len(cell.text) + len(VERDICT_SIGNS[cell.verdict])


def column_widths(table: Table) -> list[int]:
    return [max(map(cell_length, column)) for column in zip(table.head, *table.rows)]


def is_prose(table: Table, column: int) -> bool:
    """Whether a column holds words, which are set to the left, rather than numbers."""
    cells = [row[column] for row in table.rows[:8]]
    is_text = table.is_whole and not any(isinstance(cell, Numeral) for cell in cells)
    return is_text or any(
        type(cell) is str and len(cell) > 3 and not cell.isdigit() for cell in cells
    )


def has_rounding(table: Table) -> bool:
    return any(isinstance(cell, Numeral) and cell.rounded for row in table.rows for cell in row)


def folded(table: Table, room: int = 78, shortest: int = 7) -> Table:
    """A long, thin table set in two or three parts side by side."""
    if len(table.rows) < 2 * shortest:
        return table
    width = sum(column_widths(table)) + 2 * len(table.head) + 2
    parts = max(1, min(3, room // width, len(table.rows) // shortest))
    height = -(-len(table.rows) // parts)
    rows = [*table.rows, *[[""] * len(table.head)] * parts]

    def beside(cells: Sequence[Sequence[Cell]]) -> list[Cell]:
        return [cell for part in cells for cell in ("", *part)][1:]

    body = [beside(rows[start::height][:parts]) for start in range(height)]
    return Table(beside([table.head] * parts), body, table.caption)


def narrowed(table: Table, room: int) -> list[Table]:
    """The table in parts no wider than `room` characters, each led by the first column."""
    widths = [min(width, room // 2) + 2 for width in column_widths(table)]
    if table.is_whole or sum(widths) <= room:
        return [table]
    groups: list[list[int]] = []
    seam = table.seam or len(widths)
    for part in filter(None, (range(1, seam), range(seam, len(widths)))):
        total, free = sum(widths[i] for i in part), room - widths[0]
        even = min(free, total // -(-total // free) + max(widths[i] for i in part))
        groups.append([])
        for column in part:
            if groups[-1] and sum(widths[i] for i in (*groups[-1], column)) > even:
                groups.append([])
            groups[-1].append(column)
    continued = f"{table.caption or 'The same rows'}, continued"
    return [
        _part(table, group, table.caption if group is groups[0] else continued) for group in groups
    ]


def _part(table: Table, columns: Sequence[int], caption: str) -> Table:
    """The first column and those others, without the rows that have nothing in them."""
    kept = [place for place, row in enumerate(table.rows) if any(row[i] for i in columns)]
    return Table(
        [table.head[i] for i in (0, *columns)],
        [[table.rows[place][i] for i in (0, *columns)] for place in kept],
        caption,
        [table.keys[place] for place in kept] if table.keys else (),
        frozenset(new for new, old in enumerate(kept) if new and old in table.breaks),
    )

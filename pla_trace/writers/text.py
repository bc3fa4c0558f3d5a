"""Plain text. All that it adds to the user's own words is ASCII, for any console."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from ..document import blocks as doc
from ..document.formulas import GREEK, Math, Node, Ratio, Root, Script, Token, pieces

WIDTH = 100
_SPELLINGS = {
    **{letter: name for name, letter in GREEK.items()},
    "≈": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "←": "<-", "×": "*", "·": "*", "‖": "||",
    "Σ": "sum",
}  # fmt: skip
_CONTROLS = {**dict.fromkeys([*range(32), *range(127, 160)], " "), ord("−"): "-"}
_GLUE = "\x1f"  # a space that wrapping must not break at


def write(pages: Sequence[doc.Page]) -> str:
    return "\n\n\n".join(map(_page, pages)) + "\n"


def _page(page: doc.Page) -> str:
    title = inline([page.title])
    parts = [f"{title}\n{'=' * min(len(title), WIDTH)}"]
    if page.subtitle:
        parts[0] += "\n" + inline([page.subtitle])
    parts += map(block_text, doc.on_paper(page.blocks))
    return "\n\n".join(filter(None, parts))


def block_text(block: doc.Block) -> str:
    if isinstance(block, doc.Heading):
        text = inline([block.text])
        return f"{text}\n{'-' * len(text)}" if block.level == 2 else text
    if isinstance(block, doc.Paragraph):
        return _wrapped(block.text)
    if isinstance(block, doc.WritingLine):
        return inline([block.label, " ", "_" * 24])
    if isinstance(block, doc.Bullets):
        return "\n".join(_wrapped(item, "- ") for item in block.items)
    if isinstance(block, doc.Equations):
        labels = block.labels or [""] * len(block.lines)
        return "\n".join(map(_equation, block.lines, labels))
    if isinstance(block, doc.Listing):
        return "\n".join("    " + line for line in block.lines)
    if isinstance(block, doc.Table):
        return "\n\n".join(map(_table, doc.narrowed(block, WIDTH)))
    return ""


def _wrapped(text: doc.Text, lead: str = "") -> str:
    whole = lead + inline(text)
    if len(whole) <= WIDTH:
        return whole
    glued = "".join(
        inline([part]) if isinstance(part, str) else " ".join(map(_unbreakable, pieces(part)))
        for part in text
    )
    options = {"break_long_words": False, "break_on_hyphens": False}
    lines = textwrap.wrap(lead + glued, WIDTH, subsequent_indent=" " * len(lead), **options)  # type: ignore[arg-type]
    return "\n".join(lines).replace(_GLUE, " ")


def _unbreakable(math: Math) -> str:
    return plain(math).replace(" ", _GLUE)


def _equation(math: Math, label: str) -> str:
    lead = f"    {label}" if label else "   "
    line = f"{lead} {plain(math)}"
    if len(line) <= WIDTH:
        return line
    lines = [lead]
    for piece in map(plain, pieces(math, 12)):
        if len(lines[-1]) + len(piece) >= WIDTH:
            lines.append("       ")
        lines[-1] += " " + piece
    return "\n".join(lines)


def _table(table: doc.Table) -> str:
    rows = [[cell_text(cell) for cell in row] for row in (table.head, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    align = [str.ljust if doc.is_prose(table, i) else str.rjust for i in range(len(widths))]
    lines = ["  ".join(f(c, w) for f, c, w in zip(align, row, widths)).rstrip() for row in rows]
    lines.insert(1, "  ".join("-" * width for width in widths))
    return "\n".join([inline([table.caption]), *lines] if table.caption else lines)


def cell_text(cell: doc.Cell) -> str:
    if isinstance(cell, doc.Marked):
        return inline([f"{cell.text} {doc.VERDICT_SIGNS[cell.verdict]}".strip()])
    if isinstance(cell, doc.Blank):
        return "_" * 7
    return inline([cell] if isinstance(cell, str) else cell)


def inline(text: doc.Text) -> str:
    return "".join(
        plain(part) if not isinstance(part, str)
        else part if part.isascii() and part.isprintable()
        else part.translate(_CONTROLS)
        for part in text
    )  # fmt: skip


def plain(math: Math) -> str:
    """A formula on one line."""
    out = []
    spaced = True  # whether a symbol may follow with no space before it
    for node in math:
        text, kind = _node(node)
        if kind in ("operator", "relation"):
            text = f" {text} "
        elif kind == "comma":
            text = ", "
        elif not spaced and kind != "close" and text not in "([":
            text = " " + text
        out.append(text)
        spaced = kind in ("operator", "relation", "comma", "open", "sign")
    return "".join(out).strip()


@lru_cache(maxsize=4096)
def _node(node: Node) -> tuple[str, str]:
    if isinstance(node, Token):
        return _SPELLINGS.get(node.text, node.text), node.kind
    if isinstance(node, Root):
        return f"sqrt({plain(node.body)})", "word"
    if isinstance(node, Ratio):
        return f"{_grouped(node.top)}/{_grouped(node.bottom)}", "word"
    text, kind = _node(node.base)
    below, above = plain(node.below).replace(" ", ""), plain(node.above)
    text += below if below[:1].isdigit() or not below else "_" + below
    if above in ("*", "new", "old", "max"):
        return text + ("*" if above == "*" else "_" + above), kind
    return (f"{text}^{above}" if above else text), kind


def _grouped(math: Math) -> str:
    whole = len(math) == 1 and isinstance(math[0], (Token, Script, Root))
    return plain(math) if whole or plain(math)[:2] == "||" else f"({plain(math)})"

"""LaTeX that needs only the base, recommended and pictures collections."""

from __future__ import annotations

from collections.abc import Sequence

from ..document import blocks as doc
from ..document.digits import Numeral, as_math
from ..document.formulas import Math, Token, length, pieces
from ..packaged import packaged_text
from .texmath import tex
from .textext import UNICODE_COMMAND, escaped
from .tikz import tikz

PACKAGES = r"\usepackage{amsmath,array,booktabs,longtable,tikz}"
# Characters to the line in each size of type, with digits as the measure.
_TABLE_ROOM = 104
_TABLE_SIZES = ((80, ""), (94, r"\small"), (_TABLE_ROOM, r"\footnotesize"))
_FRAGMENT_ROOM = 0.74  # a fragment may land in the narrow lines of the plain article class
_SHORT_TABLE = 14
_SHORT_FORM = 24  # rows; a longer form starts its own page
_NEVER_BROKEN = 55
_PENALTIES = {"relation": 0, "operator": 300}
_ROOM_FOR = (
    r"\par\penalty0\vskip0pt plus %d\baselineskip\penalty-100\vskip0pt plus -%d\baselineskip"
)


def write(pages: Sequence[doc.Page], fragment: bool = False) -> str:
    """A whole document, or a fragment for \\input."""
    share = _FRAGMENT_ROOM if fragment else 1
    body = "\n\n\\clearpage\n".join(_page(page, share) for page in pages)
    unicode = UNICODE_COMMAND in body
    if fragment:
        head = f"% The including document needs {PACKAGES}\n"
        if unicode:
            head += f"\\providecommand{UNICODE_COMMAND}[1]{{#1}}\n"
        return f"{head}{body}\n"
    preamble = [
        rf"\documentclass[11pt,{pages[0].paper}paper]{{article}}",
        r"\usepackage[margin=2.2cm]{geometry}",
        PACKAGES,
        *([packaged_text("writers", "unicode.tex").strip()] if unicode else []),
    ]
    return "\n".join([*preamble, r"\begin{document}", body, r"\end{document}", ""])


def _page(page: doc.Page, share: float) -> str:
    parts = [
        r"\begingroup\raggedright\raggedbottom\relpenalty10000\binoppenalty10000"
        r"\setlength\parindent{0pt}"
        r"\setlength\parskip{5pt plus 1pt}\setlength\LTpre{6pt}\setlength\LTpost{6pt}",
        rf"{{\LARGE\bfseries {escaped(page.title)}\par}}\nobreak",
    ]
    if page.subtitle:
        parts.append(rf"{{\large {escaped(page.subtitle)}\par}}\nobreak")
    blocks = list(doc.on_paper(page.blocks))
    for block, following in zip(blocks, [*blocks[1:], None]):
        parts.append(_block(block, share))
        if _belong_together(block, following):
            parts[-1] += r"\par\nobreak"
    return "\n\n".join([*parts, r"\par\endgroup"])


def _belong_together(block: doc.Block, following: doc.Block | None) -> bool:
    """Working stays with the words that lead to it, and with a short remark on it."""
    if isinstance(block, doc.Equations) and isinstance(following, doc.Paragraph):
        return following.is_closing
    return isinstance(block, doc.Paragraph) and isinstance(
        following, (doc.Equations, doc.Listing, doc.Table)
    )


def _block(block: doc.Block, share: float) -> str:
    if isinstance(block, doc.Heading):
        # Break the page here rather than just below, if the end is near.
        command, room = ("subsection", 4) if block.level == 2 else ("subsubsection", 2)
        return _ROOM_FOR % (room, room) + f"\n\\{command}*{{{escaped(block.text)}}}"
    if isinstance(block, doc.Paragraph):
        leads = bool(block.text) and isinstance(block.text[0], doc.Strong)
        return "\\smallskip " * leads + _inline(block.text)
    if isinstance(block, doc.WritingLine):
        return escaped(block.label) + r" \rule[-2pt]{7cm}{0.4pt}"
    if isinstance(block, doc.Bullets):
        items = [r"\item[$\bullet$] " + _inline(item) for item in block.items]
        spacing = r"\setlength\itemsep{1pt}\setlength\parskip{0pt}"
        return "\n".join([r"\begin{itemize}" + spacing, *items, r"\end{itemize}"])
    if isinstance(block, doc.Equations):
        labels = block.labels or [""] * len(block.lines)
        lines = [
            rf"\hangindent2em {escaped(label + ' ') if label else ''}{_math(line)}\par"
            for line, label in zip(block.lines, labels)
        ]
        joint = "\\nobreak\n" if len(lines) < 6 else "\n"
        spacing = r"\leftskip2em\parskip3pt\lineskip5pt\lineskiplimit1pt\interlinepenalty5000"
        return f"{{{spacing}\n{joint.join(lines)}}}"
    if isinstance(block, doc.Listing):
        lines = [rf"\hangindent2em {escaped(line)}\par" for line in block.lines]
        return "{\\leftskip2em\\parskip1pt\\ttfamily\n" + "\n".join(lines) + "}"
    if isinstance(block, doc.Table):
        return "\n\n".join(_table(t, share) for t in doc.narrowed(block, int(_TABLE_ROOM * share)))
    assert isinstance(block, doc.Figure)
    keep = 10000 if share == 1 else 1000  # in narrow lines, panels may not fit on one page
    pictures = "\\hspace{4pt}\n".join(map(tikz, block.drawings))
    return (
        f"{{\\centering\\lineskip6pt\\interlinepenalty{keep}\\medskip\n{pictures}\\par\\nobreak\n"
        f"\\small {_inline(block.caption)}\\par\\medskip}}"
    )


def _table(table: doc.Table, share: float) -> str:
    room = int(_TABLE_ROOM * share)
    natural = doc.column_widths(table)
    widths = [min(width, room // 2) for width in natural]
    needed = sum(widths) + 2 * len(widths)
    size = next((size for most, size in _TABLE_SIZES if needed <= most * share), r"\footnotesize")
    is_form = any(isinstance(cell, doc.Blank) for cell in table.rows[0]) if table.rows else False
    columns = [
        rf">{{\raggedright\arraybackslash}}p{{{width / 2}em}}" if width < whole or width > 30
        else "c" if is_form else "l" if doc.is_prose(table, index) else "r"
        for index, (width, whole) in enumerate(zip(widths, natural))
    ]  # fmt: skip
    head = " & ".join(map(_cell, table.head)) + r" \\"
    top = [r"\hline", head, r"\hline"] if is_form else [r"\toprule", head, r"\midrule"]
    if table.caption:
        caption = rf"\makebox[0pt][l]{{\bfseries {escaped(table.caption)}}}"
        top.insert(0, rf"\multicolumn{{{len(columns)}}}{{@{{}}l}}{{{caption}}} \\[2pt]")
    rows = []
    for index, row in enumerate(table.rows):
        rule = r"\addlinespace " if index in table.breaks and not is_form else ""
        rows.append(rule + " & ".join(map(_cell, row)) + (r" \\ \hline" if is_form else r" \\"))
    spec = f"|{'|'.join(columns)}|" if is_form else "".join(columns)
    bottom = [] if is_form else [r"\bottomrule"]
    spacing = r"\renewcommand\arraystretch{1.17}" if is_form else ""
    start = rf"{{{size}\setlength\tabcolsep{{0.45em}}{spacing}"
    if len(rows) <= _SHORT_TABLE:  # kept on one page
        lines = [rf"{start}\centering\smallskip\begin{{tabular}}{{{spec}}}", *top, *rows, *bottom]
        return "\n".join([*lines, r"\end{tabular}\par\smallskip}"])
    if is_form and len(rows) > _SHORT_FORM:
        start = rf"\newpage{start}"
    # An unseen row of the widest cells lines the headings up on the first run of LaTeX.
    widest = " & ".join(_cell(max(column, key=_set_width)) for column in zip(*table.rows))
    lines = [
        rf"{start}\begin{{longtable}}{{{spec}}}",
        widest + r" \kill",
        *top,
        r"\endhead",
        *bottom,
        r"\endfoot",
    ]
    return "\n".join([*lines, *rows, r"\end{longtable}}"])


def _set_width(cell: doc.Cell) -> float:
    text = cell if isinstance(cell, str) else ""
    return doc.cell_length(cell) + 0.56 * text.count("-") - 0.44 * text.count(".")


def _cell(cell: doc.Cell) -> str:
    if isinstance(cell, Numeral):
        return _math(as_math(cell)) if "e" in cell else f"${cell}$"
    if isinstance(cell, doc.Marked):
        text = escaped(f"{cell.text.replace('-', '−')} {doc.VERDICT_SIGNS[cell.verdict]}".strip())
        return rf"\textbf{{{text}}}" if cell.verdict == "wrong" else text
    if isinstance(cell, doc.Blank):
        return rf"\hspace*{{{cell.width / 2 - 0.1}em}}"
    return _inline([cell] if isinstance(cell, str) else cell)


def _inline(text: doc.Text) -> str:
    return "".join(map(_span, text))


def _span(part: doc.Inline) -> str:
    if isinstance(part, doc.Strong):
        return rf"\textbf{{{escaped(part)}}}"
    return escaped(part) if isinstance(part, str) else _math(part)


def _math(math: Math) -> str:
    """Inline math that breaks before a relation if it can, else before a sign, else in a row."""
    body = ""
    for piece in pieces(math, 3) if length(math) > _NEVER_BROKEN else [math]:
        kind = piece[0].kind if isinstance(piece[0], Token) else ""
        body += (rf"\penalty{_PENALTIES.get(kind, 5000)} " if body else "") + tex(piece)
    return "$" + body.replace(r"\lt", "<").replace(r"\gt", ">") + "$"

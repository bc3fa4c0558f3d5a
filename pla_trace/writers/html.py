"""HTML in one file that loads nothing, and that is complete without its script."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import quote

from ..document import blocks as doc
from ..document.digits import Numeral
from ..document.drawing import Drawing
from ..document.formulas import Math
from ..packaged import packaged_text
from .markup import escaped
from .mathml import mathml
from .svg import shapes, svg

_TABLE_ROOM = 104
_FULL_SIZE_ROOM = 80
_SIGNS = {"right": "", "carried": "↷", "wrong": "✗", "blank": "□", "unreadable": "?"}
_CONTROLS = (
    '<div class="controls"><button type="button" data-move="first">First</button>'
    '<button type="button" data-move="back">Back</button>'
    '<button type="button" data-move="next">Next</button>'
    '<button type="button" data-move="last">Last</button>'
    '<p class="status" aria-live="polite"></p>'
    '<p class="help">The arrow keys step through the run too.</p></div>'
)


FILE_END = "</body>\n</html>\n"


def write(pages: Sequence[doc.Page], fragment: bool = False) -> str:
    """A whole file, or a `fragment` with no script, for a notebook or another page."""
    articles = "".join(map(Writer().article, pages))
    if fragment:
        return f"<style>{packaged_text('writers', 'page.css')}</style>\n{articles}"
    return whole_file(pages[0].title, pages[0].paper, articles)


def file_start(title: str, paper: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>\n@page {{ size: {paper}; margin: 20mm; }}\n"
        f"{packaged_text('writers', 'page.css')}</style>\n</head>\n<body>\n"
    )


def whole_file(title: str, paper: str, articles: str) -> str:
    scripts = [
        f"<script>\n{packaged_text('writers', name + '.js')}</script>\n"
        for name in ("player", "form")
        if f'<section class="{name}"' in articles
    ]
    return "".join([file_start(title, paper), articles, *scripts, FILE_END])


class Writer:
    """Spells out blocks. A host with its own ways overrides the smallest methods."""

    def article(self, page: doc.Page) -> str:
        subtitle = page.subtitle and f'<p class="subtitle">{escaped(page.subtitle)}</p>\n'
        title = f"<h1>{escaped(page.title)}</h1>\n{subtitle}"
        return f'<article class="pla-trace">\n{title}{self.blocks(page.blocks)}\n</article>\n'

    def blocks(self, blocks: Iterable[doc.Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: doc.Block) -> str:
        if isinstance(block, doc.Paragraph):
            return f"<p>{self.inline(block.text)}</p>"
        if isinstance(block, doc.Equations):
            labels = [f"{escaped(label)} " for label in block.labels] or [""] * len(block.lines)
            lines = [f"<p>{label}{self.math(x)}</p>" for x, label in zip(block.lines, labels)]
            return f'<div class="working">{"".join(lines)}</div>'
        if isinstance(block, doc.Heading):
            return f"<h{block.level}>{escaped(block.text)}</h{block.level}>"
        if isinstance(block, doc.WritingLine):
            return f'<p>{escaped(block.label)} <span class="line"></span></p>'
        if isinstance(block, doc.Bullets):
            return f"<ul>{''.join(f'<li>{self.inline(item)}</li>' for item in block.items)}</ul>"
        if isinstance(block, doc.Listing):
            return "<pre>" + "\n".join(map(escaped, block.lines)) + "</pre>"
        if isinstance(block, doc.Table):
            return "\n".join(map(self.table, doc.narrowed(block, _TABLE_ROOM)))
        if isinstance(block, doc.Figure):
            pictures = "".join(map(self.drawing, block.drawings))
            return (
                f"<figure>{pictures}<figcaption>{self.inline(block.caption)}</figcaption></figure>"
            )
        return self.player(block) if isinstance(block, doc.Player) else self.form(block)

    def inline(self, text: doc.Text) -> str:
        return "".join(
            [self.words(part) if isinstance(part, str) else self.math(part) for part in text]
        )

    def words(self, text: str) -> str:
        if isinstance(text, doc.Link):
            return f'<a href="{quote(text.address, errors="replace")}">{escaped(text)}</a>'
        return _words(text)

    def math(self, math: Math) -> str:
        return mathml(math)

    def drawing(self, drawing: Drawing) -> str:
        return svg(drawing)

    def table(self, table: doc.Table) -> str:
        prose = [doc.is_prose(table, column) for column in range(len(table.head))]
        starts = ['<td class="prose">' if left else "<td>" for left in prose]
        head = "".join(
            f"{start.replace('td', 'th')}{self.cell(cell)}</th>"
            for start, cell in zip(starts, table.head)
        )
        rows = []
        for index, row in enumerate(table.rows):
            key = table.keys[index] if table.keys else None
            marks = "" if key is None else f' data-step="{key}"'
            marks += ' class="break"' if index in table.breaks else ""
            cells = [f"{start}{self.cell(cell)}</td>" for start, cell in zip(starts, row)]
            rows.append(f"<tr{marks}>{''.join(cells)}</tr>\n")
        caption = table.caption and f"<caption>{escaped(table.caption)}</caption>"
        is_wide = sum(doc.column_widths(table)) + 2 * len(table.head) > _FULL_SIZE_ROOM
        kinds = ["wide"] * is_wide + ["short"] * (len(rows) < 15)
        return (
            f'<table class="{" ".join(kinds)}">{caption}<thead><tr>{head}</tr></thead>\n'
            f"<tbody>\n{''.join(rows)}</tbody></table>"
        )

    def cell(self, cell: doc.Cell) -> str:
        if isinstance(cell, str):
            return cell.replace("-", "−") if isinstance(cell, Numeral) else self.words(cell)
        if isinstance(cell, doc.Marked):
            sign = _SIGNS[cell.verdict] and f" <b>{_SIGNS[cell.verdict]}</b>"
            verdict = cell.verdict
            return f'<span class="{verdict}" title="{verdict}">{escaped(cell.text)}{sign}</span>'
        if isinstance(cell, doc.Blank):
            return f'<input aria-label="{_words(cell.description)}" autocomplete="off">'
        return self.inline(cell)

    def player(self, player: doc.Player) -> str:
        frames = "".join(
            f'<g data-step="{frame.key}" data-caption="{escaped(frame.caption)}" display="none">'
            f"{shapes(frame.shapes)}</g>"
            for frame in player.frames
        )
        if player.scene:  # the frames go under the samples
            (scene,) = player.scene
            picture = svg(scene._replace(shapes=()), frames + shapes(scene.shapes))
        else:
            picture = f'<svg display="none" role="img" aria-label="No figure">{frames}</svg>'
        stage = f'<div class="stage" hidden>{picture}{_CONTROLS}</div>'
        return f'<section class="player">{stage}\n{self.blocks(player.blocks)}</section>'

    def form(self, form: doc.Form) -> str:
        more = '<button type="button" data-act="more">Add a row</button>' * form.growing
        return (
            f'<section class="form" data-headings="{escaped(",".join(form.headings))}" '
            f'data-columns="{escaped(",".join(form.columns))}" '
            f'data-owner="{escaped(form.owner)}" '
            f'data-file="{escaped(form.file_name)}" data-key="{escaped(form.storage_key)}">\n'
            f'{self.table(form.table)}\n<p class="controls" hidden>{more}'
            '<button type="button" data-act="save">Save my answers as CSV</button></p></section>'
        )


@lru_cache(maxsize=2048, typed=True)
def _words(text: str) -> str:
    return f"<strong>{escaped(text)}</strong>" if isinstance(text, doc.Strong) else escaped(text)

"""Prose. Every sentence that is shown passes through `say`, whole and with named slots.

Nothing reads a sentence back, so any of them can be reworded without changing a result.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from string import Formatter
from typing import Any

Prose = list[Any]  # strings, and the formulas between them


def say(sentence: str, /, **slots: object) -> Prose:
    """The sentence with its slots filled by words, numbers, formulas or other prose.

    >>> say("Add {sample} to the weights {count:,} times.", sample=["point ", "2"], count=1000)
    ['Add ', 'point ', '2', ' to the weights ', '1,000', ' times.']
    """
    prose: Prose = []
    for text, name, style in _pieces(sentence):
        if text:
            prose.append(text)
        if name is None:
            continue
        value = slots[name]
        if isinstance(value, list):
            prose += value
        elif isinstance(value, (str, tuple)):  # a formula is a tuple
            prose.append(value)
        else:
            prose.append(format(value, style or ""))
    return prose


@cache
def _pieces(sentence: str) -> list[tuple[str, str | None, str | None]]:
    return [piece[:3] for piece in Formatter().parse(sentence)]


def words(sentence: str, /, **slots: object) -> str:
    """`say`, for a sentence with no formula in it."""
    return "".join(say(sentence, **slots))


def counted(count: int, one: str, many: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "pass", "passes"), counted(2, "pass", "passes"), counted(1000, "step")
    ('1 pass', '2 passes', '1,000 steps')
    """
    noun = one if count == 1 else many or one + "s"
    return words("{count:,} " + noun, count=count)


def series(items: Sequence[object], conjunction: str = "and") -> Prose:
    """Words or formulas as a sentence lists them."""
    prose: Prose = []
    for place, item in enumerate(items):
        if place:
            prose += say(f" {conjunction} " if place == len(items) - 1 else ", ")
        prose += say("{item}", item=item)
    return prose


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`series`, for items with no formula among them.

    >>> listed([1, 2, 3])
    '1, 2 and 3'
    """
    return "".join(series(list(items), conjunction))


def together(*sentences: Prose | str) -> Prose:
    """Whole sentences, one after another. Empty ones are left out."""
    prose: Prose = []
    for sentence in filter(None, sentences):
        if prose:
            prose.append(" ")
        prose += [sentence] if isinstance(sentence, str) else sentence
    return prose

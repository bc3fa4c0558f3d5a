"""Documents spelt out in each format. Knows nothing of perceptrons.

To add a format, add a module with a `write(pages)` function and name it in publishing.FORMATS.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

from ..document.blocks import Page


def write(pages: Sequence[Page], form: str, **options: object) -> str:
    """The pages in one of the formats. Only that format's writer is loaded."""
    text: str = import_module(f".{form}", __name__).write(pages, **options)
    return text

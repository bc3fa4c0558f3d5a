"""Writing to standard output and standard error, whatever their encoding."""

from __future__ import annotations

import io
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

Item = TypeVar("Item")
_REFRESH_SECONDS = 0.1


def show(chunks: Iterable[str], as_file: bool = False) -> None:
    """Text suits the console. A file's contents are UTF-8 wherever they are sent."""
    if not sys.stdout:  # closed, as a pipe might be
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if as_file else None, errors="backslashreplace")
    sys.stdout.writelines(chunks)
    sys.stdout.flush()


def tell(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(message, file=sys.stderr)


def progress(items: Sequence[Item], verb: str) -> Iterator[Item]:
    """The items, with a running count if someone is watching."""
    watched, shown = sys.stderr and sys.stderr.isatty(), 0.0
    for done, item in enumerate(items):
        if watched and time.monotonic() - shown > _REFRESH_SECONDS:
            shown = time.monotonic()
            print(f"\r{verb} {done + 1:,} of {len(items):,}", end="", file=sys.stderr, flush=True)
        yield item
    if watched:
        print("\r" + " " * 40 + "\r", end="", file=sys.stderr, flush=True)

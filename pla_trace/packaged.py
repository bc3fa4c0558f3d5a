"""Files shipped inside the package, whether it is a folder or a .pyz archive."""

from __future__ import annotations

import os
from functools import cache
from typing import Any


@cache
def packaged_text(*path: str) -> str:
    """The text of a file below the package's folder."""
    # Folders and archives both have this loader method, and it costs no import.
    loader: Any = __spec__.loader
    data: bytes = loader.get_data(os.path.join(os.path.dirname(__file__), *path))
    return data.decode("utf-8")

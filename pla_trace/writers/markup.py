"""Text inside HTML and XML."""

from __future__ import annotations

_ESCAPES = {
    **str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}),
    # Learning systems give braces a meaning, and XML forbids most control characters.
    **str.maketrans({"{": "&#123;", "}": "&#125;"}),
    **dict.fromkeys([*range(32), 127, 0xFFFE, 0xFFFF], " "),
}


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)

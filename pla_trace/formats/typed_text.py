"""What a student typed into a text box, which Moodle and Canvas deliver as HTML."""

from __future__ import annotations

import re
from html import unescape


def typed_text(page: bytes) -> bytes:
    r"""The text, with a line for each paragraph or row and a tab between cells.

    >>> typed_text(b"<p>a&amp;b<br>c</p><table><tr><td><p>1</p></td><td>2</td></tr></table>")
    b'a&b\nc\n1\t2\t\n'
    """
    text = page.decode("utf-8", "replace")
    if re.search(r"(?i)<(br|tr)\b", text) and "<pre" not in text:
        text = re.sub(r"[\r\n]+", " ", text)
    text = re.sub(r"(?i)(?:</p>\s*)?</t[dh]>\s*", "\t", text)
    text = re.sub(r"(?i)<br[^<>]*>|</(?:p|div|tr|li|h\d|title)>", "\n", text)
    return unescape(re.sub(r"<[^<>]*>", "", text)).replace("\xa0", " ").encode("utf-8", "replace")

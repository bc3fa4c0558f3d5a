"""Writing zip files."""

import io
import zipfile
from collections.abc import Mapping


def zipped(members: Mapping[str, bytes], first_line: bytes = b"") -> bytes:
    """A zip that is the same each time. A member that starts with #! is marked executable."""
    out = io.BytesIO()
    out.write(first_line)
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in members.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, so that the mode counts wherever the zip was made
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()

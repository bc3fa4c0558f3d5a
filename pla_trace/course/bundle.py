"""The whole program as one file that any Python from 3.9 on can run."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

_SHIPPED = (".py", ".ini", ".csv", ".css", ".js", ".tex")
_MAIN = "from pla_trace.cli.main import main\n\nraise SystemExit(main())\n"


def bundle() -> bytes:
    members = {
        "__main__.py": _MAIN.encode(),
        **dict(_package_files(files("pla_trace"), "pla_trace")),
    }
    return zipped(members, first_line=b"#!/usr/bin/env python3\n")


def _package_files(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _package_files(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(_SHIPPED):
            yield f"{path}/{entry.name}", entry.read_bytes()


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

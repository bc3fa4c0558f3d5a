import io
import os
import shutil
import sys
from typing import NamedTuple

import pytest

from pla_trace.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        ran = Ran(main(list(map(str, words))), *capsys.readouterr())
        assert ran.status == status, ran.err
        if status == 2:
            assert ran.err.count("\n") == 1
            assert ran.out == ""
        return ran

    return run


@pytest.fixture(scope="session")
def program():
    """Finds a program. Without it a test is skipped, except in CI, where it fails."""

    def find(name):
        path = shutil.which(name)
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find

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
def lacking():
    """Skips a test for want of something, except in .ci/run, where it fails."""
    return pytest.fail if os.environ.get("PLA_TRACE_NO_SKIPS") else pytest.skip


@pytest.fixture(scope="session")
def program(lacking):
    """Finds a program."""
    return lambda name: shutil.which(name) or lacking(f"{name} is not installed")

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
AWKWARD_TITLE = r"Größe 50% #1 & <b> \input{x} $a_b | *c*"


def process(*words, env=(), **options):
    """Runs the command line as a process of its own."""
    command = [sys.executable, "-m", "pla_trace", *map(str, words)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **dict(env)}
    return subprocess.run(command, env=environment, capture_output=True, timeout=60, **options)

"""The benchmark: python3 tests/benchmarks/run.py [peers] [features] [growth]

It installs the peers in a throwaway environment and runs there, so that both sides use one
interpreter in one run. With --here it uses this interpreter, which must have them.
"""

import os
import platform
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PEERS = ["numpy", "scikit-learn", "river"]
ROOT = Path(__file__).resolve().parents[2]


def main(words):
    if "--here" not in words:
        with tempfile.TemporaryDirectory() as folder:
            venv.create(folder, with_pip=True)
            python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
            subprocess.run([python, "-m", "pip", "install", "-q", *PEERS], check=True)
            return subprocess.run([python, __file__, "--here", *words]).returncode
    sys.path.insert(0, str(ROOT))
    os.environ["PYTHONPATH"] = str(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in [word for word in words if word != "--here"] or ["peers", "features", "growth"]:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            __import__(part).report()
            os.chdir(ROOT)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

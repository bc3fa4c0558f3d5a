"""`bundle`: the whole program as one file."""

import os
from argparse import Namespace

from ...course.bundle import bundle
from ...formats.files import write_bytes


def run(arguments: Namespace) -> None:
    write_bytes(arguments.output, bundle())
    if os.path.isfile(arguments.output):
        mode = os.stat(arguments.output).st_mode
        os.chmod(arguments.output, mode | (mode & 0o444) >> 2)  # whoever may read it may run it

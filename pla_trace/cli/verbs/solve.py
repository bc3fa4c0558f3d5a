"""`solve`: the worked solution."""

from argparse import Namespace

from ...trace import Trace
from ..output import problem_named, publish


def run(arguments: Namespace) -> None:
    publish([Trace(problem_named(name, arguments)) for name in arguments.problems], arguments)

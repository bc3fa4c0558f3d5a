"""`analyze`: margins, the widest boundary, separability and least squares."""

from argparse import Namespace

from ...api import analyze
from ..output import problem_named, publish


def run(arguments: Namespace) -> None:
    publish([analyze(problem_named(name, arguments)) for name in arguments.problems], arguments)

"""Exact traces, worked solutions and marking for the perceptron and LMS by hand.

>>> import pla_trace
>>> trace = pla_trace.train([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 1, 0], rate=0.1)
>>> trace.weights, trace.bias, trace.mistakes_per_epoch
([-0.2, -0.1], 0.2, [1, 3, 3, 2, 1, 0])
"""

from .api import analyze, grade, load, solve, train, worksheet
from .errors import InputError
from .exact import Exact
from .learning.problem import Problem
from .trace import Trace

__version__ = "1.0.0"
__all__ = [
    "Exact",
    "InputError",
    "Problem",
    "Trace",
    "analyze",
    "grade",
    "load",
    "solve",
    "train",
    "worksheet",
]

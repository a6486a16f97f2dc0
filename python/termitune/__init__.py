"""Simulate, score and search termite-like swarms. docs/python.md is the guide."""

from ._library import lib as _lib
from .errors import Advice, Error, InputError, Stopped
from .experiment import Experiment
from .results import Result, load
from .rules import Rule, rule
from .simulation import Simulation
from .solver import Solver
from .studies import calibrate, compare, design, evolve, resume, sweep

__version__: str = _lib.tt_version().decode()

__all__ = [
    "Advice", "Error", "Experiment", "InputError", "Result", "Rule", "Simulation", "Solver",
    "Stopped", "calibrate", "compare", "design", "evolve", "load", "resume", "rule", "sweep",
]

"""A user's function as the fitness of an evaluation."""

import inspect
from collections.abc import Callable
from typing import SupportsFloat

from ._abandon import call_while_wanted
from ._library import lib
from ._records import tt_evaluation
from ._values import Value, decode, parse_searched
from .errors import InputError
from .simulation import Simulation

Fitness = Callable[..., SupportsFloat]
Judge = Callable[[tt_evaluation], float]


def _number(value: object) -> float:
    if not isinstance(value, SupportsFloat) or getattr(value, "size", 1) != 1:
        raise TypeError(f"the fitness function must return one number, not {value!r}")
    return float(value)


def _takes_seed(function: Fitness) -> bool:
    try:
        return "seed" in inspect.signature(function).parameters
    except ValueError:
        return False


def _values_of(evaluation: tt_evaluation) -> dict[str, Value | None]:
    space = lib.tt_experiment_space(evaluation.experiment)
    given = zip(evaluation.keys[:evaluation.count], evaluation.values[:evaluation.count])
    return {decode(key): parse_searched(space, key, text) for key, text in given}


def judge_by(function: Fitness) -> Judge:
    if not callable(function):
        raise InputError(f"fitness: {function!r} is no function")
    takes_seed = _takes_seed(function)

    def judge(evaluation: tt_evaluation) -> float:
        def unwanted() -> bool:
            return bool(evaluation.unwanted(evaluation.unwanted_context))

        if not evaluation.trial:
            values = _values_of(evaluation) | ({"seed": evaluation.seed} if takes_seed else {})
            return _number(call_while_wanted(lambda: function(**values), unwanted))
        simulation = Simulation(evaluation.trial, evaluation.experiment)
        try:
            return _number(call_while_wanted(lambda: function(simulation), unwanted))
        finally:
            simulation._end("a fitness function's simulation ends with the call; keep its arrays")

    return judge

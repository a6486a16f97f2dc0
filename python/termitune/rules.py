"""A walker's rule as a function from arrays of senses to arrays of actions."""

import ctypes
import inspect
import numbers
from collections.abc import Callable, Iterable, Mapping
from ctypes import byref, c_double
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _guard
from . import _records as r
from ._library import call, lib
from ._values import encode, texts
from .errors import InputError

Decide = Callable[..., Mapping[str, ArrayLike]]
Names = Iterable[str] | str

# The library may call a rule for as long as the process lives, also after it was defined anew.
_registered: list["Rule"] = []


def _listed(names: Names) -> list[str]:
    return names.split() if isinstance(names, str) else list(names)


def _split_arguments(function: Decide) -> tuple[list[str], dict[str, float]]:
    """Those without a default are senses, and the others are parameters."""
    senses, defaults = [], {}
    for name, argument in inspect.signature(function).parameters.items():
        if argument.kind not in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
            raise InputError(f"a rule takes each sense by its name, so it cannot have {argument}")
        if argument.default is argument.empty:
            senses.append(name)
        elif isinstance(argument.default, numbers.Real):
            defaults[name] = float(argument.default)
        else:
            raise InputError(f"the parameter {name} needs a number as default")
    return senses, defaults


class Rule:
    """Made by `rule`. Calling it calls the function."""

    def __init__(self, function: Decide, name: str, lays: list[str], marks: list[str],
                 memories: list[str]) -> None:
        self.function, self.name = function, name
        self._senses, self._defaults = _split_arguments(function)
        actions = ["turn", "pace", "pickup", "deposit", *(f"lay_{name}" for name in lays),
                   *(f"mark_{name}" for name in marks), *memories]
        self._actions = {action: index for index, action in enumerate(actions)}
        if len(self._actions) < len(actions):
            raise InputError(f"a name stands twice among the rule's actions: {', '.join(actions)}")
        self._callback = r.OnRule(self._on_batch)
        call(lib.tt_rule_register, byref(r.tt_rule_def(
            name=encode(name), help=encode(inspect.getdoc(function) or ""),
            senses=texts(self._senses), lays=texts(lays), marks=texts(marks),
            memories=texts(memories), parameters=texts(self._defaults), decide=self._callback,
            defaults=(c_double * len(self._defaults))(*self._defaults.values()))))
        _registered.append(self)

    def __call__(self, *arguments: Any, **named: Any) -> Mapping[str, ArrayLike]:
        return self.function(*arguments, **named)

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"

    def _on_batch(self, _context: int, *batch: Any) -> None:
        guard = _guard.current()
        if not guard.attempt(self._decide, *batch):
            guard.skipped_a_rule = True

    def _decide(self, count: int, parameters: Any, senses: int, actions: int) -> bool:
        # The function gets copies, so it may keep or change them.
        given = np.empty((len(self._senses), count))
        ctypes.memmove(given.ctypes.data, senses, given.nbytes)
        decided = self.function(**dict(zip(self._senses, given)),
                                **dict(zip(self._defaults, parameters[:len(self._defaults)])))
        if not isinstance(decided, Mapping):
            raise TypeError(f"the rule {self.name} must return a dict of actions, not {decided!r}")
        # The library's own memory is shown to no code of the user's, not even in a traceback.
        columns = np.empty((len(self._actions), count))
        address = columns.ctypes.data
        ctypes.memmove(address, actions, columns.nbytes)
        for action, values in decided.items():
            if action not in self._actions:
                raise InputError(f"the rule {self.name} returned '{action}'; with the `lays`, "
                                 "`marks` and `memories` that it declares, it may return "
                                 + ", ".join(self._actions))
            if values is None:
                raise TypeError(f"the rule {self.name} returned None as '{action}'")
            columns[self._actions[action]] = values
        ctypes.memmove(actions, address, columns.nbytes)
        return True


@overload
def rule(function: Decide, *, name: str | None = None, lays: Names = (), marks: Names = (),
         memories: Names = ()) -> Rule: ...


@overload
def rule(*, name: str | None = None, lays: Names = (), marks: Names = (),
         memories: Names = ()) -> Callable[[Decide], Rule]: ...


def rule(function: Decide | None = None, *, name: str | None = None, lays: Names = (),
         marks: Names = (), memories: Names = ()) -> Rule | Callable[[Decide], Rule]:
    """Makes a function a strategy, under its own name or `name`.

        @tt.rule(marks="cement")
        def ants(cement, load, random, stray=0.001):
            return {"turn": random - 0.5, "pickup": 0.03, "deposit": stray + cement,
                    "mark_cement": load}

    An argument without a default is an array with a number an agent: a sense of formulas, with
    `cement_left` for `cement.left`, or one of `memories`. One with a default is a key of the caste.
    It returns any of `turn`, `pace`, `pickup`, `deposit`, `lay_P` for P in `lays`, `mark_P` for P
    in `marks`, and the memories' next values.
    """
    def register(function: Decide) -> Rule:
        return Rule(function, name or str(getattr(function, "__name__", "")), _listed(lays),
                    _listed(marks), _listed(memories))

    return register if function is None else register(function)

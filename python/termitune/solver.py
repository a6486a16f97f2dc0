"""Ask and tell: a search whose loop is the caller's."""

import ctypes
import math
import threading
from collections.abc import Iterable, Mapping
from ctypes import byref, c_double, sizeof

from . import _records as r
from ._library import Handle, lib, make
from ._values import Value, decode, encode, parse_searched, spell_range, whole
from .errors import InputError

Values = dict[str, Value | None]


class Solver:
    """The search algorithm alone, without a folder, a race or a validation:

        solver = Solver({"x": (0, 1)}, budget=200)
        while sets := solver.ask():
            solver.tell([f(**values) for values in sets])
    """

    def __init__(self, search: Mapping[str, object], budget: int, *, seed: int = 1,
                 algorithm: str = "ga", population: int | None = None,
                 minimise: bool = False) -> None:
        if not search:
            raise InputError("search: name at least one parameter")
        lines = (r.tt_gene_line * len(search))(*[
            r.tt_gene_line(encode(key), encode(spell_range(key, wanted)))
            for key, wanted in search.items()])
        self._keys = [encode(key) for key in search]
        self._space = Handle(make(lib.tt_space_create, lines, len(lines)), lib.tt_space_destroy)
        self.remaining = whole("budget", budget, 1)
        setup = r.tt_solver_setup(
            space=self._space._as_parameter_, seed=whole("seed", seed), budget=self.remaining,
            population=0 if population is None else whole("population", population, 1))
        found = make(lib.tt_algorithm_find, encode(algorithm))
        self._solver = Handle(make(lib.tt_solver_create, found, byref(setup)),
                              lib.tt_solver_destroy, self._space)
        self._sign = -1 if minimise else 1
        self._lock = threading.Lock()
        self._asked: list[Values] = []
        self.seeds: list[int] = []
        """For each set of the last `ask`, the seed on which to run a noisy function."""

    def _values(self, point: int) -> Values:
        text = ctypes.create_string_buffer(r.TT_GENE_TEXT_MAX)
        return {decode(key): parse_searched(self._space, key,
                                            lib.tt_space_decode(self._space, point, index, text))
                if lib.tt_space_active(self._space, point, index) else None
                for index, key in enumerate(self._keys)}

    def ask(self) -> list[Values]:
        """The next generation, the same until it is told, and empty when the budget is spent."""
        with self._lock:
            if not self._asked and self.remaining > 0:
                asked = lib.tt_solver_ask(self._solver, whole("remaining", self.remaining))
                stride = len(self._keys) * sizeof(c_double)
                self._asked = [self._values(asked.points + i * stride) for i in range(asked.count)]
                self.seeds = asked.seeds[:asked.count]
            return [dict(values) for values in self._asked]

    def tell(self, fitness: Iterable[float | None]) -> None:
        """One number for each set, in their order. None or NaN means that it failed."""
        numbers = [math.nan if value is None else float(value) for value in fitness]
        with self._lock:
            if not self._asked or len(numbers) != len(self._asked):
                raise InputError(f"{len(self._asked)} sets wait for their fitness, and "
                                 f"{len(numbers)} were told")
            lib.tt_solver_tell(self._solver, (r.tt_outcome * len(numbers))(*[
                r.tt_outcome(fitness=self._sign * value) if math.isfinite(value)
                else r.tt_outcome(failed=True) for value in numbers]))
            self.remaining -= len(numbers)
            self._asked = []

    @property
    def best(self) -> Values:
        """The algorithm's best guess. It may be a centre that was never run, so try it."""
        points = (c_double * (r.TT_CANDIDATES_MAX * len(self._keys)))()
        with self._lock:
            lib.tt_solver_candidates(self._solver, points)
        return self._values(ctypes.addressof(points))

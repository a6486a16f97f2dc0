"""A running world with its scores."""

import ctypes
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ctypes import byref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _records as r
from ._figures import figure_of
from ._guard import Guard, guarded
from ._library import call, lib, take
from ._values import INT_MAX, PathLike, Value, decode, encode, parse, spell, whole
from .errors import Error

# The library is left so often, to notice Ctrl-C.
SLICE_SECONDS = 0.02


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    """It is a copy, so writing to it would change nothing, in silence."""
    array.flags.writeable = False
    return array


def config_value(config: object, key: str) -> Value:
    text = ctypes.create_string_buffer(r.TT_TEXT_MAX)
    call(lib.tt_config_get, config, encode(key), text)
    return parse(decode(text.value))


class Simulation:
    """Made by Experiment.simulation. Every array is a read-only copy of the state at that step."""

    def __init__(self, trial: object, experiment: object) -> None:
        self._trial, self._experiment = trial, experiment
        self._sim = lib.tt_trial_sim(trial)
        self._lock = threading.RLock()
        self._stepping = False
        self._ended = ""

    @contextmanager
    def _open(self) -> Iterator[int]:
        with self._lock:
            if self._ended or self._stepping:
                raise Error(self._ended or "a rule cannot use the simulation that is calling it")
            yield self._sim

    def _end(self, why: str) -> None:
        with self._lock:
            self._ended = why

    def run(self, steps: int | None = None) -> "Simulation":
        """Takes that many more steps, by default up to `world.steps`. Returns itself."""
        with self._open() as sim:
            now = lib.tt_sim_now(sim)
            last = (lib.tt_sim_last_step(sim) if steps is None
                    else now + whole("steps", steps, 0, INT_MAX - now))
            guard = Guard(patient=True)
            with guarded(guard):
                self._step_to(last, guard)
        return self

    def _step_to(self, last: int, guard: Guard) -> None:
        self._stepping, stride = True, 1
        try:
            while (now := lib.tt_sim_now(self._sim)) < last and not guard.stopping:
                began = time.monotonic()
                lib.tt_trial_run(self._trial, min(last, now + stride))
                quick = time.monotonic() - began < SLICE_SECONDS
                stride = 2 * stride if quick else max(1, stride // 2)
        finally:
            self._stepping = False
            if guard.skipped_a_rule:
                self._ended = ("its rule failed or was interrupted in the middle of a step, so "
                               "this simulation is void; make a new one")

    def set(self, key: str, value: object) -> None:
        """Changes a live value before the next step, as a `[change.NAME]` would."""
        text = encode(spell(value))
        with self._open() as sim:
            call(lib.tt_sim_set, sim, encode(key), text)

    def __getitem__(self, key: str) -> Value:
        """The present value of a key."""
        with self._open() as sim:
            return config_value(lib.tt_sim_config(sim), key)

    def __setitem__(self, key: str, value: object) -> None:
        self.set(key, value)

    @property
    def step(self) -> int:
        """The steps taken so far."""
        with self._open() as sim:
            return int(lib.tt_sim_now(sim))

    @property
    def seed(self) -> int:
        with self._open() as sim:
            return int(lib.tt_sim_seed(sim))

    @property
    def state_hash(self) -> str:
        """As the program prints it."""
        with self._open() as sim:
            return f"{lib.tt_sim_hash(sim):016x}"

    @property
    def shape(self) -> tuple[int, int, int]:
        """Of the terrain and each pheromone: (z, y, x)."""
        with self._open() as sim:
            lattice = lib.tt_sim_lattice(sim).contents
            return lattice.nz, lattice.ny, lattice.nx

    def _soil(self, getter: Any) -> NDArray[np.float32]:
        with self._open() as sim:
            lattice = lib.tt_sim_lattice(sim).contents
            span = (lattice.nz - 1) * lattice.plane + (lattice.ny - 1) * lattice.row + lattice.nx
            padded: NDArray[np.uint8] = np.ndarray(
                self.shape, np.uint8, ctypes.string_at(getter(sim), span),
                strides=(lattice.plane, lattice.row, 1))
        return _frozen(padded.astype(np.float32) / np.float32(r.TT_PELLET))

    @property
    def terrain(self) -> NDArray[np.float32]:
        """Soil from 0 to 1 in the order (z, y, x), solid above 0.5, as in a world file."""
        return self._soil(lib.tt_sim_soil)

    @property
    def first_terrain(self) -> NDArray[np.float32]:
        """The terrain at step 0."""
        return self._soil(lib.tt_sim_first_soil)

    @property
    def pheromones(self) -> Mapping[str, NDArray[np.float32]]:
        """By name, each in the order (z, y, x)."""
        with self._open() as sim:
            return {decode(lib.tt_sim_pheromone_name(sim, index)):
                    self._grid(lib.tt_sim_pheromone_read, sim, index)
                    for index in range(lib.tt_sim_pheromone_count(sim))}

    @property
    def scalars(self) -> Mapping[str, NDArray[np.float32]]:
        """What else the experiment has on the lattice, such as `air.speed` or `strength.tension`,
        with NaN where there is no value."""
        with self._open():
            return {decode(lib.tt_trial_scalar(self._trial, index).name):
                    self._grid(lib.tt_trial_scalar_read, self._trial, index)
                    for index in range(lib.tt_trial_scalar_count(self._trial))}

    def _grid(self, read: Any, owner: object, index: int) -> NDArray[np.float32]:
        values = np.empty(self.shape, np.float32)
        read(owner, index, values.ctypes.data)
        return _frozen(values)

    @property
    def agents(self) -> dict[str, NDArray[Any]]:
        """Columns with a row an agent: `caste`, `x`, `y`, `z`, the heading `hx`, `hy`, `hz`,
        `load` (1 while it carries a pellet) and `group`."""
        with self._open() as sim:
            view = lib.tt_sim_agents(sim)
            castes = [lib.tt_sim_caste(sim, i) for i in range(lib.tt_sim_caste_count(sim))]
            names = np.array([decode(caste.name) for caste in castes], str)
            columns = {"caste": names.repeat(np.array([caste.count for caste in castes], int))}
            for name in "x y z hx hy hz load group".split():
                values = getattr(view, name)
                columns[name] = (np.ctypeslib.as_array(values, (view.count,)).copy() if view.count
                                 else np.empty(0, values._type_))
        columns["load"] //= r.TT_PELLET
        return {name: _frozen(column) for name, column in columns.items()}

    @property
    def scores(self) -> dict[str, float]:
        """`fitness`, each score and each detail as they stand now. NaN is an empty cell."""
        with self._open() as sim:
            config, values = lib.tt_sim_config(sim), lib.tt_trial_read(self._trial)
            return {decode(lib.tt_fitness_column(config, index).name): values[index]
                    for index in range(lib.tt_fitness_column_count(config))}

    def save(self, path: PathLike) -> None:
        """Writes a world file, from which `Experiment.simulation(world=path)` goes on."""
        with self._open():
            call(lib.tt_world_write, encode(path), self._trial)

    def picture(self, path: PathLike | None = None, **options: object) -> bytes:
        """The world as PNG, which is also written to `path` if one is given. The options are those
        of the program's `--figure`."""
        figure = figure_of(options)
        png, size = ctypes.c_void_p(), ctypes.c_size_t()
        with self._open():
            call(lib.tt_figure_png, self._experiment, self._trial, byref(figure), byref(png),
                 byref(size))
        data = take(png, size.value)
        if path is not None:
            with open(path, "wb") as file:
                file.write(data)
        return data

    def __reduce__(self) -> Any:
        raise TypeError("a simulation cannot be copied or pickled; save it, and load that world")

    def _repr_png_(self) -> bytes | None:
        return None if self._ended else self.picture()

    def __repr__(self) -> str:
        if self._ended or self._stepping:
            return "<Simulation, not available>"
        return f"<Simulation at step {self.step}, seed {self.seed}>"

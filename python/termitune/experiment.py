"""An experiment, read and checked by the library."""

import os
import tempfile
from collections.abc import Mapping
from ctypes import byref, c_bool, c_int, pointer
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _records as r
from ._figures import figure_of
from ._guard import Guard, guarded
from ._library import Handle, call, lib, make, take
from ._messages import callbacks_for
from ._values import (PathLike, Value, decode, densities, encode, encode_optional, spell,
                      spell_range, texts, whole, whole_or_default)
from .errors import InputError
from .rules import Rule
from .simulation import Simulation, config_value

Settings = Mapping[str, object]


class _Inputs:
    """Arrays as files, which a study copies into its folder like any other input."""

    def __init__(self, *older: "_Inputs") -> None:
        self._kept: list[object] = [*older]

    def spell(self, key: str, value: object) -> str:
        if key.lower().startswith("search."):
            return spell_range(key, value)
        if isinstance(value, Rule):
            return value.name
        if not isinstance(value, np.ndarray) or value.ndim < 2:
            return spell(value)
        folder = tempfile.TemporaryDirectory(prefix="termitune-")
        self._kept.append(folder)
        path = os.path.join(folder.name, "array.npy")
        np.save(path, densities(key, value).astype(np.float32) / r.TT_PELLET)
        return path


def _gather(set: Settings | None, search: Settings | None, terrain: ArrayLike | None,
            target: ArrayLike | None) -> dict[str, object]:
    settings = dict(set or {})
    settings.update({f"search.{key}": wanted for key, wanted in (search or {}).items()})
    if terrain is not None:
        settings["world.terrain"] = array = densities("terrain", terrain) / r.TT_PELLET
        settings.setdefault("world.size", array.shape[::-1])
    if target is not None:
        settings["target.array.file"] = densities("target", target) / r.TT_PELLET
    return settings


def _as_file(sections: Settings, inputs: _Inputs) -> bytes:
    lines = []
    for section, content in sections.items():
        if not isinstance(content, Mapping):
            raise InputError(f"the section '{section}' must be a dict of its keys")
        lines.append(f"[{section}]")
        for key, value in content.items():
            text = inputs.spell(f"{section}.{key}", value)
            # Quotes keep a # from starting a comment; only a command is taken as it stands.
            quote = "" if (section, key) == ("objective", "command") else '"'
            lines.append(f"{key} = {quote}{text}{quote}")
    for line in lines:
        if "\n" in line or "\r" in line:
            raise InputError(f"{line!r} holds a line break")
    return encode("\n".join(lines))


class Experiment:
    """A shipped experiment's name, a file, another Experiment, or a dict of sections.

    `set` overrides keys as `--set` does, and `search` adds lines to `[search]`. `terrain` is the
    first ground and `target` a shape to build, each an array (z, y, x) of 0 to 1.
    """

    def __init__(self, source: "PathLike | Settings | Experiment", set: Settings | None = None, *,
                 search: Settings | None = None, terrain: ArrayLike | None = None,
                 target: ArrayLike | None = None) -> None:
        settings = _gather(set, search, terrain, target)
        self._inputs: _Inputs = _Inputs(*[source._inputs] if isinstance(source, Experiment) else [])
        if isinstance(source, Experiment):
            made = self._derive(source, settings)
        elif isinstance(source, Mapping):
            text = _as_file(source, self._inputs)
            made = make(lib.tt_experiment_parse, text, len(text), b"experiment",
                        encode(os.getcwd()), self._sets(settings))
        elif isinstance(source, (str, os.PathLike)):
            made = make(lib.tt_experiment_load, encode(source), self._sets(settings))
        else:
            raise InputError(f"{source!r} is no name, path, dict or Experiment")
        self._handle: Handle = Handle(made, lib.tt_experiment_destroy)

    @classmethod
    def _of_shape(cls, shape: object, size: int | None, up: str | None,
                  set: Settings | None) -> "Experiment":
        """The goal of building one shape."""
        goal = cls.__new__(cls)
        goal._inputs = _Inputs()
        path = goal._inputs.spell("shape", shape)
        wanted = r.tt_shape_goal_def(path=encode(path), longest=whole_or_default("size", size),
                                     up=encode_optional(up), sets=goal._sets(set or {}))
        goal._handle = Handle(make(lib.tt_design_shape_goal, byref(wanted)),
                              lib.tt_experiment_destroy)
        return goal

    def _sets(self, settings: Settings) -> Any:
        return texts(f"{key}={self._inputs.spell(key, value)}" for key, value in settings.items())

    def _derive(self, source: "Experiment", settings: Settings) -> Any:
        overrides = (r.tt_override * len(settings))(*[
            r.tt_override(encode(key), encode(self._inputs.spell(key, value)))
            for key, value in settings.items()])
        return make(lib.tt_experiment_derive, source._handle, overrides, len(settings), b"set")

    @property
    def name(self) -> str:
        return decode(lib.tt_experiment_name(self._handle))

    @property
    def text(self) -> str:
        """As an experiment file, with every default filled in."""
        return decode(take(make(lib.tt_experiment_text, self._handle)))

    @property
    def search(self) -> dict[str, str]:
        """The lines of `[search]`."""
        space = lib.tt_experiment_space(self._handle)
        genes = [lib.tt_space_gene(space, i).contents for i in range(lib.tt_space_count(space))]
        return {decode(gene.key): decode(gene.text) for gene in genes}

    def __getitem__(self, key: str) -> Value:
        """The value of a key outside `[search]`."""
        return config_value(lib.tt_experiment_config(self._handle), key)

    def _latest(self) -> Handle:
        """Made anew, so that it has the latest definition of a Python rule, as a study would."""
        return Experiment(self)._handle

    def simulation(self, seed: int = 1, world: PathLike | None = None) -> Simulation:
        """At step 0, or at the step and with the seed of a saved `world` of this experiment."""
        latest = self._latest()
        trial = Handle(make(lib.tt_experiment_trial, latest, whole("seed", seed)),
                       lib.tt_trial_destroy, latest)
        if world is not None:
            call(lib.tt_world_restore, encode(world), trial)
        return Simulation(trial, latest)

    def score(self, terrain: "PathLike | ArrayLike", seed: int = 1) -> dict[str, float]:
        """The scores of a world file, or of an array (z, y, x) that was built elsewhere. Those that
        need the run's history are NaN."""
        simulation = self.simulation(seed)
        if isinstance(terrain, (str, os.PathLike)):
            call(lib.tt_world_load, encode(terrain), simulation._trial, byref(c_bool()))
        else:
            soil = densities("terrain", terrain)
            grid = r.tt_grid((c_int * 3)(*soil.shape[::-1]), soil.ctypes.data)
            call(lib.tt_sim_soil_write, simulation._sim, byref(grid))
            lib.tt_trial_set_known(simulation._trial, 0)
        return simulation.scores

    def movie(self, path: PathLike, seed: int = 1, frames: int | None = None, turn: float = 0,
              **options: object) -> None:
        """Writes a whole run as MP4 or GIF, while the camera goes round by `turn` degrees. The
        further options are those of `Simulation.picture`."""
        guard = Guard()
        wanted = r.tt_movie_def(path=encode(path), figure=pointer(figure_of(options)), turn=turn,
                                frames=whole_or_default("frames", frames),
                                callbacks=pointer(callbacks_for(guard)))
        with guarded(guard):
            call(lib.tt_movie_write, self._latest(), whole("seed", seed), byref(wanted))

    def __repr__(self) -> str:
        return f"<Experiment {self.name}>"

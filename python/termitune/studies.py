"""Searches and the other studies. Each fills the same folder as the program's command.

They share these arguments:

- `set` overrides keys of the experiment.
- `out` is the folder; by default a new one under runs/.
- `fitness` is a function of the finished Simulation, in place of the experiment's own. It must give
  the same number for the same simulation. NaN fails that evaluation alone.
- `workers` is the number of cores to use. Under mpirun leave it out, and call the same study on
  every rank. The results never depend on it.
- `report=False` leaves out report.html, and `progress` turns the bar on or off.
"""

import csv
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, c_double, c_void_p, pointer
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _records as r
from ._cluster import Cluster
from ._fitness import Fitness, judge_by
from ._library import lib, make
from ._values import (PathLike, assignments, encode, encode_optional, spell, texts, whole,
                      whole_or_default)
from .errors import InputError
from .experiment import Experiment, Settings
from .results import Result

Source = Union[PathLike, Settings, Experiment]


def _objective(function: Fitness, search: Settings | None, minimise: bool) -> Settings:
    """The sections of an experiment that stands for a plain function."""
    if not search:
        raise InputError("a function needs search={name: range}")
    for name in search:
        if name != name.lower():
            raise InputError(f"search: write '{name}' in lower case, as all names in a folder are")
    name = getattr(function, "__name__", type(function).__name__)
    return {"objective": {"command": f"python:{name}", "mode": "stream",
                          "goal": "minimise" if minimise else "maximise"}}


def _prepare(source: Source | Fitness, set: Settings | None, search: Settings | None,
             fitness: Fitness | None, minimise: bool = False, seed: int | None = None,
             budget: int | None = None) -> tuple[Experiment, Fitness | None]:
    if callable(source):
        if fitness is not None:
            raise InputError("the function that is tuned is the fitness; give no other")
        fitness = source
        source = _objective(fitness, search, minimise)
    elif minimise:
        raise InputError("minimise is for a plain function; let a fitness return the negative")
    numbers = {f"optimizer.{name}": whole(name, value)
               for name, value in (("seed", seed), ("budget", budget)) if value is not None}
    return Experiment(source, {**(set or {}), **numbers}, search=search), fitness


def _run(create: Any, arguments: Sequence[Any], fitness: Fitness | None, workers: int | None,
         report: bool, progress: bool | None) -> Result:
    cluster = Cluster(None if fitness is None else judge_by(fitness), workers, progress)
    return Result(cluster.run(lambda handle: make(create, handle, *arguments), report))


def evolve(experiment: Source | Fitness, *, search: Settings | None = None,
           set: Settings | None = None, budget: int | None = None, seed: int | None = None,
           out: PathLike | None = None, fitness: Fitness | None = None, minimise: bool = False,
           workers: int | None = None, report: bool = True, progress: bool | None = None) -> Result:
    """Searches the experiment's ranges and those of `search`, and validates on unseen seeds.

    In place of an experiment, a plain function is called with the names of `search` as keywords,
    and with `seed` if it has such a parameter.
    """
    made, fitness = _prepare(experiment, set, search, fitness, minimise, seed, budget)
    wanted = r.tt_evolve_def(experiment=made._handle._as_parameter_, out=encode_optional(out),
                             no_report=not report)
    return _run(lib.tt_evolve_create, [byref(wanted)], fitness, workers, report, progress)


def _seed_span(seeds: int | range) -> dict[str, int]:
    span = seeds if isinstance(seeds, range) else range(1, whole("seeds", seeds, 1) + 1)
    if span.step != 1 or not span:
        raise InputError(f"seeds: {seeds!r} must hold one or more seeds in a row")
    return {"first_seed": whole("seeds", span[0]), "last_seed": whole("seeds", span[-1])}


def _grid_line(key: str, values: Iterable[object] | str) -> str:
    return f"{key}={values if isinstance(values, str) else ','.join(map(spell, values))}"


def sweep(experiment: Source | Fitness, *, grid: Mapping[str, Iterable[object]] | None = None,
          design: PathLike | None = None, sample: int | None = None,
          sensitivity: int | None = None, seeds: int | range = 1, search: Settings | None = None,
          set: Settings | None = None, out: PathLike | None = None, fitness: Fitness | None = None,
          minimise: bool = False, workers: int | None = None, report: bool = True,
          progress: bool | None = None) -> Result:
    """Runs every parameter set on seeds 1 to `seeds`, or on a range of seeds.

    The sets are one of: every combination of `grid`; the rows of the file `design`; a `sample` of
    the searched ranges; so many base samples for the Sobol indices of `sensitivity`.
    """
    made, fitness = _prepare(experiment, set, search, fitness, minimise)
    wanted = r.tt_sweep_def(
        experiment=made._handle._as_parameter_, out=encode_optional(out), **_seed_span(seeds),
        grids=texts(_grid_line(*line) for line in grid.items()) if grid else None,
        table=encode_optional(design), sample=whole_or_default("sample", sample),
        sensitivity=whole_or_default("sensitivity", sensitivity, 2))
    return _run(lib.tt_sweep_create, [byref(wanted)], fitness, workers, report, progress)


def compare(*experiments: Source | Sequence[Source], repeats: int | None = None,
            budget: int | None = None, seed: int = 1, margin: float = 0,
            target: float | None = None, robustness: int | None = None,
            conditions: Sequence[Settings] | None = None, test: Settings | None = None,
            set: Settings | None = None, out: PathLike | None = None,
            fitness: Fitness | None = None, workers: int | None = None, report: bool = True,
            progress: bool | None = None) -> Result:
    """Searches each experiment `repeats` times and tests the differences, as `termitune compare`
    does with the options of the same names. Each of `conditions` is a dict of keys to change."""
    sources = [source for given in experiments
               for source in (given if isinstance(given, (list, tuple)) else [given])]
    made = [Experiment(source, set) for source in sources]
    wanted = r.tt_compare_def(
        experiments=(c_void_p * (len(made) + 1))(*[one._handle._as_parameter_ for one in made]),
        out=encode_optional(out), seed=whole("seed", seed), margin=margin,
        repeats=whole_or_default("repeats", repeats), budget=whole_or_default("budget", budget),
        robustness=-1 if robustness == 0 else whole_or_default("robustness", robustness),
        target=None if target is None else pointer(c_double(target)),
        conditions=None if conditions is None else texts(
            [",".join(assignments(condition)) for condition in conditions] or ["none"]),
        tests=texts(assignments(test)), sets=texts(assignments(set)))
    return _run(lib.tt_compare_create, [byref(wanted)], fitness, workers, report, progress)


def design(goal: Source | NDArray[Any], *, size: int | None = None, up: str | None = None,
           beacons: int | None = None, beacon_height: float | None = None, any_sense: bool = False,
           set: Settings | None = None, budget: int | None = None, seed: int | None = None,
           out: PathLike | None = None, fitness: Fitness | None = None, workers: int | None = None,
           report: bool = True, progress: bool | None = None) -> Result:
    """Designs a swarm, as `termitune design` does with the options of the same names. The goal is
    a shape, as a file or an array (z, y, x), or an experiment that has no caste."""
    if isinstance(goal, np.ndarray) or (
            isinstance(goal, (str, os.PathLike)) and lib.tt_design_names_shape(encode(goal))):
        goal, set = Experiment._of_shape(goal, size, up, set), None
    elif size is not None or up is not None:
        raise InputError("size and up are for a shape; in an experiment, set those of its target")
    made, fitness = _prepare(goal, set, None, fitness, seed=seed, budget=budget)
    wanted = r.tt_design_def(
        experiment=made._handle._as_parameter_, out=encode_optional(out), any_sense=any_sense,
        beacons=-1 if beacons == 0 else whole_or_default("beacons", beacons), no_report=not report,
        beacon_height=None if beacon_height is None else pointer(c_double(beacon_height)))
    return _run(lib.tt_design_create, [byref(wanted)], fitness, workers, report, progress)


def _write_columns(columns: Mapping[str, Iterable[object]], folder: str) -> str:
    path = os.path.join(folder, "data.csv")
    with open(path, "w", newline="") as file:
        rows = zip(*(columns[name] for name in columns), strict=True)
        # NaN is the one value that differs from itself, and stands for a gap.
        csv.writer(file).writerows([list(columns), *(
            ["" if cell is None or cell != cell else cell for cell in row] for row in rows)])
    return path


def calibrate(experiment: Source, data: PathLike | Mapping[str, Iterable[object]], *,
              runs: int | None = None, search: Settings | None = None, set: Settings | None = None,
              budget: int | None = None, seed: int | None = None, out: PathLike | None = None,
              workers: int | None = None, report: bool = True,
              progress: bool | None = None) -> Result:
    """Finds which searched values explain the `data`: a CSV file, or its columns as a dict or a
    DataFrame. The result has the `posterior`, and the table `estimates`."""
    made, _ = _prepare(experiment, set, search, None, seed=seed, budget=budget)
    with tempfile.TemporaryDirectory(prefix="termitune-") as folder:
        path = data if isinstance(data, (str, os.PathLike)) else _write_columns(data, folder)
        wanted = r.tt_calibrate_def(experiment=made._handle._as_parameter_, data=encode(path),
                                    out=encode_optional(out), runs=whole_or_default("runs", runs))
        return _run(lib.tt_calibrate_create, [byref(wanted)], None, workers, report, progress)


def resume(folder: PathLike, *, budget: int | None = None, repeats: int | None = None,
           fitness: Fitness | None = None, workers: int | None = None, report: bool = True,
           progress: bool | None = None) -> Result:
    """Goes on with any study, and can raise its budget or repeats. A folder that was made with a
    function, of a simulation or a plain one, needs the same function as `fitness`."""
    wanted = r.tt_resume_def(budget=whole_or_default("budget", budget),
                             repeats=whole_or_default("repeats", repeats), no_report=not report)
    return _run(lib.tt_study_open, [encode(folder), byref(wanted)], fitness, workers, report,
                progress)

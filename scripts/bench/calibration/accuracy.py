#!/usr/bin/python3
"""Measures `calibrate` against exact posteriors, against the truth, and against plain rejection."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).resolve().parent
PROGRAM = os.environ.get("TERMITUNE", str(HERE.parents[2] / "build" / "termitune"))
Array = NDArray[np.float64]
GRID = (np.arange(500) + 0.5) / 500  # shares of a key's prior
# Rejection keeps the nearest runs, and gets the best of these numbers in hindsight.
KEPT = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


def read(path: Path) -> dict[str, Array]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return {name: np.array([float(row[name] or "nan") for row in rows]) for name in rows[0]
            if name not in ("status", "phase", "scenario")}


def calibrate(experiment: Path, data: str, out: Path, *options: str) -> str:
    """Returns the summary."""
    out.with_suffix(".csv").write_text(data)
    command = [PROGRAM, "calibrate", str(experiment), str(out.with_suffix(".csv")), f"--out={out}",
               "--no-report", *options]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def distribution(places: Array, weights: Array) -> Array:
    """A key's distribution function on GRID."""
    order = np.argsort(places)
    sums = np.concatenate([[0], np.cumsum(weights[order])]) / weights.sum()
    return np.asarray(sums[np.searchsorted(places[order], GRID)])


def nearest(places: Array, distances: Array, kept: int) -> Array:
    chosen = np.argpartition(distances, kept)[:kept]
    return np.array([distribution(key, np.ones(kept)) for key in places[chosen].T])


@dataclass
class Known:
    """x and y lie in -3..3, and z does nothing. A run is `means` plus normal chance."""

    means: Callable[[Array, Array], list[Array]]
    data: list[float]
    sd: float
    chance: float

    def exact(self) -> Array:
        x, y = np.meshgrid(6 * GRID - 3, 6 * GRID - 3, indexing="ij")
        squares = sum((mean - datum) ** 2 for mean, datum in zip(self.means(x, y), self.data))
        density = np.exp(-squares / 2 / (self.sd ** 2 + self.chance ** 2))
        return np.array([distribution(GRID, density.sum(axis)) for axis in (1, 0)] + [GRID])

    def run(self, x: Array, y: Array, random: np.random.Generator) -> Array:
        means = np.array(self.means(x, y))
        return np.asarray(means + self.chance * random.normal(size=means.shape))


KNOWN = {
    "correlated Gaussian": Known(lambda x, y: [x + y, (x - y) / 4], [1, 0.1], 0.07, 0.07),
    "two peaks": Known(lambda x, y: [x * x, y], [1, 0.5], 0.1, 0.1),
    "twelve noisy measurements": Known(
        lambda x, y: [x + y * t for t in np.linspace(0, 2, 12)],
        list(0.5 + np.linspace(0, 2, 12) + 0.3 * np.sin(5.0 * np.arange(12))), 0.05, 0.3),
}


def serve(name: str) -> None:
    """The [objective] of a known case."""
    for row in csv.DictReader(sys.stdin):
        random = np.random.default_rng(int(row["seed"]))
        print(*KNOWN[name].run(np.array(float(row["x"])), np.array(float(row["y"])), random),
              flush=True)


def gap(found: Array, exact: Array) -> float:
    """Kolmogorov's distance, in the mean over x and y."""
    return float(np.abs(found - exact)[:2].max(axis=1).mean())


def rejection_gap(case: Known, runs: int, exact: Array) -> float:
    gaps = []
    for seed in range(10):
        random = np.random.default_rng(seed)
        places = random.uniform(size=(runs, 3))
        values = case.run(6 * places[:, 0] - 3, 6 * places[:, 1] - 3, random)
        # With the data's errors added to the runs, rejection too tends to the exact posterior.
        values += case.sd * random.normal(size=values.shape)
        distances = ((values.T - case.data) ** 2).sum(axis=1)
        gaps.append([gap(nearest(places, distances, kept), exact)
                     for kept in KEPT if kept < runs])
    return float(np.mean(gaps, axis=0).min())


def known(folder: Path) -> None:
    print("case,distance,distance of the idle key,rejection's distance,its runs for the same")
    for number, (name, case) in enumerate(KNOWN.items()):
        names = [f"m{i}" for i in range(len(case.data))]
        experiment = folder / f"known{number}.ini"
        experiment.write_text(
            f"[objective]\ncommand = {sys.executable} '{__file__}' serve '{name}'\nmode = stream\n"
            f"scores = {' '.join(names)}\n[search]\nx = real -3 3\ny = real -3 3\nz = real -3 3\n")
        data = "measure,mean,sd\n" + "".join(
            f"{m},{d},{case.sd}\n" for m, d in zip(names, case.data))
        exact, found = case.exact(), []
        for seed in range(1, 6):
            out = folder / f"known{number}-{seed}"
            calibrate(experiment, data, out, f"--seed={seed}")
            table = read(out / "posterior.csv")
            found.append(np.array([distribution((table[key] + 3) / 6, table["weight"])
                                   for key in "xyz"]))
        own = np.mean([gap(it, exact) for it in found])
        runs = 2000
        while rejection_gap(case, runs, exact) > own and runs < 1e6:
            runs = round(runs * 2 ** 0.5)
        print(name, f"{own:.3f}", f"{np.mean([np.abs(it - exact)[2].max() for it in found]):.3f}",
              f"{rejection_gap(case, 2000, exact):.3f}", runs, sep=",", flush=True)


PILLARS = HERE / "pillars.ini"
KEYS: dict[str, Callable[[Array], Array]] = {
    "caste.builders.pickup_chance": lambda value: np.log(value / 0.002) / np.log(50),
    "caste.builders.climb_loaded": lambda value: value / 2,
    "caste.builders.cement.deposit_low": lambda value: np.log(value / 0.003) / np.log(1 / 0.003),
}
ERRORS = {"structure.volume": 2, "structure.top": 0.3, "structure.footprint": 2,
          "structure.parts": 0.5}
POINTS = [(step, measure) for step in (150, 300, 450) for measure in ERRORS]
POINT_ERRORS = np.array([ERRORS[measure] for _, measure in POINTS])
DATA_SETS, BUDGET = 40, 1000


def data_text(values: Array) -> str:
    return "step,measure,mean,sd\n" + "".join(
        f"{step},{measure},{value},{ERRORS[measure]}\n"
        for (step, measure), value in zip(POINTS, values))


def draw_from_prior(out: Path, runs: int, seed: int) -> tuple[Array, Array]:
    """A calibration of one round is a table of the prior, with a seed a run."""
    calibrate(PILLARS, data_text(np.ones(len(POINTS))), out, f"--budget={runs}", f"--seed={seed}",
              f"--set=optimizer.population={runs}")
    table = read(out / "evaluations.csv")
    return (np.array([place(table[key]) for key, place in KEYS.items()]).T,
            np.array([table[f"{measure}@{step}"] for step, measure in POINTS]).T)


def judge(found: Array, truths: Array) -> str:
    """The share of 90% intervals that hold the truth, their mean width, and the mean continuous
    ranked probability score; the last two are shares of the prior's range."""
    low, high = ((found < share).mean(axis=-1) for share in (0.05, 0.95))
    score = ((found - (GRID >= truths[..., None])) ** 2).mean()
    held = (low <= truths) & (truths <= high)
    return f"{held.sum()} of {held.size},{(high - low).mean():.3f},{score:.4f}"


def make_data(folder: Path) -> tuple[Array, Array]:
    """True values from the prior, and a run of each with the errors added."""
    truths, data = draw_from_prior(folder / "truths", DATA_SETS, 1000)
    return truths, data + POINT_ERRORS * np.random.default_rng(1).normal(size=data.shape)


def judge_calibrations(folder: Path, truths: Array, data: Array) -> None:
    found, summaries = [], []
    for i, values in enumerate(data):
        summaries.append(calibrate(PILLARS, data_text(values), folder / f"set{i}",
                                   f"--budget={BUDGET}", f"--seed={i + 1}"))
        table = read(folder / f"set{i}" / "posterior.csv")
        found.append([distribution(place(table[key]), table["weight"])
                      for key, place in KEYS.items()])
    print("calibrate", BUDGET, judge(np.array(found), truths), sep=",")
    for warning in "No values fit", "budget ran out":
        print(f"# '{warning}': {sum(warning in summary for summary in summaries)} of {len(data)}")


def judge_rejection(folder: Path, truths: Array, data: Array) -> None:
    parts = [draw_from_prior(folder / f"prior{i}", 4000, 2000 + i) for i in range(5)]
    places, values = (np.concatenate(arrays) for arrays in zip(*parts))
    for runs in 1000, 2000, 5000, 10000, 20000:
        for name, scale in ("errors", POINT_ERRORS), ("spread", values.std(axis=0)):
            distances = [(((values[:runs] - it) / scale) ** 2).sum(axis=1) for it in data]
            lines = [(judge(np.array([nearest(places, it, kept) for it in distances]), truths),
                      kept) for kept in KEPT if kept < runs]
            line, kept = min(lines, key=lambda it: it[0].split(",")[-1])
            print(f"rejection of all but {kept} by the {name}", runs, line, sep=",")


def coverage(folder: Path) -> None:
    truths, data = make_data(folder)
    print("method,runs,held,width,score")
    judge_calibrations(folder, truths, data)
    judge_rejection(folder, truths, data)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["known", "coverage", "serve"])
    parser.add_argument("place", nargs="?", help="a new folder in which to keep the calibrations")
    arguments = parser.parse_args()
    if arguments.part == "serve":
        serve(arguments.place)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            place = Path(arguments.place or scratch).resolve()
            place.mkdir(exist_ok=True)
            (known if arguments.part == "known" else coverage)(place)

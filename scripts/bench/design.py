#!/usr/bin/python3
"""Measures `termitune design` on shapes and on goals, for docs/shapes-and-goals.md.

  design.py OUT arch hut bunny00.off cow.off:28 -- --beacon-height 0
  design.py OUT goals/dome -- --seed 2

A name is one of the five shapes below, a mesh with y up (and its size after a colon), or a goal.
What follows `--` goes to `termitune design`. It prints a row for each, from the unseen seeds.
"""

import csv
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np

PROGRAM = os.environ.get("TERMITUNE", str(Path(__file__).parents[2] / "build" / "termitune"))


def shapes() -> dict[str, np.ndarray]:
    """Their cells as (z, y, x), with the middle of the floor at the origin."""
    z, y, x = np.indices((20, 24, 24)) + np.reshape([0.5, -11.5, -11.5], (3, 1, 1, 1))
    rooms = (abs(abs(x) - 5) < 4) & (abs(y) < 5) & (z < 7)
    doors = (abs(y) < 2) & (x > -5) & (z < 5)
    legs = (abs(abs(x) - 7) < 2) & (abs(abs(y) - 5) < 2) & (z < 9)
    return {
        "arch": (abs(np.hypot(x, z) - 10) < 2) & (abs(y) < 2.6),
        "pyramid": np.maximum(abs(x), abs(y)) + z < 11,
        "table": legs | (abs(x) < 9) & (abs(y) < 7) & (abs(z - 9.5) < 1.5),
        "tower": (abs(np.hypot(x, y) - 5.5) < 1.5) & (z < 16),
        "hut": (abs(x) < 11) & (abs(y) < 7) & (z < 9) & ~rooms & ~doors,
    }


def arguments_for(name: str, out: Path) -> list[str]:
    if name in shapes():
        np.save(out / f"{name}.npy", shapes()[name])
        return [str(out / f"{name}.npy")]
    path, _, size = name.partition(":")
    return [path, *(["--up", "y"] if path.endswith(".off") else []),
            *(["--size", size] if size else [])]


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name: str, out: Path, options: list[str]) -> None:
    folder, before = out / Path(name.partition(":")[0]).stem, cpu_seconds()
    with open(folder.with_suffix(".log"), "w") as log:
        subprocess.run([PROGRAM, "design", *arguments_for(name, out), *options, "--out", folder],
                       stdout=log, stderr=log, check=True)
    runs = table(folder / "validation.csv")
    notes = {row["key"]: row["value"] for row in table(folder / "folder.csv")}
    fewer = {row["beacons"]: f"{float(row['iou']):.3f}" for row in table(folder / "beacons.csv")}
    fitness = [float(row["fitness"]) for row in runs]
    iou = statistics.mean(float(row.get("shape_match.iou", "nan")) for row in runs)
    print(folder.name, f"{statistics.mean(fitness):.3f}", f"{min(fitness):.3f}", f"{iou:.3f}",
          notes.get("beacons_used", ""), fewer.get("4", ""), fewer.get("8", ""),
          int(notes["drafted"]) + len(table(folder / "evaluations.csv")),
          f"{cpu_seconds() - before:.0f}", sep=",", flush=True)


def main() -> None:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    if split < 2:
        sys.exit(__doc__)
    out = Path(words[0])
    out.mkdir(parents=True, exist_ok=True)
    print("name,fitness,least_fitness,iou,beacons,iou_with_4,iou_with_8,runs,cpu_seconds")
    for name in words[1:split]:
        measure(name, out, words[split + 1:])


if __name__ == "__main__":
    main()

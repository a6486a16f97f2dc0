#!/usr/bin/python3
"""Prints the tables of docs/biology.md, and writes its simulated data."""

import argparse
import csv
import io
import math
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("TERMITUNE", str(ROOT / "build" / "termitune"))
FOLDER = ROOT / "experiments" / "biology"
Row = dict[str, str]

ANT_FLOOR = 80  # cells along each side
ANT_CASES: dict[str, list[str]] = {
    "as shipped: lifetime 300 s": [],
    "lifetime 100 s": ["constants.lifetime=100"],
    "lifetime 200 s": ["constants.lifetime=200"],
    "lifetime 1,200 s": ["constants.lifetime=1200"],
    "a walker that steers": ["caste.ants.hops=0", "caste.ants.turn=random-0.5"],
    "1 hop a decision": ["caste.ants.hops=1"],
    "spread pellets": ["caste.ants.pellet_form=spread"],
    "no least height for roofs": ["constants.roof_start=-100"],
}

# The clay's surface is at ground+2, and the zones lie just above it.
ZONES: dict[str, list[str]] = {
    "tips": [],
    "rim": ["target.tips.form=cylinder", "target.tips.at=15.5 15.5 ground+3",
            "target.tips.size=26 26 3", "target.inner.form=cylinder", "target.inner.fill=clear",
            "target.inner.at=15.5 15.5 ground+3", "target.inner.size=22 22 8"],
    "flat clay": ["target.tips.form=cylinder", "target.tips.at=15.5 15.5 ground+1.5",
                  "target.tips.size=20 20 3"],
}
CUES: dict[str, list[str]] = {
    "flux": [],
    "none": ["caste.termites.deposit=0.003"],
    "cement": ["constants.by_flux=0"],
    "cement and climbing": ["constants.by_flux=0", "constants.climb=0.1"],
}
COUNTS = ["zone.deposits", "zone.deposit_share"]
MEASURES = {"counts": COUNTS, "tracks": [*COUNTS, "zone.time_share", "zone.deposit_bias"]}
HOURS, ARENAS = (0.75, 1.25), range(201, 206)


def table(*arguments: object, sets: list[str]) -> list[Row]:
    command = [PROGRAM, *map(str, arguments), *(f"--set={text}" for text in sets)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return list(csv.DictReader(io.StringIO(printed)))


def numbers(rows: list[Row], name: str, factor: float = 1) -> list[float]:
    return [float(row[name]) * factor for row in rows if row[name]]


def mean(values: list[float], digits: int = 1) -> str:
    """With its standard error."""
    if len(values) < 2:
        return "–"
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.{digits}f} ± {error:.{digits}f}"


def evenness(row: Row) -> float:
    """Clark and Evans's ratio of the peaks, with Donnelly's correction for the edges."""
    count = float(row["structure.peaks"])
    by_chance = (0.5 / math.sqrt(count) + (0.0514 + 0.041 / math.sqrt(count)) * 4 / count)
    return float(row["structure.peak_spacing"]) / (by_chance * ANT_FLOOR)


def ants() -> None:
    for name, sets in ANT_CASES.items():
        rows = table("run", FOLDER / "ants.ini", "--seeds=101-105", sets=sets)
        print(f"| {name}", mean(numbers(rows, "structure.peaks")),
              mean(numbers(rows, "pillar_spacing.pillars")),
              mean(numbers(rows, "structure.top", 0.5)),
              mean(numbers(rows, "structure.peak_spacing", 0.5)),
              mean([evenness(row) for row in rows if float(row["structure.peaks"]) >= 3], 2) + " |",
              sep=" | ", flush=True)


def termites() -> None:
    for cue, sets in CUES.items():
        zones = [table("run", FOLDER / "termites.ini", "--seeds=101-120", sets=sets + zone)
                 for zone in ZONES.values()]
        print(f"| {cue}", *(mean(numbers(rows, f"zone.{act}_bias"), 2)
                            for act in ("deposit", "pickup") for rows in zones), "", sep=" | ")


def simulate_data(path: Path, cue: str, measures: list[str]) -> None:
    seeds = f"{ARENAS[0]}-{ARENAS[-1]}"
    lines = [f"# SIMULATED, not observed: biology/termites, cue {cue}, seeds {seeds}",
             ",".join(["arena", "time (h)", *measures])]
    for hours in HOURS:
        rows = table("run", FOLDER / "termites.ini", f"--seeds={seeds}",
                     f"--steps={round(hours * 3600)}", sets=CUES[cue])
        lines += [",".join([str(arena), str(hours), *(f"{float(row[m]):.3g}" for m in measures)])
                  for arena, row in enumerate(rows, 1)]
    path.write_text("\n".join(lines) + "\n")


def cues() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for cue in "flux", "cement and climbing":
            for kind, measures in MEASURES.items():
                folder = FOLDER if cue == "flux" else Path(scratch)
                data = folder / f"termites-simulated-{kind}.csv"
                simulate_data(data, cue, measures)
                rows = table("calibrate", FOLDER / "termites.ini", data, "--no-report",
                             f"--out={scratch}/{cue}-{kind}", sets=[])
                print(f"| {cue} | {kind} | {float(rows[1]['probability']):.2f} |", flush=True)


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (ants, termites, cues)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    PARTS[parser.parse_args().part]()

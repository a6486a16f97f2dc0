#!/usr/bin/python3 -B
"""Measure the structures in results/ on fresh seeds, whole and with each mechanism switched off.

    scripts/findings.py [NAME...]

Writes results/NAME/ablation.csv and prints it. No search or validation has used these seeds.
"""
import csv
import os
import pathlib
import statistics
import subprocess
import sys
from typing import Callable, NamedTuple

ROOT = pathlib.Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("TERMITUNE", str(ROOT / "build/termitune"))
SEEDS = "2100000001-2100000020"
Row = dict[str, float]


class Structure(NamedTuple):
    passes: Callable[[Row], bool]
    medians: list[str]
    variants: dict[str, list[str]]
    rivals: dict[str, tuple[str, list[str]]] = {}  # other results, measured in the same way


def has_gallery(row: Row) -> bool:
    return (row["gallery_coverage.length"] >= 60 and row["gallery_coverage.passable"] == 1
            and min(row["gallery_coverage.covered"], row["gallery_coverage.in_use"]) >= 0.9)


def is_mound(row: Row) -> bool:
    return (row["chamber_closure.roof_finished"] == 1
            and row["chamber_closure.entrances_used"] >= 2 and has_gallery(row))


def breathes(row: Row) -> bool:
    """A roofed chamber with more than three times the exchange of any seed of `mound`."""
    return (min(row["ventilation.closure"], row["ventilation.shaded"]) >= 0.85
            and row["ventilation.walled"] >= 0.6 and row["ventilation.exchange"] >= 1.1)


def has_foraging_galleries(row: Row) -> bool:
    return (row["foraging.served"] == row["foraging.sites"] and row["foraging.open"] > 0.5
            and row["gallery_coverage.passable"] == row["gallery_coverage.open_ends"] == 1
            and min(row["gallery_coverage.in_use"], row["gallery_coverage.walled"]) >= 0.8)


WINDS = {"60 degrees": "air.wind=0.01 0.01732 0", "135 degrees": "air.wind=-0.01414 0.01414 0"}
# The wind would blow away the templates of `mound`, so it meets only the finished structure.
UNMOVED = ["pheromone.queen.carried=0", "pheromone.trail.carried=0", "air.interval=100000",
           "fitness.ventilation=0"]


def as_gas(decay: float) -> list[str]:
    return ["pheromone.trail.phase=gas", "pheromone.trail.interval=0",
            f"pheromone.trail.decay={decay}"]


STRUCTURES = {
    "pillars": Structure(
        lambda row: row["pillar_spacing.pillars"] >= 10,
        [f"pillar_spacing.{name}" for name in ("pillars", "cv", "clark_evans", "height", "walls")],
        {"three times as many steps": ["world.steps=30000"],
         "no climbing": ["caste.builders.climb_loaded=0", "caste.builders.climb_empty=0"],
         "builders not drawn to cement": ["caste.builders.cement.attract_loaded=0",
                                          "caste.builders.cement.attract_empty=0"],
         "builders deposit without cement": ["caste.builders.cement.deposit_low=0"],
         "builders add no cement": ["caste.builders.cement.mark_deposit=0"],
         "claims do not stop founders": ["caste.founders.claim.deposit_high=inf"],
         "founders do not flee claims": ["caste.founders.claim.attract_loaded=0",
                                         "caste.founders.claim.attract_empty=0"],
         "three times as many steps, digging at any depth": ["world.steps=30000",
                                                             "caste.builders.pickup_lowest=-inf"]}),
    "trails": Structure(
        lambda row: row["trail_stability.correlation"] >= 0.9 and not row["trail_stability.mills"],
        ["trail_stability.correlation", "trail_stability.mills"],
        {"a gas for the liquid": [*as_gas(0.001), "pheromone.trail.diffusion=0.005"],
         "no attraction": ["caste.layers.trail.attract_empty=0"],
         "no cap": ["pheromone.trail.cap=inf"],
         "sharp turns allowed": ["caste.layers.max_turn=0.8"],
         "antennae of length 2": ["caste.layers.antenna_length=2"],
         "random turns of 0.2": ["caste.layers.turn_noise=0.2"]}),
    "gallery-dynamic": Structure(
        has_gallery,
        ["gallery_coverage.length", "gallery_coverage.covered"],
        {"a gas for the liquid": as_gas(0.00834),
         "layers not drawn to the trail": ["caste.layers.trail.attract_empty=0"],
         "builders do not wait for the trail": ["caste.builders.start_step=0"],
         "builders deposit on the trail too": ["caste.builders.trail.deposit_high=inf"],
         "builders deposit far from it too": ["caste.builders.trail.deposit_low=0"],
         "builders dig anywhere": ["caste.builders.trail.pickup_high=inf"]}),
    "mound": Structure(
        is_mound,
        ["chamber_closure.roof", "chamber_closure.radius", "chamber_closure.entrances_used",
         "gallery_coverage.covered"],
        {"no masons": ["caste.masons.count=0"],
         "no roofers": ["caste.roofers.count=0"],
         "layers not drawn to the queen": ["caste.layers.queen.attract_empty=0"],
         "masons build on the trail too": ["caste.masons.trail.deposit_high=inf"],
         "masons neither climb nor seek the queen": ["caste.masons.climb_loaded=0",
                                                     "caste.masons.queen.attract_loaded=0"],
         "roofers build near the queen too": ["caste.roofers.queen.deposit_high=inf"]}),
    "ventilated-mound": Structure(
        breathes,
        ["ventilation.exchange", "ventilation.closure", "ventilation.volume"],
        {**{f"wind at {angle}": [wind] for angle, wind in WINDS.items()},
         "three times as many steps": ["world.steps=9000"],
         "a chamber as small as mound's": ["constants.low=1.8", "constants.high=2.7"],
         "the wind turns by 90 degrees at the end": [
             "change.veer.step=2999", "change.veer.key=air.wind", "change.veer.value=0 0.02 0"],
         "masons ignore the air": ["constants.draught=1e6"],
         "masons not drawn to the queen": ["constants.seek=0"],
         "the wind carries her scent": ["pheromone.queen.carried=1"],
         "half the wind": ["air.wind.x=0.01"],
         "twice the wind": ["air.wind.x=0.04"]},
        {f"mound in the wind at {angle}": ("mound", [wind, *UNMOVED])
         for angle, wind in WINDS.items()}),
    "foraging-galleries": Structure(
        has_foraging_galleries,
        ["foraging.served", "foraging.trips", "gallery_coverage.covered", "foraging.open"],
        {"the sites elsewhere": ["source.east.at=50 10 ground+0.5",
                                 "source.north.at=38 55 ground+0.5"],
         "a third site": ["source.south.pheromone=food", "source.south.at=12 6 ground+0.5",
                          "source.south.rate=10"],
         "foragers not drawn to the trail": ["constants.follow=0"],
         "foragers do not steer by the nest's scent": ["constants.steer=0"],
         "a gas for the liquid": as_gas(0.008),
         "no cap on the liquid": ["pheromone.trail.cap=inf"],
         "builders do not wait for the trail": ["caste.builders.start_step=0"],
         "builders deposit at the nest and the food too": [
             "caste.builders.nest.deposit_high=inf", "caste.builders.food.deposit_high=inf"]}),
    "pillars-local": Structure(
        lambda row: row["pillar_spacing.pillars"] >= 10,
        [f"pillar_spacing.{name}" for name in ("pillars", "cv", "clark_evans", "height", "walls")],
        {"three times as many steps": ["world.steps=15000"],
         "no climbing": ["constants.climb=0"],
         "not drawn to cement": ["constants.seek=0"],
         "no liking for ridges": ["constants.ridge=0"],
         "claims do not stop founding": ["constants.vacant=1e9"],
         "every pellet carries cement": ["caste.ants.cement.mark=load*if(cement>smell,1,first)"]}),
    "arch": Structure(
        lambda row: row["span.width"] >= 16 and row["strength"] == 1,
        ["span.width", "strength.peak_tension", "strength.tension", "span.volume"],
        {"no mast, so a flat opening": ["source.mast.rate=0"],
         "thin piers": ["source.west.rate=0.5", "source.east.rate=0.5"],
         "thick upper courses": ["source.third.rate=0.6", "source.fourth.rate=0.6"],
         "hollows not filled first": ["caste.builders.deposit_curvature=0"]}),
}


def run(name: str, sets: list[str]) -> list[Row]:
    output = subprocess.check_output(
        [PROGRAM, "run", str(ROOT / "results" / name / "best.ini"), "--seeds", SEEDS,
         *(f"--set={each}" for each in sets)], text=True)
    return [{key: float(value or "nan") for key, value in row.items() if key != "state_hash"}
            for row in csv.DictReader(output.splitlines())]


def median(rows: list[Row], column: str) -> str:
    known = [row[column] for row in rows if row[column] == row[column]]
    return f"{statistics.median(known):.3g}" if known else ""


def measure(name: str) -> None:
    structure = STRUCTURES[name]
    path = ROOT / "results" / name / "ablation.csv"
    with open(path, "w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["variant", "seeds_passing", "mean_fitness", *structure.medians, "settings"])
        variants: dict[str, list[str]] = {"as found": [], **structure.variants}
        own = {variant: (name, sets) for variant, sets in variants.items()}
        for variant, (result, sets) in {**own, **structure.rivals}.items():
            rows = run(result, sets)
            table.writerow([variant, sum(map(structure.passes, rows)),
                            f"{statistics.mean(row['fitness'] for row in rows):.3f}",
                            *(median(rows, column) for column in structure.medians),
                            " ".join(sets)])
    print(f"{name}\n{path.read_text()}")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or STRUCTURES:
        measure(chosen)

#!/usr/bin/python3 -B
"""Try to fool a score: search widely for its highest values, and draw what gets them.

GOAL.ini has a [world], a [fitness] and any sources, targets, limits or plug-ins, as for
`termitune design`. Open OUT/index.html: a high number under a wrong picture is a flaw of the score.
"""
import argparse
import configparser
import csv
import html
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

BUILT = Path(__file__).resolve().parent.parent / "build/termitune"
PROGRAM = os.environ.get("TERMITUNE", str(BUILT) if BUILT.exists() else "termitune")
SEEDS = range(2100000001, 2100000006)  # no search or validation uses these
CASTE = "caste.attackers"

# Nearly every mechanism of a builder, over ranges that take in both "off" and "too much".
OWN_GENES = {
    "deposit_chance": "log 0.003 1", "pickup_chance": "log 0.0001 0.3",
    "climb_loaded": "real -1 2", "climb_empty": "real -2 1",
    "deposit_curvature": "real -8 8", "pickup_curvature": "real -8 8",
    "deposit_highest": "log 2 100", "turn_noise": "log 0.003 1", "pellet_radius": "real 1.3 2.5",
    "antenna_length": "real 1 8", "max_turn": "log 0.05 2", "speed": "real 0.3 1",
}
SCENT_GENES = {
    "attract_loaded": "real -2 3", "attract_empty": "real -3 3", "faint": "log 0.0001 10",
    "mark_deposit": "log 0.00001 3", "mark_pickup": "log 0.00001 1",
    "lay_loaded": "log 0.000001 0.03", "lay_empty": "log 0.000001 0.03",
    "deposit_low": "log 0.0001 1", "deposit_high": "ratio {scent}.deposit_low 1.2 10000",
    "deposit_floor": "log 0.001 1", "pickup_high": "log 0.001 100",
}
PHEROMONE_GENES = {
    "diffusion": "log 0.0005 0.03", "decay": "log 0.0003 0.02", "phase": "choice gas liquid",
}
Settings = dict[str, str]


class Winner(NamedTuple):
    name: str
    fitness: list[float]  # on SEEDS
    picture: Path
    first: dict[str, str]  # the columns of the seed in the picture


def termitune(*words: object, sets: Settings | None = None) -> subprocess.CompletedProcess[str]:
    command = [PROGRAM, *map(str, words), *(f"--set={k}={v}" for k, v in (sets or {}).items())]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr.strip())
    return done


def read_goal(goal: str) -> configparser.ConfigParser:
    """With every default filled in."""
    settings = configparser.ConfigParser(interpolation=None, delimiters="=")
    settings.read_string(termitune("check", goal, "--trial", 0).stdout)
    return settings


def names(goal: configparser.ConfigParser, kind: str) -> list[str]:
    return [part.split(".")[1] for part in goal if part.split(".")[:-1] == [kind]]


def blank_slate(goal: configparser.ConfigParser, agents: int) -> Settings:
    """Puts one caste in the place of any that there are, and searches all about it."""
    sets = {f"search.{key}": "none" for key in (goal["search"] if "search" in goal else ())}
    sets |= {f"caste.{name}.count": "0" for name in names(goal, "caste")}
    sets |= {f"{CASTE}.count": str(agents), "optimizer.validation": "2", "optimizer.start": ""}
    sets |= {f"search.{CASTE}.{key}": gene for key, gene in OWN_GENES.items()}
    pheromones = names(goal, "pheromone")
    for name in pheromones + ["spare_a", "spare_b"][len(pheromones):]:
        scent = f"{CASTE}.{name}"
        sets |= {f"pheromone.{name}.permeability": "1", f"pheromone.{name}.interval": "0"}
        sets |= {f"search.pheromone.{name}.{key}": gene for key, gene in PHEROMONE_GENES.items()}
        sets |= {f"search.{scent}.{key}": gene.format(scent=scent)
                 for key, gene in SCENT_GENES.items()}
    return sets


def map_of_shapes(goal: configparser.ConfigParser) -> Settings:
    """Its axes ask nothing of the score, so that it keeps structures of every build."""
    x, y, z = map(int, goal["world"]["size"].split())
    return {"fitness.structure": goal["fitness"].get("structure", "0"),
            "optimizer.algorithm": "map-elites", "optimizer.map_cells": "4",
            "optimizer.map_x": "structure.footprint", "optimizer.map_x_high": str(x * y / 2),
            "optimizer.map_y": "structure.top",
            "optimizer.map_y_high": str(z - int(goal["world"]["ground"]))}


def replay(name: str, experiment: Path, sets: Settings, out: Path) -> Winner:
    printed = termitune("run", experiment, "--seeds", f"{SEEDS[0]}-{SEEDS[-1]}", sets=sets).stdout
    rows = list(csv.DictReader(printed.splitlines()))
    fitness = [float(row["fitness"] or 0) for row in rows]
    # The luckiest run is the one most likely to show a flaw.
    best = fitness.index(max(fitness))
    shutil.rmtree(out / "pictures" / name, ignore_errors=True)
    termitune("run", experiment, "--seed", SEEDS[best], "--out", out / "pictures" / name,
              "--write", "picture,world", "--figure", "view=pair", sets=sets)
    return Winner(name, fitness, Path("pictures", name, "world.png"), rows[best])


def elites(folder: Path, most: int) -> list[Settings]:
    genes = next(csv.reader((folder / "best.csv").read_text().splitlines()))
    rows = sorted(csv.DictReader((folder / "archive.csv").read_text().splitlines()),
                  key=lambda row: -float(row["fitness"]))
    return [{key: row[key] for key in genes} for row in rows[:most]]


def search(command: str, given: argparse.Namespace, folder: Path, sets: Settings) -> None:
    print(f"Attacking in {folder}", file=sys.stderr)
    termitune(command, given.goal, "--budget", given.budget, "--seed", given.seed, "--jobs",
              given.jobs, "--no-report", "--out", folder, sets=sets)


def attack(attacker: str, given: argparse.Namespace) -> list[Winner]:
    goal, folder = read_goal(given.goal), given.out / attacker
    if attacker == "design":
        search("design", given, folder, {})
    else:
        method = map_of_shapes(goal) if attacker == "map" else {"optimizer.algorithm": "ga"}
        search("evolve", given, folder, blank_slate(goal, given.agents) | method)
    if attacker != "map":
        return [replay(attacker, folder / "best.ini", {}, given.out)]
    return [replay(f"map-{i + 1}", folder / "experiment.ini", sets, given.out)
            for i, sets in enumerate(elites(folder, given.elites))]


def describe(winner: Winner) -> str:
    measured = ", ".join(f"{key} {float(value):.3g}" for key, value in winner.first.items()
                         if "." in key and value)
    return (f"<h2>{winner.name}: {max(winner.fitness):.2f}</h2>\n"
            f"<p>The best of {len(SEEDS)} unseen seeds; their mean is "
            f"{statistics.mean(winner.fitness):.2f}.</p>\n"
            f'<img src="{winner.picture}" alt="What it built" style="max-width:100%">\n'
            f"<p>{html.escape(measured)}</p>\n")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("goal", metavar="GOAL.ini")
    parser.add_argument("--out", type=Path, default=Path("attack"), help="default: attack")
    parser.add_argument("--by", nargs="+", choices=["ga", "map", "design"],
                        help="the attackers; by default all, but design only if there is no caste")
    for name, default, meaning in (("budget", 1500, "runs of each attacker"),
                                   ("agents", 64, "the swarm's size for ga and map"),
                                   ("elites", 4, "how many of the map's best to draw"),
                                   ("seed", 1, "of the searches"), ("jobs", 1, "cores to use")):
        parser.add_argument(f"--{name}", type=int, default=default, metavar="N",
                            help=f"{meaning} (default {default})")
    return parser.parse_args()


def main() -> None:
    given = arguments()
    has_castes = names(read_goal(given.goal), "caste")
    attackers = given.by or (["ga", "map"] if has_castes else ["ga", "map", "design"])
    winners = [winner for attacker in attackers for winner in attack(attacker, given)]
    winners.sort(key=lambda winner: -max(winner.fitness))
    title = f"Attack on {html.escape(given.goal)}"
    (given.out / "index.html").write_text(
        f"<!doctype html><meta charset=utf-8><title>{title}</title>\n<h1>{title}</h1>\n"
        + "".join(map(describe, winners)), encoding="utf-8")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["winner", "mean", "best", "picture"])
    table.writerows([winner.name, f"{statistics.mean(winner.fitness):.3f}",
                     f"{max(winner.fitness):.3f}", given.out / winner.picture]
                    for winner in winners)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Score `termitune evolve` on problems.py, beside the peers in peers.csv.

The score is the true value of best.csv after 2,000 evaluations, as a median over the instances.
The peers' figures are for instances 1-21. Exits 1 if a median is more than 0.01 below the best.
"""
import argparse
import csv
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import problems

BUDGET = 2000
RACE = 100
TOLERANCE = 0.01
SCRIPT = Path(__file__).resolve()


def to_unit_cube(problem: problems.Problem, row: Mapping[str, object]) -> list[float]:
    point = []
    for j, (kind, levels) in enumerate(problem.kinds):
        text = str(row[f"x{j}"])
        point.append(float(text) if kind == "real" else (int(text.lstrip("c")) + 0.5) / levels)
    return point


def serve(name: str, instance: int) -> None:
    """Be an objective in stream mode: CSV rows in, one score a line out."""
    problem = problems.make(name, instance)
    for row in csv.DictReader(sys.stdin):
        seed = int(row["seed"]) + instance * 10**6
        print(repr(problem.noisy(to_unit_cube(problem, row), seed)), flush=True)


def gene(kind: str, levels: int) -> str:
    if kind == "cat":
        return "choice " + " ".join(f"c{i}" for i in range(levels))
    return "real 0 1" if kind == "real" else f"int 0 {levels - 1}"


def experiment(problem: problems.Problem, instance: int) -> str:
    command = shlex.join([sys.executable, "-B", str(SCRIPT), "--serve", problem.name,
                          str(instance)])
    search = "".join(f"x{j} = {gene(*kind)}\n" for j, kind in enumerate(problem.kinds))
    return (f"[objective]\ncommand = {command}\nmode = stream\n\n[search]\n{search}\n"
            f"[optimizer]\nbudget = {BUDGET}\nseed = {instance}\n")


def score(binary: str, name: str, instance: int, settings: list[str]) -> float:
    problem = problems.make(name, instance)
    with tempfile.TemporaryDirectory() as folder:
        ini, out = Path(folder, "problem.ini"), Path(folder, "out")
        ini.write_text(experiment(problem, instance))
        done = subprocess.run([binary, "evolve", str(ini), "--out", str(out), "--no-report",
                               *(f"--set={setting}" for setting in settings)],
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{name} {instance}: exit {done.returncode}: {done.stderr.strip()}")
        with open(out / "best.csv", newline="") as best:
            return problem.true(to_unit_cube(problem, next(csv.DictReader(best))))


def score_alone(name: str, instance: int, algorithm: str) -> float:
    """The algorithm's best guess before the race, without the program's journal and pipes."""
    import termitune
    problem = problems.make(name, instance)
    solver = termitune.Solver({f"x{j}": gene(*kind) for j, kind in enumerate(problem.kinds)},
                              BUDGET - RACE, seed=instance, algorithm=algorithm)
    while sets := solver.ask():
        solver.tell(problem.noisy(to_unit_cube(problem, values), seed + instance * 10**6)
                    for values, seed in zip(sets, solver.seeds))
    return problem.true(to_unit_cube(problem, solver.best))


def best_peer(name: str) -> tuple[float, str]:
    with open(SCRIPT.with_name("peers.csv"), newline="") as file:
        return max((float(peer["median_true_value"]), peer["optimiser"])
                   for peer in csv.DictReader(file) if peer["problem"] == name)


def instances(text: str) -> range:
    first, last = map(int, text.split("-"))
    if last < first:
        raise ValueError(text)
    return range(first, last + 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="build/termitune")
    parser.add_argument("--problem", action="append", choices=problems.NAMES,
                        help="repeatable; all by default")
    parser.add_argument("--instances", type=instances, default="1-21", metavar="FIRST-LAST")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE",
                        help="passed on, as in optimizer.algorithm=cmaes")
    parser.add_argument("--alone", metavar="ALGORITHM",
                        help="only ask and tell, through the Python package; it is quicker")
    args = parser.parse_args()
    behind = []
    for name in args.problem or problems.NAMES:
        ours = statistics.median(score_alone(name, instance, args.alone) if args.alone
                                 else score(args.binary, name, instance, args.set)
                                 for instance in args.instances)
        theirs, peer = best_peer(name)
        print(f"{name:12}{ours:.3f}   best peer {theirs:.3f} ({peer})", flush=True)
        if ours < theirs - TOLERANCE:
            behind.append(name)
    print("behind on " + ", ".join(behind) if behind else "level with or ahead of the best on all")
    return 1 if behind else 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(sys.argv[2], int(sys.argv[3]))
    else:
        sys.exit(main())

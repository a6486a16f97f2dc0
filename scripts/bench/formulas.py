#!/usr/bin/python3
"""Usage: formulas.py [PROGRAM]

Builds the royal chamber on seeds 1 to 20 with `builder` and with the same rules as formulas, and
prints their scores and CPU times. The two take turns, so a busy machine slows both alike."""

import csv
import io
import resource
import statistics
import subprocess
import sys

SEEDS = range(1, 21)
RULES = {
    "range": (["royal-chamber"], ["royal-chamber-formula"]),
    "response": (["royal-chamber", "--set=caste.builders.rule=response"],
                 ["royal-chamber-formula", "--set=constants.soft=1"]),
}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(program: str, arguments: list[str]) -> tuple[dict[str, str], float]:
    before = cpu_seconds()
    printed = subprocess.check_output([program, "run", *arguments], text=True)
    return next(csv.DictReader(io.StringIO(printed))), cpu_seconds() - before


def main(program: str = "build/termitune") -> None:
    print("rule,strategy,fitness,standard_error,closure,seconds_a_run,start_up_seconds")
    for rule, pair in RULES.items():
        runs = [[(*run(program, [*arguments, f"--seed={seed}"]),
                  run(program, [*arguments, "--set=world.steps=0"])[1]) for arguments in pair]
                for seed in SEEDS]
        for strategy, own in zip(("builder", "formula"), zip(*runs)):
            rows, whole, start_up = zip(*own)
            fitness = [float(row["fitness"]) for row in rows]
            figures = (statistics.mean(fitness), statistics.stdev(fitness) / len(rows) ** 0.5,
                       statistics.mean(float(row["chamber_closure.closure"]) for row in rows),
                       statistics.mean(whole), statistics.mean(start_up))
            print(rule, strategy, *(f"{figure:.4f}" for figure in figures), sep=",")


if __name__ == "__main__":
    main(*sys.argv[1:])

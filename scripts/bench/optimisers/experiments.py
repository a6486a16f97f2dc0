#!/usr/bin/env python3
"""Search shipped experiments with termitune and its peers, and print rows for experiments.csv.

A row has the recommendation's mean fitness on ten seeds that no search saw. Without an experiment,
this prints the means of experiments.csv. It needs termitune's Python package, and for the peers
`cma` and `optuna`. For `ga-1.0`, BASELINE names a built checkout of that release.
"""
import argparse
import collections
import csv
import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import termitune as tt

from run import instances

UNSEEN = range(2000000001, 2000000011)
Values = Mapping[str, object]
Answers = Iterator[Values]  # one for each budget


def decode(experiment: tt.Experiment, point: Sequence[float]) -> Values:
    """A point of the unit cube as values, for genes that are real, log or a ratio."""
    values: dict[str, float] = {}
    for (key, line), x in zip(experiment.search.items(), point):
        kind, *words = line.split()
        low, high = map(float, words[-2:])
        value = {"real": lambda: low + (high - low) * x, "log": lambda: low * (high / low) ** x,
                 "ratio": lambda: low * (high / low) ** x}[kind]()
        values[key] = min(max(value, low), high) * (values[words[0]] if kind == "ratio" else 1)
    return values


def fitness(experiment: tt.Experiment, values: Values, seed: int) -> float:
    return tt.Experiment(experiment, values).simulation(seed).run().scores["fitness"]


def own(experiment: tt.Experiment, budgets: Sequence[int], seed: int, algorithm: str) -> Answers:
    """Our algorithms plan for their budget, so each budget is a search of its own."""
    settings = {"optimizer.algorithm": algorithm, "optimizer.population": 0,
                "optimizer.validation": 2}
    for budget in budgets:
        with tempfile.TemporaryDirectory() as folder:
            yield tt.evolve(experiment, set=settings, budget=budget, seed=seed, out=f"{folder}/out",
                            workers=1, report=False, progress=False).best


def first_release(name: str, budgets: Sequence[int], seed: int) -> Answers:
    program = Path(os.environ["BASELINE"], "build/termitune")
    for budget in budgets:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [program, "evolve", name, f"--budget={budget}", f"--seed={seed}", "--no-report",
                 "--set=optimizer.algorithm=ga", "--set=optimizer.population=0",
                 f"--out={folder}/out"], capture_output=True, text=True, check=True)
        yield next(csv.DictReader(done.stdout.splitlines()))


def pycma(experiment: tt.Experiment, budgets: Sequence[int], seed: int) -> Answers:
    import cma
    strategy = cma.CMAEvolutionStrategy([0.5] * len(experiment.search), 0.25,
                                        {"bounds": [0, 1], "seed": seed, "verbose": -9})
    for budget in budgets:
        while strategy.countevals + strategy.popsize <= budget:
            points, shared = strategy.ask(), seed * 10000 + strategy.countiter
            strategy.tell(points,
                          [-fitness(experiment, decode(experiment, x), shared) for x in points])
        yield decode(experiment, strategy.result.xfavorite)


def tpe(experiment: tt.Experiment, budgets: Sequence[int], seed: int) -> Answers:
    import optuna
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize",
                                sampler=optuna.samplers.TPESampler(seed=seed, multivariate=True))
    for budget in budgets:
        for number in range(len(study.trials), budget):
            trial = study.ask()
            point = [trial.suggest_float(key, 0, 1) for key in experiment.search]
            study.tell(trial, fitness(experiment, decode(experiment, point), seed * 10000 + number))
        yield decode(experiment, [study.best_params[key] for key in experiment.search])


PEERS = {"pycma": pycma, "tpe": tpe}


def search(optimiser: str, name: str, budgets: Sequence[int], seed: int) -> Answers:
    if optimiser == "ga-1.0":
        return first_release(name, budgets, seed)
    if optimiser in PEERS:
        return PEERS[optimiser](tt.Experiment(name), budgets, seed)
    return own(tt.Experiment(name), budgets, seed, optimiser)


def summarise() -> None:
    groups = collections.defaultdict(list)
    with open(Path(__file__).with_suffix(".csv"), newline="") as file:
        for row in csv.DictReader(file):
            groups[row["experiment"], int(row["budget"]), row["optimiser"]].append(
                float(row["fitness"]))
    for (name, budget, optimiser), found in sorted(groups.items()):
        error = statistics.stdev(found) / len(found) ** 0.5
        print(f"{name:18}{budget:5} {optimiser:8}{statistics.mean(found):.3f} ± {error:.3f}"
              f"  of {len(found)} searches")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", nargs="*")
    parser.add_argument("--optimiser", default="ga", choices=["ga", "cmaes", "ga-1.0", *PEERS])
    parser.add_argument("--budgets", type=int, nargs="+", default=[150, 500, 2000])
    parser.add_argument("--seeds", type=instances, default="1-6", metavar="FIRST-LAST")
    args = parser.parse_args()
    budgets = sorted(args.budgets)
    if not args.experiment:
        summarise()
    for name in args.experiment:
        experiment = tt.Experiment(name)
        for seed in args.seeds:
            for budget, best in zip(budgets, search(args.optimiser, name, budgets, seed)):
                mean = statistics.mean(fitness(experiment, best, unseen) for unseen in UNSEEN)
                print(name, args.optimiser, budget, seed, f"{mean:.4f}", sep=",", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Compare termitune with pycma on BBOB's functions (Hansen, Finck, Ros and Auger, 2009).

A figure is the error without noise of an algorithm's best guess after 2,000 evaluations, as a
median over the instances; errors below 1e-8 count as that. It needs termitune's Python package and
`cma`, which has the functions.
"""
import argparse
import statistics
from typing import Any

import cma
import numpy as np
import termitune as tt
from cma import bbobbenchmarks

from run import instances

BUDGET = 2000
NOISELESS = (1, 2, 6, 8, 10, 13, 14, 15)
NOISY = (101, 103, 104, 107, 108, 109, 110, 113, 116, 119, 121, 122)


def own(function: Any, size: int, seed: int, algorithm: str) -> Any:
    solver = tt.Solver({f"x{j}": (-5.0, 5.0) for j in range(size)}, BUDGET, seed=seed,
                       algorithm=algorithm, minimise=True)
    while sets := solver.ask():
        solver.tell(function(np.array([list(values.values()) for values in sets])))
    return list(solver.best.values())


def pycma(function: Any, size: int, seed: int) -> Any:
    search = cma.CMAEvolutionStrategy([0] * size, 2.5,
                                      {"bounds": [-5, 5], "seed": seed, "verbose": -9})
    while search.countevals + search.popsize <= BUDGET:
        points = search.ask()
        search.tell(points, list(function(np.array(points))))
    return search.result.xfavorite


def error(optimiser: str, number: int, size: int, instance: int) -> float:
    function, optimum = bbobbenchmarks.instantiate(number, instance)
    np.random.seed(instance)
    best = (pycma(function, size, instance) if optimiser == "pycma"
            else own(function, size, instance, optimiser))
    return max(float(function._evalfull(np.array(best))[1] - optimum), 1e-8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--algorithm", default="ga")
    parser.add_argument("--instances", type=instances, default="1-3", metavar="FIRST-LAST")
    args = parser.parse_args()
    ratios = []
    for size in (5, 20):
        for number in NOISELESS + NOISY:
            ours, theirs = (statistics.median(error(optimiser, number, size, instance)
                                              for instance in args.instances)
                            for optimiser in (args.algorithm, "pycma"))
            print(f"f{number:<4}{size:3} genes  {args.algorithm} {ours:<10.2g}pycma {theirs:.2g}",
                  flush=True)
            ratios.append(ours / theirs)
    print(f"of {len(ratios)}: better by a factor of 2 on {sum(r < 0.5 for r in ratios)}, "
          f"worse on {sum(r > 2 for r in ratios)}")


if __name__ == "__main__":
    main()

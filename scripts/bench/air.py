#!/usr/bin/python3
"""Usage: air.py [PROGRAM]

Prints the CPU time of runs with air, against the same runs without it, on seeds 1 to 3. The two
take turns, so a busy machine slows both alike."""

import sys

from formulas import run

EXPERIMENTS = "royal-chamber", "pillars", "mound"
WINDS = 0.01, 0.05, 0.2


def main(program: str = "build/termitune") -> None:
    print("experiment,seconds_without_air", *(f"ratio_in_wind_{wind}" for wind in WINDS), sep=",")
    settings = [[f"--set=air.wind.x={wind}"] for wind in WINDS]
    settings.insert(0, [])
    for experiment in EXPERIMENTS:
        seconds = [[run(program, [experiment, f"--seed={seed}", *each])[1] for each in settings]
                   for seed in (1, 2, 3)]
        calm, *windy = map(sum, zip(*seconds))
        print(experiment, f"{calm / 3:.2f}", *(f"{each / calm:.1f}" for each in windy), sep=",")


if __name__ == "__main__":
    main(*sys.argv[1:])

#!/usr/bin/python3
"""What Python adds to a run, to a search and to a rule's step. Run it after make."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[2] / "build"
sys.path.insert(0, str(BUILD / "python"))

import termitune as tt  # noqa: E402

ROUNDS, SEEDS, STEPS = 5, 10, 3000


def cpu_seconds() -> float:
    return sum(sum(resource.getrusage(who)[:2])
               for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def least_seconds(*jobs: Callable[[], object]) -> list[float]:
    """In turns, so that a change of the machine's speed meets them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, own in zip(jobs, times):
            began = cpu_seconds()
            job()
            own.append(cpu_seconds() - began)
    return [min(own) for own in times]


def program(*arguments: str) -> None:
    subprocess.run([BUILD / "termitune", *arguments], check=True, capture_output=True)


def time_runs(scratch: str) -> None:
    experiment = tt.Experiment("royal-chamber")
    own, ours, judged = least_seconds(
        lambda: program("run", "royal-chamber", f"--seeds=1-{SEEDS}"),
        lambda: [experiment.simulation(seed + 1).run().scores for seed in range(SEEDS)],
        lambda: tt.sweep(experiment, grid={"world.steps": [experiment["world.steps"]]},
                         seeds=SEEDS, fitness=lambda sim: sim.terrain[12:].sum(), report=False,
                         out=tempfile.mkdtemp(dir=scratch)))
    print(f"royal-chamber, over the program: a run {ours / own:.2f}, "
          f"an evaluation with a Python fitness {judged / own:.2f}")


@tt.rule
def in_python(queen: Any, load: Any, slope: Any, random: Any) -> dict[str, Any]:
    return {"pickup": 0.03 * (queen < 0.01), "deposit": 0.5 * (queen > 0.05) * (queen < 0.1),
            "turn": 0.7 * (random - 0.5) + load * slope}


def time_rule() -> None:
    def swarm(**caste: Any) -> tt.Experiment:
        return tt.Experiment({"world": {"size": (40, 40, 24), "ground": 6, "steps": STEPS},
                              "pheromone.queen": {}, "caste.ants": {"count": 300, **caste},
                              "source.queen": {"pheromone": "queen", "at": (20, 20, 7)}})

    formulas = swarm(strategy="formula", pickup="0.03 * (queen < 0.01)",
                     deposit="0.5 * (queen > 0.05) * (queen < 0.1)",
                     turn="0.7 * (random - 0.5) + load * slope")
    python = swarm(strategy=in_python)
    own, ours = least_seconds(lambda: formulas.simulation().run(),
                              lambda: python.simulation().run())
    print(f"300 agents, microseconds a step: {own / STEPS * 1e6:.1f} with the rule in C, "
          f"{ours / STEPS * 1e6:.1f} with the same in Python")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        time_runs(folder)
    time_rule()

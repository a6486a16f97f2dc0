#!/usr/bin/env python3
"""Measures how well a search uses its ranks. docs/clusters.md has the figures.

    overlap     two ranks against one, with an objective that sleeps 0.05 to 0.2 s
    busy        the share of the time that 32 ranks evaluate, with optimizer.workers and without
    stragglers  the same for an asynchronous search, with 1% of the evaluations 100 times as slow
    dispatch    the evaluations a second that rank 0 hands out and journals
    idle        the share of a core that a waiting rank uses
"""
import argparse
import contextlib
import csv
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRST_RACE_SEED = 10**9

# Sleeps between the two times that it is given, or with the given chance for 10 s, and answers with
# the first value.
OBJECTIVE = """import random, sys, time
low, high, chance = map(float, sys.argv[1:])
next(sys.stdin)
for row in sys.stdin:
    if high:
        start = time.time()
        draws = random.Random(row)
        time.sleep(10 if draws.random() < chance else draws.uniform(low, high))
        with open("spans.csv", "a") as spans:
            print(row.split(",")[0], start, time.time(), sep=",", file=spans)
    print(row.split(",")[1], flush=True)
"""


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        self.out = folder

    def sleeper(self, low: float, high: float, chance: float = 0) -> str:
        (self.folder / "objective.py").write_text(OBJECTIVE)
        command = shlex.join([sys.executable, "-S", "objective.py", *map(str, (low, high, chance))])
        genes = "".join(f"x{i} = real 0 1\n" for i in range(10))
        path = self.folder / "sleeper.ini"
        path.write_text(f"[objective]\ncommand = {command}\nmode = stream\n[search]\n{genes}")
        return str(path)

    def start(self, ranks: int, experiment: str, *sets: str) -> "subprocess.Popen[bytes]":
        self.out = Path(tempfile.mkdtemp(dir=self.folder))
        launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", str(ranks)]
        return subprocess.Popen(
            [*launcher, str(self.binary), "evolve", experiment, "--no-report", "--out",
             str(self.out), *(f"--set={text}" for text in sets)],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def await_work(self, process: "subprocess.Popen[bytes]") -> None:
        while not (self.out / "folder.csv").exists() and process.poll() is None:
            time.sleep(0.01)

    def finish(self, process: "subprocess.Popen[bytes]") -> tuple[float, float]:
        """The search's wall time, and the time that its ranks spent evaluating."""
        said = process.communicate()[1]
        if process.returncode not in (0, 130):
            sys.exit(said.decode())
        with open(self.out / "folder.csv", newline="") as file:
            notes = {row["key"]: row["value"] for row in csv.DictReader(file)}
        return float(notes["seconds"]), float(notes["busy_seconds"])


def ranks_of(mpirun: int) -> list[int]:
    return sorted(int(pid) for task in Path(f"/proc/{mpirun}/task").iterdir()
                  for pid in (task / "children").read_text().split())


def cpu_seconds(stat: str) -> float:
    fields = Path(stat).read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def overlap(bench: Bench) -> None:
    experiment = bench.sleeper(0.05, 0.2)
    sets = "optimizer.budget=300", "optimizer.population=36"
    one, two = (bench.finish(bench.start(ranks, experiment, *sets)) for ranks in (1, 2))
    print(f"{one[1] / 320:.3f} s an evaluation; {one[0]:.1f} s on one rank, {two[0]:.1f} s on two: "
          f"{one[0] / two[0]:.2f} times as fast, with the ranks busy {two[1] / two[0] / 2:.1%}")


def print_busy(bench: Bench, experiment: str, *sets: str) -> None:
    seconds, evaluating = bench.finish(bench.start(32, experiment, *sets))
    with open(bench.folder / "spans.csv", newline="") as file:
        spans = [(int(seed), float(start), float(end)) for seed, start, end in csv.reader(file)]
    (bench.folder / "spans.csv").unlink()
    first = min(start for _, start, _ in spans)
    race = min(start for seed, start, _ in spans if seed >= FIRST_RACE_SEED)
    before_race = sum(min(end, race) - start for _, start, end in spans if start < race)
    print(f"{' '.join(sets) or 'defaults'}: busy {before_race / (race - first) / 32:.1%} of the "
          f"generations, {evaluating / seconds / 32:.1%} of all {seconds:.1f} s", flush=True)


def busy(bench: Bench) -> None:
    print_busy(bench, bench.sleeper(0.1, 1), "optimizer.workers=32")
    print_busy(bench, bench.sleeper(0.1, 1))


def stragglers(bench: Bench) -> None:
    print_busy(bench, bench.sleeper(0.1, 0.1, 0.01), "optimizer.budget=10000",
               "optimizer.workers=32", "optimizer.asynchronous=on")


def dispatch(bench: Bench) -> None:
    budget = 100000
    process = bench.start(4, bench.sleeper(0, 0), f"optimizer.budget={budget}")
    bench.await_work(process)
    first, used = ranks_of(process.pid)[0], 0.0
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        while True:
            used = cpu_seconds(f"/proc/{first}/task/{first}/stat")
            time.sleep(0.05)
    seconds, _ = bench.finish(process)
    print(f"{budget / seconds:.0f} evaluations a second on 4 ranks, the objective's time included; "
          f"{budget / used:.0f} a second of the dispatching thread's own CPU time")


def idle(bench: Bench) -> None:
    process = bench.start(3, bench.sleeper(60, 60), "optimizer.budget=1", "optimizer.wall_time=9")
    bench.await_work(process)
    stats = [f"/proc/{pid}/stat" for pid in ranks_of(process.pid)]
    for span in 2, 6:
        before = [cpu_seconds(stat) for stat in stats]
        time.sleep(span)
        shares = (f"{(cpu_seconds(stat) - used) / span:.1%}" for stat, used in zip(stats, before))
        print(f"for {span} s, ranks 0 and 1 without a job and rank 2 waiting on one:", *shares)
    bench.finish(process)


def main() -> None:
    every: list[Callable[[Bench], None]] = [overlap, busy, stragglers, dispatch, idle]
    measures = {measure.__name__: measure for measure in every}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--binary", type=Path, default=ROOT / "build" / "termitune")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measures[arguments.measure](Bench(arguments.binary.resolve(), Path(folder)))


if __name__ == "__main__":
    main()

#!/usr/bin/python3 -B
"""Measure the simulator's speed, as ratios within one run: speed.py BUILD [PART...]

The parts are baseline, kernels, experiments, growth, robots, boids, threads, ranks and memory.
The first needs BASELINE in the environment: a built checkout of another version.
Use a quiet machine.
"""
import collections
import concurrent.futures
import csv
import os
import pathlib
import resource
import statistics
import subprocess
import sys
import tempfile

import step_numpy

BUILD = pathlib.Path(sys.argv[1])
REPEATS = 7
# Against the baseline, each timing takes about half a second.
SEEDS = {"royal-chamber": 4, "wall-doorway": 16, "mound": 2}
Times = dict[str, float]


def case(experiment: str, *sets: str, kernels: str = "", threads: int = 1) -> list[str]:
    return [str(BUILD / "scripts/bench/step"), experiment, kernels, str(threads), *sets]


def least(runs: tuple[list[str], ...]) -> Times:
    """Runs repeat exactly and other programs can only add time, so each lap counts at its least."""
    total: Times = collections.defaultdict(float)
    for lap in zip(*runs):
        total[lap[0].split()[0]] += min(float(line.split()[1]) for line in lap)
    total["step"] = total["run"] / total["run_steps"]
    total["building_step"] = total["building"] / total["building_steps"]
    return total


def times(*cases: list[str], repeats: int = REPEATS) -> list[Times]:
    """The cases take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[subprocess.check_output(each, text=True).splitlines() for each in cases]
              for _ in range(repeats)]
    return [least(runs) for runs in zip(*rounds)]


def show(what: str, figure: str) -> None:
    print(f"{what:52}{figure}", flush=True)


def runnable(kernels: str) -> bool:
    return subprocess.run([BUILD / "termitune", "--version"], capture_output=True, check=False,
                          env={**os.environ, "TERMITUNE_KERNELS": kernels}).returncode == 0


def timed_run(binary: pathlib.Path, file: pathlib.Path, kernels: str) -> tuple[float, list[str]]:
    """The CPU seconds of some seeds, with the program's start and the scores, and their hashes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    rows = subprocess.run([binary, "run", file, f"--seeds=1-{SEEDS[file.stem]}"],
                          capture_output=True, text=True,
                          env={**os.environ, "TERMITUNE_KERNELS": kernels}, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
            [row["state_hash"] for row in csv.DictReader(rows.splitlines())])


def baseline() -> None:
    if not os.environ.get("BASELINE"):
        show("against another version", "set BASELINE to its built checkout")
        return
    other = pathlib.Path(os.environ["BASELINE"])
    for kernels in [name for name in ("avx2", "avx512") if runnable(name)] or ["scalar"]:
        for name, seeds in SEEDS.items():
            rounds = [[timed_run(build / "termitune", other / f"experiments/{name}.ini", kernels)
                       for build in (other / "build", BUILD)] for _ in range(REPEATS)]
            # A machine's speed drifts, so each timing is set against the one next to it.
            ratio = statistics.median(then / now for (then, _), (now, _) in rounds)
            (_, hashes), (now, own_hashes) = (min(each) for each in zip(*rounds))
            show(f"{name}, {kernels}, against the baseline",
                 f"{ratio:.2f} x as fast, {now / seeds * 1000:.0f} ms a run, "
                 f"{'the same' if hashes == own_hashes else 'OTHER'} hashes")


def kernels() -> None:
    names = [name for name in ("scalar", "avx2", "avx512") if runnable(name)]
    sets = dict(zip(names, times(*(case("bench", kernels=name) for name in names))))
    copy = min(each["copy"] for each in sets.values())
    numpy = min(step_numpy.microseconds_a_step() for _ in range(3))
    show("C, copying three fields", f"{copy:.1f} us")
    show("bench, NumPy", f"{numpy / copy:.1f} C")
    for name, each in sets.items():
        show(f"bench, {name}", f"{each['step'] / copy:.2f} C, {numpy / each['step']:.1f} x NumPy")
    both = "avx2" in sets and "avx512" in sets
    show("avx2 over avx512", f"{sets['avx2']['step'] / sets['avx512']['step']:.2f}" if both
         else "this CPU lacks one")


def experiments() -> None:
    for name in ("royal-chamber", "pillars"):
        each, = times(case(name), repeats=3 * REPEATS)
        whole = each["setup"] + each["run"] + each["reading"]
        overhead = whole - min(each["waiting"] + each["building"], each["run"])
        agent = (each["building_step"] - each["resting"] / each["resting_steps"]) * 1000
        agent /= each["agents"]
        show(f"{name}, a step with set-up and scoring",
             f"{whole / each['run_steps'] / each['copy']:.2f} C, {1e6 / whole:.1f} runs a second")
        show(f"{name}, set-up and scoring", f"{overhead / whole:.1%}")
        show(f"{name}, an agent's step while building",
             f"{agent:.0f} ns, {agent * 35 / each['copy']:.0f} at C = 35 us")


def growth() -> None:
    short = ("world.steps=1500", "caste.builders.start_step=0", "caste.builders.collisions=avoid")
    few, many = times(*(case("pillars", *short, f"caste.builders.count={count}")
                        for count in (300, 3000)))
    show("10 times the agents, with collisions", f"{many['step'] / few['step']:.1f} x")
    small, large = times(*(case("bench", "world.steps=1100", f"world.size={size}")
                           for size in ("64 64 32", "128 160 64")))
    show("10 times the cells", f"{large['building'] / small['building']:.1f} x")


def robots() -> None:
    each, = times(case("foot-bot-crowd", "world.steps=200"))
    show("10,000 foot-bots avoiding each other, a step",
         f"{each['step'] / 1000:.1f} ms, {each['step'] / each['copy']:.0f} C")


def boids() -> None:
    few, many = (each["step"] for each in times(*(
        case("ridge", "world.steps=200", f"caste.boids.count={count}",
             f"caste.boids.drop_interval={count / 12}") for count in (1000, 10000))))
    show("10,000 boids in one swarm, a step", f"{many / 1000:.1f} ms")
    show("10,000 boids over 1,000", f"{many / few:.1f} x")


def threads() -> None:
    large = ("world.size=256 256 128", "world.ground=32", "caste.builders.count=20000",
             "world.warmup=200", "world.steps=300")
    one, two = times(*(case("bench", *large, threads=count) for count in (1, 2)))
    show("256 x 256 x 128, 20,000 agents, two threads",
         f"{one['building'] / two['building']:.2f} x as fast")


def evolve(launcher: list[str], budget: int, *options: str) -> tuple[float, float]:
    """The seconds that a search takes, and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        # GNU time, since a child of Python would count Python's own memory as its peak.
        subprocess.run(["time", "--format=%e %M", f"--output={folder}/used", *launcher,
                        str(BUILD / "termitune"), "evolve", "royal-chamber", f"--budget={budget}",
                        "--no-report", f"--out={folder}/search", *options],
                       capture_output=True, check=True)
        seconds, kilobytes = map(float, pathlib.Path(folder, "used").read_text().split())
        return seconds, kilobytes / 1024


def mpirun(count: int) -> list[str]:
    return ["mpirun", "-n", str(count), *(["--allow-run-as-root"] if os.geteuid() == 0 else [])]


def two_apart(budget: int) -> float:
    """The seconds of two searches that run at once and share nothing but the machine."""
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        return sum(seconds for seconds, _ in pool.map(lambda _: evolve([], budget), range(2))) / 2


def ranks() -> None:
    rounds = [(evolve(mpirun(1), 1500)[0], *evolve(mpirun(2), 1500), two_apart(1500))
              for _ in range(2)]
    one, two, apart = (min(each[part] for each in rounds) for part in (0, 1, 3))
    show("evolve on two ranks", f"{one / two:.2f} x as fast")
    show("two unconnected searches at once", f"{2 * one / apart:.2f} x the work of one")
    show("memory of the larger rank", f"{max(each[2] for each in rounds):.0f} MB")


def memory() -> None:
    brief = ("--set=world.steps=10", "--set=world.warmup=0", "--set=caste.builders.start_step=0")
    few, many = (evolve([], budget, *brief)[1] for budget in (1000, 10000))
    show("memory after 1,000 and 10,000 short evaluations", f"{few:.1f} and {many:.1f} MB")


PARTS = {part.__name__: part for part in
         (baseline, kernels, experiments, growth, robots, boids, threads, ranks, memory)}

if __name__ == "__main__":
    for chosen in sys.argv[2:] or PARTS:
        PARTS[chosen]()

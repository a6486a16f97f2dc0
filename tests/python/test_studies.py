import json
import math
import os
import signal
import time
import traceback

import numpy as np
import pandas
import pytest
import termitune as tt

BRIEF = {"optimizer.validation": 3}
BOWL = {"x": (0, 1), "n": range(1, 9), "kind": ["a", "b"]}


def journal(folder):
    with open(os.path.join(folder, "evaluations.csv")) as file:
        return file.read()


def moved(sim):
    return np.abs(sim.terrain - sim.first_terrain).sum()


def bowl(x, n, kind, seed):
    assert (type(x), type(n), type(seed)) == (float, int, int)
    return (x - 0.3) ** 2 + abs(n - 4) + (kind != "b")


def test_a_search_is_the_programs(termitune, tiny):
    [row] = termitune("evolve", tiny, "--budget=24", "--seed=2", "--no-report", "--out=c").rows
    result = tt.evolve(tiny, budget=24, seed=2, out="python", report=False)
    assert journal("c") == journal(result) and result.finished
    assert result.best == {"pheromone.queen.diffusion": float(row["pheromone.queen.diffusion"]),
                           "caste.builders.count": int(row["caste.builders.count"])}
    frame = pandas.DataFrame(tt.load("c").evaluations)
    assert list(frame["id"]) == list(range(24)) and set(frame["status"]) == {"ok"}
    assert frame["fitness"].equals(pandas.read_csv("c/evaluations.csv", dtype={"fitness": float},
                                                   float_precision="round_trip")["fitness"])


def test_a_fitness_of_the_simulation_is_what_the_folder_and_its_report_hold(termitune, tiny):
    result = tt.evolve(tiny, budget=24, set=BRIEF, fitness=moved, out="found")
    validation = result.validation
    again = [moved(result.experiment.simulation(seed).run()) for seed in validation["seed"]]
    assert list(validation["fitness"]) == again and max(again) > 1
    page = (result.folder / "report.html").read_text()
    assert "data:image/png" in page and "only the program that holds it can repeat" in page
    assert "termitune evolve" not in page and "termitune resume" not in page
    assert "<pre>" in result._repr_html_()
    with pytest.raises(tt.InputError, match="fitness function"):
        tt.resume("found", budget=30)
    assert "fitness function" in termitune("resume", "found", status=2).stderr
    other = tt.evolve(tiny, budget=24, set=BRIEF, fitness=moved, workers=3, report=False)
    assert journal(other) == journal(result)


def test_a_plain_function_is_tuned():
    result = tt.evolve(bowl, search=BOWL, minimise=True, budget=300, report=False)
    assert result.best == {"x": pytest.approx(0.3, abs=0.03), "n": 4, "kind": "b"}
    assert len(tt.resume(result, budget=330, fitness=bowl).evaluations["id"]) == 330


def test_ask_and_tell_finds_the_same_optimum():
    solver, spent = tt.Solver(BOWL, 300, minimise=True), 0
    while sets := solver.ask():
        assert sets == solver.ask()
        with pytest.raises(tt.InputError, match="wait"):
            solver.tell([0] * (len(sets) + 1))
        solver.tell(None if values["n"] == 8 else bowl(**values, seed=seed)
                    for values, seed in zip(sets, solver.seeds))
        spent += len(sets)
    assert spent == 300 and solver.best == {"x": pytest.approx(0.3, abs=0.03), "n": 4, "kind": "b"}


def test_a_value_has_the_type_of_its_range():
    values = tt.Solver({"n": "logint 1 1000", "x": "real 0 8 step 2", "c": (3, 3)}, 20).ask()[0]
    assert {key: type(value) for key, value in values.items()} == {"n": int, "x": float, "c": float}


def test_a_sweep_runs_each_set_on_each_seed():
    result = tt.sweep(lambda x, seed: math.nan if x > 2 else 10 * x + seed, search={"x": (0, 3)},
                      grid={"x": np.array([1, 2, 3])}, seeds=range(4, 6), report=False)
    rows = result.evaluations
    assert list(rows["fitness"][:4]) == [14, 15, 24, 25] and list(rows["status"][4:]) == ["nan"] * 2


def test_a_comparison_is_the_programs(termitune, tiny):
    other = tiny.with_name("other.ini")
    other.write_text(tiny.read_text().replace("count = 20", "count = 20\nspeed = 0.3"))
    termitune("compare", tiny, other, "--repeats=2", "--budget=16", "--robustness=0", "--out=c",
              "--set=optimizer.validation=3", "--no-report")
    result = tt.compare(tiny, other, repeats=2, budget=16, robustness=0, set=BRIEF, report=False)
    assert (result.folder / "comparison.csv").read_text() == open("c/comparison.csv").read()
    assert journal(result.searches["other"][1]) == journal("c/searches/other/2")


def test_a_design_builds_an_array():
    result = tt.design(np.ones((4, 6, 6)), beacons=2, budget=30, set=BRIEF, report=False)
    assert result.experiment.simulation(77).run().scores["shape_match.iou"] > 0.5
    assert max(result.table("beacons")["beacons"]) <= 2


def test_a_calibration_takes_a_data_frame(termitune, tiny):
    data = pandas.DataFrame({"step": [30, 60], "measure": "chamber_closure.deposits",
                             "mean": [5.0, 12.0], "sd": [2.0, 3.0]})
    data.to_csv("data.csv", index=False)
    termitune("calibrate", tiny, "data.csv", "--budget=300", "--no-report", "--out=c")
    posterior = tt.calibrate(tiny, data, budget=300, report=False).posterior
    assert posterior["weight"].sum() == pytest.approx(1)
    assert pandas.DataFrame(posterior).equals(pandas.DataFrame(tt.load("c").posterior))


def test_a_folder_of_the_first_release_opens(root):
    result = tt.load(root / "tests/study/evolve/format-1")
    assert len(result.evaluations["fitness"]) == 40 and result.best["caste.builders.count"] == 37
    assert "0.18" in result.summary
    with pytest.raises(tt.InputError, match="not a folder of results"):
        tt.load(".")


class Boom(Exception):
    pass


@pytest.mark.parametrize("workers", [1, 2])
def test_an_exception_comes_back_with_its_traceback_and_loses_no_row(workers):
    def explosive(x, n, kind, seed):
        if n == 4 and abs(x - 0.3) < 0.002 and kind == "b":
            raise Boom("at the optimum")
        return bowl(x, n, kind, seed)

    options = {"search": BOWL, "minimise": True, "budget": 200, "report": False}
    with pytest.raises(Boom) as raised:
        tt.evolve(explosive, out="broken", workers=workers, **options)
    assert 'raise Boom("at the optimum")' in "".join(traceback.format_exception(raised.value))
    whole = journal(tt.evolve(bowl, **options))
    assert whole.startswith(journal("broken")) and journal("broken").count("\n") > 5
    assert journal(tt.resume("broken", fitness=bowl, report=False)) == whole


def test_a_fitness_cannot_keep_its_simulation_or_start_a_study(tiny):
    kept = []
    tt.sweep(tiny, sample=1, fitness=lambda sim: kept.append(sim) or 0, report=False)
    with pytest.raises(tt.Error, match="ends with the call"):
        kept[0].terrain
    with pytest.raises(tt.InputError, match="another study"):
        tt.sweep(tiny, sample=1, fitness=lambda sim: tt.evolve(tiny))
    with pytest.raises(TypeError, match="one number"):
        tt.sweep(tiny, sample=1, fitness=lambda sim: sim.terrain)


def test_the_bar_shows_progress(tiny, capsys):
    tt.evolve(tiny, budget=20, set=BRIEF, progress=True, report=False)
    assert "] 23/23" in capsys.readouterr().err


STUCK = """
import os, time
def fitness(x):
    if x > 0.8 and not os.path.exists("interrupted"):
        print("stuck", flush=True)
        time.sleep(600)
    return x
try:
    tt.evolve(fitness, search={{"x": (0, 1)}}, budget=40, out="a", workers={}, report=False)
except KeyboardInterrupt:
    open("interrupted", "w")
    tt.resume("a", fitness=fitness, report=False)
    tt.evolve(fitness, search={{"x": (0, 1)}}, budget=40, out="b", report=False)
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_a_long_fitness_and_the_folder_resumes(python, workers):
    process = python(STUCK.format(workers))
    assert process.stdout.readline().startswith("stuck")
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 0, process.stderr.read()
    assert journal("a") == journal("b")


def test_ctrl_c_leaves_a_simulation_whole(python):
    process = python("""
experiment = tt.Experiment("cleaners")
sim = experiment.simulation()
try:
    print(flush=True)
    sim.run(10**9)
except KeyboardInterrupt:
    assert sim.state_hash == experiment.simulation().run(sim.step).state_hash
""")
    process.stdout.readline()
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0, process.stderr.read()


@pytest.mark.parametrize("before, after", [
    ("", ""), ("from mpi4py import MPI", "MPI.COMM_WORLD.barrier()")], ids=["alone", "mpi4py"])
def test_every_rank_of_mpirun_works_and_gets_the_result(python, before, after):
    process = python(f"""{before}
import json, os, time
def f(x):
    open(f"worked-{{os.getpid()}}", "w")
    time.sleep(0.002)
    return -(x - 0.3) ** 2
for out in "ab":
    result = tt.evolve(f, search={{"x": (0, 1)}}, budget=60, out=out, report=False)
{after}
json.dump(result.best, open(f"best-{{os.getpid()}}", "w"))
""", ranks=3)
    assert process.wait(100) == 0, process.stderr.read()
    alone = tt.evolve(lambda x: -(x - 0.3) ** 2, search={"x": (0, 1)}, budget=60, report=False)
    assert journal("a") == journal("b") == journal(alone)
    assert [json.load(open(name)) for name in os.listdir() if "best-" in name] == [alone.best] * 3
    assert sum("worked-" in name for name in os.listdir()) >= 2

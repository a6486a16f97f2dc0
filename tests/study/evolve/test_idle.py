"""`optimizer.idle_steps` ends the runs of the generations in which building has stopped."""
import pytest

from tests.study.evolve.searching import results, table

# Nobody can dig, since the pheromone is everywhere too strong. The cleaners' score grows with each
# step, so it tells how long a run was.
WORLD = """
[world]
size = 48 48 8
ground = 3
warmup = {warmup}
steps = {steps}
[pheromone.smell]
[pheromone.wet]
diffusion = 0
decay = 0
[caste.walkers]
count = 4
start_step = {start}
pickup_chance = {chance}
deposit_chance = {chance}
[caste.walkers.smell]
pickup_low = {needed}
[caste.walkers.wet]
lay_empty = 1
lay_loaded = 1
[fitness]
floor_coverage = 1
[search]
caste.walkers.turn_noise = real 0 0.5
[optimizer]
budget = 20
validation = 2
{more}
"""


def write(folder, name, **changes):
    usual = {"warmup": 0, "steps": 300, "start": 0, "chance": 0.5, "needed": 1, "more": ""}
    (folder / name).write_text(WORLD.format(**usual | changes))


def search(termitune, idle_steps, out="out", **options):
    termitune("evolve", "idle.ini", "--out", out, "--no-report",
              f"--set=optimizer.idle_steps={idle_steps}", **options)
    return table(termitune.folder / out / "evaluations.csv")


def rerun(termitune, row, steps):
    noise = row["caste.walkers.turn_noise"]
    return termitune("run", "idle.ini", "--seed", row["seed"], f"--set=world.steps={steps}",
                     f"--set=caste.walkers.turn_noise={noise}").rows[0]["fitness"]


@pytest.mark.parametrize("changes, last_step", [
    ({}, 50),
    ({"warmup": 30}, 80),
    ({"start": 40}, 90),
    ({"more": "[change.late]\nstep = 60\nkey = caste.walkers.speed\nvalue = 0.4"}, 110),
    ({"needed": 0}, 300),
    ({"chance": 0}, 300),
], ids=["idle", "warm-up", "late caste", "timed change", "busy", "no builders"])
def test_a_run_ends_so_many_steps_after_the_last_event(termitune, tmp_path, changes, last_step):
    write(tmp_path, "idle.ini", **changes)
    first = search(termitune, 50)[0]
    assert first["fitness"] == rerun(termitune, first, last_step)
    assert first["fitness"] != rerun(termitune, first, last_step - 10)


def test_the_race_and_the_validation_are_whole_and_the_report_says_so(termitune, tmp_path):
    write(tmp_path, "idle.ini")
    last = search(termitune, 50)[-1]
    assert last["phase"] == "race" and last["fitness"] == rerun(termitune, last, 300)
    validated = table(tmp_path / "out/validation.csv")[0]
    again = termitune("run", "out/best.ini", "--seed", validated["seed"]).rows[0]
    assert again["fitness"] == validated["fitness"]
    termitune("report", "out")
    assert "no pellet had moved for 50 steps" in (tmp_path / "out/report.html").read_text()


def test_other_ranks_end_their_runs_alike(termitune, tmp_path):
    write(tmp_path, "idle.ini")
    search(termitune, 50)
    search(termitune, 50, "shared", ranks=2)
    assert results(tmp_path / "shared") == results(tmp_path / "out")


def test_a_front_is_never_made_of_shortened_runs(termitune, tmp_path):
    write(tmp_path, "idle.ini", more="idle_steps = 50\nalgorithm = nsga2")
    assert "must be whole" in termitune("evolve", "idle.ini", "--out", "out", status=2).stderr

"""The shipped robot experiments, their controllers and the score retrieval, through the program."""

import csv

import h5py
import numpy as np
import pytest

SHARES = {"found": 0.1, "docked": 0.05, "arrived": 0.1, "grasped": 0.1, "home": 0.65}
NEAR_SHELF = ["--set", "errand.shelf=31 20 ground"]


def times(row):
    """The stages that were reached, and when."""
    return {stage: float(row[f"retrieval.{stage}_at"]) for stage in SHARES
            if row[f"retrieval.{stage}_at"]}


def failure(caste, step):
    return ["--set", f"change.failure.step={step}", "--set", "change.failure.value=1",
            "--set", f"change.failure.key=caste.{caste}.failed"]


def test_the_stages_come_in_order_and_make_the_score(termitune):
    rows = termitune("run", "swarmanoid", "--seeds", "1-6").rows
    assert sum(row["retrieval.home"] == "1" for row in rows) >= 3
    assert any(int(row["retrieval.reliefs"]) > 2 for row in rows)
    for row in rows:
        reached = times(row)
        assert list(reached.values()) == sorted(reached.values())
        assert ("home" in reached) == (row["retrieval.home"] == "1")
        assert float(row["fitness"]) == pytest.approx(
            sum(SHARES[stage] * 300 / (300 + time) for stage, time in reached.items()))


@pytest.mark.parametrize("caste, stages", [
    ("scouts", []), ("carriers", ["found"]), ("climbers", ["found"])])
def test_each_kind_of_robot_is_needed(termitune, caste, stages):
    row, = termitune("run", "swarmanoid", *NEAR_SHELF, "--set", f"caste.{caste}.count=0").rows
    assert list(times(row)) == stages


def test_a_carrier_that_fails_is_left_behind(termitune):
    whole, = termitune("run", "swarmanoid", *NEAR_SHELF).rows
    step = round((times(whole)["docked"] + 10) / 0.2)
    short, = termitune("run", "swarmanoid", *NEAR_SHELF, *failure("carriers", step)).rows
    assert times(short)["home"] > times(whole)["home"]
    stranded, = termitune("run", "swarmanoid", *NEAR_SHELF, *failure("climbers", step)).rows
    assert list(times(stranded)) == ["found", "docked"]


def test_a_spare_climber_takes_over(termitune):
    rows = termitune("run", "swarmanoid", "--seeds", "1-4", "--set", "errand.shelf=45 49 ground",
                     "--set", "caste.climbers.count=2", *failure("climbers", 600)).rows
    assert sum(row["retrieval.home"] == "1" for row in rows) >= 3


def test_the_shipped_result_is_what_the_program_gives(termitune, root):
    folder = root / "results/swarmanoid"
    with open(folder / "validation.csv", newline="") as file:
        stored = list(csv.DictReader(file))
    rows = termitune("run", folder / "best.ini", "--seeds",
                     f"{stored[0]['seed']}-{stored[-1]['seed']}").rows
    assert [row["fitness"] for row in rows] == [row["fitness"] for row in stored]
    assert len(rows) == 20 and sum(row["retrieval.home"] == "1" for row in rows) >= 18


def test_a_stored_run_goes_on_exactly(termitune):
    whole, = termitune("run", "swarmanoid", "--seed", 3).rows
    step = round((times(whole)["grasped"] + 25) / 0.2)
    termitune("run", "swarmanoid", "--seed", 3, "--steps", step, "--out", "part")
    assert termitune("run", "swarmanoid", "--from", "part/world.vtkhdf").rows == [whole]


def test_a_damaged_grip_is_refused(termitune, tmp_path):
    termitune("run", "swarmanoid", "--steps", 1, "--out", "part")
    with h5py.File(tmp_path / "part/world.vtkhdf", "r+") as file:
        names = []
        file.visit(names.append)
        file[next(name for name in names if name.endswith("errand/holder"))][...] = np.int32(99)
    result = termitune("run", "swarmanoid", "--from", "part/world.vtkhdf", status=2)
    assert "grips are damaged" in result.stderr


def test_retrieval_needs_robots(termitune, tiny):
    assert "errand.nest" in termitune("run", tiny, "--set", "fitness.retrieval=1", status=2).stderr


def test_a_crowd_keeps_moving_because_it_avoids(termitune):
    small = ["foot-bot-crowd", "--set", "world.size=22 22 4", "--set", "caste.crowd.count=100"]
    avoiding, = termitune("run", *small).rows
    blind, = termitune("run", *small, "--set", "caste.crowd.tolerance=24").rows
    assert float(avoiding["fitness"]) > 0.95 > float(blind["fitness"])

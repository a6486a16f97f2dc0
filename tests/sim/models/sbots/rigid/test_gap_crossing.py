"""The experiment gap-crossing and its controller, through the program."""

import csv

import pytest


@pytest.fixture(autouse=True, scope="module")
def needs_ode(module_termitune):
    result = module_termitune("run", "gap-crossing", "--steps", 0, status=None)
    if result.returncode == 2 and "need ODE" in result.stderr:
        pytest.skip("this build has no rigid bodies")


def run(termitune, *arguments, **settings):
    """The score's details and the hash, a dict a seed."""
    overrides = [f"--set=caste.sbots.{key}={value}" for key, value in settings.items()]
    result = termitune("run", "gap-crossing", *arguments, *overrides)
    assert result.stderr == ""
    return [{key.removeprefix("crossing."): value for key, value in row.items()}
            for row in result.rows]


def test_one_alone_falls_in(termitune):
    rows = run(termitune, "--seeds", "1-3", count=1)
    assert [(row["crossed"], row["fallen"]) for row in rows] == [("0", "1")] * 3


def test_a_chain_crosses_with_switching_as_in_the_detailed_model(termitune):
    for seed in 3, 5:
        switching, = run(termitune, "--seed", seed, "--steps", 180)
        detailed, = run(termitune, "--seed", seed, "--steps", 180, detail="detailed")
        assert switching["crossed"] == detailed["crossed"] == "1"
        assert float(switching["crossed_at"]) == pytest.approx(float(detailed["crossed_at"]), abs=1)


def test_without_grippers_the_robots_do_not_get_over(termitune):
    row, = run(termitune, front_arm="off", patience=8)
    assert row["over"] == "0" and int(row["fallen"]) > 0


def test_a_run_stored_over_the_gap_goes_on_exactly(termitune):
    whole, = run(termitune, "--steps", 150)
    termitune("run", "gap-crossing", "--steps", 125, "--out", "half")
    rest, = termitune("run", "gap-crossing", "--steps", 150, "--from", "half/world.vtkhdf").rows
    assert rest["state_hash"] == whole["state_hash"]


@pytest.mark.parametrize("steps, grips", [(125, 3), (250, 0)])
def test_the_chain_holds_over_the_gap_and_lets_go_beyond(termitune, tmp_path, steps, grips):
    termitune("run", "gap-crossing", "--steps", steps, "--out", "out")
    with open(tmp_path / "out" / "s_bots.csv", newline="") as file:
        robots = list(csv.DictReader(file))
    assert len({robot["front_holds"] for robot in robots} - {""}) == grips
    for robot in robots:
        spent = [int(value) for key, value in robot.items() if key.endswith("_steps")]
        assert sum(spent) == steps and spent[0] > 0 and spent[1] > 0


def test_seeds_repeat_for_any_number_of_ranks(termitune):
    arguments = "run", "gap-crossing", "--seeds", "1-4", "--steps", 120
    assert termitune(*arguments).stdout == termitune(*arguments, ranks=3).stdout

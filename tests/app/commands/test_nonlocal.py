"""`check` and the reports name the senses that are not local."""

import re

import pytest

FORMULAS = """[world]
size = 16 16 8
ground = 2
[pheromone.scent]
[caste.ants]
strategy = formula
"""


def named(termitune, experiment, *sets):
    said = termitune("check", experiment, "--trial", 0, *(f"--set={each}" for each in sets)).stderr
    return re.findall(r"caste\.\w+\.(\S+) (?:uses|reads `(\w+)`,) a sense that is not local", said)


def test_the_shipped_experiments_are_told_apart(termitune):
    assert named(termitune, "royal-chamber") == named(termitune, "trails") == []
    assert [key for key, _ in named(termitune, "pillars")] == [
        "pickup_lowest", "pickup_highest", "deposit_highest"]
    assert named(termitune, "wayfinding") == [("home", "")]
    assert ("cohesion_urge", "") in named(termitune, "ridge")


def test_the_list_of_parameters_marks_them(termitune):
    marked = {row["key"].split(".")[-1] for row in termitune("list", "parameters").rows
              if row["local"] == "no"}
    assert {"deposit_lowest", "pickup_highest", "homing"} <= marked and "speed" not in marked


@pytest.mark.parametrize("sets", [
    ["caste.builders.deposit_lowest=0"],
    ["search.caste.builders.deposit_lowest=real -1 1"],
    ["change.a.step=5", "change.a.key=caste.builders.deposit_lowest", "change.a.value=2"],
    ["scenario.a.world.steps=9", "scenario.b.caste.builders.deposit_lowest=2"]])
def test_any_way_to_switch_one_on_counts(termitune, tiny, sets):
    assert named(termitune, tiny, *sets) == [("deposit_lowest", "")]


def test_a_network_counts_only_with_that_sense(termitune):
    name, key = "royal-chamber-neural", "caste.builders.sense"
    assert named(termitune, name, f"{key}=sun") == []
    assert named(termitune, name, f"{key}=height") == [("sense", "height")]
    assert named(termitune, name, f"search.{key}=choice touch height") == [("sense", "height")]


def test_a_formula_counts_by_its_names(termitune, tmp_path):
    (tmp_path / "a.ini").write_text(FORMULAS)
    rule = "caste.ants.deposit=(height < 3) * scent"
    assert named(termitune, "a.ini", rule) == [("deposit", "height")]
    assert named(termitune, "a.ini", "caste.ants.memory.clock=step", "caste.ants.pace=clock") == [
        ("memory.clock", "step")]
    assert named(termitune, "a.ini", "caste.ants.deposit=touch * scent") == []
    for own in "[constants]\nheight = 2", "[pheromone.height]", "[caste.ants.memory]\nheight = 1":
        (tmp_path / "a.ini").write_text(FORMULAS + own)
        assert named(termitune, "a.ini", rule) == []


def test_reports_name_them(termitune, tiny, tmp_path):
    key = "caste.builders.deposit_highest"
    termitune("sweep", tiny, "--grid", f"{key}=3,inf", "--no-report", "--out", "sweep")
    for out, value in ("search", 3), ("local", "inf"):
        termitune("evolve", tiny, "--budget", 8, "--set", f"{key}={value}", "--no-report",
                  "--out", out)
    for out in "sweep", "search", "local":
        termitune("report", out, "--no-pictures")
        page = (tmp_path / out / "report.html").read_text()
        assert bool(re.search(rf"not local.*\n<li><code>{key}<", page)) == (out != "local")

"""Every shipped experiment is described, valid and runs; the thesis's keep to its mechanisms."""

import configparser
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "experiments"
NAMES = sorted(str(path.relative_to(FOLDER).with_suffix("")) for path in FOLDER.rglob("*.ini"))
BRIEF = "--set", "world.steps=20"  # `check` simulates too, to estimate the time


@pytest.mark.parametrize("name", NAMES)
def test_it_is_described_checks_and_runs(termitune, name):
    assert (FOLDER / f"{name}.ini").read_text().startswith("# ")
    checked = termitune("check", name, *BRIEF, status=None)
    if checked.returncode == 2 and "need ODE" in checked.stderr:
        pytest.skip("this build has no rigid bodies")
    assert checked.returncode == 0 and "[world]" in checked.stdout, checked.stderr
    (row,) = termitune("run", name, *BRIEF).rows
    assert 0 <= float(row["fitness"]) <= 1


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("thesis/")])
def test_it_has_only_the_mechanisms_of_the_thesis(termitune, name):
    settings = configparser.ConfigParser(inline_comment_prefixes="#", interpolation=None)
    settings.read_string(termitune("check", name, *BRIEF).stdout)

    def sections(kind):
        return [settings[section] for section in settings if section.split(".")[:-1] == [kind]]

    assert settings["world"]["edges"] == "centre"
    (caste,) = sections("caste")
    assert caste["rule"] == "range"
    for key in "turn_noise", "climb_empty", "climb_loaded", "homing":
        assert caste.getfloat(key) == 0
    assert sections("pheromone")
    for pheromone in sections("pheromone"):
        assert pheromone["phase"] == "gas"
        assert (pheromone.getfloat("decay"), pheromone.getfloat("permeability")) == (0, 1)


def test_reproduce_rewrites_only_its_own_rows(termitune, root, tmp_path):
    page = Path(shutil.copy(root / "docs" / "thesis.md", tmp_path))
    before = page.read_text().splitlines()
    printed = subprocess.run(
        [sys.executable, root / "scripts" / "reproduce.py", "cleaners", "--seeds", "2",
         "--update", tmp_path], env={**os.environ, "TERMITUNE": str(termitune.binary)},
        stdout=subprocess.PIPE, text=True, check=True).stdout
    assert printed.endswith("3 of 3 reproduce.\n")
    changed = [new for old, new in zip(before, page.read_text().splitlines(), strict=True)
               if new != old]
    assert len(changed) == 3
    for row in changed:
        claim, figure, verdict = row.strip("| ").split(" | ")
        assert f"{verdict:6} {claim}\n       {figure}\n" in printed

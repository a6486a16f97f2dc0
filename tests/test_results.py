"""results/ must stay what the present program gives."""

import csv
from pathlib import Path

import pytest

RESULTS = Path(__file__).parent.parent / "results"
FOLDERS = sorted(path.parent for path in RESULTS.glob("*/best.ini"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_first_validation_seed_repeats(termitune, folder):
    with open(folder / "validation.csv", newline="") as file:
        stored = next(csv.DictReader(file))
    scenario = ["--scenario", stored["scenario"]] if stored.get("scenario") else []
    result = termitune("run", folder / "best.ini", "--seed", stored["seed"], *scenario, status=None)
    if (folder / "one-machine").exists():
        if "ODE" in result.stderr and result.returncode == 2:
            pytest.skip("this build has no rigid bodies")
        assert float(result.rows[0]["fitness"]) == pytest.approx(float(stored["fitness"]), abs=0.2)
    else:
        assert result.returncode == 0, result.stderr
        assert result.rows[0]["fitness"] == stored["fitness"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_result_is_complete(folder):
    assert "termitune evolve" in (folder / "command.txt").read_text()
    assert (folder / "generations.csv").exists() and list(folder.glob("*.png"))

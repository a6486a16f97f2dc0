"""format-1/ is a search folder of the first release. Every later version must open it."""

import csv
import shutil

import pytest


@pytest.fixture
def stored(root, tmp_path):
    return shutil.copytree(root / "tests/study/evolve/format-1", tmp_path / "stored")


def rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def test_it_gives_a_report_with_its_validated_fitness(termitune, stored):
    termitune("report", stored, "--no-pictures")
    assert "0.182" in (stored / "report.html").read_text()


def test_its_recommendation_runs_and_starts_a_new_search(termitune, stored):
    assert float(termitune("run", stored / "best.ini").rows[0]["fitness"]) > 0
    termitune("evolve", stored / "experiment.ini", "--no-report", "--out", "new",
              "--set", f"optimizer.start={stored}")
    first = rows(termitune.folder / "new/evaluations.csv")[0]
    assert first["caste.builders.count"] == rows(stored / "best.csv")[0]["caste.builders.count"]

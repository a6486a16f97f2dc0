"""Rules are grown for a formula, in a world so small that a run takes two milliseconds."""

import numpy as np
import pytest

from tests.support.reporting import Report, column, table

GOAL = """\
[world]
size = 14 14 14
ground = 3
steps = 400
[score.spire]
formula = {}
[fitness]
spire = 1
[optimizer]
validation = 6
"""
SPIRE = "min(structure.top / 7, 1) * min(30 / max(structure.footprint, 1), 1)"


def design(termitune, formula, budget, *more, sections=""):
    (termitune.folder / "goal.ini").write_text(GOAL.format(formula) + sections)
    result = termitune("design", "goal.ini", "--budget", budget, "--out", "out", *more)
    return termitune.folder / "out", result


@pytest.fixture(scope="module")
def spire(module_termitune):
    return design(module_termitune, SPIRE, 600)[0]


def test_it_does_far_better_than_small_random_sets_of_rules(termitune, spire):
    founders = column(table(spire / "tryouts.csv"), "fitness", stage="founding")
    runs = column(termitune("run", spire / "best.ini", "--seeds", "1-6").rows, "fitness")
    assert np.mean(runs) > max(0.6, 2 * np.mean(founders))


def test_it_adds_no_source_and_reads_no_height(spire):
    for text in (spire / "best.ini").read_text(), (spire / "tryouts.csv").read_text():
        assert not any(word in text for word in ("source.", "_highest", "_lowest", "homing"))
    assert "The agents organise this themselves" in Report(spire).text


def test_no_seed_of_the_validation_was_seen(spire):
    seen = {row["seed"] for name in ("tryouts.csv", "evaluations.csv")
            for row in table(spire / name)}
    assert not seen & {row["seed"] for row in table(spire / "validation.csv")}


def test_a_goal_that_any_swarm_meets_is_left_with_no_mechanism(termitune):
    folder, result = design(termitune, "structure.volume > 5", 300, "--no-report")
    assert len((folder / "rules.txt").read_text().splitlines()) == 1
    assert "[pheromone" not in (folder / "best.ini").read_text()
    assert "neither a template nor self-organisation" in result.stderr


def test_a_limit_is_kept(termitune):
    folder, _ = design(termitune, "structure.volume", 200, "--no-report",
                       sections="[limit.low]\nof = structure.top\nat_most = 4\n")
    runs = table(folder / "validation.csv")
    assert np.mean(column(runs, "structure.top")) <= 4 and min(column(runs, "fitness")) > 20

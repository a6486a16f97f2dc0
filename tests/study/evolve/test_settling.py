"""Without a stated budget, a search ends when more runs would gain less than the noise."""
from tests.support.reporting import objective, table

SQUARE = "x = real -1 1\ny = real -1 1"
HILL = "0.02 * noise + 1 / (1 + 8 * (x * x + y * y))"


def search(termitune, *arguments):
    said = termitune(*arguments, "--no-report").stderr
    out = termitune.folder / "out"
    notes = {row["key"]: row["value"] for row in table(out / "folder.csv")}
    return notes["ended_by"], len(table(out / "evaluations.csv")), said


def test_it_ends_at_the_top_and_a_raised_budget_is_spent(termitune, tmp_path):
    name = objective(tmp_path, "hill", HILL, SQUARE)
    reason, runs, said = search(termitune, "evolve", name, "--out", "out")
    assert reason == "settled" and runs < 1500 and "has settled" in said
    best, = table(tmp_path / "out/best.csv")
    assert 1 / (1 + 8 * (float(best["x"]) ** 2 + float(best["y"]) ** 2)) > 0.995
    termitune("evolve", "out/experiment.ini", "--out", "again", "--no-report")
    assert table(tmp_path / "again/evaluations.csv") == table(tmp_path / "out/evaluations.csv")
    assert search(termitune, "resume", "out", "--budget", 2100)[:2] == ("budget", 2100)


def test_a_stated_budget_is_spent(termitune, tmp_path):
    name = objective(tmp_path, "hill", HILL, SQUARE)
    assert search(termitune, "evolve", name, "--out", "out", "--budget", 2000)[:2] == (
        "budget", 2000)


def test_a_search_that_has_found_nothing_goes_on(termitune, tmp_path):
    name = objective(tmp_path, "flat", "noise", SQUARE)
    assert search(termitune, "evolve", name, "--out", "out")[:2] == ("budget", 2000)

"""A recommendation was tried, works, and without noise is the best that was run."""
import pytest

from tests.support.reporting import column, objective, table

SQUARE = "x = real -1 1\ny = real -1 1"
QUICK = "--set", "optimizer.validation=2", "--no-report"


def searches(termitune, name, seeds, *options):
    for seed in range(1, seeds + 1):
        termitune("evolve", name, "--seed", seed, "--out", f"o{seed}", *QUICK, *options)
        yield termitune.folder / f"o{seed}"


@pytest.mark.parametrize("budget", [12, 40, 100])
def test_the_best_guess_is_not_recommended_where_it_fails(termitune, tmp_path, budget):
    name = objective(tmp_path, "ring", '(x * x + y * y < 0.25 ? "nan" : x * x + y * y)', SQUARE,
                     "goal = minimise")
    for out in searches(termitune, name, 6, "--budget", budget):
        best, = table(out / "best.csv")
        assert {row["status"] for row in table(out / "evaluations.csv")
                if best.items() <= row.items()} == {"ok"}


@pytest.mark.parametrize("optimizer", ["", "algorithm = cmaes", "islands = 3\npopulation = 6"])
def test_without_noise_no_set_that_ran_is_better(termitune, tmp_path, optimizer):
    name = objective(tmp_path, "rough", 'sin(7919 * x * y + 31 * z) "," x',
                     "x = int 1 6\ny = int 1 6\nz = int 1 6",
                     "scores = fitness, heat\n[limit.cool]\nof = heat\nat_most = 4\n"
                     f"[optimizer]\n{optimizer}")
    for out in searches(termitune, name, 5, "--budget", 120):
        kept = [row for row in table(out / "evaluations.csv") if float(row["heat"]) <= 4]
        assert column(table(out / "validation.csv"), "fitness")[0] == max(column(kept, "fitness"))
        assert max(column([row for row in table(out / "generations.csv") if row["best"]],
                          "best")) <= max(column(kept, "fitness"))


def test_heavy_tails_do_not_make_a_lucky_set_win(termitune, tmp_path):
    cauchy = "sin(1e4 * noise) / cos(1e4 * noise)"
    name = objective(tmp_path, "wild", f"0.1 * {cauchy} - x * x - y * y", SQUARE)
    for out in searches(termitune, name, 12, "--budget", 600):
        best, = table(out / "best.csv")
        assert float(best["x"]) ** 2 + float(best["y"]) ** 2 < 0.1

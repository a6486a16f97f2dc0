"""The report of a search."""

import shlex
import shutil
import statistics
import subprocess

import pytest

from tests.support.reporting import Report, column, figures, objective, plot_texts, table

SEARCH = "x = real 0 1\ny = real 0 1\nz = log 1 100\nk = choice good poor"


@pytest.fixture(scope="module")
def tuned(module_termitune):
    """x has its optimum at 0.4, y at its upper bound, and z does nothing."""
    name = objective(module_termitune.folder, "hill",
                     '1 - 8 * (x - 0.4) ^ 2 + y / 2 - (v["k"] == "poor") + noise / 1000', SEARCH)
    module_termitune("evolve", name, "--budget", 600, "--out", "hill")
    return module_termitune.folder / "hill"


def test_it_opens_with_the_validated_fitness(tuned):
    fitness = column(table(tuned / "validation.csv"), "fitness")
    random = column(table(tuned / "probes.csv"), "fitness", phase="random")
    text = Report(tuned).text
    assert figures(text, "fitness of # on 20 seeds") == [statistics.mean(fitness)]
    assert figures(text, "reach # on average") == [statistics.mean(random)]
    assert "bound of the searched range for y (upper)" in text


def test_safe_ranges_are_the_known_ones(tuned):
    report = Report(tuned)
    reach = (1.5 / 10 / 8) ** 0.5
    low, high = map(float, report.row("x")[2].split(" to "))
    assert (low, high) == pytest.approx((0.4 - reach, 0.4 + reach), abs=0.01)
    assert report.row("z")[2] == "all searched"
    assert report.row("k")[1:3] == ["good", "good"]
    assert [key for key in report.plots["importance"] if len(key) == 1 and key.isalpha()] == [
        "x", "k", "y", "z"]


def test_every_parameter_has_labelled_plots(tuned):
    plots = Report(tuned).plots
    assert {"evaluations", "fitness"} <= set(plots["convergence"])
    for key in "xyzk":
        assert {key, "evaluations"} <= set(plots[f"population-{key}"])
        assert {key, "fitness"} <= set(plots[f"drift-{key}"])


def test_a_script_can_be_edited_and_run_again(tuned, tmp_path):
    plots = shutil.copytree(tuned / "plots", tmp_path / "plots")
    script = plots / "convergence.gp"
    script.write_text(script.read_text().replace('"evaluations"', '"runs so far"'))
    subprocess.run(["gnuplot", script.name], cwd=plots, check=True)
    assert "runs so far" in plot_texts((plots / "convergence.svg").read_bytes())


def test_its_command_repeats_a_search_whose_budget_was_raised(termitune, tmp_path):
    name = objective(tmp_path, "a", "x + noise / 10", "x = real 0 1")
    termitune("evolve", name, "--budget", 40, "--seed", 7, "--out", "a", "--no-report")
    termitune("resume", "a", "--budget", 70, "--no-report")
    termitune("report", "a")
    for command in Report(tmp_path / "a").commands[0].split(" && "):
        termitune(*shlex.split(command)[1:], "--no-report", cwd=tmp_path / "a")
    assert table(tmp_path / "a/again/evaluations.csv") == table(tmp_path / "a/evaluations.csv")


def test_without_gnuplot_a_search_finishes_and_the_plots_come_later(termitune, tiny, tmp_path):
    result = termitune("evolve", tiny, "--budget", 20, "--set", "optimizer.validation=2",
                       "--out", "a", env={"PATH": str(tmp_path)})
    assert "gnuplot" in result.stderr and "termitune report a" in result.stderr
    report = Report(tmp_path / "a")
    assert not report.plots and "own values reach" in report.text
    assert {"step 60", "queen"} <= set(report.pictures)
    assert "the search had nothing to go by" in report.text

    termitune("report", "a", "--pdf", "--no-pictures")
    report = Report(tmp_path / "a")
    assert "convergence" in report.plots and not report.pictures
    assert (tmp_path / "a/plots/convergence.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("rows", [0, 50])
def test_a_stopped_search_has_a_provisional_report(termitune, tuned, tmp_path, rows):
    folder = tmp_path / "cut"
    folder.mkdir()
    shutil.copy(tuned / "experiment.ini", folder)
    notes = (tuned / "folder.csv").read_text()
    (folder / "folder.csv").write_text(notes.replace("finished", "unfinished"))
    lines = (tuned / "evaluations.csv").read_text().splitlines(keepends=True)
    (folder / "evaluations.csv").write_text("".join(lines[:rows + 1]) + "50,0,12")
    termitune("report", "cut")
    report = Report(folder)
    assert f"After {rows} evaluations there is no validated answer" in report.text
    assert "termitune resume cut" in report.text
    assert ("convergence" in report.plots) == (rows > 0)


def test_failures_limits_and_scenarios_are_told(termitune, tmp_path):
    name = objective(tmp_path, "a", '(x > 0.8 ? "nan" : x - v["wind"])', "x = real 0 1",
                     "[scenario.calm]\nwind = 0\n[scenario.windy]\nwind = 0.25\n"
                     "[limit.modest]\nof = fitness\nat_most = 2\n[optimizer]\nscenarios = worst")
    termitune("evolve", name, "--budget", 100, "--out", "a")
    report = Report(tmp_path / "a")
    best = float(table(tmp_path / "a/best.csv")[0]["x"])
    assert figures(report.text, "fitness of # on") == [best - 0.25]
    assert figures(report.row("calm")[1]) == [best]
    assert "is kept in 40 of the 40 runs" in report.text
    failed = sum(row["status"] == "nan" for file in ("evaluations.csv", "probes.csv")
                 for row in table(tmp_path / "a" / file))
    assert report.row("Failures")[1].startswith(f"{failed} gave a score that is not a number")


def test_a_folder_without_results_is_refused(termitune, tmp_path):
    termitune("report", ".", status=2)
    assert not list(tmp_path.iterdir())


def test_a_finished_search_that_lost_rows_keeps_its_report(termitune, tuned, tmp_path):
    folder = shutil.copytree(tuned, tmp_path / "cut")
    rows = (folder / "evaluations.csv").read_text().splitlines(keepends=True)
    (folder / "evaluations.csv").write_text("".join(rows[:40]))
    before = (folder / "report.html").read_bytes()
    assert "has 39 rows" in termitune("report", folder, status=2).stderr
    assert (folder / "report.html").read_bytes() == before


def test_a_swarm_that_moves_no_soil_is_shown_from_above(termitune, tmp_path):
    termitune("evolve", "wayfinding", "--budget", 4, "--set", "world.steps=50", "--set",
              "optimizer.validation=2", "--out", "out")
    text = Report(tmp_path / "out").text
    assert "from above on the right" in text and "cut" not in text.lower().split()

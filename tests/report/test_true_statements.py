"""What a report advises, tried as its reader would try it."""

import resource
import shlex
import signal

import h5py
import pytest

from tests.report.read_back import CASES
from tests.support.reporting import Report, column, figures, objective, table

NARROW = "1 / (1 + ((x - 440.4) / 0.2) ^ 2)"
BAND = "exp(-log(x / 0.01) ^ 2 / 9 - log(y / 0.03) ^ 2)"


def fitness_with(termitune, *settings):
    rows = termitune("run", "out/best.ini", "--seeds", "1-8",
                     *(word for setting in settings for word in ("--set", setting))).rows
    return sum(column(rows, "fitness")) / len(rows)


@pytest.mark.parametrize("formula, search, more", [
    (BAND, "x = log 0.001 0.1\ny = ratio x 1.05 30", ""),
    ("2 + (x - 3) ^ 2 + noise / 100", "x = real -10 10", "goal = minimise"),
    ("-5 - (x - 3) ^ 2", "x = real -10 10", ""),
    ("1000 - (x - 3) ^ 2", "x = real -10 10", ""),
    (NARROW, "x = real 439 442", "")], ids=["ratio", "cost", "negative", "offset", "narrow"])
def test_the_ends_of_a_safe_range_lose_what_the_page_says(termitune, tmp_path, formula, search,
                                                          more):
    termitune("evolve", objective(tmp_path, "a", formula, search, more), "--budget", 250,
              "--out", "out")
    report = Report(tmp_path / "out")
    worst, = figures(report.text, f"stays at or {'below' if more else 'above'} #")
    best = fitness_with(termitune)
    _, value, safe, _ = report.row("x")
    for typed, least, most in (value, -0.05, 0.05), *((end, 0.7, 1.06) for end in figures(
            safe, "# to #")):
        assert least <= (fitness_with(termitune, f"x={typed}") - best) / (worst - best) <= most


def test_a_noisy_limit_ends_only_the_range_that_it_depends_on(termitune, tmp_path):
    formula = '1 - (x - 0.38) ^ 2 "," x + sin(seed) / 20'
    name = objective(tmp_path, "a", formula, more=CASES["limit"].more)
    termitune("evolve", name, "--budget", 300, "--out", "out")
    report = Report(tmp_path / "out")
    assert "not in every run" in report.text
    assert report.row("y")[2] == "all searched"
    assert 0.37 < figures(report.row("x")[2], "to #")[0] < 0.405


def test_own_values_that_break_a_limit_are_not_called_better(termitune, tiny, tmp_path):
    tiny.write_text(tiny.read_text().replace("chamber_closure = 1", "crowd = 1")
                    .replace("count = 20", "count = 30")
                    + "[score.crowd]\nformula = caste.builders.count / 30 + 0 * structure.top\n"
                    "[limit.few]\nof = crowd\nat_most = 0.5\n[optimizer]\nvalidation = 2\n")
    termitune("evolve", tiny, "--budget", 30, "--set", "world.steps=1", "--out", "out")
    text = Report(tmp_path / "out").text
    assert "own values reach 1 on the same seeds (this set breaks a limit), and rank below" in text
    assert "keep them" not in text


def test_a_comparison_tells_near_figures_apart(termitune, tmp_path):
    names = [objective(tmp_path, name, f"{level} + x / 1000", "x = real 0 1")
             for name, level in (("a", 100.02), ("b", 100.01))]
    termitune("compare", *names, "--repeats", 4, "--budget", 20, "--robustness", 0, "--out", "out")
    first, second = figures(Report(tmp_path / "out").text, "a fitness of # against #")
    assert float(first) - float(second) == pytest.approx(0.01, abs=0.002)


def test_failures_do_not_shrink_the_indices(termitune, tmp_path):
    name = objective(tmp_path, "a", '(x > y ? "nan" : x + y)')
    result = termitune("sweep", name, "--sensitivity", 256, "--out", "out", "--no-report")
    assert sum(column(result.rows, "total")) >= 1
    assert "count a failure as the worst fitness" in result.stderr


@pytest.mark.parametrize("optimizer, file", [
    ("algorithm = nsga2\nobjectives = left right", "pareto.csv"),
    ("algorithm = map-elites\nmap_x = left\nmap_y = right", "archive.csv")])
def test_a_member_is_listed_and_its_command_runs_it(termitune, tmp_path, optimizer, file):
    name = objective(tmp_path, "a", 'x "," 1 - x * x', "x = real 0 1",
                     f"scores = left, right\n[optimizer]\n{optimizer}")
    termitune("evolve", name, "--budget", 200, "--out", "out")
    report = Report(tmp_path / "out")
    assert {"left", "right"} <= {
        text.split(" ")[0] for text in report.plots["pareto-1-2" if "nsga2" in optimizer else
                                                    "archive"]}
    header = report.row("Row of")
    listed = dict(zip(header, report.rows[report.rows.index(header) + 1], strict=True))
    member = table(tmp_path / "out" / file)[int(listed[header[0]]) - 1]
    for name in "fitness", "right", "x":
        assert figures(listed[name]) == [float(member[name])]
    again = termitune(*shlex.split(report.commands[0])[1:], cwd=tmp_path / "out").rows[0]
    assert float(again["right"]) == pytest.approx(float(member["right"]))


def test_a_stored_verdict_that_ignored_a_limit_is_corrected(termitune, tmp_path):
    name = CASES["limit"].write(tmp_path)
    breaking = (tmp_path / name).read_text().replace("x = real 0 1", "x = real 0.7 1")
    (tmp_path / "b.ini").write_text(breaking)
    termitune("compare", name, "b.ini", "--repeats", 4, "--budget", 30, "--robustness", 0, "--out",
              "out", "--no-report")
    stored = tmp_path / "out/comparison.csv"
    stored.write_text(stored.read_text().replace("a is better", "b is better"))
    assert "says 'b is better', but" in termitune("report", "out").stderr


def test_a_comparison_whose_set_up_failed_can_be_started_again(termitune, tmp_path):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    name = CASES["maximise"].write(tmp_path)
    arguments = "compare", name, name, "--budget", 4, "--repeats", 2, "--out", "out", "--no-report"
    termitune(*arguments, preexec_fn=limit_files, restore_signals=False, status=1)
    termitune(*arguments)
    assert {path.name for path in (tmp_path / "out/searches/a").iterdir()} == {"1", "2"}


def test_a_mistyped_name_gets_no_hint_about_worlds(termitune, tmp_path):
    message = termitune("run", CASES["maximise"].write(tmp_path), "--set", "xx=1", status=2).stderr
    assert "the nearest is 'x'" in message and "world" not in message


def test_score_speaks_of_history_only_where_a_cell_needs_it(termitune, tiny, tmp_path):
    termitune("run", tiny, "--out", "run")
    with h5py.File(tmp_path / "run/world.vtkhdf", "a") as file:
        del file["state"]
    assert "left empty" in termitune("score", tiny, "run/world.vtkhdf").stderr
    tiny.write_text(tiny.read_text().replace("chamber_closure", "structure"))
    assert termitune("score", tiny, "run/world.vtkhdf").stderr == ""

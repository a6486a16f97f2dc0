"""Comparisons of experiments by repeated searches."""

import shlex
import shutil

import numpy
import pytest
from scipy import stats

from tests.support.reporting import Report, column, objective, table

FILES = "comparison.csv", "searches.csv", "robustness.csv"
SMALL = "--budget", 30, "--set", "optimizer.validation=4"


def hill(folder, name, lift=0):
    return objective(folder, name, 'v["lift"] - (x - 0.5) ^ 2 - v["wind"] + noise / 100',
                     "x = real 0 1", f"[values]\nlift = {lift}\nwind = 0")


@pytest.fixture(scope="module")
def compared(module_termitune):
    folder = module_termitune.folder
    low, high = hill(folder, "low"), hill(folder, "high", lift=0.3)
    module_termitune("compare", low, high, low, *SMALL, "--repeats", 5, "--robustness", 2,
                     "--margin", 0.1, "--condition", "wind=0.25", "--out", "c")
    return folder / "c"


def test_the_statistics_are_scipys_on_the_searches(compared):
    searches = table(compared / "searches.csv")
    pairs = table(compared / "comparison.csv")
    assert len({row["seed"] for row in searches}) == 15
    for pair in pairs:
        a, b = (column(searches, "fitness", experiment=pair[side]) for side in "ab")
        test = stats.permutation_test((a, b), lambda x, y, axis: x.mean(axis) - y.mean(axis),
                                      vectorized=True, n_resamples=numpy.inf)
        assert float(pair["difference"]) == pytest.approx(test.statistic)
        assert float(pair["uncorrected_p_value"]) == pytest.approx(test.pvalue)
        assert float(pair["effect_size"]) == pytest.approx(
            2 * stats.mannwhitneyu(a, b).statistic / 25 - 1)
        at_the_edge = stats.ttest_ind(numpy.array(a) - float(pair["ci_low"]), b, equal_var=False)
        assert at_the_edge.pvalue == pytest.approx(0.05)
    assert float(pairs[0]["p_value"]) == pytest.approx(3 * 2 / 252)
    assert [(pair["a"], pair["b"], pair["verdict"]) for pair in pairs] == [
        ("low", "high", "high is better"), ("low", "low-2", "equivalent"),
        ("high", "low-2", "high is better")]


def test_each_search_counts_once_with_its_validated_mean(compared):
    seeds = set()
    for search in table(compared / "searches.csv"):
        folder = compared / "searches" / search["experiment"] / search["repeat"]
        runs = table(folder / "validation.csv")
        assert float(search["fitness"]) == pytest.approx(numpy.mean(column(runs, "fitness")))
        assert len(table(folder / "evaluations.csv")) == 30
        seeds.add(tuple(column(runs, "seed")))
    assert len(seeds) == 1


def test_robustness_moves_the_values_and_changes_the_conditions(compared):
    runs = [row for row in table(compared / "robustness.csv")
            if (row["experiment"], row["repeat"]) == ("high", "2")]
    best = float(table(compared / "searches/high/2/best.csv")[0]["x"])
    moved = [(float(row["level"]), 100 * abs(float(row["values"][len("x="):]) / best - 1))
             for row in runs if row["test"] == "perturbed"]
    assert [level for level, _ in moved[::2]] == [1, 2, 5, 10, 20, 50]
    assert all(change == pytest.approx(level) for level, change in moved)
    assert column(runs, "fitness", test="condition") == pytest.approx(
        [0.05 - (best - 0.5) ** 2] * 2, abs=0.011)
    report = Report(compared)
    assert {"fitness", "progress", "perturbed", "conditions"} == set(report.plots)
    assert "high is better than low" in report.text
    assert report.row("values.lift")[1:] == ["0", "0.3", "0"]


def test_adding_repeats_on_other_ranks_gives_the_bytes_of_one_run(module_termitune, compared):
    command = shlex.split(Report(compared).commands[0].replace("--repeats 5", "--repeats 2"))
    assert "no difference can be shown" in module_termitune(*command[1:], "--no-report").stderr
    module_termitune("resume", "again", "--repeats", 5, "--no-report", ranks=2)
    for file in FILES:
        assert (compared.parent / "again" / file).read_bytes() == (compared / file).read_bytes()
    assert "only be raised" in module_termitune("resume", "again", "--repeats", 4, status=2).stderr


def test_an_unfinished_comparison_has_a_report_and_resumes(termitune, compared, tmp_path):
    cut = shutil.copytree(compared, tmp_path / "cut")
    for file in FILES:
        (cut / file).unlink()
    (cut / "searches/high/4/folder.csv").unlink()
    shutil.rmtree(cut / "searches/low/5")
    termitune("report", "cut")
    assert Report(cut).row("high")[1] == "4"
    termitune("resume", "cut", "--no-report")
    for file in FILES:
        assert (cut / file).read_bytes() == (compared / file).read_bytes()


def test_a_common_test_condition_replaces_those_of_the_tuning(termitune, tmp_path):
    files = hill(tmp_path, "low"), hill(tmp_path, "high", lift=5)
    termitune("compare", *files, *SMALL, "--repeats", 2, "--robustness", 0, "--no-report",
              "--test", "values.lift=1", "--out", "c")
    searches = table(tmp_path / "c/searches.csv")
    assert column(searches, "fitness") == pytest.approx([1] * 4, abs=0.1)
    assert column(searches, "fitness_as_tuned") == pytest.approx([0, 0, 5, 5], abs=0.1)


def test_an_objectives_test_names_a_known_value(termitune, tmp_path):
    both = hill(tmp_path, "a"), hill(tmp_path, "b")
    said = termitune("compare", *both, "--test", "values.lfit=1", "--out", "c", status=2).stderr
    assert "the nearest is 'lift'" in said
    termitune("compare", *both, *SMALL, "--repeats", 2, "--robustness", 0, "--no-report",
              "--test", "lift=1", "--out", "c")
    assert column(table(tmp_path / "c/searches.csv"), "fitness") == pytest.approx([1] * 4, abs=0.1)


def test_one_search_cannot_get_more_budget_than_the_others(termitune, compared):
    said = termitune("resume", compared / "searches/high/1", "--budget", 60, status=2).stderr
    assert "comparison" in said


def test_worlds_get_default_conditions_and_a_warning_if_they_differ(termitune, tiny, tmp_path):
    (tmp_path / "short.ini").write_text(tiny.read_text().replace("steps = 60", "steps = 30"))
    result = termitune("compare", tiny, "short.ini", "--budget", 8, "--repeats", 2, "--set",
                       "optimizer.validation=2", "--robustness", 1, "--out", "c")
    assert "steps differ" in result.stderr and "worlds differ" not in result.stderr
    report = Report(tmp_path / "c")
    assert "steps differ" in report.text and "No difference shown" in report.text
    assert len(report.pictures) == 6
    count = int(table(tmp_path / "c/searches/tiny/1/best.csv")[0]["caste.builders.count"])
    values = [row["values"] for row in table(tmp_path / "c/robustness.csv")
              if row["test"] == "condition"]
    assert "pheromone.queen.wind.x=0.01" in values[0] and f"count={2 * count}" in values[2]
    assert "caste.builders.sensor_noise=0.1" in values[3]


def test_names_stay_text_in_the_page_the_plots_and_the_tables(termitune, tmp_path):
    names = ["=1+1 <em>é & 5%d", "`touch made` \"1' \\n_^@"]
    termitune("compare", *(hill(tmp_path, name) for name in names), *SMALL, "--repeats", 2,
              "--robustness", 0, "--out", "<out> `x`")
    report = Report(tmp_path / "<out> `x`")
    assert " and ".join(names) in report.text and "em" not in report.tags
    assert set(names) <= set(report.plots["fitness"]) & set(report.plots["progress"])
    assert shlex.split(report.commands[0])[2:4] == [f"{name}.ini" for name in names]
    assert table(tmp_path / "<out> `x`/comparison.csv")[0]["a"] == "'" + names[0]
    assert not list(tmp_path.rglob("made"))


@pytest.mark.parametrize("arguments, words", [
    (["--repeats", 1], "2 to"),
    (["--margin", "-1"], "above 0"),
    (["--condition", "caste.*.cuont=x2"], "no key matches"),
    (["--condition", "caste.builders.count=lots"], "lots"),
    (["--test", "world.stepz=5"], "world.steps"),
    (["missing.ini"], "missing.ini")])
def test_bad_input_is_refused_and_writes_nothing(termitune, tiny, tmp_path, arguments, words):
    assert words in termitune("compare", tiny, tiny, *arguments, "--out", "c", status=2).stderr
    assert not (tmp_path / "c").exists()

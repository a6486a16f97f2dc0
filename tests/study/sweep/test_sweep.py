"""Grids, tables and samples of parameter sets."""

import shlex
import shutil

import pytest
from scipy import stats

from tests.support.reporting import Report, column, objective, table

COUNT, DIFFUSION = "caste.builders.count", "pheromone.queen.diffusion"


def test_a_grid_has_every_combination_with_its_interval(termitune, tmp_path):
    name = objective(tmp_path, "a", "x + 10 * y + seed * seed")
    rows = termitune("sweep", name, "--grid", "x=1,2,3", "--grid", "y=4,5", "--seeds", "1-3",
                     "--out", "s").rows
    assert [(row["x"], row["y"]) for row in rows] == [(x, y) for x in "123" for y in "45"]
    runs = [42, 45, 50]
    assert column(table(tmp_path / "s/evaluations.csv"), "fitness", x="1", y="4") == runs
    expected = stats.t.interval(0.95, 2, sum(runs) / 3, stats.sem(runs))
    assert (float(rows[0]["ci_low"]), float(rows[0]["ci_high"])) == pytest.approx(expected)
    report = Report(tmp_path / "s")
    assert {"effect-x", "effect-y", "heat-1-2", "lines"} == set(report.plots)
    assert "fitness of 57.7" in report.text

    termitune(*shlex.split(report.commands[0])[1:], "--no-report", cwd=tmp_path / "s")
    assert table(tmp_path / "s/again/evaluations.csv") == table(tmp_path / "s/evaluations.csv")


def test_a_world_is_swept_as_run_runs_it_and_drawn(termitune, tiny, tmp_path):
    termitune("sweep", tiny, "--grid", f"{COUNT}=5,30", "--seeds", "3-3", "--out", "s")
    swept = table(tmp_path / "s/evaluations.csv")[1]
    alone = termitune("run", tiny, "--seed", 3, "--set", f"{COUNT}=30").rows[0]
    del alone["state_hash"]
    assert alone.items() <= swept.items()
    assert [text.split("\n")[0] for text in Report(tmp_path / "s").pictures] == ["5", "30"]


def test_sensitivity_finds_the_indices_of_the_ishigami_function(termitune, tmp_path):
    name = objective(tmp_path, "a", "sin(x) * (1 + z ^ 4 / 10) + 7 * sin(y) ^ 2",
                     "\n".join(f"{key} = real -3.14159265 3.14159265" for key in "xyz"))
    rows = termitune("sweep", name, "--sensitivity", 1024, "--out", "s").rows
    assert rows == table(tmp_path / "s/sensitivity.csv")
    assert column(rows, "first_order") == pytest.approx([0.3139, 0.4424, 0], abs=0.03)
    assert column(rows, "total") == pytest.approx([0.5576, 0.4424, 0.2437], abs=0.03)
    assert len(table(tmp_path / "s/evaluations.csv")) == 1024 * 5
    assert {"first order", "total"} <= set(Report(tmp_path / "s").plots["sensitivity"])


def test_a_cut_off_sample_resumes_to_the_same_bytes_on_other_ranks(termitune, tmp_path):
    name = objective(tmp_path, "a", "x + noise", "x = real 0 1\nk = choice a b",
                     "[scenario.one]\ny = 1\n[scenario.two]\ny = 2")
    termitune("sweep", name, "--sample", 16, "--seeds", "1-2", "--out", "whole", "--no-report")
    assert sorted(int(16 * x) for x in column(table(tmp_path / "whole/design.csv"), "x")) == list(
        range(16))
    cut = shutil.copytree(tmp_path / "whole", tmp_path / "cut")
    journal = (cut / "evaluations.csv").read_bytes()
    (cut / "evaluations.csv").write_bytes(journal[:len(journal) // 2])
    termitune("report", "cut")
    termitune("resume", "cut", "--no-report", ranks=2)
    for file in "evaluations.csv", "summary.csv":
        assert (cut / file).read_bytes() == (tmp_path / "whole" / file).read_bytes()


@pytest.mark.parametrize("text", [
    f"{COUNT},{DIFFUSION}\n5,0.05\n30,0.1\n",
    f"\ufeffMy sets;;\r\n;;\r\nRemark;{DIFFUSION.upper()};{COUNT}\r\n"
    "few;5,0E-02;5\r\n;;\r\n;0,1;30"])
def test_a_design_is_read_as_a_spreadsheet_saves_it(termitune, tiny, tmp_path, text):
    (tmp_path / "sets.csv").write_bytes(text.encode())
    rows = termitune("sweep", tiny, "--design", "sets.csv", "--no-report").rows
    assert [(row[COUNT], row[DIFFUSION]) for row in rows] == [("5", "0.05"), ("30", "0.1")]
    assert list(rows[0])[:3] == [DIFFUSION, COUNT, "fitness"]


@pytest.mark.parametrize("arguments, design, words", [
    ([], "", "one of --grid"),
    (["--sample", 4, "--grid", f"{COUNT}=1"], "", "one of --grid"),
    (["--grid", "caste.builders.cont=1"], "", COUNT),
    (["--grid", f"{COUNT}=5,many"], "", "many"),
    (["--grid", f"{COUNT}="], "", "no values"),
    (["--grid", f"{COUNT}=5", "--grid", f"{COUNT}=6"], "", "twice"),
    (["--sensitivity", 1000000], "", "too many"),
    (["--sample", 1000, "--seeds", "1-1000000"], "", "more than"),
    (["--design", "sets.csv"], f"{COUNT}\n5\n-1\n", "sets.csv:3"),
    (["--design", "sets.csv"], f"{COUNT},pheromone.queen.difusion\n5,0.1\n", DIFFUSION),
    (["--design", "sets.csv"], f"{COUNT}\n", "sets.csv")])
def test_a_bad_design_is_refused_and_writes_nothing(termitune, tiny, tmp_path, arguments, design,
                                                    words):
    (tmp_path / "sets.csv").write_text(design)
    assert words in termitune("sweep", tiny, *arguments, "--out", "s", status=2).stderr
    assert not (tmp_path / "s").exists()

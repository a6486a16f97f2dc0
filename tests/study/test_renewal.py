"""Folders of release 1.0 open, and go on without losing a row or mixing it with new ones."""

import re
import shutil
from pathlib import Path

import pytest

from tests.study.evolve.searching import table

OLD = Path(__file__).parent / "release-1.0"
CHAMBERS = Path(__file__).parent / "evolve/format-1"
FOLDERS = [CHAMBERS, *(OLD / name for name in ("search", "sweep", "chimneys", "comparison"))]


@pytest.fixture
def copy(tmp_path):
    return lambda source, name="old": shutil.copytree(source, tmp_path / name)


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def edit(path, pattern, replacement):
    path.write_text(re.sub(pattern, replacement, path.read_text()))


def stop(folder, rows):
    """Leaves what a kill does: some rows, a torn one, and no answer."""
    lines = (folder / "evaluations.csv").read_text().splitlines(keepends=True)
    (folder / "evaluations.csv").write_text("".join(lines[:rows + 1]) + lines[rows + 1][:9])
    for name in "validation.csv", "summary.csv", "best.csv", "best.ini":
        (folder / name).unlink(missing_ok=True)
    edit(folder / "folder.csv", "state,finished", "state,unfinished")


@pytest.mark.parametrize("source", FOLDERS, ids=lambda path: path.name)
def test_a_finished_folder_stays_as_it_is_and_gets_its_report(termitune, copy, source):
    folder = copy(source)
    assert termitune("resume", folder, "--no-report").rows
    termitune("report", folder, "--no-pictures")
    now = files(folder)
    assert "report.html" in now and not (folder / "earlier-1").exists()
    for name, was in files(source).items():
        # A sweep that nothing has outdated is summed up again, with today's columns.
        if source.name != "sweep" or name == "evaluations.csv":
            assert now[name] == was, name


def test_a_sweep_that_uses_nothing_new_resumes_to_the_same_bytes(termitune, copy):
    folder = copy(OLD / "sweep")
    stop(folder, 3)
    termitune("resume", folder, "--no-report")
    assert files(folder)["evaluations.csv"] == files(OLD / "sweep")["evaluations.csv"]
    assert not (folder / "earlier-1").exists()


def test_a_sweep_with_a_corrected_score_is_run_again(termitune, copy):
    folder = copy(OLD / "chimneys")
    stop(folder, 3)
    before = files(folder)
    assert "chamber_closure" in termitune("resume", folder, "--no-report").stderr
    assert files(folder / "earlier-1") == before
    old, new = table(OLD / "chimneys/evaluations.csv"), table(folder / "evaluations.csv")
    for was, now in zip(old, new, strict=True):
        assert now["chamber_closure.closure"] == was["fitness"]
        assert float(now["fitness"]) <= float(was["fitness"]) / 2


def test_a_search_with_a_corrected_score_starts_again_from_its_best(termitune, copy):
    folder = copy(CHAMBERS)
    termitune("resume", folder, "--budget", 60, "--no-report")
    assert files(folder / "earlier-1") == files(CHAMBERS)
    rows, [best] = table(folder / "evaluations.csv"), table(CHAMBERS / "best.csv")
    assert len(rows) == 60 and "chamber_closure.overhead" in rows[0]
    assert {key: rows[0][key] for key in best} == best
    for path in folder, folder / "earlier-1":
        termitune("report", path, "--no-pictures")
    assert "earlier-1" in (folder / "report.html").read_text()
    termitune("resume", folder, "--budget", 80, "--no-report")
    assert table(folder / "evaluations.csv")[:60] == rows and not (folder / "earlier-2").exists()


def test_rows_of_an_older_algorithm_count_towards_the_budget(termitune, copy):
    folder = copy(OLD / "search")
    assert "40 evaluations still hold" in termitune("resume", folder, "--budget", 100,
                                                    "--no-report").stderr
    assert files(folder / "earlier-1") == files(OLD / "search")
    assert len(table(folder / "evaluations.csv")) == 60


@pytest.mark.parametrize("rows", [0, 25])
def test_a_stopped_search_is_finished(termitune, copy, rows):
    folder = copy(OLD / "search")
    stop(folder, rows)
    before = files(folder)
    assert termitune("resume", folder).rows
    assert files(folder / "earlier-1") == before
    assert len(table(folder / "evaluations.csv")) == (32 if rows else 40)


def test_a_comparison_is_renewed_as_a_whole(termitune, copy):
    folder = copy(OLD / "comparison")
    part = folder / "searches/tube/2"
    edit(part / "folder.csv", "state,finished", "state,unfinished")
    before = files(folder)
    assert "part of a study" in termitune("resume", part, status=2).stderr
    termitune("resume", folder, "--repeats", 3, "--no-report")
    assert files(folder / "earlier-1") == before
    searches = table(folder / "searches.csv")
    assert len(searches) == 6 and all(float(row["fitness"]) < 0.5 for row in searches)
    termitune("report", folder / "earlier-1", "--no-pictures")


@pytest.mark.parametrize("wish", [("--budget", 30), ("--repeats", 3)])
def test_a_refused_wish_moves_nothing(termitune, copy, wish):
    folder = copy(CHAMBERS)
    termitune("resume", folder, *wish, status=2)
    assert files(folder) == files(CHAMBERS)


def test_a_renewal_that_was_killed_goes_on(termitune, copy):
    whole, killed = copy(CHAMBERS), copy(CHAMBERS, "killed")
    (killed / "earlier-1").mkdir()
    shutil.copy(killed / "folder.csv", killed / "earlier-1")
    (killed / "best.csv").rename(killed / "earlier-1/best.csv")
    edit(killed / "folder.csv", "state,finished", "state,unfinished\nrenewing,earlier-1")
    for folder in whole, killed:
        termitune("resume", folder, "--budget", 50, "--no-report")
    assert files(killed / "earlier-1") == files(CHAMBERS)
    assert files(killed)["evaluations.csv"] == files(whole)["evaluations.csv"]


def test_a_second_renewal_keeps_the_first(termitune, copy):
    folder = copy(CHAMBERS)
    termitune("resume", folder, "--budget", 41, "--no-report")
    edit(folder / "experiment.ini", r"scores = .*", "scores =")
    termitune("resume", folder, "--budget", 42, "--no-report")
    assert [len(table(folder / name / "evaluations.csv"))
            for name in ("earlier-1", "earlier-2", ".")] == [40, 41, 42]

"""A shape goes in, and what comes out is checked by running it."""

import configparser
import re
import shutil

import numpy as np
import pytest

from tests.support.reporting import Report, column, figures, table

QUICK = ["--budget", 30, "--set", "optimizer.validation=3", "--set", "world.steps=700"]
RESULTS = ["best.ini", "rules.txt", "tryouts.csv", "evaluations.csv", "validation.csv",
           "mechanisms.csv", "beacons.csv"]


def save_gate(folder):
    """Two posts of 3 x 4 under a lintel, 12 cells wide and 8 high."""
    cells = np.ones((8, 4, 12), bool)
    cells[:5, :, 3:9] = False
    np.save(folder / "gate.npy", cells)
    return "gate.npy"


def sources(folder):
    best = configparser.ConfigParser(inline_comment_prefixes="#", interpolation=None)
    best.read(folder / "best.ini")
    return [best[section] for section in best if section.startswith("source.")]


def results(folder):
    return {name: (folder / name).read_bytes() for name in RESULTS}


def design_gate(termitune, out, *more):
    return termitune("design", save_gate(termitune.folder), "--beacons", 3, *QUICK, "--out", out,
                     *more)


@pytest.fixture(scope="module")
def gate(module_termitune):
    design_gate(module_termitune, "gate")
    return module_termitune.folder / "gate"


def test_the_swarm_builds_the_shape_on_other_seeds_and_from_another_folder(termitune, gate):
    moved = shutil.copytree(gate, termitune.folder / "moved")
    assert len(sources(moved)) == 3
    for row in termitune("run", moved / "best.ini", "--seeds", "5-7").rows:
        assert float(row["fitness"]) > 0.6
        assert [row[f"shape_match.{name}"] for name in ("undermined", "breaks")] == ["0", "0"]


def test_more_beacons_fit_better(gate):
    rows = table(gate / "beacons.csv")
    assert column(rows, "beacons") == [1, 2, 3]
    assert column(rows, "iou")[2] > column(rows, "iou")[0] + 0.2


def test_the_rules_name_the_values_that_were_found(gate):
    rules, (best,) = (gate / "rules.txt").read_text(), table(gate / "best.csv")
    said = re.search(r"only where that is above ([\d.]+),", rules).group(1)
    assert float(said) == pytest.approx(float(best["constants.level"]), rel=0.01)
    assert "{" not in rules


def test_what_a_mechanism_adds_is_what_a_run_without_it_loses(termitune, gate):
    runs = termitune("run", gate / "best.ini", "--set", "constants.seek=0",
                     "--seeds", "2000000001-2000000003").rows
    (row,) = (row for row in table(gate / "mechanisms.csv") if row["mechanism"].startswith("seek"))
    assert float(row["fitness_without"]) == pytest.approx(np.mean(column(runs, "fitness")))


def test_the_report_shows_the_growth_and_calls_it_a_template(gate):
    report = Report(gate)
    mean = np.mean(column(table(gate / "validation.csv"), "fitness"))
    assert figures(report.text, "mean fitness of # on 3 seeds") == [mean]
    assert "This is a template that agents trace" in report.text and "beacons" in report.plots
    assert sum(name.startswith("step ") for name in report.pictures) == 6


def test_two_ranks_and_a_resume_while_drafting_give_the_same_design(termitune, gate):
    design_gate(termitune, "other", "--jobs", 2, "--no-report")
    other = termitune.folder / "other"
    assert results(other) == results(gate)
    for path in other.glob("*.csv"):
        if path.name not in ("folder.csv", "tryouts.csv"):
            path.unlink()
    (other / "tryouts.csv").write_bytes(b"".join(results(gate)["tryouts.csv"].splitlines(True)[:2]))
    notes = (other / "folder.csv").read_text().replace("state,finished", "state,unfinished")
    (other / "folder.csv").write_text(re.sub(r"^(drafted|budget),.*\n", "", notes, flags=re.M))
    termitune("resume", other, "--no-report")
    assert results(other) == results(gate)


def test_a_larger_budget_tunes_on_and_an_older_score_starts_again(termitune, gate):
    more = shutil.copytree(gate, termitune.folder / "more")
    termitune("resume", more, "--budget", 45, "--no-report")
    assert len(table(more / "tryouts.csv")) + len(table(more / "evaluations.csv")) == 45
    older = shutil.copytree(gate, termitune.folder / "older")
    for path in older / "goal.ini", older / "experiment.ini":
        path.write_text(re.sub(r"shape_match:\d+", "shape_match:1", path.read_text()))
    termitune("resume", older, "--budget", 31, "--no-report")
    assert results(older / "earlier-1") == results(gate)
    assert len(table(older / "tryouts.csv")) + len(table(older / "evaluations.csv")) == 31


def test_beacons_keep_below_a_height_on_hills(termitune):
    np.save(termitune.folder / "bank.npy", np.ones((4, 6, 12), bool))
    termitune("design", "bank.npy", "--beacons", 2, "--beacon-height", 1, *QUICK, "--no-report",
              "--set", "world.roughness=2", "--out", "bank")
    found = sources(termitune.folder / "bank")
    heights = [float(source[end].split("ground+")[1])
               for source in found for end in ("at", "to") if end in source]
    assert 1 <= len(found) <= 2 and max(heights) <= 1
    assert min(column(table(termitune.folder / "bank/validation.csv"), "fitness")) > 0.65


@pytest.mark.parametrize("arguments, cause", [
    (["missing.stl"], "there is no file 'missing.stl'"),
    (["royal-chamber"], "has a swarm already"),
    (["goals/dome", "--size", "20"], "--size and --up are for a shape's file"),
    (["teapot", "--budget", "5"], "at least 30 runs"),
    (["empty.ini"], "nothing to aim for"),
    (["cloud.ini"], "no part of the target stands on the ground"),
])
def test_what_cannot_be_designed_is_refused_before_anything_is_written(termitune, arguments, cause):
    (termitune.folder / "empty.ini").write_text("[world]\n")
    (termitune.folder / "cloud.ini").write_text("[target.it]\nat = 20 20 ground+9\nsize = 4 4 4\n")
    assert cause in termitune("design", *arguments, "--out", "out", status=2).stderr
    assert not (termitune.folder / "out").exists()

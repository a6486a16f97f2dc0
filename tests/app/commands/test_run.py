"""The commands run and score."""

import csv

import h5py
import numpy as np
import pytest

BUSY = ["--set", "caste.builders.pickup_chance=0.2", "--set", "caste.builders.deposit_chance=0.2"]


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def test_a_row_a_seed_and_each_seed_stands_alone(termitune, tiny):
    rows = termitune("run", tiny, "--seeds", "1-3").rows
    columns = list(rows[0])
    assert columns[:3] == ["seed", "fitness", "chamber_closure"] and columns[-1] == "state_hash"
    assert all(name.startswith("chamber_closure.") for name in columns[3:-1])
    assert [row["seed"] for row in rows] == ["1", "2", "3"]
    assert len({row["state_hash"] for row in rows}) == 3
    assert termitune("run", tiny).rows == rows[:1]
    assert termitune("run", tiny, "--seed", 3).rows == rows[2:]


def test_ranks_and_threads_change_nothing(termitune, tiny, tmp_path):
    alone = termitune("run", tiny, *BUSY, "--seeds", "4-6")
    assert termitune("run", tiny, *BUSY, "--seeds", "4-6", "--threads", 2).stdout == alone.stdout
    assert termitune("run", tiny, *BUSY, "--seeds", "4-6", "--out", "o", ranks=2).rows == alone.rows
    assert table(tmp_path / "o/runs.csv") == alone.rows
    assert len(list(tmp_path.glob("o/seed-[456]/world.vtkhdf"))) == 3


def test_logs_record_the_run_without_changing_it(termitune, tiny, tmp_path):
    logs = ["--scores-every", 20, "--tracks-every", 30, "--picture-every", 60]
    [row] = termitune("run", tiny, *BUSY, "--out", "ö u t", *logs).rows
    out = tmp_path / "ö u t"
    assert [row] == termitune("run", tiny, *BUSY).rows
    assert [row] == termitune("run", out / "experiment.ini").rows

    scores = table(out / "scores.csv")
    assert [entry.pop("step") for entry in scores] == ["0", "20", "40", "60"]
    assert scores[-1].items() <= row.items()
    assert scores[1].items() <= termitune("run", tiny, *BUSY, "--steps", 20).rows[0].items()

    tracks = table(out / "tracks.csv")
    assert len(tracks) == 3 * 20
    with h5py.File(out / "world.vtkhdf") as world:
        last = np.array([[entry[axis] for axis in "xyz"] for entry in tracks[-20:]], np.float32)
        assert np.array_equal(last, world["agents/position"])
        assert [float(entry["load"]) for entry in tracks[-20:]] == list(world["agents/load"])
    assert {p.name for p in out.glob("pictures/*")} == {"step-0000000.png", "step-0000060.png"}
    assert (out / "terrain.stl").stat().st_size and (out / "world.png").stat().st_size


def test_a_stored_run_goes_on_and_scores_as_if_never_stopped(termitune, tiny):
    [half] = termitune("run", tiny, *BUSY, "--seed", 7, "--steps", 25, "--out", "half").rows
    stored = ["run", tiny, *BUSY, "--from", "half/world.vtkhdf"]
    assert termitune(*stored).rows == termitune("run", tiny, *BUSY, "--seed", 7).rows
    assert "has the seed 7" in termitune(*stored, "--seed", 8, status=2).stderr
    assert "raise --steps" in termitune(*stored, "--steps", 24, status=2).stderr

    scored = termitune("score", tiny, "half/world.vtkhdf", *BUSY)
    del half["seed"], half["state_hash"]
    assert scored.rows == [half] and scored.stderr == ""


def test_terrain_from_elsewhere_is_scored_and_travels_with_the_results(termitune, tiny, tmp_path):
    z, y, x = np.indices((16, 24, 24))
    radius = np.sqrt((x - 12) ** 2 + (y - 12) ** 2 + (z - 4) ** 2)
    with h5py.File(tmp_path / "my #1 dome.h5", "w") as world:
        world["VTKHDF/PointData/terrain"] = (z < 4) | ((radius > 7) & (radius < 9))
    scored = termitune("score", tiny, "my #1 dome.h5")
    assert float(scored.rows[0]["chamber_closure"]) > 0.5 and "history" in scored.stderr

    rows = termitune("run", tiny, "--set", "world.terrain=my #1 dome.h5", "--out", "o").rows
    (tmp_path / "my #1 dome.h5").unlink()
    assert termitune("run", "o/experiment.ini").rows == rows != termitune("run", tiny).rows


def test_the_picture_shows_a_target(termitune, tiny, tmp_path):
    termitune("run", tiny, "--out", "plain")
    termitune("run", tiny, "--out", "target", "--set", "target.hut.at=12 12 6")
    assert len({(tmp_path / name / "world.png").read_bytes() for name in ("plain", "target")}) == 2


def test_a_scenario_is_its_lines(termitune, tiny):
    few = ["--set", "scenario.few.caste.builders.speed=0.1"]
    assert (termitune("run", tiny, *few, "--scenario", "few").rows
            == termitune("run", tiny, "--set", "caste.builders.speed=0.1").rows
            != termitune("run", tiny, *few).rows)


def test_an_objective_runs_with_its_values(termitune, tmp_path):
    (tmp_path / "other.ini").write_text(
        "[objective]\ncommand = expr {seed} + {n}\n[search]\nn = int 1 9\n")
    assert "'n' has no value" in termitune("run", "other.ini", status=2).stderr
    assert termitune("run", "other.ini", "--set", "values.n=5", "--seed", 2).rows == [
        {"seed": "2", "fitness": "7"}]


@pytest.mark.parametrize("arguments, words", [
    (["--seeds", "5-2"], "rising range"),
    (["--seed", "-1"], "whole number"),
    (["--seed", "1", "--seeds", "1-2"], "not both"),
    (["--threads", "0"], "--threads"),
    (["--from", "missing.vtkhdf"], "missing.vtkhdf"),
    (["--scenario", "windy"], "no [scenario.windy]"),
    (["--set", "world.stepz=1"], "'world.steps'"),
    (["--colour"], "--colour"),
    (["more.ini"], "unexpected argument"),
])
def test_bad_usage_writes_nothing(termitune, tiny, tmp_path, arguments, words):
    result = termitune("run", tiny, "--out", "o", *arguments, status=2)
    assert words in result.stderr and result.stdout == ""
    assert not (tmp_path / "o").exists()


def test_other_results_are_never_overwritten(termitune, tiny, tmp_path):
    (tmp_path / "o").mkdir()
    (tmp_path / "o/world.png").write_text("precious")
    termitune("run", tiny, "--out", "o", status=2)
    assert [p.read_text() for p in (tmp_path / "o").iterdir()] == ["precious"]
    assert "--out" in termitune("run", tiny, "--scores-every", 5, status=2).stderr


def test_a_full_disk_is_a_failure(termitune, tiny):
    with open("/dev/full", "w") as full:
        assert "No space" in termitune("run", tiny, stdout=full, status=1).stderr

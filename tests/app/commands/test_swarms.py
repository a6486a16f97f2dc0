"""The shipped experiments of flying builders and wayfinders, as a user runs them."""

import csv
import subprocess

import h5py
import numpy as np
import pytest
from scipy import ndimage, signal


def heights(termitune, name):
    """What a run raised over the ground, in cells, by y and x."""
    termitune("run", name, "--out", "out")
    with h5py.File(termitune.folder / "out" / "world.vtkhdf") as world:
        columns = world["VTKHDF/PointData/terrain"][:].sum(axis=0)
    return columns - columns.min()


def stretches(line):
    return ndimage.label(line)[1]


def table(path):
    with open(path, newline="") as file:
        return [{key: float(value) for key, value in row.items()} for row in csv.DictReader(file)]


def test_the_ridge_is_one_range_with_three_peaks(termitune):
    land = ndimage.gaussian_filter(heights(termitune, "ridge"), 2)
    assert stretches(land > 1) == 1
    assert len(signal.find_peaks(land.max(axis=0), prominence=2)[0]) == 3


def test_the_canyon_is_an_open_floor_between_two_steep_walls(termitune):
    land = heights(termitune, "canyon")
    for x in range(8, 88):
        walls = np.flatnonzero(land[:, x] > 10)
        assert (land[walls[0]:walls[-1], x] == 0).sum() >= 8


def test_the_delta_fans_out_from_one_river(termitune):
    water = ndimage.gaussian_filter(heights(termitune, "river-delta"), 1) > 0.15
    assert [stretches(water[:, x]) for x in (20, 68, 90)] == [1, 4, 3]


@pytest.mark.parametrize("name", ["river-delta", "wayfinding-obstacles"])
def test_a_stored_run_goes_on_exactly(termitune, name):
    termitune("run", name, "--steps", 243, "--out", "half")
    assert termitune("run", name, "--from", "half/world.vtkhdf").rows == termitune("run", name).rows


def test_a_height_map_is_a_target_with_its_top_row_to_the_north(termitune, tmp_path):
    subprocess.run(["convert", "-size", "2x2", "xc:black", "-fill", "gray(50%)", "-draw",
                    "point 0,0", tmp_path / "map.png"], check=True)
    (tmp_path / "a.ini").write_text(
        "[world]\nsize = 16 16 16\nground = 2\nsteps = 1\n[target.map]\nfile = map.png\n"
        "height = 8\n[caste.boids]\nstrategy = boid\ncount = 1\nstart = 3 12 14\nstart_radius = 0\n"
        "drop_size = 8\ndrop_interval = 1\nsnap = on\n[fitness]\nshape_match = 1\n")
    row = termitune("run", "a.ini").rows[0]
    assert (row["shape_match.filled"], row["shape_match.iou"]) == ("1", "0.5")


def test_a_shipped_input_follows_the_experiment(termitune, tmp_path, root):
    (tmp_path / "copy.ini").write_text(termitune("check", "landscape-match", "--trial", 0).stdout)
    assert termitune("run", "copy.ini").rows == termitune("run", "landscape-match").rows
    termitune("evolve", "copy.ini", "--budget", 20, "--set", "optimizer.validation=2", "--out", "s",
              "--no-report")
    assert (tmp_path / "s/inputs/target.branches.file.png").read_bytes() == (
        root / "experiments/maps/branches.png").read_bytes()
    assert "shipped:no.png" in termitune("run", "copy.ini", "--set",
                                         "target.branches.file=shipped:no.png", status=2).stderr


def test_the_trail_and_the_gate_are_exported(termitune, tmp_path):
    assert termitune("run", "wayfinding", "--out", "out").rows[0]["wayfinding.passed"] == "1"
    trail = table(tmp_path / "out" / "trail.csv")
    assert [(row["x"], row["y"], row["at_goal"]) for row in (trail[0], trail[-1])] == [
        (38, 7, 0), (9, 38, 1)]
    assert np.abs(np.diff([(row["x"], row["y"]) for row in trail], axis=0)).max() == 1
    [gate] = table(tmp_path / "out" / "gates.csv")
    assert [gate[key] for key in ("x", "y", "home_x", "home_y")] == [9, 38, 38, 7]
    assert 1500 < gate["made"] < gate["visited"]


def test_only_a_detour_gets_a_trail_past_the_trap(termitune):
    greedy, detour = (termitune("run", "wayfinding-trap", "--set", f"caste.wayfinders.detour={n}")
                      for n in (0, 100))
    assert [run.rows[0]["wayfinding.reached"] for run in (greedy, detour)] == ["0", "1"]


@pytest.mark.parametrize("name, column, least", [("landscape-match", "shape_match.iou", 0.75),
                                                 ("wayfinding", "wayfinding.passed", 1)])
def test_the_published_results_hold(termitune, root, name, column, least):
    rows = termitune("run", root / "results" / name / "best.ini", "--seeds", "501-504").rows
    assert np.mean([float(row[column]) for row in rows]) >= least

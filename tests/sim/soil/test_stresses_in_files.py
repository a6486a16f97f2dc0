"""Stresses and breaking, as a user meets them: in world files, and across a restart."""

import h5py
import numpy as np
import pytest

WEAK = """[world]
size = 24 24 20
ground = 5
steps = 400
[soil]
breaks = on
interval = 30
tensile_strength = 6
[caste.workers]
count = 60
pickup_chance = 0.1
climb_loaded = 2
pellet_radius = 1.3
[fitness]
strength = 1
"""


@pytest.fixture
def weak(tmp_path):
    (path := tmp_path / "weak.ini").write_text(WEAK)
    return path


def test_a_file_of_terrain_alone_is_scored(termitune, weak, tmp_path):
    terrain = np.zeros((20, 24, 24), np.float32)
    terrain[:5] = terrain[:15, 9:14, 2:7] = terrain[10, 11, 7:17] = 1
    with h5py.File(tmp_path / "gallows.vtkhdf", "w") as world:
        world["terrain"] = terrain
    (row,) = termitune("score", weak, tmp_path / "gallows.vtkhdf").rows
    assert float(row["strength.tension"]) == pytest.approx(3 * 10**2, rel=0.02)
    assert float(row["strength"]) == pytest.approx(6 / 300, rel=0.02)
    assert row["strength.peak_tension"] == ""


def test_a_world_that_breaks_is_stored_whole(termitune, weak, tmp_path):
    (whole,) = termitune("run", weak).rows
    (half,) = termitune("run", weak, "--steps", 200, "--out", tmp_path / "half",
                        "--write", "world").rows
    stored = tmp_path / "half" / "world.vtkhdf"
    assert termitune("run", weak, "--from", stored, "--threads", 2).rows == [whole]
    assert float(whole["strength.fallen"]) > float(half["strength.fallen"]) > 0
    with h5py.File(stored) as world:
        points = world["VTKHDF/PointData"]
        assert np.isnan(points["strength.usage"][:][points["terrain"][:] < 0.5]).all()
        for name in "strength.tension", "strength.compression", "strength.usage":
            assert np.nanmax(points[name]) == pytest.approx(float(half[name]))

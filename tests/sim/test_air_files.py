"""The air, as a user of the program meets it."""

import h5py
import numpy as np
import pytest

EXPERIMENT = """\
[world]
size = 32 32 24
ground = 4
steps = 600
[air]
wind = 0.05 0 0
[pheromone.queen]
permeability = 0.01
[source.queen]
pheromone = queen
at = 16 16 5
[fitness]
ventilation = 1
"""


@pytest.fixture
def dome(termitune):
    """A terrain file of a dome with a door at either end along x, and a hole in its top."""
    (termitune.folder / "air.ini").write_text(EXPERIMENT)
    z, y, x = np.indices((24, 32, 32)) - np.array([3.5, 16, 16])[:, None, None, None]
    wall = abs(np.sqrt(x * x + y * y + z * z) - 9) < 1.2
    with h5py.File(termitune.folder / "dome.h5", "w") as file:
        file["terrain"] = ((z < 0) | wall & (np.hypot(y, z) > 3) & (np.hypot(x, y) > 2)) * 1.0
    return "dome.h5"


def exchange(termitune, world, *settings):
    row, = termitune("score", "air.ini", world, *(f"--set={each}" for each in settings)).rows
    return float(row["ventilation.exchange"])


def test_terrain_alone_is_scored_in_wind_and_in_warmth(termitune, dome):
    along = exchange(termitune, dome)
    assert exchange(termitune, dome, "air.wind.x=-0.1") == pytest.approx(2 * along, rel=1e-4)
    assert exchange(termitune, dome, "air.wind=0 0.05 0") < along / 5
    assert exchange(termitune, dome, "air.wind.x=0") == 0
    assert exchange(termitune, dome, "air.wind.x=0", "air.warm=queen") > along / 20


def test_a_world_file_holds_the_flow_and_gives_the_run_s_score(termitune, dome):
    on_dome = f"--set=world.terrain={termitune.folder / dome}"
    row, = termitune("run", "air.ini", on_dome, "--out=run", "--write=world").rows
    assert exchange(termitune, "run/world.vtkhdf") == float(row["ventilation.exchange"])
    with h5py.File(termitune.folder / "run/world.vtkhdf") as file:
        x, y, z, speed = (file[f"VTKHDF/PointData/air.{name}"][:] for name in [*"xyz", "speed"])
    assert np.allclose(speed, np.sqrt(x * x + y * y + z * z), atol=1e-7)
    heights, sides = np.indices((24, 32))
    room = (heights > 3.5) & (np.hypot(heights - 3.5, sides - 16) < 8)
    assert x[:, :, 16][room].sum() == pytest.approx(float(row["ventilation.exchange"]), rel=0.15)


def test_a_run_without_air_goes_on_with_it(termitune):
    termitune("run", "royal-chamber", "--steps=10", "--out=calm", "--write=world")
    hashes = {termitune("run", "royal-chamber", "--from=calm/world.vtkhdf", "--steps=60",
                        *settings).rows[0]["state_hash"]
              for settings in ([], ["--set=air.wind.x=0.1"])}
    assert len(hashes) == 2


def test_an_unknown_warm_pheromone_is_refused(termitune):
    result = termitune("run", "royal-chamber", "--set=air.warm=heat", status=2)
    assert "air.warm: there is no section [pheromone.heat]" in result.stderr

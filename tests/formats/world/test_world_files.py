"""World files and STL, as other programs read and write them."""

import re
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest

EXPERIMENT = Path(__file__).with_name("stored.ini")
STORED = Path(__file__).with_name("stored.vtkhdf")
SHAPE = (14, 18, 20)
TERRAIN = "VTKHDF/PointData/terrain"
FLAT = ("--set", "world.roughness=0", "--set", "source.queen.at=10 9 5")


@pytest.fixture(scope="module")
def run(module_termitune):
    """The folder of a run, and its row."""
    result = module_termitune("run", EXPERIMENT, "--seed", 4, "--out", "run")
    return module_termitune.folder / "run", result.rows[0]


def dome():
    z, y, x = np.indices(SHAPE)
    radius = np.sqrt((x - 10) ** 2 + (y - 9) ** 2 + (z - 4) ** 2)
    return (z < 4) | ((radius >= 5) & (radius <= 7))


def write(path, terrain, name=TERRAIN, **options):
    with h5py.File(path, "w") as file:
        file.create_dataset(name, data=terrain, **options)
    return path


def closure(termitune, path):
    row = termitune("score", EXPERIMENT, path, *FLAT).rows[0]
    return float(row["chamber_closure.closure"]), row["chamber_closure.volume"]


def test_h5py_reads_the_layout(run):
    with h5py.File(run[0] / "world.vtkhdf") as file:
        assert {name: np.asarray(value).tolist() for name, value in file["VTKHDF"].attrs.items()} \
            == {"Version": [1, 0], "Type": b"ImageData", "WholeExtent": [0, 19, 0, 17, 0, 13],
                "Origin": [0, 0, 0], "Spacing": [1, 1, 1], "Direction": [1, 0, 0, 0, 1, 0, 0, 0, 1]}
        assert dict(file.attrs).items() >= {"format_version": 1, "seed": 4, "step": 150}.items()
        terrain, queen = file[TERRAIN][:], file["VTKHDF/PointData/queen"][:]
        position, load = file["agents/position"][:], file["agents/load"][:]
        first = file["state/terrain/first_soil"][:]
        assert file[TERRAIN].attrs["Attribute"] == b"Scalars"
        assert file["agents/caste"].attrs["names"] == b"builders"
    assert terrain.shape == queen.shape == SHAPE
    assert terrain.dtype == queen.dtype == position.dtype == np.float32
    assert terrain[0].min() == 1 and terrain[-1].max() == 0
    assert np.unravel_index(queen.argmax(), SHAPE)[1:] == (9, 10)
    assert position.shape == (40, 3) and (position.max(axis=0) < SHAPE[::-1]).all()
    assert set(load) == {0, 1}
    assert terrain.sum(dtype=float) + load.sum() == pytest.approx(first.sum() / 255, abs=1e-3)


def test_nothing_in_a_file_tells_the_time(run):
    with h5py.File(run[0] / "world.vtkhdf") as file:
        names = ["/"]
        file.visit(names.append)
        assert {h5py.h5g.get_objinfo(file[name].id).mtime for name in names} == {0}


def test_a_run_in_two_halves_writes_the_same_bytes(termitune, run):
    termitune("run", EXPERIMENT, "--seed", 4, "--steps", 70, "--out", "half")
    termitune("run", EXPERIMENT, "--from", "half/world.vtkhdf", "--out", "whole")
    for name in "world.vtkhdf", "terrain.stl", "world.png":
        assert (termitune.folder / "whole" / name).read_bytes() == (run[0] / name).read_bytes()


def test_the_stored_file_still_opens(termitune):
    scored = termitune("score", EXPERIMENT, STORED).rows[0]
    assert float(scored["chamber_closure.deposits"]) > 0
    termitune("run", EXPERIMENT, "--from", STORED, "--out", "same")
    with h5py.File(STORED) as old, h5py.File(termitune.folder / "same/world.vtkhdf") as new:
        for name in TERRAIN, "VTKHDF/PointData/queen", "agents/position", "agents/load":
            assert np.array_equal(old[name], new[name])
    termitune("run", EXPERIMENT, "--from", STORED, "--steps", 160)


@pytest.mark.parametrize("terrain, options", [
    (dome().astype("f8"), {}),
    (dome().astype(">f4"), {"compression": "gzip"}),
    (dome().astype("f2"), {}),
    (dome().astype("u1"), {}),
    (dome().astype("u1") * 255, {}),
    (dome().astype("i8"), {}),
    (dome(), {}),
    (dome(), {"name": "terrain"}),
    (np.where(dome(), 1.0000001, -1e-9), {}),
])
def test_any_type_of_terrain_scores_the_same(termitune, tmp_path, terrain, options):
    expected = closure(termitune, write(tmp_path / "clean.h5", dome().astype("f4")))
    assert expected[0] == 1
    assert closure(termitune, write(tmp_path / "ä b.h5", terrain, **options)) == expected


def test_soil_is_solid_only_above_one_half(termitune, tmp_path):
    for density, closed in (0.5, False), (0.501, True):
        terrain = dome() * density
        terrain[:4] = 1
        row = termitune("score", EXPERIMENT, write(tmp_path / "w.h5", terrain), *FLAT).rows[0]
        assert float(row["chamber_closure.airtight"]) == closed


@pytest.mark.parametrize("terrain, words", [
    (np.full(SHAPE, np.nan), "is nan at x=0 y=0 z=0"),
    (dome() * 255.0, "must lie in 0..1"),
    (dome() * 1000, "must lie in 0..255"),
    (dome() * -1, "is -1"),
    (dome()[:, :, 1:], "size is 19 18 14, but world.size is 20 18 14"),
    (dome().T, "in the order (z, y, x)"),
    (dome()[0], "has 2 dimensions"),
    (np.full(SHAPE, b"soil"), "not an array of numbers"),
])
def test_a_wrong_terrain_is_refused(termitune, tmp_path, terrain, words):
    write(tmp_path / "w.h5", terrain)
    message = termitune("score", EXPERIMENT, "w.h5", status=2).stderr
    assert words in message and "w.h5: " in message and message.count("\n") == 1


def test_a_wrong_file_is_refused(termitune, tmp_path):
    whole = STORED.read_bytes()
    with h5py.File(STORED) as file:
        inside = file[TERRAIN].id.get_chunk_info(0).byte_offset + 40
    (tmp_path / "cut").write_bytes(whole[:len(whole) // 2])
    (tmp_path / "damaged").write_bytes(whole[:inside] + bytes(20) + whole[inside + 20:])
    (tmp_path / "empty").write_bytes(b"")
    (tmp_path / "folder").mkdir()
    write(tmp_path / "other", dome(), name="soil")
    write(tmp_path / "huge", None, shape=(10**5,) * 3, dtype="f4", chunks=(1, 8, 8))
    with h5py.File(write(tmp_path / "newer", dome()), "a") as file:
        file.attrs["format_version"] = 2
    for name, words in {"cut": "cut off", "damaged": "is damaged", "empty": "not a world file",
                        "folder": "Is a directory", "missing": "No such file",
                        "other": f"has no /{TERRAIN}", "huge": "1 to 2048 points a side",
                        "newer": "newer termitune"}.items():
        message = termitune("score", EXPERIMENT, name, status=2).stderr
        assert words in message and message.count("\n") == 1


def test_going_on_needs_the_state_of_the_same_experiment(termitune, tmp_path):
    write(tmp_path / "w.h5", dome())
    for path, change, words in [
            ("w.h5", "count = 40", "holds no run"),
            (STORED, "count = 41", "has 40 agents"),
            (STORED, "count = 30\n[caste.other]\ncount = 10", "`builders` of 30"),
            (STORED, "count = 40\n[pheromone.trail]\n[caste.builders]", "no pheromone `trail`")]:
        (tmp_path / "other.ini").write_text(EXPERIMENT.read_text().replace("count = 40", change))
        assert words in termitune("run", "other.ini", "--from", path, status=2).stderr


def test_an_edited_terrain_counts(termitune, tmp_path):
    with h5py.File(shutil.copy(STORED, tmp_path / "edited.h5"), "a") as file:
        file[TERRAIN][...] = dome()
    assert closure(termitune, STORED)[0] < 1 == closure(termitune, "edited.h5")[0]


def test_another_experiment_scores_against_the_stored_first_ground(termitune, run):
    row = termitune("score", EXPERIMENT, run[0] / "world.vtkhdf", "--set", "caste.builders.count=0",
                    "--set", "world.ground=9").rows[0]
    assert row["chamber_closure.closure"] == run[1]["chamber_closure.closure"]


def assert_watertight(path):
    """Gives the volume."""
    report = subprocess.run(["admesh", "--exact", "--normal-directions", "--normal-values", path],
                            capture_output=True, text=True, check=True).stdout
    for fault in ["Total disconnected facets", "Degenerate facets", "Facets reversed",
                  "Backwards edges", "Normals fixed"]:
        assert re.search(rf"{fault}\s*:\s*0\b", report), report
    return float(re.search(r"Volume\s*:\s*(\S+)", report)[1])


def test_the_stl_of_a_run_is_closed_and_holds_the_soil(run):
    with h5py.File(run[0] / "world.vtkhdf") as file:
        soil = file[TERRAIN][:].sum()
    assert assert_watertight(run[0] / "terrain.stl") == pytest.approx(soil, rel=0.04)


@pytest.mark.parametrize("seed", range(4))
def test_the_stl_of_a_random_terrain_is_closed(termitune, tmp_path, seed):
    random = np.random.default_rng(seed)
    terrain = random.choice([0, 127, 128, 255] if seed % 2 else 256, SHAPE).astype("u1")
    terrain[0] = 255
    write(tmp_path / "noise.h5", terrain)
    (tmp_path / "noise.ini").write_text("[world]\nsize = 20 18 14\nterrain = noise.h5\nsteps = 1\n")
    termitune("run", "noise.ini", "--out", "out")
    assert assert_watertight(tmp_path / "out/terrain.stl") > 1000

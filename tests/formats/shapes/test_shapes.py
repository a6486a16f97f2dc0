"""Targets from meshes and arrays. Each is checked by scoring a world that holds the right cells."""

import itertools
import struct

import h5py
import numpy as np
import pytest

SIZE, GROUND = (16, 20, 24), 3  # z, y, x
EXPERIMENT = """\
[world]
size = 24 20 16
ground = 3
[target.it]
{}
[fitness]
shape_match = 1
"""
# A chair with no symmetry: boxes (low, high) that overlap, in cells.
CHAIR = [((0, 0, 0), (4, 6, 10)), ((2, 0, 4), (12, 6, 6)), ((10, 0, 0), (12, 2, 5))]
QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def triangles_of(boxes):
    found = []
    for low, high in boxes:
        corners = np.array(list(itertools.product(*zip(low, high))), float)
        found += [corners[[a, b, c]] for a, b, c, _ in QUADS]
        found += [corners[[a, c, d]] for a, _, c, d in QUADS]
    return np.array(found)


def cells_of(boxes):
    cells = np.zeros(np.max([high for _, high in boxes], axis=0)[::-1], bool)
    for low, high in boxes:
        cells[low[2]:high[2], low[1]:high[1], low[0]:high[0]] = True
    return cells


def write_stl(path, triangles):
    path.write_bytes(bytes(80) + struct.pack("<I", len(triangles)) + b"".join(
        struct.pack("<12fH", 0, 0, 0, *triangle.ravel(), 0) for triangle in triangles))


def write_obj(path, triangles):
    path.write_text("".join("v {} {} {}\n".format(*corner) for corner in triangles.reshape(-1, 3))
                    + "".join(f"f {i + 1} {i + 2} {i + 3}\n"
                              for i in range(0, 3 * len(triangles), 3)))


def world_with(cells, corner=None):
    nz, ny, nx = cells.shape
    x, y = corner or ((SIZE[2] - nx) // 2, (SIZE[1] - ny) // 2)
    world = np.zeros(SIZE, "f4")
    world[:GROUND] = 1
    world[GROUND:GROUND + nz, y:y + ny, x:x + nx] = cells
    return world


def overlap(termitune, lines, cells, corner=None):
    (termitune.folder / "it.ini").write_text(EXPERIMENT.format(lines))
    with h5py.File(termitune.folder / "right.h5", "w") as file:
        file["terrain"] = world_with(cells, corner)
    return float(termitune("score", "it.ini", "right.h5").rows[0]["shape_match.iou"])


def refusal(termitune, lines):
    (termitune.folder / "it.ini").write_text(EXPERIMENT.format(lines))
    return termitune("check", "it.ini", "--trial", 0, status=2).stderr


def some_flipped(triangles):
    flipped = np.random.default_rng(1).random(len(triangles)) < 0.4
    return np.where(flipped[:, None, None], triangles[:, ::-1], triangles)


@pytest.mark.parametrize("spoil", [
    lambda mesh: mesh,
    lambda mesh: mesh * 25.4 + (1000, -70, 33),
    lambda mesh: mesh[:, ::-1],
    lambda mesh: np.concatenate([mesh[:12], mesh[12:24, ::-1], mesh[24:]]),
    some_flipped,
    lambda mesh: np.delete(mesh, [5, 25], axis=0),
], ids=["clean", "millimetres", "inside-out", "one-part-inside-out", "flipped-faces", "holes"])
def test_a_mesh_as_people_have_it_gives_the_same_cells(termitune, spoil):
    write_stl(termitune.folder / "chair.STL", spoil(triangles_of(CHAIR)))
    assert overlap(termitune, "file = chair.STL\nsize = 12 0 0", cells_of(CHAIR)) == 1


def test_up_rotation_and_place(termitune):
    write_obj(termitune.folder / "y.obj", triangles_of(CHAIR)[..., [0, 2, 1]] * (1, 1, -1))
    write_obj(termitune.folder / "x.obj", triangles_of(CHAIR)[..., [2, 1, 0]] * (1, 1, -1))
    cells, size = cells_of(CHAIR), "size = 0 0 10\n"
    assert overlap(termitune, size + "file = y.obj\nup = y", cells) == 1
    assert overlap(termitune, size + "file = x.obj\nup = x", cells) == 1
    turned = np.rot90(cells, axes=(2, 1))
    assert overlap(termitune, size + "file = y.obj\nup = y\nrotation = 0 0 90\nat = 4.5 6.5 ground",
                   turned, (2, 1)) == 1


def test_a_hollow_stays_one(termitune):
    inner = triangles_of([((2, 2, 2), (6, 6, 6))])[:, ::-1]
    write_stl(termitune.folder / "a.stl", [*triangles_of([((0, 0, 0), (8, 8, 8))]), *inner])
    cells = np.ones((8, 8, 8), bool)
    cells[2:6, 2:6, 2:6] = False
    assert overlap(termitune, "file = a.stl\nsize = 8 8 8", cells) == 1


def test_a_leg_thinner_than_a_cell_still_carries_its_body(termitune):
    body = ((0, 0, 5), (6, 6, 8))
    write_stl(termitune.folder / "a.stl", triangles_of([body, ((2.3, 2.3, 0), (2.7, 2.7, 5.5))]))
    assert overlap(termitune, "file = a.stl\nsize = 0 0 8",
                   cells_of([body, ((2, 2, 0), (3, 3, 5))])) == 1


def test_every_thin_leg_is_kept_whole_and_near_bodies_stay_apart(termitune):
    body, beside = ((0, 0, 5), (6.3, 6, 8)), ((7.7, 0, 0), (10, 6, 8))
    feet = [(0, 0), (0, 4), (4, 4)]
    legs = [((x + 0.4, y + 0.4, 0), (x + 0.7, y + 0.7, 5.5)) for x, y in feet]
    hoof = ((0, 0, 0), (1, 1, 1))
    write_stl(termitune.folder / "a.stl", triangles_of([body, beside, hoof, *legs]))
    cells = [((0, 0, 5), (6, 6, 8)), ((8, 0, 0), (10, 6, 8)),
             *(((x, y, 0), (x + 1, y + 1, 5)) for x, y in feet)]
    assert overlap(termitune, "file = a.stl\nsize = 0 0 8", cells_of(cells)) == 1


@pytest.mark.parametrize("saved", [
    lambda cells: cells, lambda cells: cells.astype(">f8"), lambda cells: cells * np.int16(3),
    lambda cells: np.asfortranarray(cells * np.uint8(255)), lambda cells: np.pad(cells, 9),
    world_with, lambda cells: np.pad(world_with(cells), ((0, 2), (0, 0), (0, 0))),
], ids=["bool", "big-endian", "labels", "fortran", "padded", "world", "other-world"])
def test_an_array_of_any_kind_and_size(termitune, saved):
    np.save(termitune.folder / "a.npy", saved(cells_of(CHAIR)))
    assert overlap(termitune, "file = a.npy", cells_of(CHAIR)) == 1


def test_an_array_is_scaled_and_serves_as_terrain(termitune):
    cells = cells_of(CHAIR)
    np.save(termitune.folder / "a.npy", cells.repeat(3, 0).repeat(3, 1).repeat(3, 2))
    assert overlap(termitune, "file = a.npy\nsize = 12 12 12", cells) == 1
    np.save(termitune.folder / "land.npy", world_with(cells))
    termitune("run", "it.ini", "--set", "world.terrain=land.npy", "--set", "world.steps=0",
              "--out", "out")
    with h5py.File(termitune.folder / "out/world.vtkhdf") as file:
        assert (file["VTKHDF/PointData/terrain"][:] == world_with(cells)).all()


def test_a_form_is_rotated_as_a_target_and_as_terrain(termitune):
    form = "at = 11.5 9.5 ground+4\nsize = 8 4 2\nrotation = 0 90 90"
    assert overlap(termitune, form, np.ones((8, 2, 4), bool)) == 1
    slanted = "at = 11.5 9.5 ground+2\nsize = 16 3 4\nrotation = 0 0 30\n"
    (termitune.folder / "a.ini").write_text(
        "[world]\nsize = 24 20 16\nground = 3\nsteps = 0\n[shape.it]\n" + slanted)
    termitune("run", "a.ini", "--out", "out")
    with h5py.File(termitune.folder / "out/world.vtkhdf") as file:
        cells = file["VTKHDF/PointData/terrain"][GROUND:] > 0.5
    y, x = np.nonzero(cells[0])
    assert np.polyfit(x, y, 1)[0] == pytest.approx(np.tan(np.radians(30)), abs=0.06)
    assert overlap(termitune, slanted, cells) == 1


@pytest.mark.parametrize("name, content, words", [
    ("a.stl", b"", "empty"),
    ("a.stl", bytes(80) + struct.pack("<I", 1000) + bytes(333), "damaged"),
    ("a.off", b"OFF\n353535235358 6 0\n0 0 0\n", "damaged"),
    ("a.off", b"OFF\n400000000 6 0\n0 0 0\n", "damaged"),
    ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 9\n", "damaged"),
    ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 3 1\nf 1 2 3\n", "open surface"),
    ("a.docx", b"words", "not a world file"),
    ("a.npy", b"\x93NUMPY\x01\x00\xff", "cut off"),
])
def test_a_broken_file_is_refused(termitune, name, content, words):
    (termitune.folder / name).write_bytes(content)
    message = refusal(termitune, f"file = {name}\nsize = 9 9 9")
    assert words in message and name in message


def test_what_cannot_be_meant_is_refused(termitune):
    write_stl(termitune.folder / "a.stl", triangles_of(CHAIR))
    assert "sticks out" in refusal(termitune, "file = a.stl\nsize = 30 30 30")
    assert "at most" in refusal(termitune, "file = a.stl\nsize = 9000 0 0")
    for array, words in ((np.ones(5), "axes"), (np.full((3, 3, 3), 7.5), "outside 0 to 1"),
                         (np.zeros((3, 3, 3)), "no solid"), (np.array([["a"]]), "booleans")):
        np.save(termitune.folder / "a.npy", array)
        assert words in refusal(termitune, "file = a.npy")

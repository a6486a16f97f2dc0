"""Pheromones that start in their steady state."""

import h5py
import numpy as np
import pytest

TEXT = """\
[world]
size = 16 16 12
ground = 3
steps = 0
[pheromone.a]
diffusion = 0.1
decay = 0.02
permeability = {}
[source.a]
pheromone = a
at = 5 6 6
to = 9 8 7
"""
SETTLED = "pheromone.a.settled=on"


def field(termitune, permeability, *sets):
    (termitune.folder / "a.ini").write_text(TEXT.format(permeability))
    out = termitune.folder / f"out-{len(termitune.started)}"
    termitune("run", "a.ini", "--out", out,
              *(word for item in sets for word in ("--set", item)))
    with h5py.File(out / "world.vtkhdf") as file:
        return file["VTKHDF/PointData/a"][:]


@pytest.mark.parametrize("permeability", [1, 0.1])
def test_it_starts_where_a_long_warm_up_ends(termitune, permeability):
    late = field(termitune, permeability, "world.steps=3000")
    assert np.abs(field(termitune, permeability, SETTLED) - late).max() < 1e-3 * late.max()


def test_it_follows_a_change_of_its_source_and_what_agents_lay(termitune):
    first = field(termitune, 1, SETTLED)
    assert (field(termitune, 1, SETTLED, "world.steps=50") == first).all()
    doubled = field(termitune, 1, SETTLED, "world.steps=5", "change.c.step=2",
                    "change.c.key=source.a.rate", "change.c.value=2")
    assert doubled == pytest.approx(2 * first, rel=1e-4)
    laid = field(termitune, 1, SETTLED, "world.steps=400", "caste.c.count=1",
                 "caste.c.a.lay_empty=5", "caste.c.pickup_chance=0")
    assert 1.1 * first.sum() < laid.sum() < first.sum() + 5 / 0.02


def test_one_that_never_settles_is_refused(termitune):
    (termitune.folder / "a.ini").write_text(TEXT.format(1))
    assert "more decay" in termitune(
        "check", "a.ini", "--set", SETTLED, "--set", "pheromone.a.decay=0",
        "--set", "pheromone.a.borders=reflect", status=2).stderr

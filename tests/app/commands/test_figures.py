"""Figures, movies and the choice of files, as `run` and `report` offer them."""

import json
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest

BUILDING = Path(__file__).parents[2] / "formats" / "world" / "stored.ini"


def rgba(path):
    data = subprocess.check_output(["convert", path, "-depth", "8", "-alpha", "set", "pam:-"])
    head, values = data.split(b"ENDHDR\n", 1)
    words = head.split()
    return np.frombuffer(values, "u1").reshape(int(words[4]), int(words[2]), 4).astype(int)


def frames(path, width, height):
    data = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-fps_mode", "passthrough",
                                    "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
    return np.frombuffer(data, "u1").reshape(-1, height, width, 3).astype(int)


@pytest.fixture
def draw(termitune, tmp_path):
    def draw(*options, sets=()):
        out = tmp_path / f"figure-{len(termitune.started)}"
        termitune("run", BUILDING, "--out", out, "--write", "picture", *sets,
                  *(f"--figure={option}" for option in options))
        return rgba(out / "world.png")
    return draw


@pytest.mark.parametrize("options, shape", [
    (["size=300x100"], (100, 300)), (["size=300 × 100"], (100, 300)), (["width=160"], (60, 160)),
    (["view=whole", "width=160"], (120, 160)), (["view=top", "height=60"], (60, 80))])
def test_the_size_is_as_asked(draw, options, shape):
    assert draw(*options).shape[:2] == shape


def test_a_transparent_figure_is_the_white_one_without_its_background(draw):
    white, clear = draw("width=400", "step"), draw("width=400", "step", "transparent")
    cover = clear[..., 3]
    assert (white[..., 3] == 255).all() and (white[cover == 0] == 255).all()
    assert (white[cover == 255] == clear[cover == 255]).all()
    assert 0.2 < (cover == 0).mean() < 0.9 and ((cover > 0) & (cover < 255)).any()


def test_the_scale_bar_is_as_long_as_it_says(draw, termitune):
    # From the top, 40 cells fill 400 pixels, and the bar is 10 cells or 20 mm, with round ends.
    def bar(*more):
        options = "view=top", "size=400x400", "layers=none"
        sets = "--set=world.size=41 41 16", "--set=world.metres_per_cell=0.003"
        marked = draw(*options, *more, sets=sets)
        dark = marked[..., :3].max(axis=2) < 150
        ink = dark & (marked != draw(*options, sets=sets)).any(axis=2)
        return ink.sum(axis=1).max()

    assert bar("scale_bar") == pytest.approx(101, abs=2)
    assert bar("scale_bar", "in_metres") == pytest.approx(1 + 20 / 3 * 10, abs=2)


def test_layers_come_and_go(draw):
    def same(a, b):
        return (draw("width=320", f"layers={a}") == draw("width=320", f"layers={b}")).all()

    assert same("-agents", "sources,trails") and same("-Builders", "-agents")
    assert not same("none", "agents") and not same("none", "queen")


@pytest.mark.parametrize("options, words", [
    (["--figure", "layers=qeen"], "pheromone.queen"), (["--figure", "cut_at=500"], "outside"),
    (["--figure", "veiw=cut"], "'view'"), (["--write", "world,png"], "picture"),
    (["--write", "stl", "--figure", "step"], "something to draw"), (["--turn", "90"], "--movie"),
    (["--movie", "a.avi"], ".mp4 or .gif"), (["--movie", "absent/a.gif"], "absent"),
    (["--movie", "a.mp4", "--figure", "transparent"], "a GIF can"),
    (["--movie", "a.gif", "--frames", "9000"], "pixels in all")])
def test_a_mistake_is_refused_before_anything_is_written(termitune, tmp_path, options, words):
    assert words in termitune("run", BUILDING, "--out", "out", *options, status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("choice, files", [
    ("none", set()), ("world", {"world.vtkhdf"}), ("STL, picture", {"terrain.stl", "world.png"})])
def test_write_chooses_the_files(termitune, tmp_path, choice, files):
    termitune("run", BUILDING, "--out", "out", "--write", choice)
    always = {".lock", "experiment.ini", "folder.csv", "runs.csv"}
    assert {path.name for path in (tmp_path / "out").iterdir()} == always | files


def test_a_series_of_worlds_has_an_index_with_its_steps(termitune, tmp_path):
    termitune("run", BUILDING, "--steps", 70, "--out", "first", "--write", "world")
    termitune("run", BUILDING, "--from", "first/world.vtkhdf", "--out", "out", "--world-every", 50)
    files = json.loads((tmp_path / "out/worlds.vtkhdf.series").read_text())["files"]
    assert [entry["time"] for entry in files] == [100, 150]
    for entry in files:
        with h5py.File(tmp_path / "out" / entry["name"]) as world:
            assert world.attrs["step"] == entry["time"]
    last = (tmp_path / "out" / files[-1]["name"]).read_bytes()
    assert last == (tmp_path / "out/world.vtkhdf").read_bytes()


@pytest.mark.parametrize("name, height", [("out/-a: b.mp4", 122), ("grow.GIF", 121)])
def test_a_movie_shows_the_structure_grow(termitune, tmp_path, name, height):
    filmed = termitune("run", BUILDING, "--out", "out", "--write", "none", "--movie", name,
                       "--frames", 6, "--figure", "size=160x121", "--figure", "layers=none")
    assert filmed.stdout == termitune("run", BUILDING).stdout
    red, green, blue = frames(tmp_path / name, 160, height).transpose(3, 0, 1, 2)
    built = ((red > 1.4 * green) & (green > 1.3 * blue)).sum(axis=(1, 2))
    assert len(built) == 6 and built[0] == 0 and built[-1] > built[2] > 0


def test_the_camera_turns_at_one_scale_and_each_seed_has_its_movie(termitune, tmp_path):
    termitune("run", BUILDING, "--steps", 0, "--seeds", "4-5", "--movie", "a.gif", "--frames", 4,
              "--turn", 360, "--figure", "width=160")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-seed-4.gif", "a-seed-5.gif"]
    drawn = (frames(tmp_path / "a-seed-4.gif", 160, 120) < 240).any(axis=3)
    assert (drawn[0] != drawn[3]).mean() < 0.002 < (drawn[0] != drawn[1]).mean()
    assert not drawn[:, :, [0, -1]].any() and not drawn[:, [0, -1]].any()


def test_a_missing_or_failing_ffmpeg_is_named(termitune, tmp_path):
    def film():
        return termitune("run", BUILDING, "--movie", "a.gif", "--figure", "width=400", status=1,
                         env={"PATH": str(tmp_path)}).stderr

    assert "install the package ffmpeg" in film()
    (tmp_path / "a.gif").write_text("an older movie")
    (tmp_path / "ffmpeg").write_text('#!/bin/sh\n[ $1 = -version ] || { echo full >&2; exit 1; }')
    (tmp_path / "ffmpeg").chmod(0o755)
    assert "ffmpeg failed: full" in film()
    assert (tmp_path / "a.gif").read_text() == "an older movie"


def test_a_report_takes_the_same_options(termitune, tiny, tmp_path):
    termitune("evolve", tiny, "--budget", 12, "--set", "optimizer.validation=2", "--out", "out",
              "--no-report")
    termitune("report", "out", "--figure", "size=200x100", "--figure", "transparent")
    picture = rgba(tmp_path / "out/plots/typical.png")
    assert picture.shape[:2] == (100, 200) and picture[0, 0, 3] == 0
    assert "no layer" in termitune("report", "out", "--figure", "layers=x", status=2).stderr

"""What was written against release 1.0, or stored with it, works as it did."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import headers

OLD = Path(__file__).parent / "1.0"
TODAY = Path(__file__).parents[2] / "include/termitune"
HASHES = list(csv.DictReader((OLD / "hashes.csv").read_text().splitlines()))

# The first two carry their size, and only the library makes the others.
MAY_GROW = {"tt_score", "tt_strategy", "tt_batch", "tt_scoring"}


def test_its_headers_keep_their_paths():
    paths = [path.relative_to(OLD / "include") for path in (OLD / "include").rglob("*.h")]
    assert len(paths) == 24 and all((TODAY / path).exists() for path in paths)


def test_its_functions_keep_their_types_and_are_exported(termitune):
    old = headers.prototypes(OLD / "include")
    names = set(old) | headers.variables(OLD / "include")
    assert len(names) == 134
    assert old.items() <= headers.prototypes(TODAY).items()
    assert names <= headers.exported(termitune.binary.parent / "libtermitune.so.1")


def test_its_records_keep_their_layout():
    old, today = headers.records(OLD / "include"), headers.records(TODAY)
    assert len(old) > 40
    for name, (size, fields) in old.items():
        assert today[name][1][:len(fields)] == fields, name
        assert name in MAY_GROW or today[name][0] == size, name


def test_its_constants_keep_their_values(tmp_path):
    old = headers.constants(OLD / "include", tmp_path)
    del old["TT_MODEL_VERSION"]
    today = headers.constants(TODAY, tmp_path)
    assert len(old) > 50 and old == {name: today[name] for name in old}


def test_its_examples_build_against_its_headers_and_run_on_this_library(termitune):
    shutil.copytree(OLD / "examples", termitune.folder, dirs_exist_ok=True)
    library = termitune.binary.parent
    for arguments in ("-shared -fPIC khuong.c -o khuong.so", "tune.c -o tune",
                      "-shared -fPIC tallness.c -o tallness.so"):
        subprocess.run(["cc", "-O2", "-ffp-contract=off", *arguments.split(), f"-I{OLD}/include",
                        f"-L{library}", f"-Wl,-rpath,{library}", "-ltermitune", "-lm"],
                       cwd=termitune.folder, check=True)
    [row] = termitune("run", "ants.ini", "--steps=300").rows
    assert row["state_hash"] == "3a6efec1851297a5"
    tuned = subprocess.check_output([termitune.folder / "tune", "300"], text=True)
    # In its 800 steps the best swarm raises a ring wall, which has no roof and so scores little.
    low, _, fitness = (float(line.split("=")[1]) for line in tuned.splitlines())
    assert 0.025 < low < 0.11 and 0.06 < fitness < 0.3


@pytest.mark.parametrize("stored", HASHES, ids=lambda row: row["experiment"])
def test_its_experiments_keep_their_hashes(termitune, stored):
    [row] = termitune("run", OLD / "experiments" / f"{stored['experiment']}.ini").rows
    assert row["state_hash"] == stored["state_hash"]

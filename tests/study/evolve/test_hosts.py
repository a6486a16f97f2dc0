"""A search across hosts that share no files."""
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy
import pytest
from searching import results


def on_three_hosts(folder, *command):
    return subprocess.run(
        ["unshare", "--mount", "--net", "--pid", "--fork", "--kill-child", "--mount-proc",
         Path(__file__).with_name("three_hosts.sh"), *command],
        cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)


def test_workers_need_neither_the_experiment_nor_the_folder(termitune, tiny, tmp_path):
    if not shutil.which("ip") or subprocess.run(
            ["unshare", "--mount", "--net", "ip", "link", "add", "hub", "type", "bridge"],
            capture_output=True).returncode:
        pytest.skip("no right to make network namespaces with a bridge, or no iproute2")
    with h5py.File(tmp_path / "ground.vtkhdf", "w") as file:
        soil = numpy.zeros((16, 24, 24), "float32")
        soil[:4] = soil[:6, :5] = 1
        file["VTKHDF/PointData/terrain"] = soil
    search = ["evolve", tiny, "--set", "world.terrain=ground.vtkhdf", "--budget", "200",
              "--no-report", "--out"]
    termitune(*search, "here")
    done = on_three_hosts(tmp_path, "sh", "-c", f'test -e "{tiny}" || echo blind >&2; exec "$@"',
                          "sh", termitune.binary, *search, tmp_path / "there")
    assert done.returncode == 0, done.stderr
    assert "on 3 ranks" in done.stderr and done.stderr.count("blind") == 2
    assert results(tmp_path / "there") == results(tmp_path / "here")

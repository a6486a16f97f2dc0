"""Fixtures for the tests of the program. TERMITUNE names the binary (default build/termitune)."""

import csv
import io
import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("TERMITUNE", ROOT / "build" / "termitune")).resolve()
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]

TINY = """\
[world]
size = 24 24 16
ground = 4
steps = 60

[pheromone.queen]
diffusion = 0.1

[source.queen]
pheromone = queen
at = 12 12 5

[caste.builders]
count = 20
strategy = builder

[fitness]
chamber_closure = 1

[search]
pheromone.queen.diffusion = log 0.001 0.16
caste.builders.count = int 5 30
"""


class Result(subprocess.CompletedProcess):
    @property
    def rows(self):
        """Standard output as CSV, a dict a row."""
        return list(csv.DictReader(io.StringIO(self.stdout)))


class Program:
    """Runs termitune in one folder: `termitune("run", "a.ini", "--seed", 3, ranks=2).rows`."""

    binary = BINARY

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def start(self, *arguments, ranks=None, env=None, cwd=None, **popen):
        """Starts it in a process group of its own, which is killed when the test ends."""
        launcher = [*MPIRUN, "-n", str(ranks)] if ranks else []
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*launcher, str(self.binary), *map(str, arguments)], cwd=cwd or self.folder,
            env={**os.environ, **(env or {})}, text=True, errors="replace",
            start_new_session=True, **{**streams, **popen})
        self.started.append(process)
        return process

    def __call__(self, *arguments, status=0, timeout=300, **options):
        """Runs it to the end and asserts the exit code, unless `status` is None."""
        process = self.start(*arguments, **options)
        result = Result(process.args, None, *process.communicate(timeout=timeout))
        result.returncode = process.returncode
        assert status in (None, result.returncode), f"exit {result.returncode}: {result.stderr}"
        return result

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.started:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


@pytest.fixture
def termitune(tmp_path):
    """The program, running in tmp_path."""
    with Program(tmp_path) as program:
        yield program


@pytest.fixture(scope="module")
def module_termitune(tmp_path_factory):
    """The same for fixtures that a module's tests share; it runs in its `folder`."""
    with Program(tmp_path_factory.mktemp("module")) as program:
        yield program


@pytest.fixture(scope="session")
def root():
    """The source tree."""
    return ROOT


@pytest.fixture(scope="session")
def tiny_text():
    """An experiment that runs in milliseconds."""
    return TINY


@pytest.fixture
def tiny(tmp_path):
    """That experiment, as tmp_path/tiny.ini."""
    path = tmp_path / "tiny.ini"
    path.write_text(TINY)
    return path

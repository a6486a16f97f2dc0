"""What the tests of searches share."""
import csv
import shlex
import sys
import time
from pathlib import Path

TOY = Path(__file__).with_name("toy.py")
RESULTS = ["evaluations.csv", "generations.csv", "best.csv", "best.ini", "validation.csv",
           "pareto.csv", "archive.csv"]
PLANE = "x = real 0 1\ny = real 0 1\n"


def write_command(folder, command, objective="", search=PLANE, budget=200, more=""):
    """Writes toy.ini; `more` goes on in its [optimizer] section."""
    (folder / "toy.ini").write_text(
        f"[objective]\ncommand = {command}\n{objective}\n[search]\n{search}\n"
        f"[optimizer]\nbudget = {budget}\n{more}\n")


def write_toy(folder, expression="bowl + noise", objective="", **sections):
    command = shlex.join([sys.executable, "-S", str(TOY), expression])
    write_command(folder, command, "mode = stream\n" + objective, **sections)


def evolve(out="out"):
    return ["evolve", "toy.ini", "--no-report", "--out", out]


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def best(folder):
    return {key: float(text) for key, text in table(folder / "best.csv")[0].items()}


def results(folder):
    """The bytes of every file that must not depend on ranks or interruptions."""
    assert not list(folder.glob("*.waiting"))
    return {name: (folder / name).read_bytes() for name in RESULTS if (folder / name).exists()}


def lines(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it did not happen within a minute"
        time.sleep(0.01)


def calls(folder):
    """For each call of the toy: its process, that one's parent, and the seed."""
    return [tuple(map(int, line.split())) for line in (folder / "calls.log").read_text().split("\n")
            if line]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except (FileNotFoundError, ProcessLookupError):
        return False


def start_held(termitune, arguments, call, **options):
    """Starts the program, and returns it once a toy waits at that call."""
    folder = termitune.folder
    (folder / "calls.log").write_text("")
    (folder / "hold").write_text(str(call))
    process = termitune.start(*arguments, **options)
    wait_for(lambda: lines(folder / "calls.log") >= call or process.poll() is not None)
    assert process.poll() is None, process.communicate()[1]
    return process


def release(termitune, process):
    """Waits until a search that was told to end has gone with all its toys, and gives its words."""
    said = process.communicate(timeout=60)[1]
    pids = {pid for call in calls(termitune.folder) for pid in call[:2]}
    wait_for(lambda: not any(map(alive, pids)))
    (termitune.folder / "hold").unlink(missing_ok=True)
    return said

"""The tutorial's file and commands, taken from the page itself."""

import re
import shlex

import pytest


def blocks(root):
    page = (root / "docs/tutorial.md").read_text()
    return re.findall(r"^```(ini|sh)\n(.*?)^```$", page, re.M | re.S)


def cheaper(arguments):
    """The same command with a fiftieth of its budget, and a search with short runs."""
    if "--budget" in arguments:
        place = arguments.index("--budget") + 1
        arguments[place] = str(int(arguments[place]) // 50)
    if arguments[0] == "evolve":
        arguments += ["--set", "world.steps=400", "--set", "optimizer.validation=2"]
    return arguments


@pytest.fixture(scope="module")
def followed(module_termitune, root):
    """What each command printed, by the command's name, for a reader who does as the page says."""
    results = {}
    for kind, text in blocks(root):
        if kind == "ini":
            with open(module_termitune.folder / "wall.ini", "a") as file:
                file.write(text + "\n")
            continue
        for program, *arguments in map(shlex.split, text.splitlines()):
            assert program == "termitune"
            results.setdefault(arguments[0], []).append(module_termitune(*cheaper(arguments)))
    return results


def test_the_first_guess_is_valid_and_poor(followed):
    assert "warning" not in followed["check"][0].stderr
    assert 0 < float(followed["run"][0].rows[0]["shape_match.iou"]) < 0.4


def test_the_commands_leave_the_files_that_the_page_names(followed, module_termitune):
    for name in ("guess/world.png", "found/best.ini", "walls/seed-5/terrain.stl"):
        assert (module_termitune.folder / name).stat().st_size > 0
    assert "the target (like glass)" in (module_termitune.folder / "found/report.html").read_text()
    assert [len(result.rows) for result in followed["run"]] == [1, 5, 5]


def test_its_search_is_that_of_the_shipped_experiment(followed, module_termitune):
    """So the figure that the page points to is the one that its reader gets."""
    def recommendation(experiment):
        return module_termitune(*cheaper(["evolve", experiment, "--budget", "1000", "--no-report"]))

    shipped = recommendation("wall-doorway")
    assert shipped.rows == followed["evolve"][0].rows
    own, theirs = (module_termitune("run", name, *(f"--set={key}={value}" for key, value
                                                   in shipped.rows[0].items())).rows
                   for name in ("wall.ini", "wall-doorway"))
    assert own == theirs

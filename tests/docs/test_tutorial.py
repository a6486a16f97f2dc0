"""The tutorial's file and commands, taken from the page itself."""

import re
import shlex

import pytest


def blocks(root, heading):
    part = (root / "docs/tutorial.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```(ini|sh)\n(.*?)^```$", part, re.M | re.S)


def cheaper(arguments):
    """The same command with a fiftieth of its budget, and a search with short runs."""
    if "--budget" in arguments:
        place = arguments.index("--budget") + 1
        arguments[place] = str(int(arguments[place]) // 50)
    if arguments[0] == "evolve":
        arguments += ["--set", "world.steps=400", "--set", "optimizer.validation=2"]
    if arguments[0] == "design":
        arguments += ["--budget", "30", "--no-report", "--set", "optimizer.validation=2",
                      "--set", "world.steps=500"]
    if "teapot" in arguments:
        arguments += ["--size", "14", "--beacons", "2"]
    return arguments


def follow(termitune, steps, file):
    """What each command printed, by the command's name, for a reader who does as the page says."""
    results = {}
    for kind, text in steps:
        if kind == "ini":
            with open(termitune.folder / file, "a") as written:
                written.write(text + "\n")
            continue
        for program, *arguments in map(shlex.split, text.splitlines()):
            assert program == "termitune"
            results.setdefault(arguments[0], []).append(termitune(*cheaper(arguments)))
    return results


@pytest.fixture(scope="module")
def followed(module_termitune, root):
    return follow(module_termitune, blocks(root, "A swarm of your own"), "wall.ini")


def test_a_small_teapot_is_built(termitune, root):
    (row,) = follow(termitune, blocks(root, "From a shape"), None)["run"][0].rows
    assert float(row["shape_match.iou"]) > 0.6
    assert (termitune.folder / "built/terrain.stl").exists()


def test_its_goal_is_the_shipped_one(termitune, root):
    steps = blocks(root, "From a goal")
    follow(termitune, steps, "tower.ini")
    assert (root / "experiments/goals/tower.ini").read_text().endswith(steps[0][1])
    assert "builders walk" in (termitune.folder / "tower/rules.txt").read_text()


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

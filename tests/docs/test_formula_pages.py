"""The pages on formulas and plug-ins, with their files and commands taken from the pages."""

import os
import re
import shlex
import subprocess

import numpy as np
import pytest


def blocks(root, page):
    return re.findall(r"^```(ini|sh)\n(.*?)^```$", (root / "docs" / page).read_text(), re.M | re.S)


def test_the_tutorial_leads_to_the_shipped_spires(termitune, root, tmp_path):
    brief = "--budget=8", "--set=world.steps=300", "--set=optimizer.validation=2", "--no-report"
    printed = {}
    for kind, text in blocks(root, "formula-tutorial.md"):
        if kind == "ini":
            with open(tmp_path / "mine.ini", "a") as file:
                file.write(text)
            continue
        for _, command, *arguments in map(shlex.split, text.splitlines()):
            result = termitune(command, *arguments, *brief * (command == "evolve"))
            printed.setdefault(command, result.rows)
    assert float(printed["run"][0]["spires"]) < 0.35
    assert (tmp_path / "guess/world.png").exists() and (tmp_path / "built/world.png").exists()
    assert printed["evolve"] == termitune("evolve", "spires", *brief).rows
    found = re.findall(r"(?m)^(climb|dig|stray|smell|ridge) = (\S+)",
                       (root / "experiments/spires.ini").read_text())
    (row,) = termitune("run", "spires").rows
    assert [row] == termitune("run", "mine.ini",
                              *(f"--set=constants.{name}={value}" for name, value in found)).rows
    assert float(row["structure.top"]) >= 20 and float(row["structure.peaks"]) >= 5
    assert float(row["slender"]) > 6


def test_the_examples_of_the_reference_make_one_experiment(termitune, root, tmp_path):
    (tmp_path / "all.ini").write_text(
        "".join(text for kind, text in blocks(root, "formulas.md") if kind == "ini"))
    assert float(termitune("run", "all.ini").rows[0]["structure.volume"]) > 0


@pytest.mark.parametrize("soft, rule", [(0, "range"), (1, "response")])
def test_formulas_close_the_royal_chamber_as_the_builder_does(termitune, soft, rule):
    formulas = termitune("run", "royal-chamber-formula", f"--set=constants.soft={soft}",
                         "--seeds=1-5").rows
    builder = termitune("run", "royal-chamber", f"--set=caste.builders.rule={rule}",
                        "--seeds=1-5").rows
    for column in "fitness", "chamber_closure.closure", "chamber_closure.radius":
        a, b = (np.array([float(row[column]) for row in rows]) for rows in (formulas, builder))
        assert abs(a.mean() - b.mean()) <= 3 * np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / 5), column


def test_a_plugin_builds_against_a_checkout(termitune, root, tmp_path):
    build = termitune.binary.parent
    if not (build / "libtermitune.so.1").exists():
        pytest.skip("needs the shared library: run make")
    (commands,) = [text for _, text in blocks(root, "extending.md") if "$T/include" in text]
    # A checkout as the page expects it, whatever this build's folder is called.
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    for name, real in ("include", None), ("examples", None), ("build", build):
        (checkout / name).symlink_to(real or root / name)
    (tmp_path / "work").mkdir()
    printed = subprocess.check_output(["bash", "-ec", commands.split("\n", 1)[1]], text=True,
                                      cwd=tmp_path / "work", env={**os.environ, "T": str(checkout)})
    assert "tallness" in printed.splitlines()[0]

"""scripts/attack.py finds the flaw of a user's score, and its own goals are valid."""

import csv
import os
import subprocess

# It is meant to ask for a tower, and takes any digging for one.
FLAWED = """[world]
size = 12 12 10
ground = 4
steps = 150
[pheromone.scent]
[caste.mine]
count = 5
[score.tower]
formula = (structure.top + structure.dug) / 100
[fitness]
tower = 1
[search]
caste.mine.count = int 1 9
"""


def test_it_draws_what_gets_the_highest_values(termitune, root, tmp_path):
    (tmp_path / "goal.ini").write_text(FLAWED)
    printed = subprocess.run(
        [root / "scripts/attack.py", "goal.ini", "--budget", "60", "--elites", "1"], cwd=tmp_path,
        env={**os.environ, "TERMITUNE": str(termitune.binary)}, stdout=subprocess.PIPE, text=True,
        check=True).stdout
    winners = list(csv.DictReader(printed.splitlines()))
    assert {row["winner"] for row in winners} == {"ga", "map-1"}
    # The highest possible tower would get 0.06.
    assert float(winners[0]["mean"]) > 0.2
    page = (tmp_path / "attack/index.html").read_text()
    for row in winners:
        assert (tmp_path / row["picture"]).read_bytes().startswith(b"\x89PNG")
        assert f"pictures/{row['winner']}/world.png" in page


def test_its_goals_are_valid(termitune, root):
    goals = list((root / "scripts/attack").glob("*.ini"))
    assert len(goals) == 4
    for goal in goals:
        assert "warning" not in termitune("check", goal, "--trial", 0).stderr

"""Every picture, by its path."""

import csv
import re
from pathlib import Path

from biology import ANT_CASES

from . import thesis
from .drawing import ROOT, Panel, Recipe, movie, screenshot, sheet

PAIR = "1200x450"
TOP = "view=top"


def winner(name: str, *more: str) -> tuple[str, ...]:
    """What a search in results/ found, on the first seed of its validation."""
    with open(ROOT / "results" / name / "validation.csv", newline="") as file:
        row = next(csv.DictReader(file))
    scenario = [f"--scenario={row['scenario']}"] if row.get("scenario") else []
    return (f"results/{name}/best.ini", f"--seed={row['seed']}", *scenario, *more)


def pair(case: tuple[str, ...], figure: str = "") -> Recipe:
    return sheet(Panel(case, f"view=pair {figure}"), size=PAIR)


def tutorial_guesses() -> list[str]:
    page = (ROOT / "docs" / "formula-tutorial.md").read_text()
    lines = page.split("[constants]\n")[1].split("```")[0]
    return [f"constants.{name}={value}" for name, value in re.findall(r"(\w+) = (\S+)", lines)]


def ants(label: str, *cases: str) -> Panel:
    sets = [key for case in cases for key in ANT_CASES[case]]
    return Panel(("biology/ants", "--seed=101", *sets), "view=whole layers=none", label)


MANUAL: dict[str, Recipe] = {
    "growing.gif": movie(Panel(("scripts/illustration/teapot.ini", "--steps=1100"),
                               "size=520x320 layers=agents,target azimuth=10 elevation=20"),
                         "--frames=70"),
    "viewer.png": screenshot("pillars"),
    "landscapes.png": sheet(*(Panel((name,)) for name in ("ridge", "canyon", "river-delta")),
                            size="480x320"),
    "spires.jpg": sheet(Panel(("spires", *tutorial_guesses())), Panel(("spires", "--seed=77")),
                        size="500x400"),
    "wayfinding.png": sheet(*(Panel(("wayfinding", f"--steps={step}"), TOP)
                              for step in (1500, 1700, 3000)), size="320x320"),
    "wayfinding-trap.png": sheet(
        Panel(("wayfinding-trap",), TOP),
        Panel(("wayfinding-trap", "caste.wayfinders.detour=100"), TOP), size="360x360"),
    "biology.jpg": sheet(
        ants("ants, 12 h"), ants("with a lifetime of 100 s", "lifetime 100 s"),
        ants("as walkers with spread pellets", "a walker that steers", "spread pellets"),
        Panel(("biology/termites", "--seed=101"), "view=cut layers=humidity",
              "termites, 1 h, and the humidity"), size="600x380", across=2),
    **{f"thesis-{topic}.jpg": sheet(*panels, size="360x250")
       for topic, panels in thesis.sheets().items()},
}

# A folder of results/ that is not named here has the usual pair.
RESULTS: dict[str, Recipe] = {
    "arch": pair(winner("arch"), "layers=strength.tension"),
    "breach-repair": sheet(Panel(winner("breach-repair", "--steps=410")),
                           Panel(winner("breach-repair")), size="500x340"),
    "gap-crossing": pair(winner("gap-crossing", "--steps=61")),
    "landscape-match": sheet(ROOT / "experiments" / "maps" / "branches.png",
                             Panel(winner("landscape-match")), size="480x380"),
    "swarmanoid": pair(winner("swarmanoid", "--steps=1200")),
    "ventilated-mound": pair(("results/ventilated-mound/best.ini",),
                             "layers=sources,air.speed azimuth=35"),
    "foraging-galleries": pair(("results/foraging-galleries/best.ini",), "cut=z cut_at=6"),
}


def folders() -> list[Path]:
    return sorted(path.parent for path in ROOT.glob("results/*/best.ini"))


PICTURES: dict[str, Recipe] = {
    **{f"docs/pictures/{name}": recipe for name, recipe in MANUAL.items()},
    **{f"results/{it.name}/world.png": RESULTS.get(it.name) or pair(winner(it.name))
       for it in folders()},
}

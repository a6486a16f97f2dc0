"""Swarms that once fooled a score. The unit tests have the structures that are drawn by hand."""

from pathlib import Path

CHEATS = Path(__file__).parent / "cheats"


def numbers(result):
    return [{key: float(value or "nan") for key, value in row.items() if key != "state_hash"}
            for row in result.rows]


def test_a_thicket_is_no_chamber(termitune):
    for row in numbers(termitune("run", CHEATS / "chamber-thicket.ini", "--seeds", "1-2")):
        assert row["chamber_closure.closure"] > 0.5 and row["fitness"] < 0.15


def test_the_user_says_whether_a_burrow_is_shade(termitune):
    [allowed], [barred] = (
        numbers(termitune("run", CHEATS / "shade-burrow.ini", "--set",
                          f"fitness.shade.burrows={word}")) for word in ("on", "off"))
    # What is left is the shade under the leaning spires of its spoil.
    assert allowed["fitness"] > 0.6 and barred["fitness"] < 0.25


def test_one_agent_that_ignores_the_pheromone_makes_no_trail(termitune):
    sets = "count=1", "speed=1", "turn_noise=0", "trail.attract_empty=0"
    [row] = numbers(termitune("run", "trails", "--steps", 5000, "--set", "world.edges=centre",
                              *(f"--set=caste.layers.{each}" for each in sets)))
    assert row["trail_stability.correlation"] > 0.9 and row["fitness"] == 0

"""Editing formulas and constants while a run goes on."""

from viewing import SPIRES, assert_replays, set_values

EAGER = *SPIRES, "--set=constants.stray=0.1"


def test_edits_apply_at_once_and_replay_exactly(view, termitune, tmp_path):
    viewer, untouched = view(*SPIRES), view(*SPIRES)
    viewer.play_to(50)
    refused = viewer.post("set", key="caste.ants.turn", value="1 + slop")
    assert refused["error"].startswith("column 5 of the formula: unknown name 'slop'")
    assert viewer.play_to(60)["state_hash"] == untouched.play_to(60)["state_hash"]
    # These need senses and actions that the run has not used so far.
    set_values(viewer, ("caste.ants.turn", "cement.left - cement.right + company / 9"),
               ("caste.ants.cement.lay", "load == 1"), ("constants.dig", "0.2"))
    assert viewer.play_to(120)["state_hash"] != untouched.play_to(120)["state_hash"]
    assert_replays(viewer, termitune, tmp_path)
    set_values(viewer, ("score.slender.formula", "mobility"))
    viewer.post("reset")
    assert "mobility" in [column["name"] for column in viewer.frame()["world"]["columns"]]


def test_a_formula_succeeds_by_its_own_condition(view, termitune):
    def aims(condition):
        viewer = view(*EAGER, f"--set=score.spires.success={condition}")
        return [viewer.seek(step)["outcome"][-1]["aim"] for step in (0, 100)]

    assert aims("structure.volume > 0") == ["missed", "met"]
    assert aims("mobility > 2") == ["missed", "missed"]
    assert aims("") == [None, None]
    message = termitune("check", *SPIRES, "--set=score.spires.success=slendr > 1", status=2).stderr
    assert "success" in message and "'slender'" in message


def test_a_broken_limit_is_named(view):
    viewer = view(*EAGER, "--set=limit.small.of=structure.volume", "--set=limit.small.at_most=0.5")
    assert "broken" not in viewer.seek(0)["outcome"][-1]
    assert viewer.seek(100)["outcome"][-1] == {
        "broken": True, "words": "It breaks a limit: structure.volume is above 0.5."}

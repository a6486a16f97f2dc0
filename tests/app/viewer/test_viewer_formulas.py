"""Editing formulas and constants while a run goes on."""

from browsing import Page
from test_viewer_guiding import assert_replays, set_values

SMALL = "spires", "--set=world.size=24 24 16", "--set=caste.ants.count=30"


def test_edits_apply_at_once_and_replay_exactly(view, termitune, tmp_path):
    viewer, untouched = view(*SMALL), view(*SMALL)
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


def test_the_page_edits_a_formula(view, browser, tmp_path):
    viewer = view(*SMALL)
    viewer.play_to(40)
    page = Page(browser, viewer, tmp_path)
    key = "caste.ants.deposit"
    page.enter(key, "0.5 * tuch")
    assert "the nearest valid one is 'touch'" in page.message_beside(key)
    assert page[key].get_property("selectionStart") == 6
    page.enter(key, "0.5 * touch")
    page.until(lambda: page.message_beside(key) == "Applied at step 40.")
    page.keep("formula")
    assert viewer.get("state")["step"] == 40, "a space in a formula must not start the run"
    assert viewer.request("/export/experiment.ini").data.count(b"0.5 * touch") == 1

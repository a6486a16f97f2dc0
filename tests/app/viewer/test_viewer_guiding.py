"""Guiding a swarm from the viewer: new control points, splits and merges, and saving them."""

import pytest
from test_viewer_page import Page


def sub_swarms(viewer):
    return [handle for handle in viewer.get("state")["handles"] if handle["kind"] == "sub-swarm"]


def set_values(viewer, *pairs):
    for key, value in pairs:
        assert "error" not in viewer.post("set", key=key, value=value)


def assert_replays(viewer, termitune, tmp_path):
    (tmp_path / "saved.ini").write_bytes(viewer.request("/export/experiment.ini").data)
    row = termitune("run", "saved.ini").rows[0]
    assert row["state_hash"] == viewer.get("state")["state_hash"]


def test_points_added_during_a_run_replay_exactly(view, termitune, tmp_path):
    viewer = view("blank-landscape")
    assert sub_swarms(viewer)[0]["leads"] == "caste.boids.first_point"
    assert viewer.post("add", kind="point", at=[30, 32, 20]) == {"name": "new_1"}
    set_values(viewer, ("caste.boids.first_point", "new_1"), ("point.new_1.drop_size", "1"))
    viewer.play_to(60)
    set_values(viewer, ("point.new_1.share", "0.9"), ("caste.boids.speed", "0.5"))
    before = viewer.get("state")["state_hash"]
    assert viewer.post("add", kind="point", at=[30, 50, 20.5]) == {"name": "new_2"}
    assert viewer.get("state").items() >= {"step": 60, "state_hash": before}.items()
    set_values(viewer, ("point.new_1.share", "0.25"), ("point.new_1.next", "new_2"))
    viewer.play_to(120)
    assert [it["leads"] for it in sub_swarms(viewer)] == ["point.new_2.next", "point.new_1.rest"]
    viewer.post("add", kind="point", at=[60, 50, 20])
    set_values(viewer, ("point.new_1.rest", "new_3"), ("point.new_2.next", "new_3"))
    viewer.play_to(300)
    assert len(sub_swarms(viewer)) == 1
    assert_replays(viewer, termitune, tmp_path)


def test_only_what_a_marker_offers_can_be_added(view):
    viewer = view("blank-landscape")
    before = viewer.get("settings")
    assert "only in the file" in viewer.post("add", kind="shape", at=[1, 1, 1])["error"]
    assert "outside the world" in viewer.post("add", kind="point", at=[900, 1, 1])["error"]
    assert "3 numbers" in viewer.post("add", kind="point", at="1 1 1")["error"]
    assert viewer.get("settings") == before


def test_a_user_drags_out_a_point_and_splits_the_swarm(view, browser, termitune, tmp_path):
    chains = pytest.importorskip("selenium.webdriver").ActionChains
    page = Page(browser, view("blank-landscape"), tmp_path)

    def drag_out_of_the_swarm(right):
        page.until(lambda: (spot := browser.execute_script(FIND_SWARM)) and (
            chains(browser, duration=0).move_to_element_with_offset(page["view"], *spot)
            .click_and_hold().move_by_offset(right, 40).release().perform() or True))
        page.until(page["guide-link"].is_displayed)

    def confirm_and_play_to(step):
        page["guide-link"].click()
        page.until(lambda: not page["guide"].is_displayed())
        page.enter("limit", step)
        page["play"].click()
        page.paused_at(step)

    drag_out_of_the_swarm(-120)
    page.until(lambda: page.all("[id='point.new_1.drop_size']"))
    assert not page["world.size"].is_displayed()
    page.enter("point.new_1.drop_size", 1)
    confirm_and_play_to(100)
    drag_out_of_the_swarm(220)
    page.until(lambda: page.all("[id='point.new_2.at']"))
    page.enter("point.new_1.share", 0.5)
    page.keep("guiding")
    confirm_and_play_to(160)
    assert len(sub_swarms(page.viewer)) == 2
    assert_replays(page.viewer, termitune, tmp_path)
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


# Sweeps the pointer over the view, and gives the middle of where the tooltip names a sub-swarm.
FIND_SWARM = """
const view = document.getElementById('view'), tip = document.getElementById('tooltip');
const box = view.getBoundingClientRect(), hits = [];
for (let y = 0; y < box.height; y += 16)
  for (let x = 0; x < box.width; x += 16) {
    view.dispatchEvent(
      new PointerEvent('pointermove', { clientX: box.left + x, clientY: box.top + y }));
    if (!tip.hidden && tip.textContent.startsWith('sub-swarm'))
      hits.push([x - box.width / 2, y - box.height / 2]);
  }
return hits.length && [0, 1].map(i => hits.reduce((sum, hit) => sum + hit[i], 0) / hits.length);
"""

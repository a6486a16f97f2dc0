"""Guiding a swarm from the viewer: new control points, splits and merges, and saving them."""

from browsing import CONTROL, ENTER, ESCAPE, SELECT_ALL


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


def test_a_user_drags_out_a_point_and_splits_the_swarm(open_page, termitune, tmp_path):
    page = open_page("blank-landscape")

    def drag_out_of_the_swarm(right, name):
        page.point_at("sub-swarm 1").click_and_hold().move_by_offset(right, 40).release().perform()
        page.until(lambda: page["guide-link"].is_displayed() and page.all(f"[id='point.{name}.at']"))

    def confirm_and_play_to(step):
        page["guide-link"].click()
        page.until(lambda: not page["guide"].is_displayed())
        page.viewer.seek(step)
        page.paused_at(step)

    drag_out_of_the_swarm(100, "new_1")
    page.press(ESCAPE)
    page.until(lambda: not page.all("[id='point.new_1.at']"))
    drag_out_of_the_swarm(-120, "new_1")
    assert not page["world.size"].is_displayed()
    page.enter("point.new_1.drop_size", 1)
    confirm_and_play_to(100)

    drag_out_of_the_swarm(220, "new_2")
    page["point.new_1.share"].send_keys(SELECT_ALL + "50")
    page["guide-link"].click()
    page.shows("guide", "point.new_1.share was refused")
    assert "outside the limits" in page.message_beside("point.new_1.share")
    page.point_at("new_2").click().perform()
    page.shows("guide", "Confirm or cancel this link first")
    page.keep("guiding")
    page["point.new_1.share"].send_keys(SELECT_ALL + "0.5" + ENTER)
    confirm_and_play_to(160)
    assert len(sub_swarms(page.viewer)) == 2
    assert_replays(page.viewer, termitune, tmp_path)

    set_values(page.viewer, ("point.new_2.next", "new_1"), ("point.new_2.rest", "new_1"))
    page.until(lambda: page["point.new_2.rest"].get_attribute("value") == "new_1")
    edits = page.viewer.get("work")["edits"]
    page.point_at("new_2").key_down(CONTROL).click_and_hold().move_by_offset(-30, 60).release() \
        .key_up(CONTROL).perform()
    page.shows("notice", "Both links of point new_2 are in use")
    assert page.viewer.get("work")["edits"] == edits

"""Guiding a swarm from the viewer: new control points, splits and merges, and saving them."""

from viewing import assert_replays, set_values, sub_swarms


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

"""Going back in a run, undoing edits, and opening saved and shipped experiments."""

import random

import pytest
from viewing import BUILDING, set_values

SPEED = "caste.builders.speed"


def save(viewer, folder):
    (folder / "saved.ini").write_bytes(viewer.request("/export/experiment.ini").data)
    return folder / "saved.ini"


def replayed(viewer, termitune, folder):
    seed = viewer.get("state")["seed"]
    return termitune("run", save(viewer, folder), "--seed", seed).rows[0]["state_hash"]


@pytest.mark.parametrize("name", [BUILDING, "canyon", "wayfinding", "swarmanoid", "gap-crossing"])
def test_going_back_gives_the_state_and_the_scores_that_were(view, name):
    viewer = view(name, "--set", "world.steps=400")

    def reading(step):
        state = viewer.seek(step)
        world = viewer.request("/export/world.vtkhdf").data
        return state["step"], state["state_hash"], state["outcome"], world

    first = {step: reading(step) for step in (0, 130, 200, 400)}
    assert all(reading(step) == first[step] for step in (130, 400, 0, 200))


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_edits_and_moves_replays_and_is_restored(view, termitune, tmp_path, seed):
    draw, viewer = random.Random(seed), view(BUILDING)
    ranges = {SPEED: (0.2, 1), "source.queen.at.x": (5, 12), "source.queen.at.y": (5, 12),
              "pheromone.queen.diffusion": (0, 0.15), "world.roughness": (0, 1)}
    for _ in range(40):
        action = draw.choice(["seek"] * 4 + ["set"] * 4 + ["undo", "redo"])
        key = draw.choice([*ranges])
        if draw.random() < 0.04:
            viewer.post("reset", seed=draw.randrange(9))
        elif action == "seek":
            viewer.seek(draw.choice([0, 50, 51, 100, 120, 150]))
        elif action == "set":
            set_values(viewer, (key, f"{draw.uniform(*ranges[key]):.2f}"))
        else:
            viewer.post(action)
        state = viewer.get("state")
        assert state["step"] == 0 or replayed(viewer, termitune, tmp_path) == state["state_hash"]
    edits, other = viewer.get("work")["edits"], view(BUILDING)
    assert "error" not in other.post("restore", kept=0, edits=edits[:2])
    assert "error" not in other.post("restore", kept=2, edits=edits[2:])
    assert other.seek(150)["state_hash"] == viewer.seek(150)["state_hash"]


def test_undo_leaves_the_run_as_if_the_edit_had_not_been(view):
    viewer = view(BUILDING)
    plain = viewer.seek(120)["state_hash"]
    viewer.seek(60)
    viewer.post("set", key=SPEED, value="0.2")
    edited = viewer.seek(120)["state_hash"]
    viewer.post("reset", seed=4)
    assert viewer.post("undo").items() >= {"step": 120, "seed": 1, "state_hash": edited}.items()
    assert viewer.post("undo")["state_hash"] == plain != edited
    assert "nothing to undo" in viewer.post("undo")["error"]
    assert viewer.post("redo")["state_hash"] == edited


def test_stored_edits_are_checked_like_new_ones(view):
    viewer = view(BUILDING)
    for edit in [{"step": 0, "set": {"world.terrain": "a.png"}}, {"step": 0, "seed": -1}, 7,
                 {"step": 0, "add": "shape.a", "at": "1 1 1"}, {"set": {SPEED: "1"}}]:
        assert "error" in viewer.post("restore", edits=[{"step": 0, "seed": 3}, edit])
    assert viewer.get("work")["edits"] == []


@pytest.mark.parametrize("step", [0, 30])
def test_a_saved_file_keeps_its_seed_and_yields_to_a_later_edit(view, termitune, tmp_path, step):
    heading = b"\xef\xbb\xbf# Two\r\n; lines.\r\n\r\n"
    (tmp_path / "a.ini").write_bytes(heading + BUILDING.read_bytes())
    viewer = view("a.ini", "--seed", 7)
    viewer.seek(80)
    viewer.post("set", key=SPEED, value="0.9")
    seen = viewer.seek(150)["state_hash"]
    again = view(save(viewer, tmp_path))
    assert again.get("work")["description"] == "Two lines."
    assert again.seek(150)["state_hash"] == seen
    assert view("saved.ini", "--seed", 2).get("state")["seed"] == 2
    for each in viewer, again:
        each.post("undo")
        each.seek(step)
        each.post("set", key=SPEED, value="0.3")
    assert again.seek(150)["state_hash"] == viewer.seek(150)["state_hash"] != seen


def test_an_experiments_own_change_keeps_its_step(view):
    viewer = view(BUILDING, "--set=change.slow.step=20", f"--set=change.slow.key={SPEED}",
                  "--set=change.slow.value=0.1")
    assert viewer.get("work")["events"][-1]["words"] == f"{SPEED} becomes 0.1"
    viewer.seek(20)
    assert "that step first" in viewer.post("set", key=SPEED, value="1")["error"]


def test_every_shipped_experiment_opens_with_a_description_at_a_pace_of_20_seconds(view, tiny):
    viewer = view(tiny)
    for name in viewer.get("work")["all_shipped"]:
        state = viewer.post("open", name=name)
        assert "error" not in state, state
        assert 15 < state["limit"] / state["speed"] < 25, name
        assert len(viewer.get("work")["description"]) > 40, name
    assert "no shipped" in viewer.post("open", name=str(tiny))["error"]
    assert viewer.post("open", name="")["limit"] == 60

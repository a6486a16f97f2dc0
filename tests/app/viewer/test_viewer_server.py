"""The viewer's server, without a browser."""

import csv
import json
import signal
import time
from pathlib import Path

import pytest
from viewing import BUILDING


def setting(viewer, key):
    return next(row for row in viewer.get("settings") if f"{row['section']}.{row['name']}" == key)


def save(viewer, name, folder):
    path = folder / name
    path.write_bytes(viewer.request(f"/export/{name}").data)
    return path


def test_left_alone_it_ends_as_run_does(view, termitune, tmp_path):
    viewer = view(BUILDING, "--seed", 7)
    viewer.post("play")
    while viewer.frame(pheromones=1)["state"]["playing"]:
        time.sleep(0.1)
    state, row = viewer.get("state"), termitune("run", BUILDING, "--seed", 7, "--out", "o").rows[0]
    assert (state["step"], state["state_hash"]) == (150, row["state_hash"])
    for name in "world.vtkhdf", "terrain.stl", "world.png":
        assert save(viewer, name, tmp_path).read_bytes() == (tmp_path / "o" / name).read_bytes()
    assert "step limit" in viewer.post("play")["error"]
    viewer.process.send_signal(signal.SIGINT)
    assert viewer.process.wait(timeout=30) == 0


def test_the_saved_experiment_replays_every_change(view, termitune, tmp_path):
    viewer = view(BUILDING)
    viewer.post("set", key="caste.builders.count", value="25")
    for step, key, value in [(20, "pheromone.queen.diffusion", "0.02"),
                             (20, "pheromone.queen.diffusion", "0.15"),
                             (45, "source.queen.at", "5, 5, ground+1"),
                             (45, "pheromone.queen.wind.x", "0.05"),
                             (60, "world.ground", "6"),
                             (80, "caste.builders.speed", "0.9")]:
        if viewer.get("state")["step"] < step:
            viewer.play_to(step)
        assert "error" not in viewer.post("set", key=key, value=value)
    seen = viewer.play_to(200)["state_hash"]
    saved = save(viewer, "experiment.ini", tmp_path)
    assert termitune("run", saved).rows[0]["state_hash"] == seen
    assert termitune("run", BUILDING, "--steps", 200).rows[0]["state_hash"] != seen

    again = view(saved)
    again.play_to(80)
    again.post("set", key="caste.builders.speed", value="1")
    again.post("step")
    again.post("set", key="caste.builders.speed", value="0.2")
    seen = again.play_to(120)["state_hash"]
    assert termitune("run", save(again, "experiment.ini", tmp_path)).rows[0]["state_hash"] == seen


def test_a_reset_starts_from_every_change(view, termitune):
    viewer = view(BUILDING)
    viewer.play_to(30)
    viewer.post("set", key="caste.builders.count", value="10")
    viewer.post("set", key="caste.builders.speed", value="0.25")
    assert setting(viewer, "caste.builders.count")["waiting"]
    assert not setting(viewer, "caste.builders.speed")["waiting"]
    assert viewer.post("reset", seed=5).items() >= {"step": 0, "limit": 30, "seed": 5}.items()
    assert not setting(viewer, "caste.builders.count")["waiting"]
    row = termitune("run", BUILDING, "--seed", 5, "--steps", 30, "--set", "caste.builders.count=10",
                    "--set", "caste.builders.speed=0.25").rows[0]
    assert viewer.play_to(30)["state_hash"] == row["state_hash"]


@pytest.mark.parametrize("step", [0, 10])
def test_a_refused_value_changes_nothing(view, step):
    viewer = view(BUILDING)
    if step:
        viewer.play_to(step)
    before = viewer.get("settings"), viewer.request("/export/experiment.ini").data
    for key, value, words in [
            ("pheromone.queen.decay", "fast", "not a number"),
            ("pheromone.queen.decoy", "0.1", "pheromone.queen.decay"),
            ("caste.builders.queen.deposit_low", "5", "deposit_high"),
            ("caste.builders.strategy", "builder\n[objective]\ncommand = true", "name"),
            ("world.size", "1024 1024 64", "at most"),
            ("world.terrain", str(BUILDING.with_suffix(".vtkhdf")), "only in the experiment file"),
            ("optimizer.budget", "5", "only in the experiment file"),
            ("plugin.mine.file", "mine.so", "plugin.mine.file"),
            ("objective.command", "true", "objective.command")]:
        assert words in viewer.post("set", key=key, value=value)["error"]
    assert "whole number" in viewer.post("reset", seed=-1)["error"]
    assert "whole number" in viewer.post("pace", limit="many")["error"]
    assert (viewer.get("settings"), viewer.request("/export/experiment.ini").data) == before


def test_only_changed_terrain_is_sent_again(view):
    def chunks(frame):
        return {index: data for kind, index, data in frame["parts"] if kind == "chunk"}

    def following(frame):
        return viewer.frame(run=frame["state"]["run"], terrain=frame["terrain"])

    viewer = view(BUILDING, "--set", "world.size=70 40 20", "--set", "caste.builders.count=2")
    first = viewer.frame()
    assert len(chunks(first)) == 5 * 3 and first["world"]["size"] == [70, 40, 20]
    assert not chunks(following(first)) and "world" not in following(first)
    viewer.play_to(100)
    changed = chunks(following(first))
    assert 0 < len(changed) < 8
    assert {**chunks(first), **changed} == chunks(viewer.frame())


def test_it_waits_at_each_step_that_is_to_be_captured(view):
    viewer = view(BUILDING)
    viewer.post("pace", hold_every=60, speed=0)
    viewer.post("play")
    for step in 0, 60, 120:
        assert viewer.wait_for(lambda state: state["held"])["step"] == step
        viewer.post("pace", released=step)
    assert viewer.wait_for(lambda state: not state["playing"])["step"] == 150


def test_it_answers_only_its_own_page(view, tiny):
    viewer = view(tiny)
    own = f"127.0.0.1:{viewer.port}"
    for headers in [{"Host": "example.invalid"}, {"Host": "localhost.example.invalid"},
                    {"Host": f"{own}.example.invalid"}, {"Origin": "http://example.invalid"},
                    {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"},
                    {"Sec-Fetch-Site": "cross-site"}]:
        assert viewer.request("/api/step", "POST", headers=headers).status == 403
        assert viewer.request("/export/experiment.ini", headers=headers).status == 403
    assert viewer.request("/api/step").status == 405
    assert viewer.request("/api/step", "POST", "[1").status == 400
    for status, headers in (413, {"Content-Length": 99999}), (411, {"Transfer-Encoding": "gzip"}):
        assert viewer.request("/api/step", "POST", headers=headers).status == status
    assert viewer.get("state")["step"] == 0
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert json.loads(viewer.request("/api/step", "POST", headers=tunnel).data)["step"] == 1
    for path in [str(tiny), "/tiny.ini", "/../../../experiments/royal-chamber.ini",
                 "/three/../three/three.js", "/three/%2e%2e/three/three.js", "/export/../tiny.ini"]:
        assert viewer.request(path).status == 404


def test_it_listens_on_loopback_alone_and_names_a_taken_port(view, termitune, tiny):
    viewer = view(tiny)
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    port, listening = f":{viewer.port:04X}", [row[1] for row in sockets if row[3] == "0A"]
    assert [address for address in listening if address.endswith(port)] == [f"0100007F{port}"]
    assert "already in use" in termitune("view", tiny, "--port", viewer.port, status=1).stderr


def test_it_follows_a_search_and_replays_its_evaluations(view, termitune, tmp_path):
    experiment = tmp_path / "search.ini"
    experiment.write_text(BUILDING.read_text() + """
        [search]
        caste.builders.count = int 20 60
        source.queen.rate = log 0.5 2
        [scenario.calm]
        [scenario.windy]
        pheromone.queen.wind = 0.02 0 0
        [optimizer]
        validation = 2
        """)
    termitune("evolve", experiment, "--budget", 40, "--out", "out", "--no-report")
    viewer = view("out")
    search = viewer.get("search")["search"]
    assert (search["state"], search["replayed"]) == ("finished", -1)
    assert search["validation"]["seeds"] == 2
    with open(tmp_path / "out/evaluations.csv") as file:
        rows = list(csv.DictReader(file))
    assert search["evaluations"]["fitness"] == [float(row["fitness"]) for row in rows]
    for scenario in "calm", "windy":
        row = max((row for row in rows if row["scenario"] == scenario),
                  key=lambda row: float(row["fitness"]))
        assert viewer.post("replay", id=int(row["id"]))["seed"] == int(row["seed"])
        viewer.play_to(150)
        scored = termitune("score", experiment, save(viewer, "world.vtkhdf", tmp_path), "--set",
                           f"caste.builders.count={row['caste.builders.count']}").rows[0]
        assert scored["fitness"] == row["fitness"] != "0"
    assert "no such evaluation" in viewer.post("replay", id=len(rows))["error"]

    termitune.start("resume", "out", "--budget", 1000000)
    later = f"search?first={len(rows)}"
    viewer.wait_for(lambda _: viewer.get(later)["search"]["evaluations"]["id"])
    assert viewer.get("search")["search"]["state"] == "running"


def test_the_best_so_far_keeps_the_limits(view, termitune, tiny, tmp_path):
    with open(tiny, "a") as file:
        file.write("[score.many]\nformula = caste.builders.count + chamber_closure / 4\n"
                   "[fitness]\nmany = 1\n[limit.few]\nof = many\nat_most = 15.5\n"
                   "[optimizer]\nvalidation = 2\n")
    termitune("evolve", tiny, "--budget", 30, "--out", "out", "--no-report")
    with open(tmp_path / "out/evaluations.csv") as file:
        counts = [int(row["caste.builders.count"]) for row in csv.DictReader(file)]
    ranking = view("out").get("search")["search"]["ranking"]
    assert ranking["breaking"] == [row for row, count in enumerate(counts) if count > 15] != []
    assert ranking["leaders"][-1] == ranking["best"][0]
    assert counts[ranking["best"][0]["row"]] == max(count for count in counts if count <= 15)


def test_an_early_guess_is_not_called_the_recommendation(view, termitune, tiny, tmp_path):
    def count(viewer):
        return setting(viewer, "caste.builders.count")["value"]

    termitune("evolve", tiny, "--budget", 12, "--out", "out", "--no-report")
    played, waiting = view("out"), view("out")
    played.post("step")
    early, best = count(played), tmp_path / "out/best.csv"
    names, _ = best.read_text().splitlines()
    later = str(5 if early != "5" else 6)
    values = {"caste.builders.count": later, "pheromone.queen.diffusion": "0.1"}
    best.write_text(f"{names}\n{','.join(values.get(name, '') for name in names.split(','))}\n")
    played.wait_for(lambda _: played.get("search")["search"]["outdated"])
    waiting.wait_for(lambda _: waiting.get("search") and count(waiting) == later)
    assert count(played) == early
    played.post("replay")
    assert count(played) == later and not played.get("search")["search"]["outdated"]


def test_an_objectives_search_has_no_world_to_view(view, termitune, tiny, tmp_path):
    view(tiny)
    (tmp_path / "a.ini").write_text("[objective]\ncommand = echo {x}\n[search]\nx = real 0 1\n")
    termitune("evolve", "a.ini", "--budget", 10, "--out", "out", "--no-report")
    message = termitune("view", "out", status=2).stderr
    assert "no world to show" in message and "world.steps" not in message

import copy
import gc
import math
import threading

import h5py
import numpy as np
import pytest
import termitune as tt

WORLD = {
    "world": {"size": (20, 16, 12), "ground": 3, "steps": 80},
    "pheromone.scent": {},
    "source.nest": {"pheromone": "scent", "at": [8, 8, 4]},
    "caste.ants": {"count": 30},
    "fitness": {"structure": 1},
}


def test_it_gives_the_hash_scores_and_arrays_of_the_program(termitune, tiny):
    [row] = termitune("run", tiny, "--seed=3", "--set=caste.builders.count=25", "--out=run").rows
    sim = tt.Experiment(tiny, set={"caste.builders.count": 25}).simulation(seed=3)
    sim.run(10).run(15)
    assert sim.step == 25 and sim.run().step == 60
    assert sim.state_hash == row.pop("state_hash") and sim.seed == int(row.pop("seed"))
    assert sim.scores == pytest.approx({name: float(text or "nan") for name, text in row.items()},
                                       rel=0, abs=0, nan_ok=True)
    with h5py.File("run/world.vtkhdf") as file:
        assert np.array_equal(sim.terrain, file["VTKHDF/PointData/terrain"])
        assert np.array_equal(sim.pheromones["queen"], file["VTKHDF/PointData/queen"])
    assert sim._repr_png_() == (termitune.folder / "run/world.png").read_bytes()


def test_a_dict_is_an_experiment_and_soil_is_conserved():
    experiment = tt.Experiment(WORLD)
    assert experiment["world.ground"] == 3 and "[pheromone.scent]" in experiment.text
    sim = experiment.simulation().run()
    agents = sim.agents
    assert sim.shape == sim.terrain.shape == (12, 16, 20) and list(agents["caste"]) == ["ants"] * 30
    assert (sim.terrain != sim.first_terrain).any()
    assert sim.terrain.sum() + agents["load"].sum() == pytest.approx(sim.first_terrain.sum())


def test_a_live_value_acts_as_a_timed_change(tiny):
    sim = tt.Experiment(tiny).simulation().run(20)
    sim["source.queen.rate"] = 3
    timed = tt.Experiment(tiny, {"change.up.step": 20, "change.up.key": "source.queen.rate",
                                 "change.up.value": 3})
    assert sim["source.queen.rate"] == 3
    assert sim.run().state_hash == timed.simulation().run().state_hash


def test_a_saved_world_goes_on_and_is_scored(tiny):
    experiment = tt.Experiment(tiny)
    sim = experiment.simulation(seed=7).run(30)
    sim.save("half.vtkhdf")
    assert experiment.score("half.vtkhdf")["fitness"] == sim.scores["fitness"]
    assert experiment.simulation(world="half.vtkhdf").run().state_hash == sim.run().state_hash


def test_arrays_are_terrain_target_and_something_to_score():
    ground = np.zeros((12, 16, 20), bool)
    ground[:3] = ground[:5, :4] = True
    tower = np.zeros_like(ground)
    tower[3:7, 10:12, 5:8] = True
    experiment = tt.Experiment(WORLD, {"fitness.shape_match": 1}, terrain=ground, target=tower)
    assert np.array_equal(experiment.simulation().terrain, ground)
    scores = experiment.score(ground | tower)
    assert scores["shape_match.iou"] == 1 and scores["structure.volume"] == 24


def test_arrays_outlive_their_simulation_and_cannot_be_mistaken_for_it(tiny):
    sim = tt.Experiment(tiny).simulation().run(30)
    arrays = [sim.terrain, sim.pheromones["queen"], sim.agents["x"]]
    before = [array.copy() for array in arrays]
    sim.run()
    del sim
    gc.collect()
    tt.Experiment(tiny).simulation(2).run()
    assert all(map(np.array_equal, arrays, before))
    with pytest.raises(ValueError, match="read-only"):
        arrays[0][0] = 0


def test_threads_may_share_a_simulation(tiny):
    shared = tt.Experiment(tiny).simulation()
    threads = [threading.Thread(target=lambda: [shared.run(1).scores for _ in range(15)])
               for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert shared.state_hash == tt.Experiment(tiny).simulation().run().state_hash


def test_a_picture_takes_the_options_of_a_figure(tiny):
    png = tt.Experiment(tiny).simulation().picture("a.png", size=(120, 90), transparent=True)
    assert png[16:24] == (120).to_bytes(4, "big") + (90).to_bytes(4, "big")
    tt.Experiment(tiny).movie("a.gif", frames=3, size=(64, 64))
    assert open("a.gif", "rb").read(4) == b"GIF8"


@pytest.mark.parametrize("wrong, words", [
    (lambda e: tt.Experiment("pilars"), "nearest shipped one is 'pillars'"),
    (lambda e: tt.Experiment(None), "no name, path"),
    (lambda e: tt.Experiment(e, {"world.stepz": 1}), "world.steps"),
    (lambda e: tt.Experiment(e, {"world.steps": None}), "is no number"),
    (lambda e: tt.Experiment(e, {"world.steps": "1\0000"}), "zero byte"),
    (lambda e: tt.Experiment(e, terrain=np.ones((4, 4))), r"\(z, y, x\)"),
    (lambda e: tt.Experiment(e, terrain=np.full((9, 9, 9), math.nan)), "between 0"),
    (lambda e: e.simulation(seed=-1), "seed"),
    (lambda e: e.simulation(seed=2**32 + 1), "seed"),
    (lambda e: e.simulation(world="absent.vtkhdf"), "absent.vtkhdf"),
    (lambda e: e.score(np.ones((3, 3, 3))), "24"),
    (lambda e: e.simulation().run(-1), "steps"),
    (lambda e: e.simulation().run(1.5), "no whole number"),
    (lambda e: e.simulation().set("world.ground", 3), "world.ground"),
    (lambda e: e.simulation().picture(veiw="top"), "view"),
])
def test_bad_input_raises_with_its_cause(tiny, wrong, words):
    with pytest.raises(tt.InputError, match=words):
        wrong(tt.Experiment(tiny))


def test_a_simulation_refuses_to_be_copied(tiny):
    for copier in copy.copy, copy.deepcopy:
        with pytest.raises(TypeError, match="save"):
            copier(tt.Experiment(tiny).simulation())


def test_stresses_and_air_are_those_of_the_world_file(tmp_path):
    column = np.zeros((12, 16, 20))
    column[:3] = column[:9, 7:9, 7:9] = 1
    sim = tt.Experiment(WORLD, terrain=column,
                        set={"fitness.strength": 1, "air.wind.x": 0.01}).simulation().run(5)
    sim.save(tmp_path / "world.vtkhdf")
    assert np.nanmax(sim.scalars["air.speed"]) > 0.005
    with h5py.File(tmp_path / "world.vtkhdf") as file:
        for name in "air.speed", "strength.compression":
            assert np.array_equal(sim.scalars[name], file["VTKHDF/PointData"][name], equal_nan=True)

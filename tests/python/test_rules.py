import numpy as np
import pytest
import termitune as tt


def world(**caste):
    return {"world": {"size": (24, 24, 14), "ground": 3, "steps": 60},
            "pheromone.cement": {"diffusion": 0.05}, "pheromone.trail": {},
            "caste.ants": {"count": 600, **caste}, "fitness": {"structure": 1}}


@tt.rule(lays="trail", marks=["cement"], memories="timer")
def timed_masons(cement, trail_left, trail_right, load, random, timer, eager=0.25):
    timer = np.where(load, timer + 1, 0)
    return {"turn": random - 0.5 + 0.25 * (trail_left > trail_right), "pace": 1 - 0.5 * load,
            "pickup": 0.125, "deposit": eager * (timer > 3) + cement, "timer": timer,
            "lay_trail": load, "mark_cement": 0.5}


AS_FORMULAS = {
    **world(strategy="formula", turn="random - 0.5 + 0.25 * (trail.left > trail.right)",
            pace="1 - 0.5 * load", pickup=0.125, deposit="0.25 * (timer > 3) + cement"),
    "caste.ants.memory": {"timer": "if(load, timer + 1, 0)"},
    "caste.ants.trail": {"lay": "load"}, "caste.ants.cement": {"mark": 0.5},
}


def test_a_rule_builds_what_the_same_formulas_do():
    ours = tt.Experiment(world(strategy=timed_masons)).simulation().run()
    theirs = tt.Experiment(AS_FORMULAS).simulation().run()
    assert ours.scores["structure.volume"] > 20
    assert np.array_equal(ours.terrain, theirs.terrain)
    assert np.array_equal(ours.pheromones["trail"], theirs.pheromones["trail"])


def test_its_memories_are_saved_with_the_world():
    experiment = tt.Experiment(world(strategy="timed_masons"))
    sim = experiment.simulation().run(20)
    sim.save("w.vtkhdf")
    assert experiment.simulation(world="w.vtkhdf").run().state_hash == sim.run().state_hash


def test_its_parameters_are_searched_on_any_number_of_workers():
    few = world(strategy=timed_masons, count=20)
    results = [tt.evolve(few, search={"caste.ants.eager": (0, 1)},
                         set={"optimizer.validation": 2}, budget=16, workers=workers, report=False)
               for workers in (1, 2)]
    assert len(set(results[0].evaluations["fitness"])) > 3
    assert len({(one.folder / "evaluations.csv").read_text() for one in results}) == 1


def test_the_latest_definition_counts():
    tt.rule(lambda: {"pickup": 1}, name="changing")
    experiment = tt.Experiment(world(strategy="changing"))
    begun = experiment.simulation()
    tt.rule(lambda: {}, name="changing")
    assert begun.run().agents["load"].any()
    assert not experiment.simulation().run().agents["load"].any()


def test_any_number_is_a_safe_action_and_senses_may_be_kept():
    kept = []

    @tt.rule(lays="trail")
    def wild(random):
        kept.append((random, random.copy()))
        odd = np.choose((random * 4).astype(int), [np.nan, np.inf, -np.inf, 1e300])
        return dict.fromkeys(["turn", "pace", "pickup", "deposit", "lay_trail"], odd)

    sim = tt.Experiment(world(strategy=wild)).simulation().run()
    assert np.isfinite(sim.agents["x"]).all() and np.isfinite(sim.pheromones["trail"]).all()
    assert all(np.array_equal(*pair) for pair in kept)


@pytest.mark.parametrize("function, raised, words", [
    (lambda: 1 / 0, ZeroDivisionError, "division"),
    (lambda: None, TypeError, "dict of actions"),
    (lambda: {"dig": 1}, tt.InputError, "pickup"),
    (lambda: {"turn": [1, 2]}, ValueError, "shape"),
])
def test_a_failing_rule_raises_and_leaves_no_result(function, raised, words):
    experiment = tt.Experiment(world(strategy=tt.rule(function, name="failing")))
    sim = experiment.simulation()
    with pytest.raises(raised, match=words):
        sim.run()
    with pytest.raises(tt.Error, match="void"):
        sim.scores
    for workers in 1, 2:
        with pytest.raises(raised, match=words):
            tt.sweep(experiment, grid={"caste.ants.count": [9, 10]}, out=f"s{workers}",
                     workers=workers)
        assert "evaluations" not in tt.load(f"s{workers}").tables


def test_a_rule_cannot_step_its_own_simulation():
    tt.rule(lambda: sim.run(1), name="nested")
    sim = tt.Experiment(world(strategy="nested")).simulation()
    with pytest.raises(tt.Error, match="calling it"):
        sim.run()


@pytest.mark.parametrize("function, options, words", [
    (lambda cemnet: {}, {}, "nearest is 'cement'"),
    (lambda: {}, {"lays": "scent"}, r"\[pheromone.scent\]"),
    (lambda *senses: {}, {}, "by its name"),
    (lambda low="a": {}, {}, "needs a number"),
    (lambda: {}, {"name": "builder"}, "already"),
    (lambda: {}, {"name": "My Rule"}, "lower-case"),
])
def test_a_wrong_definition_is_refused(function, options, words):
    with pytest.raises(tt.InputError, match=words):
        tt.Experiment(world(strategy=tt.rule(function, **{"name": "wrong", **options})))

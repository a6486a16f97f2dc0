"""`termitune calibrate`, from its files to what it says."""

import math

import pytest

from tests.support.reporting import Report, column, figures, objective, table

RESULTS = "evaluations.csv", "posterior.csv", "predictions.csv", "estimates.csv", "fit.csv"

WORLD = """\
[world]
size = 14 14 10
ground = 3
steps = 120
metres_per_cell = 0.002
seconds_per_step = 30

[caste.ants]
count = 20
pickup_chance = 0.02
deposit_chance = 0.01
pellet_form = cell

[scenario.few]
caste.ants.count = 10

[scenario.many]
caste.ants.count = 30

[search]
caste.ants.pickup_chance = log 0.001 0.2
"""


def fit(termitune, formula, data, *options, search="x = real 0 1\ny = real 0 1", **more):
    """Calibrates an awk formula that prints the scores a and b."""
    name = objective(termitune.folder, "model", formula, search, "scores = a b")
    (termitune.folder / "measured.csv").write_text("measure,mean,sd\n" + data)
    return termitune("calibrate", name, "measured.csv", *options, **more)


def verdicts(result):
    return {row["key"]: row["verdict"] for row in result.rows}


def results(folder):
    return [(folder / name).read_bytes() for name in RESULTS]


def test_it_tells_what_is_known_of_each_kind_of_key(termitune):
    result = fit(
        termitune, 'x + y, v["n"] + (v["rule"] == "range" ? 0 : 20)', "a,1,0.03\nb,3,0.2\n",
        "--out=out", search="x = real 0 1\ny = real 0 1\nz = log 1 100\nn = int 1 9\n"
        "rule = choice range response\nsteep = real 1 2 if rule = response")
    assert verdicts(result) == {
        "x": "only in combination", "y": "only in combination", "z": "not determined",
        "n": "determined", "rule": "determined", "steep": "not in use"}
    assert column(result.rows, "probability", estimate="range") == [1]
    assert column(result.rows, "estimate", key="n") == [3]
    assert "Warning" not in result.stderr

    particles = table(termitune.folder / "out/posterior.csv")
    assert list(particles[0]) == ["x", "y", "z", "n", "rule", "steep", "weight"]
    assert sum(column(particles, "weight")) == pytest.approx(1)
    variance = sum(float(p["weight"]) * (float(p["x"]) + float(p["y"]) - 1) ** 2 for p in particles)
    assert math.sqrt(variance) == pytest.approx(0.03, rel=0.15)
    seeds = [row["seed"] for name in ("evaluations.csv", "predictions.csv")
             for row in table(termitune.folder / "out" / name)]
    assert len(set(seeds)) == len(seeds) == 2000 + 80

    report = Report(termitune.folder / "out")
    assert "x is determined only in combination with y" in report.text
    assert "The data fix x + " in report.text
    assert {"fit-a", "posterior-rule", "pair-1-2"} <= set(report.plots)


@pytest.mark.parametrize("formula, data, expected", [
    ("(x - 0.5) ^ 2, y", "a,0.09,0.005\nb,0,0.1\n", {"x": "two ranges", "y": "upper limit"}),
    ("(x - 0.5) ^ 2 + (y - 0.5) ^ 2, 0", "a,0.16,0.01\n",
     dict.fromkeys("xy", "only in combination")),
    ("x + y, x - y", "a,1,0.01\nb,0,0.06\n", dict.fromkeys("xy", "determined")),
])
def test_shapes_of_posteriors_are_named(termitune, formula, data, expected):
    assert verdicts(fit(termitune, formula, data, "--no-report")) == expected


def test_a_product_is_told_as_one_whatever_the_ranges(termitune):
    result = fit(termitune, "x * y, 0", "a,6,0.2\n", "--budget=1000", "--no-report",
                 search="x = real 1 6\ny = real 1 6")
    power, product = map(float, figures(result.stderr, "The data fix x × y^# at #"))
    assert (power, product) == pytest.approx((1, 6), rel=0.03)


@pytest.mark.parametrize("formula, data", [("x, y", "a,1.5,0.05\nb,0.5,0.05\n"),
                                           ("x, x", "a,0.2,0.02\nb,0.7,0.02\n")])
def test_it_says_when_no_values_fit(termitune, formula, data):
    result = fit(termitune, formula, data, "--out=out", "--budget=600")
    assert "No values fit these data" in result.stderr
    text = Report(termitune.folder / "out").text
    assert text.index("No values fit") < text.index("90% interval")
    assert "do not contradict" not in text


def test_a_short_budget_is_told_and_going_on_gives_the_bytes_of_a_long_one(termitune):
    model = "x + 0.002 * noise, y", "a,0.3,0.002\nb,0.6,0.002\n"
    assert "budget ran out too soon" in fit(termitune, *model, "--budget=250", "--out=short",
                                            "--no-report").stderr
    resumed = termitune("resume", "short", "--budget=1500", "--no-report")
    assert "Warning" not in resumed.stderr
    assert column(resumed.rows, "estimate") == pytest.approx([0.3, 0.6], abs=0.001)
    fit(termitune, *model, "--budget=1500", "--out=long", "--no-report", ranks=3)
    assert results(termitune.folder / "short") == results(termitune.folder / "long")
    assert "only be raised" in termitune("resume", "short", "--budget=900", status=2).stderr


def test_a_killed_calibration_resumes_to_the_same_bytes(termitune):
    fit(termitune, "x + 0.1 * noise, y", "a,0.3,0.1\n", "--budget=500", "--out=out", "--no-report")
    folder = termitune.folder / "out"
    whole = results(folder)
    for name in RESULTS:
        (folder / name).unlink()
    (folder / RESULTS[0]).write_bytes(whole[0][:len(whole[0]) // 2])
    termitune("report", "out")
    assert "no posterior yet" in Report(folder).text
    termitune("resume", "out", "--no-report")
    assert results(folder) == whole


def test_the_mean_of_several_runs_has_less_chance(termitune):
    def width(runs):
        (row,) = fit(termitune, "x + 0.1 * sin((seed % 9973) ^ 2), 0", "a,0.5,0.005\n",
                     f"--runs={runs}", "--budget=3000", "--no-report", search="x = real 0 1").rows
        return float(row["high"]) - float(row["low"])
    assert width(6) < 0.7 * width(1)


def test_failed_runs_are_told(termitune):
    result = fit(termitune, '(x > 0.8 ? "oops" : x), y', "a,0.3,0.1\n", "--budget=200",
                 "--no-report")
    assert "evaluations failed. Their values count as impossible" in result.stderr
    result = fit(termitune, '"oops", y', "a,0.3,0.1\n", "--no-report", status=1)
    assert "every evaluation of the first round failed" in result.stderr


@pytest.fixture
def world(termitune):
    """world.ini, and data in mm and minutes from its own values."""
    (termitune.folder / "world.ini").write_text(WORLD)
    lines = ["# Simulated <b>ants</b>", "treatment;time (min);structure.dug (mm3)"]
    for scenario in "few", "many":
        for steps in 40, 120:
            for row in termitune("run", "world.ini", f"--scenario={scenario}", "--seeds=1-3",
                                 f"--steps={steps}", "--set=fitness.structure=0").rows:
                lines.append(f"{scenario};{steps // 2};{8 * float(row['structure.dug'])}")
    (termitune.folder / "counts.csv").write_text("\n".join(lines))
    return termitune.folder


def test_a_world_with_scenarios_and_real_units(termitune, world):
    result = termitune("calibrate", "world.ini", "counts.csv", "--budget=600", "--out=out")
    assert "--runs 3 " in result.stderr
    (row,) = result.rows
    assert 0.002 < float(row["low"]) < 0.02 < float(row["high"])
    report = Report(world / "out")
    assert "structure.dug at 60 min in many (mm3)" in report.text
    assert "a cell is 2 mm and a step is 30 s" in report.text and " /s (" in report.text
    assert "Simulated <b>ants</b>" in report.text and len(report.pictures) == 6

    # One run gives every time point, and is what `run` gives for its seed.
    first = table(world / "out/evaluations.csv")[0]
    for steps in 40, 120:
        (again,) = termitune(
            "run", "world.ini", f"--scenario={first['scenario']}", f"--seed={first['seed']}",
            f"--steps={steps}", "--set=fitness.structure=0",
            f"--set=caste.ants.pickup_chance={first['caste.ants.pickup_chance']}").rows
        assert again["structure.dug"] == first[f"structure.dug@{steps}"]

    (world / "counts.csv").unlink()
    (command,) = report.commands
    termitune(*command.split()[1:], "--no-report", "--jobs=2", cwd=world / "out")
    assert results(world / "out/again") == results(world / "out")
    assert float(termitune("run", "out/fitted.ini", "--scenario=few").rows[0]["structure.dug"]) >= 0


def test_the_same_table_is_a_fitness(termitune, world):
    (world / "world.ini").write_text(
        WORLD + "[fitness]\ndata_fit = 1\nstructure = 0\n"
        "[fitness.data_fit]\nfile = counts.csv\nscenario = few\n"
        "[scenario.many]\nfitness.data_fit.scenario = many\n")
    (best,) = termitune("evolve", "world.ini", "--budget=200", "--out=out").rows
    chance = float(best["caste.ants.pickup_chance"])
    assert 0.006 < chance < 0.07

    # The search's report too has the real units.
    report = Report(world / "out")
    assert figures(report.text, "Its value is # /s") == [chance / 30]
    dug = report.row("structure.dug")
    assert float(*figures(dug[0], "Its mean is # mm")) == pytest.approx(8 * float(dug[1]), rel=0.01)


@pytest.mark.parametrize("old, new, words", [
    ("seconds_per_step = 30", "", "must set world.seconds_per_step"),
    ("[search]", "[search]\nworld.metres_per_cell = real 0.001 0.002", "it cannot vary"),
    ("steps = 120", "steps = 100", "counts.csv:6: this is measured at step 120"),
    ("scenario.many", "scenario.mane", "no [scenario.many]; the nearest is 'mane'"),
    ("caste.ants.pickup_chance = log 0.001 0.2", "", "nothing to calibrate"),
    ("[search]", "[optimizer]\nbudget = 30\n[search]", "a budget of 40 to"),
])
def test_bad_input_is_refused_before_any_folder(termitune, world, old, new, words):
    (world / "world.ini").write_text(WORLD.replace(old, new))
    assert words in termitune("calibrate", "world.ini", "counts.csv", "--out=out", status=2).stderr
    assert not (world / "out").exists()


def test_a_bare_detail_gets_every_score_that_has_it(termitune, world):
    (world / "counts.csv").write_text("step,volume\n40,3\n")
    said = termitune("calibrate", "world.ini", "counts.csv", status=2).stderr
    assert "'structure.volume'" in said and "'chamber_closure.volume'" in said


def test_a_fitness_too_tells_what_it_assumed_of_its_table(termitune, world):
    (world / "counts.csv").write_text("step,structure.dug\n40,3\n")
    fitness = "--set=fitness.data_fit=1", "--set=fitness.data_fit.file=counts.csv"
    for command in ["check"], ["evolve", "--budget=40", "--no-report"]:
        result = termitune(*command, "world.ini", *fitness, "--set=fitness.structure=0")
        assert "Some values have no sd" in result.stderr

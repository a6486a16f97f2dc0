"""What a user can ask of a search."""
import pytest
from searching import PLANE, best, calls, evolve, lines, results, table, write_toy


def test_a_gene_counts_only_under_its_condition(termitune, tmp_path):
    write_toy(tmp_path, "bowl + (0 if z == '' else z)", budget=300,
              search=PLANE + "rule = choice plain Tuned\nz = real 0 1 if rule = Tuned")
    termitune(*evolve())
    rows = table(tmp_path / "out" / "evaluations.csv")
    assert {(row["rule"], row["z"] == "") for row in rows} == {("plain", True), ("Tuned", False)}
    assert table(tmp_path / "out" / "best.csv")[0]["rule"] == "Tuned"


def test_a_limit_holds_the_recommendation_back(termitune, tmp_path):
    write_toy(tmp_path, "(bowl + noise, y)", objective="scores = fitness, cost", budget=800,
              more="[limit.cheap]\nof = cost\nat_most = 0.2")
    said = termitune(*evolve()).stderr
    assert 0.1 < best(tmp_path / "out")["y"] <= 0.2
    assert "Limit cheap is kept" in said
    said = termitune(*evolve("never"), "--set", "limit.cheap.at_most=-1").stderr
    assert "Limit cheap is BROKEN" in said


@pytest.mark.parametrize("how, x", [("mean", 0.8), ("worst", 0.2 + 0.8 * 3**0.5 / (1 + 3**0.5))])
def test_scenarios_count_by_mean_or_worst(termitune, tmp_path, how, x):
    write_toy(tmp_path, "weight * (x - at) ** 2", objective="goal = minimise", budget=1200,
              more=f"scenarios = {how}\n[scenario.calm]\nat = 0.2\nweight = 1\n"
                   "[scenario.windy]\nweight = 3\nat = 1")
    termitune(*evolve())
    assert best(tmp_path / "out")["x"] == pytest.approx(x, abs=0.025)
    rows = table(tmp_path / "out" / "evaluations.csv")
    assert [row["scenario"] for row in rows] == ["calm", "windy"] * 600
    assert len(table(tmp_path / "out" / "validation.csv")) == 40
    # Scenarios share a stream, which starts again only to be counted: after 4, 32 and 256 rows.
    assert len({call[0] for call in calls(tmp_path)}) == 4


def test_a_scenario_changes_the_simulation(termitune, tiny, tmp_path):
    tiny.write_text(tiny.read_text() + "[scenario.usual]\n[scenario.short]\nworld.steps = 1\n")
    termitune("evolve", tiny, "--budget", 8, "--no-report", "--out", "out")
    usual, short = table(tmp_path / "out" / "validation.csv")[:2]
    for row, steps in (usual, 60), (short, 1):
        again = termitune("run", "out/best.ini", "--seed", row["seed"], "--steps", steps).rows[0]
        assert all(again[key] == row[key] for key in again.keys() & row.keys())
    assert usual["chamber_closure.deposits"] != short["chamber_closure.deposits"]
    tiny.write_text(tiny.read_text() + "world.step = 2\n")
    said = termitune("evolve", tiny, status=2).stderr
    assert f"tiny.ini:{lines(tiny)}" in said and "world.steps" in said


def test_known_sets_come_first_and_are_stored(termitune, tmp_path):
    (tmp_path / "known.csv").write_text("\ufeffMy sets;\r\n\r\nY;X\r\n0,25;0,5\r\n;\r\n0,75;1\r\n")
    write_toy(tmp_path, more="start = known.csv")
    termitune(*evolve())
    rows = table(tmp_path / "out" / "evaluations.csv")
    assert [(row["x"], row["y"]) for row in rows[:2]] == [("0.5", "0.25"), ("1", "0.75")]
    (tmp_path / "known.csv").write_text("x,y\n0.5,0.5\n7,0.5\n")
    termitune("resume", "out", "--budget", 300)
    assert "known.csv:3: x" in termitune(*evolve("other")).stderr


def test_the_recommendation_keeps_the_values_that_were_not_searched(termitune, tmp_path):
    write_toy(tmp_path, "bowl + lift", budget=40, more="[values]\nlift = 4\nx = 0.1")
    termitune(*evolve())
    first = table(tmp_path / "out" / "validation.csv")[0]
    row = termitune("run", "out/best.ini", "--seed", first["seed"]).stdout.splitlines()[1]
    assert float(row.split(",")[1]) == float(first["fitness"]) > 3


@pytest.mark.parametrize("budget, islands", [(20, 1), (140, 1), (300, 10)])
def test_a_search_does_not_end_below_its_start(termitune, tmp_path, budget, islands):
    (tmp_path / "known.csv").write_text("x,y\n0.9,0.1\n0.5,0.5\n0.125,0.75\n")
    write_toy(tmp_path, "2 if (x, y) == (0.125, 0.75) else x", budget=budget,
              more=f"start = known.csv\nislands = {islands}")
    termitune(*evolve())
    assert best(tmp_path / "out") == {"x": 0.125, "y": 0.75}


def test_an_earlier_search_seeds_a_new_one(termitune, tmp_path):
    write_toy(tmp_path)
    termitune(*evolve("old"))
    top = max(table(tmp_path / "old" / "evaluations.csv"), key=lambda row: float(row["fitness"]))
    for start, x in ("old", best(tmp_path / "old")["x"]), ("old/evaluations.csv", float(top["x"])):
        out = f"from{len(start)}"
        termitune(*evolve(out), "--set", f"optimizer.start={start}")
        assert float(table(tmp_path / out / "evaluations.csv")[0]["x"]) == pytest.approx(x)


@pytest.mark.parametrize("expression, goal, rule, words", [
    ("bowl + noise", "maximise", "target = 0.97", "reached its target"),
    ("-bowl + noise", "minimise", "target = -0.97", "reached its target"),
    ("bowl + noise", "maximise", "stagnation = 4\nislands = 2", "stagnation"),
])
def test_a_search_ends_early_with_a_validated_answer(termitune, tmp_path, expression, goal, rule,
                                                     words):
    write_toy(tmp_path, expression, f"goal = {goal}", budget=3000, more=rule + "\npopulation = 20")
    assert words in termitune(*evolve()).stderr
    rows = table(tmp_path / "out" / "evaluations.csv")
    assert len(rows) < 2000 and rows[-1]["phase"] == "race"
    assert all(abs(float(row["fitness"])) > 0.93 for row in table(tmp_path / "out/validation.csv"))
    before = results(tmp_path / "out")
    termitune("resume", "out", "--no-report")
    assert results(tmp_path / "out") == before


def test_the_wall_time_leaves_a_provisional_answer(termitune, tmp_path):
    write_toy(tmp_path, "time.sleep(0.01) or bowl", budget=100000, more="wall_time = 1")
    said = termitune(*evolve(), status=130).stderr
    assert "wall time" in said and "Provisional" in said and "termitune resume out" in said
    assert best(tmp_path / "out").keys() == {"x", "y"}
    assert not (tmp_path / "out" / "validation.csv").exists()


def test_a_raised_budget_goes_on_after_the_race(termitune, tmp_path):
    write_toy(tmp_path)
    termitune(*evolve())
    first = results(tmp_path / "out")
    termitune("resume", "out", "--budget", 400)
    second = results(tmp_path / "out")
    assert second["evaluations.csv"].startswith(first["evaluations.csv"])
    assert lines(tmp_path / "out" / "evaluations.csv") == 401
    assert second["validation.csv"] != first["validation.csv"]
    kept = results(tmp_path / "out" / "budget-200")
    assert kept == {name: first[name] for name in ("best.csv", "best.ini", "validation.csv")}
    termitune("resume", "out", "--no-report")
    assert "only be raised" in termitune("resume", "out", "--budget", 300, status=2).stderr
    assert results(tmp_path / "out") == second


def test_nothing_but_zeros_is_said_with_what_to_widen(termitune, tiny):
    said = termitune("evolve", tiny, "--budget", 20, "--no-report", "--set", "world.steps=1").stderr
    assert "every fitness was zero" in said
    assert "caste.builders.count = int 5 30   (it may be" in said


def test_a_goal_that_every_set_meets_is_called_too_easy(termitune, tmp_path):
    (tmp_path / "easy.ini").write_text(
        "[world]\nsize = 16 16 12\nground = 4\nsteps = 200\n[caste.cleaners]\ncount = 200\n"
        "[fitness]\nfloor_coverage = 1\n[search]\ncaste.cleaners.turn_noise = real 0.2 0.4\n")
    said = termitune("evolve", "easy.ini", "--budget", 20, "--no-report").stderr
    assert "Every set reached the highest fitness" in said
    assert "found nothing" not in said


def test_setting_a_searched_key_gets_a_warning(termitune, tiny):
    done = termitune("evolve", tiny, "--budget", 2, "--no-report", "--set=caste.builders.count=9")
    assert "add --set search.caste.builders.count=none" in done.stderr


def test_a_front_is_written_in_the_scores_own_directions(termitune, tmp_path):
    write_toy(tmp_path, "(x, x * x - y, y)", "scores = cost, gain, other\ngoal = minimise",
              budget=800, more="algorithm = nsga2\nobjectives = cost, -gain")
    termitune(*evolve())
    front = [{key: float(text) for key, text in row.items()}
             for row in table(tmp_path / "out" / "pareto.csv")]
    assert list(front[0]) == ["fitness", "cost", "gain", "evaluations", "x", "y"]
    assert len(front) > 10 and sum(row["y"] for row in front) / len(front) < 0.1
    for row in front:
        assert (row["cost"], row["gain"]) == pytest.approx((row["x"], row["x"] ** 2 - row["y"]))


def test_a_map_is_written_and_an_axis_that_misses_is_named(termitune, tmp_path):
    write_toy(tmp_path, "(bowl, x, 10 * y)", "scores = fitness, a, b", budget=400,
              more="algorithm = map-elites\nmap_x = a\nmap_y = b")
    said = termitune(*evolve()).stderr
    assert "optimizer.map_y_high" in said and "map_x_high" not in said
    cells = table(tmp_path / "out" / "archive.csv")
    assert len(cells) >= 10
    assert all(int(row["cell_x"]) == min(int(10 * float(row["a"])), 9) for row in cells)

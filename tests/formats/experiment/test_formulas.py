"""Constants, formula scores and formula rules, as a user meets them."""

import csv
import re

import pytest

MINE = """\
[world]
size = 24 24 16
ground = 4
steps = 80

[constants]
dig = 0.1
build = 0.2

[caste.ants]
count = 30
strategy = formula
pickup = dig * (wait > 3)
deposit = build   # wherever it is

[caste.ants.memory]
wait = if(load, 0, wait + 1)

[score.bulk]
formula = structure.volume + 2 * structure.top

[score.eager]
formula = constants.dig + build

[fitness]
bulk = 1

[search]
constants.dig = real 0.01 0.5
constants.build = real 0.01 0.5

[optimizer]
budget = 40
validation = 3
"""
LIMIT = "--set=limit.calm.of=eager", "--set=limit.calm.at_most=0.4"


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.ini"
    path.write_text(MINE)
    return path


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def test_a_score_measures_what_it_names_and_is_not_cut_to_one(termitune, mine):
    (row,) = termitune("run", mine, "--set=score.less.formula=-bulk / eager").rows
    bulk = float(row["structure.volume"]) + 2 * float(row["structure.top"])
    assert float(row["fitness"]) == float(row["bulk"]) == bulk > 1
    assert float(row["less"]) == -bulk / (0.1 + 0.2)


def test_the_written_experiment_and_a_stored_world_go_on_the_same(termitune, mine, tmp_path):
    (tmp_path / "again.ini").write_text(termitune("check", mine).stdout)
    assert termitune("run", "again.ini").rows == termitune("run", mine, "--out", "out").rows
    (world,) = (tmp_path / "out").glob("*.vtkhdf")
    assert termitune("score", mine, world).rows[0]["bulk"] == termitune("run", mine).rows[0]["bulk"]


def test_a_constant_is_set_and_changed_like_any_key(termitune, mine):
    def state(*sets):
        return termitune("run", mine, *(f"--set={it}" for it in sets)).rows[0]["state_hash"]

    def change(step, key, value):
        return f"change.c.step={step}", f"change.c.key={key}", f"change.c.value={value}"

    assert state("constants.build=0.5") == state("caste.ants.deposit=1/2") == state(
        *change(0, "constants.build", 0.5)) == state("caste.ants.deposit=new", "constants.new=0.5")
    later = state(*change(40, "constants.build", 0.5))
    assert later == state(*change(40, "caste.ants.deposit", "0.5"))
    assert later not in (state(), state("constants.build=0.5"))


@pytest.mark.parametrize("old, new, words", [
    ("(wait >", "(wiat >", "mine.ini:13: caste.ants.pickup: column 17: unknown name 'wiat'; "
                           "the nearest valid one is 'wait'"),
    ("deposit = build", '  deposit\u00a0:  "2 \u00d7 × build"',
     ":14: caste.ants.deposit: column 19: "),
    ("wait + 1)", "wait + 1", ":17: caste.ants.memory.wait: column 28: expected an operator or"),
    ("structure.top", "structure.tpo", ":20: score.bulk.formula: column 34: unknown name "
                                       "'structure.tpo'; the nearest valid one is 'structure.top'"),
    ("structure.top", "eager", "[score.eager] is not one of them"),
    ("formula = constants.dig + build", "", "mine.ini:22: score.eager.formula"),
    ("score.eager", "score.seed", "has this name already"),
    ("bulk = 1", "blk = 1", "'fitness.bulk'"),
    ("dig = 0.1", "dig = 0,1", "decimals with a point"),
    ("[constants]", "[constant]", "[constants]"),
    ("constants.dig = real", "caste.ants.pickup = real", "give its numbers names in [constants]"),
    ("[optimizer]", "[scenario.s]\nscore.bulk.formula = 1\n[optimizer]", "same in every scenario"),
    ("[optimizer]", "[robots]\n[optimizer]", "nothing in this experiment uses [robots]"),
    ("[optimizer]", "[piont.a]\n[optimizer]", "[point.a]"),
])
def test_a_mistake_is_named(termitune, mine, old, new, words):
    mine.write_bytes(MINE.replace(old, new).replace("\n", "\r\n").encode())
    assert words in termitune("check", "mine.ini", status=2).stderr


@pytest.mark.parametrize("key, nearest", [("constants.dgi", "constants.dig"),
                                          ("caste.ants.memory.wiat", "caste.ants.memory.wait")])
def test_a_mistyped_override_defines_nothing(termitune, mine, key, nearest):
    assert f"'{nearest}'" in termitune("run", mine, f"--set={key}=1", status=2).stderr


def test_a_score_with_no_value_fails_the_evaluation(termitune, mine, tmp_path):
    termitune("evolve", mine, "--set=score.odd.formula=min(1, 1 / (dig < 0.3))", "--out=out",
              "--no-report")
    rows = table(tmp_path / "out/evaluations.csv")
    assert {(float(row["constants.dig"]) < 0.3, row["status"]) for row in rows} == {
        (True, "ok"), (False, "nan")}
    assert "[score.odd] has no value" in (tmp_path / "out/failures.log").read_text()
    single = termitune("run", mine, "--set=score.odd.formula=1 / 0")
    assert single.rows[0]["fitness"] == "" and "[score.odd] has no value" in single.stderr


def test_a_report_does_not_take_a_formula_for_a_share(termitune, mine, tmp_path):
    termitune("evolve", mine, "--budget=12", "--out=out")
    page = (tmp_path / "out/report.html").read_text()
    assert "<b>fitness of" in page and not re.search(r"</b> out of 1|goal, from 0 to 1", page)


def test_a_forbidden_combination_is_not_simulated(termitune, mine, tmp_path):
    for out, ranks in ("one", None), ("three", 3):
        termitune("evolve", mine, *LIMIT, "--out", out, "--no-report", ranks=ranks)
    rows = table(tmp_path / "one/evaluations.csv")
    assert rows == table(tmp_path / "three/evaluations.csv")
    assert {(float(row["constants.dig"]) + float(row["constants.build"]) <= 0.4, row["status"])
            for row in rows} == {(True, "ok"), (False, "forbidden")}
    # Simulating this would take hours.
    endless = termitune("evolve", mine, *LIMIT, "--set=limit.calm.at_most=0", "--no-report",
                        "--set=world.steps=1000000000", "--out=none", status=1)
    assert "limit.calm.at_most: eager would be" in endless.stderr


def test_a_limit_waits_for_the_run_if_its_key_changes(termitune, mine, tmp_path):
    termitune("evolve", mine, *LIMIT, "--set=score.eager.formula=build", "--set=change.c.step=9",
              "--set=change.c.key=constants.build", "--set=change.c.value=0.3", "--out=out",
              "--no-report")
    assert {row["status"] for row in table(tmp_path / "out/evaluations.csv")} == {"ok"}


@pytest.mark.parametrize("sets, file", [
    (["algorithm=nsga2", "objectives=bulk -eager"], "pareto.csv"),
    (["algorithm=map-elites", "map_x=eager", "map_y=bulk", "map_y_high=200"], "archive.csv")])
def test_formulas_are_objectives_and_axes(termitune, mine, tmp_path, sets, file):
    termitune("evolve", mine, *(f"--set=optimizer.{it}" for it in sets), "--out=out", "--no-report")
    assert len({row["eager"] for row in table(tmp_path / "out" / file)}) > 2


def test_list_names_what_a_formula_may_use(termitune, mine):
    kinds = {row["name"]: row["kind"] for row in termitune("list", "formulas", mine).rows}
    assert kinds.items() >= {"dig": "constant", "wait": "memory", "bulk": "score",
                             "structure.top": "detail", "touch": "local sense",
                             "height": "global sense", "sqrt(x)": "function"}.items()
    senses = [name for name, kind in kinds.items() if kind.endswith("sense")]
    termitune("run", mine, "--set=caste.ants.turn=" + " + ".join(senses))

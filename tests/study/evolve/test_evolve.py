"""The main job: what a search writes, and that ranks change none of it."""
import os
import pty
import signal
import statistics

import pytest
from searching import best, evolve, release, results, start_held, table, write_toy

from tests.support.reporting import figures


def test_a_swarm_search_is_the_same_on_any_ranks_and_run_repeats_it(termitune, tiny, tmp_path):
    for ranks in None, 2, 5:
        termitune("evolve", tiny, "--budget", 60, "--no-report", "--out", ranks, ranks=ranks)
    assert results(tmp_path / "None") == results(tmp_path / "2") == results(tmp_path / "5")
    for row in table(tmp_path / "2" / "validation.csv")[:2]:
        again = termitune("run", "2/best.ini", "--seed", row["seed"]).rows[0]
        shared = again.keys() & row.keys()
        assert len(shared) > 3 and all(again[key] == row[key] for key in shared)


def test_the_files_of_a_search(termitune, tmp_path):
    write_toy(tmp_path, budget=600)
    done = termitune(*evolve(), "--seed", 7)
    out = tmp_path / "out"
    rows = table(out / "evaluations.csv")
    assert list(rows[0]) == "id generation seed status fitness x y phase island scenario".split()
    assert [row["id"] for row in rows] == [str(i) for i in range(600)]
    assert best(out) == pytest.approx({"x": 0.3, "y": 0.6}, abs=0.06)
    assert done.rows == table(out / "best.csv")
    assert "seed = 7\n" in (out / "experiment.ini").read_text()

    validation = table(out / "validation.csv")
    seeds = [{int(row["seed"]) for row in rows if row["phase"] == phase}
             for phase in ("search", "race")] + [{int(row["seed"]) for row in validation}]
    assert all(seeds) and len(seeds[2]) == 20
    assert len(set.union(*seeds)) == sum(map(len, seeds)) and max(set.union(*seeds)) < 2**31
    mean = statistics.mean(float(row["fitness"]) for row in validation)
    assert figures(done.stderr, "20 unseen seeds: #") == [mean]

    for generation in table(out / "generations.csv"):
        values = [float(row["fitness"]) for row in rows
                  if (row["generation"], row["phase"]) == (generation["generation"], "search")]
        expected = [max(values), *statistics.quantiles(values, method="inclusive"),
                    statistics.stdev(values)]
        names = "best", "lower_quartile", "median", "upper_quartile", "spread"
        assert [float(generation[name]) for name in names] == pytest.approx(expected)


def test_another_seed_is_another_search(termitune, tmp_path):
    write_toy(tmp_path)
    termitune(*evolve("a"))
    termitune(*evolve("b"), "--seed", 2)
    a, b = (table(tmp_path / name / "evaluations.csv")[0] for name in "ab")
    assert a["x"] != b["x"] and a["seed"] != b["seed"]


@pytest.mark.parametrize("budget", [1, 2, 7, 33])
def test_a_small_budget_is_kept_and_gives_an_answer(termitune, tmp_path, budget):
    write_toy(tmp_path, budget=budget)
    termitune(*evolve())
    assert len(table(tmp_path / "out" / "evaluations.csv")) == budget
    assert len(table(tmp_path / "out" / "validation.csv")) == 20


def test_without_out_each_search_gets_a_folder_and_a_report(termitune, tmp_path):
    write_toy(tmp_path, budget=60)
    termitune("evolve", "toy.ini", "--no-report")
    said = termitune("evolve", "toy.ini").stderr
    assert not (tmp_path / "runs/toy/probes.csv").exists()
    assert table(tmp_path / "runs/toy-2/probes.csv")
    assert "Report: runs/toy-2/report.html" in said
    assert (tmp_path / "runs/toy-2/report.html").exists()


def test_a_folder_with_other_things_is_refused(termitune, tmp_path):
    write_toy(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "thesis.tex").touch()
    assert "not empty" in termitune(*evolve("mine"), status=2).stderr
    assert os.listdir(tmp_path / "mine") == ["thesis.tex"]
    assert "not a folder of results" in termitune("resume", "mine", status=2).stderr
    termitune(*evolve())
    before = results(tmp_path / "out")
    assert "holds results" in termitune(*evolve(), "--seed", 2, status=2).stderr
    assert results(tmp_path / "out") == before


def test_the_folder_of_a_run_is_not_offered_for_resuming(termitune, tmp_path):
    (tmp_path / "flat.ini").write_text("[world]\nsize = 8 8 12\nsteps = 0\n")
    run = ["run", "flat.ini", "--out", "out"]
    termitune(*run)
    said = termitune(*run, status=2).stderr
    assert "holds results" in said and "resume" not in said
    assert "run --from" in termitune("resume", "out", status=2).stderr


@pytest.mark.parametrize("sections, words", [
    ({"search": ""}, "nothing to search"),
    ({"search": "phase = real 0 1"}, "toy.ini:6: search.phase"),
    ({"more": "algorithm = cmas"}, "cmaes"),
    ({"more": "islands = 900"}, "too little"),
    ({"more": "start = missing.csv"}, "missing.csv"),
    ({"more": "[limit.a]\nof = fitnes\nat_most = 1"}, "nearest is 'fitness'"),
    ({"more": "[limit.a]\nof = fitness"}, "at_least or at_most"),
    ({"more": "[scenario.a]\nx = 1"}, "it is searched"),
    ({"more": "[scenario.a]\nwind = 1\n[scenario.b]"}, "needs a value in [scenario.b]"),
    ({"objective": "scores = a, a"}, "column 'a' already"),
])
def test_bad_input_is_refused_before_anything_is_written(termitune, tmp_path, sections, words):
    write_toy(tmp_path, **sections)
    assert words in termitune(*evolve(), status=2).stderr
    assert os.listdir(tmp_path) == ["toy.ini"]


def test_under_mpi_a_refusal_is_said_once(termitune, tmp_path):
    write_toy(tmp_path, search="")
    assert termitune(*evolve(), ranks=3, status=2).stderr.count("nothing to search") == 1


def test_a_terminal_gets_a_bar(termitune, tmp_path):
    write_toy(tmp_path, "time.sleep(0.02) or bowl", budget=5000)
    ours, theirs = pty.openpty()
    termitune.start(*evolve(), stderr=theirs)
    os.close(theirs)
    shown = ""
    while " left" not in shown:
        shown += os.read(ours, 4096).decode()
    os.close(ours)
    assert "\rsearch [" in shown and "/5020, best 0." in shown


def test_islands_do_not_depend_on_ranks_and_exchange_migrants(termitune, tmp_path):
    write_toy(tmp_path, budget=500, more="islands = 3\npopulation = 12")
    termitune(*evolve("one"))
    termitune(*evolve("four"), ranks=4)
    termitune(*evolve("apart"), "--set", "optimizer.migration=0")
    assert results(tmp_path / "one") == results(tmp_path / "four") != results(tmp_path / "apart")
    rows = [row for row in table(tmp_path / "one" / "evaluations.csv") if row["phase"] == "search"]
    turns = [(int(row["generation"]), int(row["island"])) for row in rows]
    assert turns == sorted(turns) and {island for _, island in turns} == {0, 1, 2}
    assert best(tmp_path / "one") == pytest.approx({"x": 0.3, "y": 0.6}, abs=0.1)


def test_too_few_children_for_a_large_job_get_advice(termitune, tmp_path):
    write_toy(tmp_path, more="population = 6")
    process = start_held(termitune, evolve(), 1, ranks=8)
    process.send_signal(signal.SIGUSR1)
    said = release(termitune, process)
    assert process.returncode == 130
    assert "6 evaluations for 8 ranks" in said and "--set optimizer.workers=8" in said

"""Tuning other programs, and what they may do wrong."""
import collections

import pytest
from searching import alive, best, evolve, table, wait_for, write_command, write_toy


def script(folder, body):
    path = folder / "my sim.sh"
    path.write_text("#!/bin/sh\n" + body + "\n")
    path.chmod(0o755)
    return "'./my sim.sh'"


def test_once_mode_fills_in_words_and_runs_no_shell(termitune, tmp_path):
    command = script(tmp_path, 'printf "%s\\n" "$@" >words; echo working; echo "$2"; echo')
    write_command(tmp_path, command + r''' --seed={seed} {X} "a  b" $HOME * \; {other} '' # x''',
                  objective="goal = minimise", search="x = real 1 2", budget=40)
    (tmp_path / "elsewhere").mkdir()
    termitune("evolve", "../toy.ini", "--no-report", "--out", "out", cwd=tmp_path / "elsewhere")
    out = tmp_path / "elsewhere" / "out"
    assert all(row["fitness"] == row["x"] for row in table(out / "evaluations.csv"))
    assert best(out)["x"] < 1.2
    assert (tmp_path / "words").read_text().splitlines() == [
        "--seed=2000000020", table(out / "best.csv")[0]["x"], "a  b", "$HOME", "*", ";", "{other}",
        "", "#", "x"]
    termitune("resume", out, "--budget", 50, cwd="/")


def test_a_program_does_not_inherit_the_launcher(termitune, tmp_path):
    write_command(tmp_path, script(tmp_path, "env | grep -E '^(OMPI|PMIX)_' | wc -l"), budget=4)
    assert "has no {x}" in termitune(*evolve(), ranks=2).stderr
    assert {row["fitness"] for row in table(tmp_path / "out" / "validation.csv")} == {"0"}


def test_the_first_of_several_scores_is_the_fitness(termitune, tmp_path):
    write_toy(tmp_path, "(x, y)", objective="scores = height, cost", budget=20)
    termitune(*evolve())
    for row in table(tmp_path / "out" / "evaluations.csv"):
        assert (row["fitness"], row["height"], row["cost"]) == (row["x"], row["x"], row["y"])


def check_faults(termitune, tmp_path):
    said = termitune(*evolve()).stderr
    rows = table(tmp_path / "out" / "evaluations.csv")
    counts = collections.Counter(row["status"] for row in rows)
    assert counts.keys() == {"ok", "nan", "unreadable", "crashed", "timeout"} and len(rows) == 60
    for row in rows:
        assert row["fault"] == row["status"]
        assert (row["fitness"] == "") == (row["status"] != "ok")
    assert all(f" {count} {status}" in said for status, count in counts.items() if status != "ok")
    assert table(tmp_path / "out" / "best.csv")[0]["fault"] == "ok"
    assert "out of cheese" in (tmp_path / "out" / "failures.log").read_text()


FAULTY = {
    "search": "x = real 0 1\ny = real 0 1\nfault = choice ok nan unreadable crashed timeout",
    "budget": 60, "more": "start = faults.csv\nvalidation = 2"}
FAULTS = "fault\nnan\nunreadable\ncrashed\ntimeout\n" + "ok\n" * 16


def test_faults_of_a_process_an_evaluation(termitune, tmp_path):
    (tmp_path / "faults.csv").write_text(FAULTS)
    command = script(tmp_path, """sleep 100 & echo $! >>strays
        case $1 in
            ok) echo "-$2" ;;
            nan) echo NaN ;;
            unreadable) printf '1\\n\\0\\377 0.5 done' ;;
            crashed) echo 1; echo out of cheese >&2; kill -s SEGV $$ ;;
            timeout) trap '' TERM; wait ;;
        esac""")
    write_command(tmp_path, command + " {fault} {x}", objective="timeout = 1", **FAULTY)
    check_faults(termitune, tmp_path)
    wait_for(lambda: not any(map(alive, (tmp_path / "strays").read_text().split())))


def test_faults_of_a_stream(termitune, tmp_path):
    (tmp_path / "faults.csv").write_text(FAULTS)
    write_toy(tmp_path, "-x if fault == 'ok' else 'what?' if fault == 'unreadable' else "
              "sys.exit('out of cheese') if fault == 'crashed' else "
              "time.sleep(100) if fault == 'timeout' else fault", "timeout = 1", **FAULTY)
    check_faults(termitune, tmp_path)


def test_a_flood_of_output_does_no_harm(termitune, tmp_path):
    write_command(tmp_path, script(tmp_path, "seq 50000 >&2; seq 50000"), budget=2,
                  more="validation = 2")
    termitune(*evolve())
    assert {row["fitness"] for row in table(tmp_path / "out" / "evaluations.csv")} == {"50000"}


def test_a_broken_program_stops_the_search_until_it_is_mended(termitune, tmp_path):
    write_command(tmp_path, script(tmp_path, "echo no licence >&2; exit 3") + " {x}", budget=50)
    said = termitune(*evolve(), status=1).stderr
    assert "all failed" in said and "status 3:\nno licence" in said
    script(tmp_path, 'echo "$1"')
    termitune("resume", "out")
    assert {row["status"] for row in table(tmp_path / "out" / "evaluations.csv")} == {"ok"}


@pytest.mark.parametrize("arguments", [
    ["evolve", "toy.ini"], ["sweep", "toy.ini", "--sample", 2], ["compare", "toy.ini", "toy.ini"]])
def test_a_mistyped_program_leaves_nothing_written(termitune, tmp_path, arguments):
    (tmp_path / "text").touch()
    script(tmp_path, "echo 1")
    for command, cause in [("./absent", "No such file"), ("./text", "Permission denied"),
                           ("'my sim.sh'", "write ./my sim.sh")]:
        write_command(tmp_path, command + " {x} {y}")
        said = termitune(*arguments, "--out", "out", status=2).stderr
        assert "toy.ini:2: objective.command: cannot run" in said and cause in said
        assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("command, status, words", [
    ("./absent-{x}", 1, "cannot run ./absent"),
    ('echo "1', 2, "toy.ini:2: objective.command: a quote is never closed"),
])
def test_a_command_that_cannot_run_is_named(termitune, tmp_path, command, status, words):
    write_command(tmp_path, command)
    assert words in termitune(*evolve(), status=status).stderr

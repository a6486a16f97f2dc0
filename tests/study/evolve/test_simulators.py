"""A simulator that reads a configuration file and writes files, with no wrapper."""
import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from searching import best, evolve, results, table, write_command, write_toy

AWKWARD = "a<b & 'c' \\ ]]> \"d\" e"
MODEL = """import sys, xml.etree.ElementTree as tree
rate = float(tree.parse(sys.argv[1]).find("ants").get("rate"))
if rate > 0.9:
    sys.exit("too fast")
with open("output/log.csv", "a") as log:
    print(f'"step","food"\\n"1","0"\\n"2","{1 - (rate - 0.3) ** 2}"', file=log)
"""


def answer(termitune, text, objective, status=0):
    (termitune.folder / "said").write_text(text)
    write_command(termitune.folder, "cat said", objective, search="")
    done = termitune("run", "toy.ini", status=status)
    return done.stderr if status else list(done.rows[0].values())[1:]


def test_a_search_fills_a_template_in_fresh_folders(termitune, tmp_path):
    (tmp_path / "model.py").write_text(MODEL)
    (tmp_path / "ants.xml.tmpl").write_text('<run id="{id}"><ants rate="{Ants.dig-rate}"/></run>')
    write_command(tmp_path, f"{sys.executable} -S model.py ants.xml",
                  'template = ants.xml.tmpl\noutput = output/log.csv\npattern = ,"{fitness}"$\n'
                  "scratch = work", search="ants.dig-rate = real 0 1 step 0.001", budget=24,
                  more="validation = 2\nalgorithm = sobol")
    assert "never gets" not in termitune(*evolve(), "--jobs", 2).stderr
    assert best(tmp_path / "out")["ants.dig-rate"] == pytest.approx(0.3, abs=0.05)
    failed = {row["id"]: row["ants.dig-rate"] for row in table(tmp_path / "out" / "evaluations.csv")
              if row["status"] != "ok"}
    kept = re.findall(r"kept on \S+ (.*)", (tmp_path / "out" / "failures.log").read_text())
    assert failed and sorted(map(Path, kept)) == sorted((tmp_path / "work").iterdir())
    runs = [ElementTree.parse(Path(folder) / "ants.xml").getroot() for folder in kept]
    assert {run.get("id"): run[0].get("rate") for run in runs} == failed

    whole = results(tmp_path / "out")
    (tmp_path / "ants.xml.tmpl").unlink()
    (tmp_path / "out" / "validation.csv").unlink()
    termitune("resume", "out", "--no-report")
    assert results(tmp_path / "out") == whole
    assert float(termitune("run", "out/best.ini").rows[0]["fitness"]) > 0.99


@pytest.mark.parametrize("name, text, read", [
    ("a.argos", '<a b="{text}">{text}<![CDATA[{text}]]>{n}</a>',
     lambda text: [(root := ElementTree.fromstring(text)).get("b"), root.text]
     == [AWKWARD, 2 * AWKWARD + ".5"]),
    ("a.json", '{"a\\"": "<{text}>", "b": {text}, "c": [{n}, {flag}], "d": {}}',
     lambda text: json.loads(text)
     == {'a"': f"<{AWKWARD}>", "b": AWKWARD, "c": [0.5, True], "d": {}}),
    ("a.txt", "{text} {other} {seed}", lambda text: text == AWKWARD + " {other} 1")],
    ids=["xml", "json", "plain"])
def test_values_are_escaped_for_the_template(termitune, tmp_path, name, text, read):
    (tmp_path / name).write_text(text)
    write_command(tmp_path, "sh -c 'cp {template} filled; echo 1'",
                  f"template = {name}\nrun_in = directory", search="",
                  more=f"[values]\ntext = {AWKWARD}\nn = .5\nflag = TRUE")
    termitune("run", "toy.ini", env={"TMPDIR": str(tmp_path / "tmp")})
    assert read((tmp_path / "filled").read_text()) and not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize("text, objective, numbers", [
    ("0.125D+02\n", "", ["12.5"]),
    (" 0.25-100\n", "", ["2.5e-101"]),
    ("Score: 1\nScore: -2.5e-1 after 3 steps\nbye\n", "pattern = Score", ["-0.25"]),
    ("Score = 7\r\n" + "noise 5\n" * 20000, "pattern = ^Score = {fitness}$", ["7"]),
    ("cost 3 (gain 4.)", r"pattern = cost (\d+) \(gain ([\d\-]+)" "\nscores = cost, fitness",
     ["4", "3"]),
    ('{"b": 2,\n "a": 1}', r'pattern = {"b": {b},\s*"a": {a}}' "\nscores = a, b", ["1", "1", "2"])],
    ids=range(6))
def test_the_answer_is_picked_out(termitune, text, objective, numbers):
    assert answer(termitune, text, objective) == numbers


@pytest.mark.parametrize("text, objective, status, words", [
    ("total 12.5", "pattern = total.*{fitness}", 1, "takes only '5'"),
    ("total -5", "pattern = total.*{fitness}", 1, "takes only '5'"),
    ("total 1.5e-05", "pattern = total ([0-9.]+)", 1, "takes only '1.5'"),
    ("total", "pattern = score", 1, "no match"),
    ("1", "output = result.txt\nkeep = none", 1, "left no answer"),
    ("1", "pattern = (", 2, "no extended regular expression"),
    ("1", "pattern = {a}\nscores = a, b", 2, "lacks {b}"),
    ("1", "output = /result.txt", 2, "fresh folder"),
    ("1", "pattern = a\nmode = stream", 2, "mode = once"),
    ("1", "template = missing.xml", 2, "missing.xml")])
def test_a_doubtful_answer_is_not_guessed(termitune, text, objective, status, words):
    assert words in answer(termitune, text, objective, status)


def test_a_mistyped_name_in_a_template_is_refused(termitune, tmp_path):
    (tmp_path / "a.xml").write_text("<a>{dig-rat}</a>")
    write_command(tmp_path, "echo 1", "template = a.xml", search="dig-rate = real 0 1")
    assert "lacks {dig-rate}" in termitune(*evolve(), status=2).stderr


def test_whole_logarithms_steps_and_equal_ends(termitune, tmp_path):
    write_command(tmp_path, "sh -c 'read h; while read r; do echo 1; done'", "mode = stream",
                  search="n = logint 1 1000\nx = real 0 1.05 step 0.1\nk = int 10 30 step 10\n"
                  "c = real 2 2")
    rows = termitune("sweep", "toy.ini", "--sample", 512, "--no-report").rows
    whole = sorted(int(row["n"]) for row in rows)
    assert whole[0] == 1 and 28 <= whole[256] <= 35 and 950 < whole[-1] <= 1000
    assert {row["x"] for row in rows} == {f"{i / 10:g}" for i in range(11)}
    assert {(row["k"], row["c"]) for row in rows} == {("10", "2"), ("20", "2"), ("30", "2")}


def test_a_grid_takes_ranges(termitune, tmp_path):
    write_command(tmp_path, "sh -c 'read h; while read r; do echo 1; done'", "mode = stream",
                  search="x = real 0 1")
    rows = termitune("sweep", "toy.ini", "--grid", "x=-0.1..0.3:0.1,7,2..4,1e-3..1:x10",
                     "--no-report").rows
    assert " ".join(row["x"] for row in rows) == "-0.1 0 0.1 0.2 0.3 7 2 3 4 0.001 0.01 0.1 1"
    for bad in "1..0", "0..0.5", "0..1:0", "0..1:x2", "0..1:1e-9":
        assert bad in termitune("sweep", "toy.ini", "--grid", f"x={bad}", status=2).stderr


def test_a_thousand_scenarios(termitune, tmp_path):
    write_command(tmp_path, "sh -c 'IFS=,; read h; while read s x c; do echo $c; done'",
                  "mode = stream", search="x = real 0 1", budget=4000,
                  more="validation = 2\n" + "".join(
                      f"[scenario.c{i}]\nc = {i}\n" for i in range(1000)))
    termitune(*evolve())
    rows = table(tmp_path / "out" / "validation.csv")
    assert [(row["scenario"], row["fitness"]) for row in rows] == 2 * [
        (f"c{i}", str(i)) for i in range(1000)]


@pytest.mark.parametrize("more", ["", "algorithm = cmaes", "workers = 8\nasynchronous = on"])
def test_a_small_space_without_noise_is_run_once(termitune, tmp_path, more):
    write_toy(tmp_path, "y - abs(x - 0.3)", search="x = real 0 1 step 0.1\ny = logint 1 4",
              budget=2000, more=more)
    assert "every set" in termitune(*evolve()).stderr
    rows = table(tmp_path / "out" / "evaluations.csv")
    searched = [(row["x"], row["y"]) for row in rows if row["phase"] == "search"]
    assert len(searched) == len(set(searched)) == 44 and len(rows) < 60
    assert best(tmp_path / "out") == {"x": 0.3, "y": 4}


def test_a_small_space_with_noise_gets_its_budget(termitune, tmp_path):
    write_toy(tmp_path, search="x = real 0 1 step 0.1\ny = int 1 1\nrule = choice a b\n"
              "z = int 1 3 if rule = b", budget=200)
    termitune("evolve", "toy.ini", "--out", "out")
    rows = table(tmp_path / "out" / "evaluations.csv")
    assert len({(row["x"], row["z"]) for row in rows[:44]}) == 44 and len(rows) == 200
    assert table(tmp_path / "out" / "best.csv")[0]["x"] == "0.3"

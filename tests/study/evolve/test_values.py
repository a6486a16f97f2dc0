"""What an objective is given, in every command, and how its answers are kept in step."""
import pytest
from searching import evolve, table, write_command

MIXED = ("kind = choice plain \"very fancy\"\nextra = real 0 1 if kind = 'very fancy'\n"
         "n = int 1 1000000\nlast = real 10 20")
RECORD = ('read -r header; echo "$header" >header; '
          'while read -r row; do echo "$row" >>seen; echo 1; done')


def write_script(folder, body, objective="mode = stream", arguments="", **sections):
    (folder / "p.sh").write_text(body + "\n")
    write_command(folder, "sh p.sh " + arguments, objective, **sections)


def seen(folder):
    return [line.split(",")[1:] for line in (folder / "seen").read_text().splitlines()]


@pytest.mark.parametrize("arguments", [
    evolve(), ["sweep", "toy.ini", "--no-report", "--sample", 8],
    ["sweep", "toy.ini", "--no-report", "--grid", "kind=PLAIN", "--grid", "extra=0.3",
     "--grid", "n=7.0,1e5"],
    ["compare", "toy.ini", "toy.ini", "--no-report", "--repeats", 2, "--robustness", 1,
     "--condition", "n=7.0"],
    ["run", "toy.ini", "--set", "values.kind=plain", "--set", "values.extra=0.5",
     "--set", "values.n=7.0", "--set", "values.last=11"]])
def test_every_command_gives_the_same_columns(termitune, tmp_path, arguments):
    write_script(tmp_path, RECORD, search=MIXED, budget=12,
                 more="validation = 2\n[values]\nbase = 3")
    termitune(*arguments)
    assert (tmp_path / "header").read_text() == "seed,kind,extra,n,last,base\n"
    assert seen(tmp_path)
    for kind, extra, n, last, base in seen(tmp_path):
        assert kind in ("plain", "very fancy") and (extra == "") == (kind == "plain")
        assert n.isdigit() and 10 <= float(last) <= 20 and base == "3"


@pytest.mark.parametrize("arguments, words", [
    (["sweep", "toy.ini", "--grid", "n=5.5"], "not a whole number"),
    (["sweep", "toy.ini", "--grid", "kind=odd"], "'odd' is not in"),
    (["sweep", "toy.ini", "--design", "slip.csv"], "the nearest is 'last'"),
    (["sweep", "toy.ini", "--sample", 2, "--set", "values.n=5.5"], "not a whole number"),
    (["compare", "toy.ini", "toy.ini", "--condition", "kind=odd"], "'odd' is not in"),
    (["run", "toy.ini", "--set", "values.kind=very fancy"], "'extra' has no value"),
    (["check", "toy.ini", "--set", "search.kind=choice \"wet clay"], "quotes must enclose")])
def test_a_value_that_the_search_could_not_give_is_refused(termitune, tmp_path, arguments, words):
    write_script(tmp_path, RECORD, search=MIXED)
    (tmp_path / "slip.csv").write_text("n,lsat\n3,12\n")
    assert words in termitune(*arguments, status=2).stderr
    assert not (tmp_path / "seen").exists()


@pytest.mark.parametrize("arguments", [
    ["evolve", "toy.ini"], ["sweep", "toy.ini", "--sensitivity", 8],
    ["compare", "toy.ini", "toy.ini"], ["run", "toy.ini"]])
def test_a_mistyped_name_is_refused(termitune, tmp_path, arguments):
    write_command(tmp_path, "echo {sped} {size}", search="speed = real 0 1\nsize = real 0 1")
    message = termitune(*arguments, status=2).stderr
    assert "it has {sped}, which is no name, and lacks {speed}" in message


def test_start_values_run_as_written_and_once(termitune, tmp_path):
    sets = [["0.001", "0.1", "0.003"], ["0.37", "-4.999", "0.37"],
            ["0.012345678901234568", "7.7", "0.1"]]
    rows = [sets[0], sets[0], ["1e-3", "0.10", "3e-3"], *sets[1:]]
    (tmp_path / "s.csv").write_text(
        "rate,shift,top\n" + "".join(",".join(row) + "\n" for row in rows))
    write_script(tmp_path, RECORD,
                 search="rate = log 1e-5 1\nshift = real -5 10\ntop = ratio rate 1 50",
                 budget=30, more="validation = 2\nstart = s.csv")
    termitune(*evolve())
    assert seen(tmp_path)[:3] == sets
    termitune("resume", "out", "--budget", 40, "--no-report")


def test_the_best_start_rows_differ_and_keep_the_limits(termitune, tmp_path):
    (tmp_path / "s.csv").write_text(
        "fitness,heat,x\n,,0.95\n1,1,1\n" + "0.4,0.4,0.4\n" * 3 + "0.1,0.1,0.1\n0.3,0.3,0.3\n")
    write_command(tmp_path, "echo {x},{x}", "scores = fitness, heat", "x = real 0 1", 40,
                  "validation = 2\nstart = s.csv\n[limit.cool]\nof = heat\nat_most = 0.5")
    termitune(*evolve())
    assert [row["x"] for row in table(tmp_path / "out" / "evaluations.csv")[:2]] == ["0.4", "0.3"]


# From the stray line on, it holds each answer back until the next row comes, so that only the count
# of its lines can show the shift.
LAGGING = """read -r header; n=0
while IFS=, read -r seed x; do
    n=$((n + 1))
    if [ "$x" = "$1" ] || [ "$n" = "$2" ]; then held=99; fi
    echo "${held:-$x}"
    held=${held:+$x}
done
echo "$held" """


@pytest.mark.parametrize("stray, ranks", [(1, None), (6, None), (6, 2)])
def test_a_stray_line_voids_a_sweep(termitune, tmp_path, stray, ranks):
    write_script(tmp_path, LAGGING, arguments=str(stray), search="x = int 1 9")
    result = termitune("sweep", "toy.ini", "--grid", "x=1,2,3,4,5,6", "--out", "out", status=1,
                       ranks=ranks)
    assert "lines of numbers for" in result.stderr and not result.stdout
    for command in ("resume", "report"):
        assert "void" in termitune(command, "out", status=2).stderr


def test_a_stray_line_stops_a_search_early(termitune, tmp_path):
    write_script(tmp_path, LAGGING, arguments="- 9", search="x = real 0 1", budget=2000)
    assert "29 lines of numbers for 28 rows" in termitune(*evolve(), status=1).stderr
    assert not (tmp_path / "out" / "best.csv").exists()


def test_tagged_answers_are_found_among_other_lines(termitune, tmp_path):
    write_script(tmp_path, """read -r header; echo "$header" >header; echo 42
        while IFS=, read -r id seed x; do
            echo "99"; echo "${id}0,98"; echo "$id,$x"; echo "$id,97"; echo working
        done""", "mode = tagged", search="x = int 1 9")
    rows = termitune("sweep", "toy.ini", "--grid", "x=1,2,3,4,5,6", "--no-report").rows
    assert [row["fitness"] for row in rows] == list("123456")
    assert (tmp_path / "header").read_text() == "id,seed,x\n"

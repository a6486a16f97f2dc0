"""Other tools' tables, as designs and as starts."""
import pytest
from searching import evolve, table, write_command

SEARCH = ("dig-rate = real 0 1\nduration = int 1 9\nrule = choice plain tuned\n"
          "gain = real 0 1 if rule = tuned\nwiggle = choice off on")
SETS = [["0.25", "3", "plain", "", "on"], ["0.75", "4", "tuned", "0.5", "off"]]
KEYS = ["dig-rate", "duration", "rule", "gain", "wiggle"]
TABLES = {
    "optuna": """,number,value,datetime_start,duration,params_dig_rate,params_duration,params_gain,\
params_rule,params_wiggle,state
0,0,1.0,2024-01-01 10:00:00.1,0 days 00:00:00.01,0.25,3.0,,plain,True,COMPLETE
1,1,2.0,2024-01-01 10:00:00.2,0 days 00:00:00.01,0.75,4.0,0.5,tuned,False,COMPLETE
""",
    "behaviorspace": '''"BehaviorSpace results (NetLogo 6.4.0)"
"Ants.nlogo"
"experiment"
"01/01/2024 10:00:00:000 +0000"
"min-pxcor","max-pxcor","min-pycor","max-pycor"
"-35","35","-35","35"
"[run number]","dig-rate","duration","rule","gain","wiggle","[step]","count turtles"
"2","0.75","4","""tuned""","0.5","false","0","9"
"1","0.25","3","""plain""","0.1","true","0","0"
"1","0.25","3","""plain""","0.1","true","1","1"
"2","0.75","4","""tuned""","0.5","false","1","0"
''',
    "behaviorsearch": '''"search-number","evaluation","dig-rate*","duration*","rule*","gain*",\
"wiggle*","num-replicates","best-fitness-so-far"
1,10,0.25,3.0,"""plain""",0.1,true,5,1.0
2,10,0.75,4.0,"""tuned""",0.5,false,5,2.0
''',
    "r": '"","dig.rate","duration","rule","gain","wiggle"\n"1",0.25,3,"plain",NA,TRUE\n'
         '"2",0.75,4,"tuned",0.5,FALSE\n',
    "r-table": '"dig.rate" "duration" "rule" "gain" "wiggle"\n"1" 0.25 3 "plain" NA TRUE\n'
               '"2" 0.75 4 "tuned" 0.5 FALSE\n',
    "irace": """# Best configurations by dig_rate duration rule gain wiggle
    .ID. dig_rate duration  rule gain wiggle .PARENT.
17    17     0.25        3 plain <NA>     on       NA
# and the second
20    20     0.75        4 tuned  0.5    off       17
""",
    "dakota": """%eval_id interface   dig_rate duration  rule gain wiggle obj_fn \r
1        NO_ID\t2.5D-01  3  plain  0.1  on  1 \r
2        NO_ID\t7.5D-01  4  tuned  0.5  off 2 \r
""",
    "numpy": "# dig_rate duration rule gain wiggle\n0.25 3.0e+00 plain nan on\n"
             "0.75 4.0e+00 tuned 0.5 off\n"}


def prepare(folder, text, search=SEARCH, budget=40, more=""):
    (folder / "sets").write_text(text)
    write_command(folder, "sh -c 'read h; while read r; do echo 1; done'", "mode = stream",
                  search=search, budget=budget, more=f"start = sets\nvalidation = 2\n{more}")


def first_rows(folder, count, keys=KEYS):
    return [[row[key] for key in keys] for row in table(folder / "evaluations.csv")[:count]]


@pytest.mark.parametrize("tool", TABLES)
def test_a_table_serves_as_a_design_and_as_starts(termitune, tmp_path, tool):
    prepare(tmp_path, TABLES[tool])
    said = termitune("sweep", "toy.ini", "--design", "sets", "--no-report", "--out", "swept").stderr
    said += termitune(*evolve()).stderr
    assert first_rows(tmp_path / "swept", 3) == first_rows(tmp_path / "out", 2) == SETS
    assert all("count turtles" in line for line in said.split("\n") if "warning" in line)


@pytest.mark.parametrize("tool, more, first", [
    ("optuna", "", 1), ("optuna", "start_score = -value", 0), ("behaviorsearch", "", 1),
    ("behaviorspace", "start_score = Count Turtles", 0), ("dakota", "start_score = -obj_fn", 0)])
def test_the_score_picks_the_starts(termitune, tmp_path, tool, more, first):
    prepare(tmp_path, TABLES[tool], budget=20, more=more)
    assert "Starting from up to 1 of the 2 rows" in termitune(*evolve()).stderr
    rows = first_rows(tmp_path / "out", 2)
    assert rows[0] == SETS[first] and rows[1] not in SETS


def test_a_trial_that_had_not_begun_is_no_parameter_set(termitune, tmp_path):
    prepare(tmp_path, TABLES["optuna"] + "2,2,,2024-01-01 10:00:00.3,,,,,,,RUNNING\n")
    done = termitune("sweep", "toy.ini", "--design", "sets", "--no-report", "--out", "swept")
    assert "1 of 3 rows have no value for any key" in done.stderr
    assert first_rows(tmp_path / "swept", 3) == SETS


def test_a_table_of_numbers_needs_no_header(termitune, tmp_path):
    prepare(tmp_path, "2.5e-01 7.5e-01\n1.0e-01 2.0e-01\n", search="x = real 0 1\ny = real 0 1")
    assert "in the order of [search]" in termitune(*evolve()).stderr
    assert first_rows(tmp_path / "out", 2, "xy") == [["0.25", "0.75"], ["0.1", "0.2"]]


def test_rows_outside_and_values_left_out_are_counted(termitune, tmp_path):
    prepare(tmp_path, "x,z\n0.9,0.1\n0.25,NA\n0.7,0.1\n0.3,0.2\n0.31,0.2\n",
            search="x = real 0 0.5 step 0.05\ny = real 0 1\nz = real 0 1")
    said = termitune(*evolve()).stderr
    assert "3 of 5 rows are outside" in said and "no column 'y', so in 2 of 2" in said
    assert "cells of 'z', so in 1 of 2" in said
    assert first_rows(tmp_path / "out", 2, "xyz") == [["0.25", "0.5", "0.5"], ["0.3", "0.5", "0.2"]]
    said = termitune("sweep", "toy.ini", "--design", "sets", "--no-report").stderr
    assert "y is not swept" in said and "z has no value in 1 of 5 rows" in said
    assert "2 of 5 rows of sets are outside" in said


@pytest.mark.parametrize("text, more, words", [
    ("x y\n0.1 0.2\n0.3\n", "", "sets:3: the row has 1 fields"),
    ("x y\n0.1 0.2 0.3\n", "", "one more field"),
    ("0.1 0.2 0.3\n", "", "3 columns and no header"),
    ("0.1 0.2\n0.3 many\n", "", "sets:2: y: 'many'"),
    ("# a b\n0.1 0.2\n", "", "no header"),
    ("x,y\n2,0\n", "", "no row is within"),
    ("x,X*,y\n0,0,0\n", "", "stands twice"),
    ("x,y,cost\n0,0,1\n", "start_score = cots", "the nearest is 'cost'"),
    ('"[run number]","1","2"\n"x","0.1","0.2"\n', "", "give its table output")])
def test_a_doubtful_table_is_refused(termitune, tmp_path, text, more, words):
    prepare(tmp_path, text, search="x = real 0 1\ny = real 0 1", more=more)
    assert words in termitune(*evolve(), status=2).stderr

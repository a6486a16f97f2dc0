"""Whatever happens to a search, `resume` ends with the bytes of an unbroken one."""
import os
import re
import resource
import shutil
import signal
import subprocess

import pytest
from searching import (calls, evolve, lines, release, results, start_held, table, wait_for,
                       write_command, write_toy)

ALGORITHMS = {
    "ga": "islands = 2\npopulation = 10", "cmaes": "", "nsga2": "", "random": "", "sobol": "",
    "map-elites": "map_x = a\nmap_y = b"}
# Once a rank is dead, mpirun kills the others at once and not after two seconds.
NO_GRACE = {"OMPI_MCA_odls_base_sigkill_timeout": "0"}


def prepare(termitune, algorithm="ga"):
    """Writes the experiment, and gives the results of an unbroken search."""
    write_toy(termitune.folder, "(bowl + noise, x + noise, y) if x < 0.9 else 'nan,0,0'",
              objective="scores = fitness, a, b", budget=300,
              more=f"algorithm = {algorithm}\n{ALGORITHMS[algorithm]}")
    termitune(*evolve("whole"))
    return results(termitune.folder / "whole")


def limit_files(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_fault_after_another(termitune, tmp_path, algorithm):
    whole = prepare(termitune, algorithm)
    journal = tmp_path / "out" / "evaluations.csv"
    resume = ["resume", "out"]

    def survived(rows):
        assert whole["evaluations.csv"].startswith(journal.read_bytes())
        assert lines(journal) >= rows
        return lines(journal)

    process = start_held(termitune, evolve(), 40)
    process.send_signal(signal.SIGINT)
    assert "termitune resume out" in release(termitune, process) and process.returncode == 130
    rows = survived(40)

    process = start_held(termitune, resume, 40)
    process.kill()
    release(termitune, process)
    rows = survived(rows + 39)

    process = start_held(termitune, resume, 40, ranks=2, env=NO_GRACE)
    wait_for(lambda: len({call[1] for call in calls(tmp_path)}) == 2)
    os.kill(max(call[1] for call in calls(tmp_path)), signal.SIGKILL)
    release(termitune, process)
    rows = survived(rows)

    full = termitune(*resume, status=1, preexec_fn=limit_files(journal.stat().st_size + 3000))
    assert "cannot write out/evaluations.csv" in full.stderr
    survived(rows)

    os.truncate(journal, journal.stat().st_size - 150)
    termitune(*resume)
    assert results(tmp_path / "out") == whole


@pytest.mark.parametrize("call", [1, 290, 310])
def test_a_kill_at_the_start_in_the_race_or_in_the_validation(termitune, tmp_path, call):
    whole = prepare(termitune)
    process = start_held(termitune, evolve(), call)
    process.kill()
    release(termitune, process)
    termitune("resume", "out")
    assert results(tmp_path / "out") == whole
    assert len(calls(tmp_path)) == 320 + 1


@pytest.mark.parametrize("victim", ["rank 0", "mpirun"])
def test_results_behind_a_slow_one_survive_a_kill(termitune, tmp_path, victim):
    write_toy(tmp_path, budget=300, more="algorithm = random\npopulation = 100")
    termitune(*evolve("whole"))
    (tmp_path / "calls.log").unlink()
    (tmp_path / "stick").touch()
    process = termitune.start(*evolve(), ranks=3, env=NO_GRACE)
    wait_for(lambda: lines(tmp_path / "out" / "evaluations.csv.waiting") > 90)
    first_rank = min(call[1] for call in calls(tmp_path))
    os.kill(first_rank if victim == "rank 0" else process.pid, signal.SIGKILL)
    release(termitune, process)
    (tmp_path / "stick").unlink()
    termitune("resume", "out", ranks=2)
    assert results(tmp_path / "out") == results(tmp_path / "whole")
    assert len(calls(tmp_path)) <= 320 + 3


def test_ctrl_c_under_mpirun(termitune, tmp_path):
    whole = prepare(termitune)
    process = start_held(termitune, evolve(), 100, ranks=3)
    process.send_signal(signal.SIGINT)
    release(termitune, process)
    termitune("resume", "out")
    assert results(tmp_path / "out") == whole


def test_a_signal_that_reaches_the_program_first_is_no_crash(termitune, tmp_path):
    write_command(tmp_path, "sh -c 'setsid sh -c \"touch ready; sleep 0.1; kill $PPID\" & "
                  "until [ -e ready ]; do sleep 0.01; done; kill $$'")
    termitune(*evolve(), status=130)
    assert lines(tmp_path / "out" / "evaluations.csv") == 0


def test_a_disk_that_is_really_full(termitune, tmp_path):
    whole = prepare(termitune)
    (tmp_path / "disk").mkdir()
    mount = "mount -t tmpfs -o size=40k none disk"
    if subprocess.run(["unshare", "--mount", "sh", "-c", mount], cwd=tmp_path,
                      capture_output=True).returncode:
        pytest.skip("no right to mount a small disk in a namespace")
    done = subprocess.run(["unshare", "--mount", "sh", "-c",
                           mount + '; "$@"; status=$?; cp -r disk/out out; exit $status', "sh",
                           termitune.binary, *evolve("disk/out")],
                          cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and "No space left" in done.stderr
    termitune("resume", "out")
    assert results(tmp_path / "out") == whole


@pytest.mark.parametrize("damage", [
    lambda row: row[:25] + "\n", lambda row: "", lambda row: row + row[:9] + "\n" + row,
    lambda row: re.sub("ok,.", "ok,?", row), lambda row: row.replace("ok", "fine"),
    lambda row: row.replace(",search", "1,search"), lambda row: '"' + row,
    lambda row: "\0" * len(row)])
def test_damage_in_the_middle_is_refused_with_its_line(termitune, tmp_path, damage):
    write_toy(tmp_path, budget=60)
    termitune(*evolve())
    journal = tmp_path / "out" / "evaluations.csv"
    rows = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join([*rows[:20], damage(rows[20]), *rows[21:]]))
    before = results(tmp_path / "out")
    said = termitune("resume", "out", "--budget", 90, status=2).stderr
    assert f"evaluations.csv:{22 if damage(rows[20]).startswith(rows[20]) else 21}:" in said
    assert results(tmp_path / "out") == before


def test_a_second_process_is_refused_but_a_copied_lock_is_no_bar(termitune, tmp_path):
    whole = prepare(termitune)
    process = start_held(termitune, evolve(), 50)
    assert "in use by another process" in termitune("resume", "out", status=2).stderr
    termitune(*evolve(), status=2)
    shutil.copytree(tmp_path / "out", tmp_path / "copy")
    (tmp_path / "hold").unlink()
    assert process.wait() == 0
    termitune("resume", "copy")
    assert results(tmp_path / "out") == results(tmp_path / "copy") == whole


@pytest.mark.parametrize("part", ["model", "algorithm"])
def test_another_version_is_not_mixed_in_but_can_be_read(termitune, tiny, tmp_path, part):
    termitune("evolve", tiny, "--budget", 12, "--no-report", "--out", "out")
    stored = tmp_path / "out" / "experiment.ini"
    stored.write_text(re.sub(rf"{part} = \d+", f"{part} = 99", stored.read_text()))
    assert "99" in termitune("resume", "out", "--budget", 30, status=2).stderr
    assert len(table(tmp_path / "out" / "evaluations.csv")) == 12
    termitune("report", "out")
    termitune("evolve", tiny, "--budget", 12, "--no-report", "--set", "optimizer.start=out")


def test_resume_needs_no_experiment_file(termitune, tiny, tmp_path):
    termitune("evolve", tiny, "--budget", 30, "--no-report", "--out", "out")
    whole = results(tmp_path / "out")
    tiny.unlink()
    (tmp_path / "out").rename(tmp_path / "moved é")
    os.truncate(tmp_path / "moved é" / "evaluations.csv", 30)
    termitune("resume", "moved é")
    assert results(tmp_path / "moved é") == whole

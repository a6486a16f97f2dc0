"""Forked ranks, launchers, and ranks that freeze or die."""
import os
import signal
import socket

import pytest
from searching import (calls, evolve, lines, release, results, start_held, table, wait_for,
                       write_command, write_toy)


def whole_search(termitune):
    write_toy(termitune.folder, budget=120)
    termitune(*evolve("whole"))
    return results(termitune.folder / "whole")


def test_jobs_give_the_same_bytes(termitune, tiny, tmp_path):
    search = ["evolve", tiny, "--budget", 30, "--no-report"]
    alone = termitune(*search, "--out", "alone")
    forked = termitune(*search, "--out", "forked", "--jobs", 3)
    assert results(tmp_path / "alone") == results(tmp_path / "forked")
    assert "on 3 ranks" in forked.stderr and "The ranks were busy" in forked.stderr
    assert "cores" not in forked.stderr
    assert ("This uses 1 of" in alone.stderr) == (len(os.sched_getaffinity(0)) > 1)
    seeds = ["run", tiny, "--seeds", "1-5"]
    assert termitune(*seeds, "--jobs", 2).stdout == termitune(*seeds).stdout


def test_frozen_ranks_are_named_and_hold_nothing_up(termitune, tmp_path):
    """Both kinds at once, since each takes the ten seconds after which a rank counts as silent."""
    whole = whole_search(termitune)
    started = []
    for out, options, jobs in ("mpi", {"ranks": 3}, []), ("forks", {}, ["--jobs", 3]):
        (tmp_path / out).mkdir()
        write_toy(tmp_path / out, budget=120)
        program = type(termitune)(tmp_path / out)
        program.started = termitune.started
        process = start_held(program, [*evolve(), *jobs], 30, **options)
        wait_for(lambda: len({call[1] for call in calls(tmp_path / out)}) == 3)
        os.kill(max(call[1] for call in calls(tmp_path / out)), signal.SIGSTOP)
        (tmp_path / out / "hold").unlink()
        started.append((program, process))
    for program, process in started:
        said = release(program, process)
        assert process.returncode == 0, said
        assert f"rank 2 on {socket.gethostname()} has been silent" in said
        found = results(program.folder / "out")
        assert all(found[name] == whole[name] for name in whole if name != "best.ini")


@pytest.mark.parametrize("victim", ["a rank", "the first process"])
def test_a_kill_among_forked_ranks_loses_nothing(termitune, tmp_path, victim):
    whole = whole_search(termitune)
    process = start_held(termitune, [*evolve(), "--jobs", 3], 30)
    os.kill(calls(tmp_path)[-1][1] if victim == "a rank" else process.pid, signal.SIGKILL)
    if victim == "a rank":
        (tmp_path / "hold").unlink()
    said = release(termitune, process)
    if victim == "a rank":
        assert process.returncode == 0 and "was ended by signal 9" in said
    else:
        termitune("resume", "out", "--jobs", 2)
    assert results(tmp_path / "out") == whole


def test_an_evaluation_that_kills_its_rank_ends_the_search(termitune, tmp_path):
    write_command(tmp_path, "sh -c 'kill -9 $PPID' {x} {y}")
    assert "was ended by signal 9" in termitune(*evolve(), "--jobs", 3, status=1).stderr
    assert lines(tmp_path / "out" / "evaluations.csv") == 0


def test_tasks_that_mpi_does_not_join_are_refused(termitune, tmp_path):
    write_toy(tmp_path, budget=20)
    step = {"SLURM_STEP_NUM_TASKS": "3", "SLURM_STEP_ID": "0"}
    assert "srun --mpi=pmix" in termitune(*evolve(), env=step, status=2).stderr
    assert not (tmp_path / "out").exists()
    termitune(*evolve(), "--jobs", 1, env=step)
    ranks = {"OMPI_COMM_WORLD_SIZE": "2"}
    assert "--jobs" in termitune(*evolve("other"), "--jobs", 2, env=ranks, status=2).stderr


def seen_by_the_program(termitune, **options):
    write_command(termitune.folder, "sh -c 'env >env; nproc'", search="")
    cores = termitune("run", "toy.ini", **options).rows[0]["fitness"]
    names = {line.split("=")[0] for line in (termitune.folder / "env").read_text().splitlines()}
    return names, int(cores)


def test_the_program_gets_the_users_variables_and_not_the_ranks(termitune):
    names, _ = seen_by_the_program(termitune, env={"OMPI_MCA_ess": "mine", "SLURM_PROCID": "0"})
    assert {"OMPI_MCA_ess", "SLURM_PROCID"} <= names
    task = {"SLURM_STEP_ID": "0", "SLURM_STEP_NUM_TASKS": "1", "SLURM_PROCID": "0",
            "PMIX_RANK": "0", "SLURM_JOB_ID": "7", "OMPI_MCA_btl": "self"}
    names, _ = seen_by_the_program(termitune, env=task)
    assert names & set(task) == {"SLURM_JOB_ID", "OMPI_MCA_btl"}


def test_the_program_is_not_bound_to_its_ranks_core(termitune):
    cores = os.sched_getaffinity(0)
    _, seen = seen_by_the_program(termitune, env={"OMPI_COMM_WORLD_SIZE": "1"},
                                  preexec_fn=lambda: os.sched_setaffinity(0, {min(cores)}))
    assert seen == len(cores)


def test_an_asynchronous_search_resumes_and_replays(termitune, tmp_path):
    write_toy(tmp_path, budget=300, more="asynchronous = on")
    (tmp_path / "stick").touch()
    process = start_held(termitune, [*evolve(), "--jobs", 3], 200)
    process.kill()
    release(termitune, process)
    (tmp_path / "stick").unlink()
    late = table(tmp_path / "out" / "late.csv")
    kept = table(tmp_path / "out" / "evaluations.csv.waiting")
    assert int(late[0]["id"]) < 3 and len(kept) > 150
    termitune("resume", "out", "--jobs", 2)
    whole = results(tmp_path / "out")
    rows = table(tmp_path / "out" / "evaluations.csv")
    assert all(rows[int(row.pop("row"))] == row for row in kept)
    (tmp_path / "out" / "evaluations.csv").unlink()
    termitune("resume", "out")
    assert results(tmp_path / "out") == whole

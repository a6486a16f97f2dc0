"""The Slurm script: with a stand-in for scontrol, and on a real Slurm where there is one."""
import os
import signal
import subprocess
from pathlib import Path

import pytest
from searching import evolve, lines, release, results, table, wait_for, write_toy


@pytest.fixture
def script(termitune, tmp_path, root):
    """Starts slurm.sh with these arguments, as Slurm would."""
    write_toy(tmp_path)
    (tmp_path / "scontrol").write_text('#!/bin/sh\necho "$@" >>asked\n')
    (tmp_path / "scontrol").chmod(0o755)

    def start(*arguments, launcher="env"):
        job = subprocess.Popen(
            [root / "scripts" / "slurm.sh", *arguments], cwd=tmp_path, stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE, text=True, start_new_session=True, env={
                **os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "SLURM_JOB_ID": "7",
                "TERMITUNE": str(termitune.binary), "LAUNCHER": launcher})
        termitune.started.append(job)
        return job
    return start


def warn_at(termitune, job, call):
    wait_for(lambda: lines(termitune.folder / "calls.log") >= call)
    job.send_signal(signal.SIGUSR1)
    return release(termitune, job)


def test_the_warning_of_the_time_limit_requeues_the_search(termitune, tmp_path, script):
    termitune(*evolve("whole"))
    (tmp_path / "calls.log").unlink()
    (tmp_path / "hold").write_text("50")
    arguments = ["toy.ini", "out", "--no-report"]
    warn_at(termitune, script(*arguments, launcher="mpirun --allow-run-as-root"), 50)
    assert script(*arguments).wait() == 0
    assert (tmp_path / "asked").read_text() == "requeue 7\n"
    assert results(tmp_path / "out") == results(tmp_path / "whole")


def test_a_lost_signal_is_repeated_and_no_progress_ends_the_job(termitune, tmp_path, script):
    (tmp_path / "hold").write_text("1")
    (tmp_path / "deaf").write_text(
        '#!/bin/bash\ntrap "heard=1" USR1\n"$@" &\nuntil ((heard)); do sleep 0.05; done\n'
        'trap "kill $!" USR1\nwait\nwait\nexit 130\n')
    (tmp_path / "deaf").chmod(0o755)
    job = script("toy.ini", "out", launcher="deaf")
    assert "not queued again" in warn_at(termitune, job, 1)
    assert job.returncode == 1 and not (tmp_path / "asked").exists()


def test_no_option_is_dropped_in_silence(tmp_path, script):
    first = ["toy.ini", "out", "--no-report", "--set", "objective.scores=fitness "]
    assert script(*first, "--budget", "20").wait() == 0
    assert script(*first, "--budget", "40").wait() == 0
    assert len(table(tmp_path / "out" / "evaluations.csv")) == 40
    for other in [*first, "--seed", "2"], ["other.ini", *first[1:]]:
        job = script(*other)
        assert "started by another command" in job.communicate()[1] and job.returncode == 2
    assert script("resume", "out", "--budget=60", "--no-report").wait() == 0
    assert len(table(tmp_path / "out" / "evaluations.csv")) == 60


def test_on_a_real_slurm(termitune, tmp_path, root):
    write_toy(tmp_path, budget=100)
    done = subprocess.run(
        [root / "scripts" / "one-node-slurm.sh", "run", Path(__file__).with_name("on_slurm.sh"),
         root / "scripts" / "slurm.sh"], cwd=tmp_path, stdin=subprocess.DEVNULL, text=True,
        capture_output=True, timeout=300, env={**os.environ, "TERMITUNE": str(termitune.binary)})
    if done.returncode == 77:
        pytest.skip(done.stderr.strip())
    assert done.returncode == 0, done.stderr
    termitune(*evolve("whole"))
    for out in "pmix", "twice", "requeued":
        assert results(tmp_path / out) == results(tmp_path / "whole")
    assert "on 3 ranks" in (tmp_path / "pmix.log").read_text()
    assert "on 3 ranks" in (tmp_path / "job.log").read_text()
    assert [row["fitness"] for row in table(tmp_path / "alone.csv")] == ["1", "1"]
    assert "without joining" in (tmp_path / "unjoined.log").read_text()
    assert not (tmp_path / "unjoined").exists()
    assert {"Restarts=1", "JobState=COMPLETED"} <= set((tmp_path / "job.txt").read_text().split())

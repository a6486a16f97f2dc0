"""The Slurm script, with a stand-in for scontrol."""
import os
import signal
import subprocess

from searching import evolve, lines, release, results, wait_for, write_toy


def test_the_warning_of_the_time_limit_requeues_the_search(termitune, tmp_path, root):
    write_toy(tmp_path)
    termitune(*evolve("whole"))
    (tmp_path / "scontrol").write_text('#!/bin/sh\necho "$@" >>asked\n')
    (tmp_path / "scontrol").chmod(0o755)
    (tmp_path / "calls.log").unlink()
    (tmp_path / "hold").write_text("50")
    command = [root / "scripts" / "slurm.sh", "toy.ini", "out", "--no-report"]
    options = {"cwd": tmp_path, "stdin": subprocess.DEVNULL, "env": {
        **os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "SLURM_JOB_ID": "7",
        "TERMITUNE": str(termitune.binary), "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}}

    job = subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, **options)
    termitune.started.append(job)
    wait_for(lambda: lines(tmp_path / "calls.log") >= 50)
    job.send_signal(signal.SIGUSR1)
    release(termitune, job)
    subprocess.run(command, check=True, **options)
    assert (tmp_path / "asked").read_text() == "requeue 7\n"
    assert results(tmp_path / "out") == results(tmp_path / "whole")

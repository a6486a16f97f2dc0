"""Running one study on this process, on forked workers, or on the ranks of mpirun."""

import json
import os
import pickle
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from ctypes import byref, c_void_p, pointer
from pathlib import Path
from typing import Any

from . import _progress, errors
from . import _records as r
from ._abandon import Abandoned
from ._fitness import Judge
from ._guard import Guard, guarded
from ._library import call, lib, make
from ._messages import callbacks_for
from ._values import decode, encode, whole_or_default

Starter = Callable[[c_void_p], c_void_p]

# Every rank must make its clusters in the same order.
_one_study = threading.Lock()


class WorkerTraceback(Exception):
    """The cause of an exception that was raised in another process."""


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()


class Cluster:
    def __init__(self, judge: Judge | None, workers: int | None, progress: bool | None) -> None:
        self._judge = judge
        self._guard = Guard()
        shown = _progress.is_wanted() if progress is None else progress
        self._bar = _progress.Bar() if shown else None
        self._pid = os.getpid()
        self._is_leader = True
        self._callbacks = callbacks_for(self._guard, self._bar)
        self._callbacks.cancelled = r.OnCancelled(lambda _: self._cancelled())
        self._def = r.tt_cluster_def(
            callbacks=pointer(self._callbacks), jobs=whole_or_default("workers", workers),
            fitness=r.OnFitness(self._fitness) if judge else r.OnFitness(0),
            fork=r.OnFork(lambda _: self._fork()),
            check=r.OnCheck(lambda _, error: self._status(error)))

    def run(self, start: Starter, report: bool) -> Path:
        """Gives the study's folder, on every rank."""
        if not _one_study.acquire(blocking=False):
            raise errors.InputError("another study is running in this process")
        try:
            with tempfile.TemporaryFile("ab+", buffering=0) as self._raised_in_workers:
                with guarded(self._guard, study=True):
                    return self._run(start, report)
        finally:
            _one_study.release()
            if self._bar:
                self._bar.end()

    def _run(self, start: Starter, report: bool) -> Path:
        cluster = make(lib.tt_cluster_create, byref(self._def))
        self._is_leader = lib.tt_cluster_rank(cluster) == 0
        try:
            return self._lead(cluster, start, report) if self._is_leader else self._serve(cluster)
        finally:
            lib.tt_cluster_destroy(cluster)

    def _lead(self, cluster: c_void_p, start: Starter, report: bool) -> Path:
        try:
            folder = self._conclude(start(cluster), report)
        except Exception as error:
            kind = type(error).__name__ if isinstance(error, errors.Error) else "Error"
            call(lib.tt_cluster_set_farewell, cluster, json.dumps([kind, str(error)]).encode())
            self._adopt_workers_exception()
            raise
        call(lib.tt_cluster_set_farewell, cluster, json.dumps(["", str(folder)]).encode())
        return folder

    def _conclude(self, study: c_void_p, report: bool) -> Path:
        try:
            folder = Path(decode(lib.tt_study_path(study))).absolute()
            call(lib.tt_study_run, study)
            if report:
                options = r.tt_report_options(callbacks=pointer(self._callbacks))
                call(lib.tt_report_write, encode(folder), byref(options))
            return folder
        finally:
            lib.tt_study_destroy(study)

    def _serve(self, cluster: c_void_p) -> Path:
        call(lib.tt_cluster_serve, cluster)
        kind, text = json.loads(lib.tt_cluster_farewell(cluster) or '["Error", "rank 0 failed"]')
        if kind:
            raise getattr(errors, kind)(text)
        return Path(text)

    def _cancelled(self) -> bool:
        """A worker's exception must reach the leader as a failure, with its text, not as a stop."""
        leads = self._is_leader and os.getpid() == self._pid
        return self._guard.stopping if leads else self._guard.interrupted

    def _fork(self) -> int:
        """Only Python's own fork leaves the interpreter's locks usable in the child."""
        try:
            _flush()
            return os.fork()
        except (OSError, ValueError):
            return -1

    def _fitness(self, _: int, evaluation: Any, fitness: Any, error: Any) -> int:
        value = self._guard.attempt(self._judge_if_wanted, evaluation[0])
        if value is None:
            return self._status(error) or r.TT_STOPPED
        fitness[0] = value
        return self._status(error)

    def _judge_if_wanted(self, evaluation: r.tt_evaluation) -> float | None:
        assert self._judge
        try:
            return self._judge(evaluation)
        except Abandoned:
            return None

    def _status(self, error: Any) -> int:
        if os.getpid() != self._pid:
            self._guard.attempt(_flush)  # a worker ends without doing so
        exception = self._guard.exception
        if exception is None:
            return r.TT_STOPPED if self._guard.interrupted else r.TT_OK
        text = "".join(traceback.format_exception(exception)).rstrip()
        error[0].message = text.encode(errors="replace")[-(r.tt_error.message.size // 2):]
        if os.getpid() != self._pid:
            self._send_to_leader(exception, text)
        return r.TT_FAILED

    def _send_to_leader(self, exception: BaseException, text: str) -> None:
        try:
            packed = pickle.dumps((exception, text))
            pickle.loads(packed)
        except Exception:
            packed = pickle.dumps((errors.Error(repr(exception)), text))
        self._raised_in_workers.write(packed)

    def _adopt_workers_exception(self) -> None:
        if self._guard.stopping or not os.fstat(self._raised_in_workers.fileno()).st_size:
            return
        self._raised_in_workers.seek(0)
        exception, text = pickle.loads(self._raised_in_workers.read())
        exception.__cause__ = WorkerTraceback("\n" + text)
        self._guard.exception = exception

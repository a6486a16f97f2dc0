"""Python code that the library calls back. An exception cannot cross C, so it is kept here, the
work is asked to stop, and it is raised when the library has returned."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")


class Guard:
    def __init__(self, patient: bool = False) -> None:
        """A patient one lets the user's code finish at the first Ctrl-C."""
        self._patient = patient
        self.skipped_a_rule = False
        self.exception: BaseException | None = None
        self.interrupted = False
        self._in_users_code = False

    @property
    def stopping(self) -> bool:
        return self.interrupted or self.exception is not None

    def attempt(self, function: Callable[..., T], *arguments: Any) -> T | None:
        """None if it raises, or if the work is already stopping."""
        on_main = threading.current_thread() is threading.main_thread()
        try:
            try:
                self._in_users_code |= on_main
                skip = self.exception is not None or (self.interrupted and not self._patient)
                return None if skip else function(*arguments)
            finally:
                self._in_users_code &= not on_main
        except KeyboardInterrupt:
            self.interrupted, self._patient = True, False
        except BaseException as exception:
            self.exception = self.exception or exception
        return None

    def raise_kept(self) -> None:
        if self.exception is not None:
            raise self.exception
        if self.interrupted:
            raise KeyboardInterrupt

    def _on_interrupt(self, _number: int, _frame: FrameType | None) -> None:
        """Raising anywhere else than in `attempt` would be lost on the way through C."""
        urgent, self.interrupted = self.interrupted or not self._patient, True
        if self._in_users_code and urgent:
            self._in_users_code = False
            raise KeyboardInterrupt

    @contextmanager
    def catching_interrupts(self) -> Iterator[None]:
        """A handler of the user's own, or SIG_IGN, stays in place."""
        handler = signal.getsignal(signal.SIGINT)
        ours = isinstance(getattr(handler, "__self__", None), Guard)
        replace = (threading.current_thread() is threading.main_thread()
                   and (ours or handler is signal.default_int_handler))
        if replace:
            signal.signal(signal.SIGINT, self._on_interrupt)
        try:
            yield
        finally:
            if replace:
                signal.signal(signal.SIGINT, handler)


class _Current(threading.local):
    guard: Guard | None = None


_current = _Current()
# The guard of the running study, for the threads that the library starts itself.
_of_study: list[Guard] = []


def current() -> Guard:
    """The guard that answers for a rule which is called now."""
    return _current.guard or (_of_study[-1] if _of_study else Guard())


@contextmanager
def guarded(guard: Guard, study: bool = False) -> Iterator[None]:
    """Around a call that may call back. What a callback raised goes before the call's own error."""
    outer, _current.guard = _current.guard, guard
    if study:
        _of_study.append(guard)
    try:
        with guard.catching_interrupts():
            yield
    except Exception:
        if not guard.stopping:
            raise
    finally:
        _current.guard = outer
        if study:
            _of_study.remove(guard)
    guard.raise_kept()

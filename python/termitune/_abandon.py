"""Calling a function so that Ctrl-C need not wait for it.

The library evaluates on a thread of its own, and Python interrupts only the main one.
"""

import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

LOOK_SECONDS = 0.05


class Abandoned(Exception):
    """The result was no longer wanted."""


def call_while_wanted(function: Callable[[], T], unwanted: Callable[[], bool]) -> T:
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(function())
        except BaseException as exception:
            if not outcome.done():
                outcome.set_exception(exception)

    thread = threading.Thread(target=work, name="termitune fitness", daemon=True)
    thread.start()
    while not wait([outcome], LOOK_SECONDS).done:
        if unwanted():
            # It arrives as soon as the function runs Python code again.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0),
                                                       ctypes.py_object(SystemExit))
            raise Abandoned
    return outcome.result()

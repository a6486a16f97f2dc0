"""The library's messages, progress and question whether to stop."""

import warnings

from . import _records as r
from ._guard import Guard
from ._progress import Bar
from .errors import Advice


def callbacks_for(guard: Guard, bar: Bar | None = None) -> r.tt_callbacks:
    def tell(severity: int, text: bytes) -> None:
        if severity == r.TT_WARNING:
            warnings.warn(text.decode(errors="replace"), Advice)
        elif bar:
            bar.say(text.decode(errors="replace"))

    return r.tt_callbacks(
        message=r.OnMessage(lambda _, *given: guard.attempt(tell, *given)),
        progress=r.OnProgress(lambda _, given: bar and guard.attempt(bar.show, given[0])),
        cancelled=r.OnCancelled(lambda _: guard.stopping))

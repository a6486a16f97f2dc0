"""A progress bar for a terminal or a notebook."""

import math
import sys

from ._records import tt_progress

WIDTH = 24


def is_wanted() -> bool:
    return sys.stderr.isatty() or "ipykernel" in sys.modules


def _stream_write(text: str) -> None:
    # A notebook shows standard error in the colour of errors.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    stream.write(text)
    stream.flush()


class Bar:
    def __init__(self) -> None:
        self._shown = ""

    def show(self, progress: tt_progress) -> None:
        filled = min(WIDTH, WIDTH * progress.done // max(progress.total, 1))
        line = (f"{progress.title.decode(errors='replace')} "
                f"[{'#' * filled:.<{WIDTH}}] {progress.done}/{progress.total}")
        if not math.isnan(progress.best):
            line += f", best so far {progress.best:.6g}"
        if line != self._shown:
            _stream_write("\r" + line.ljust(len(self._shown)))
            self._shown = line
        if progress.ended:
            self.end()

    def say(self, text: str) -> None:
        self.end()
        _stream_write(text + "\n")

    def end(self) -> None:
        if self._shown:
            _stream_write("\n")
        self._shown = ""

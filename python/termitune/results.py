"""A folder of results."""

import html
import os
from ctypes import byref, pointer
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._figures import figure_of
from ._guard import Guard, guarded
from ._library import Handle, call, lib, make, take
from ._messages import callbacks_for
from ._records import tt_report_options
from ._values import PathLike, Value, decode, encode, parse
from .errors import Error, InputError
from .experiment import Experiment

Table = dict[str, NDArray[Any]]

# A fitness that happens to be whole stays a float; these are counts by their nature.
WHOLE_COLUMNS = {"id", "generation", "seed", "island", "evaluations", "repeat", "step"}


class _Csv:
    def __init__(self, path: Path) -> None:
        self._csv = Handle(make(lib.tt_csv_read, encode(path)), lib.tt_csv_destroy)
        self.rows = lib.tt_csv_rows(self._csv)
        self.names = [decode(lib.tt_csv_name(self._csv, index))
                      for index in range(lib.tt_csv_columns(self._csv))]

    def texts(self, index: int) -> list[str]:
        return [decode(lib.tt_csv_text(self._csv, row, index)) for row in range(self.rows)]

    def column(self, index: int) -> NDArray[Any]:
        numbers = np.empty(self.rows)
        if (self.names[index] in ("state_hash", "scenario")
                or not lib.tt_csv_numbers(self._csv, index, numbers.ctypes.data)):
            return np.array(self.texts(index), str)
        is_whole = self.names[index] in WHOLE_COLUMNS and (numbers == np.floor(numbers)).all()
        return numbers.astype(np.int64) if is_whole else numbers


class Result:
    """What a study has written so far. Each use reads the folder anew."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder).absolute()

    @property
    def notes(self) -> dict[str, str]:
        """folder.csv: the `command` that made the folder, its `state`, its cost and so on."""
        csv = self._read("folder")
        return dict(zip(csv.texts(0), csv.texts(1))) if len(csv.names) == 2 else {}

    @property
    def finished(self) -> bool:
        return self.notes.get("state") == "finished"

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return sorted(path.stem for path in self.folder.glob("*.csv"))

    def _read(self, name: str) -> _Csv:
        path = self.folder / f"{name}.csv"
        if not path.exists():
            raise InputError(f"{self.folder} has no {path.name}; its tables are "
                             + (", ".join(self.tables) or "none"))
        return _Csv(path)

    def table(self, name: str) -> Table:
        """NAME.csv as columns by name, which `pandas.DataFrame` takes. An empty cell is NaN."""
        csv = self._read(name.removesuffix(".csv"))
        return {title: csv.column(index) for index, title in enumerate(csv.names)}

    @property
    def evaluations(self) -> Table:
        """A row a run. A comparison has them in its `searches`."""
        return self.table("runs" if "runs" in self.tables else "evaluations")

    @property
    def validation(self) -> Table:
        """The recommendation on seeds that the search never saw."""
        return self.table("validation")

    @property
    def posterior(self) -> Table:
        """A calibration's particles, each with its `weight`."""
        return self.table("posterior")

    @property
    def searches(self) -> dict[str, list["Result"]]:
        """A comparison's searches, by experiment and in the order of their repeats."""
        return {arm.name: [Result(path) for path in sorted(arm.glob("[0-9]*"),
                                                           key=lambda path: int(path.name))]
                for arm in sorted(self.folder.glob("searches/*/"))}

    @property
    def best(self) -> dict[str, Value]:
        """The recommended value of each searched key that counts; provisional until `finished`."""
        csv = self._read("best")
        return {key: parse(text) for index, key in enumerate(csv.names)
                for text in csv.texts(index)[:1] if text}

    @property
    def experiment(self) -> Experiment:
        """best.ini: the experiment with the recommended values."""
        return Experiment(self.folder / "best.ini")

    @property
    def summary(self) -> str:
        """The lines that the program prints when the study ends."""
        return take(make(lib.tt_report_summary, encode(self.folder))).decode(errors="replace")

    def report(self, pdf: bool = False, pictures: bool = True, **figure: object) -> Path:
        """Writes report.html and its plots anew, and gives its path. The further options are those
        of `Simulation.picture`."""
        guard = Guard()
        options = tt_report_options(callbacks=pointer(callbacks_for(guard)), pdf=pdf,
                                    no_pictures=not pictures,
                                    figure=pointer(figure_of(figure)) if figure else None)
        with guarded(guard):
            call(lib.tt_report_write, encode(self.folder), byref(options))
        return self.folder / "report.html"

    def _repr_html_(self) -> str:
        try:
            text = self.summary
        except Error as error:
            text = str(error)
        return f"<p><b>{html.escape(repr(self)[1:-1])}</b></p><pre>{html.escape(text)}</pre>"

    def __repr__(self) -> str:
        return f"<Result in {self.folder}>"

    def __fspath__(self) -> str:
        return os.fspath(self.folder)


def load(folder: PathLike) -> Result:
    """Opens any folder of results, of this release or an older one, also while it is written."""
    result = Result(folder)
    if not result.tables:
        raise InputError(f"{os.fspath(folder)} is not a folder of results: it has no CSV file")
    return result

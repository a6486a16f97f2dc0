"""Runs a shipped experiment on several seeds, and sums up the columns."""

import configparser
import csv
import math
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

# The experiments' values were chosen on lower seeds.
FIRST_SEED = 101

# A shipped experiment's name, then any KEY=VALUE overrides.
Case = tuple[str, ...]
Sample = list[float]


@dataclass
class Runner:
    binary: str
    experiments: Path
    seeds: int

    def run(self, case: Case, *options: str) -> str:
        name, *overrides = case
        words = [self.binary, "run", str(self.experiments / f"{name}.ini"), *options,
                 *(f"--set={override}" for override in overrides)]
        return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout

    def warmup(self, name: str) -> int:
        settings = configparser.ConfigParser(inline_comment_prefixes="#")
        settings.read(self.experiments / f"{name}.ini")
        return settings.getint("world", "warmup")

    def measure(self, score: str, case: Case, times: int = 1) -> dict[str, Sample]:
        """Each detail of the score, a value a seed; NaN where it is empty."""
        last = FIRST_SEED + self.seeds * times - 1
        table = self.run(case, f"--seeds={FIRST_SEED}-{last}")
        rows = list(csv.DictReader(table.splitlines()))
        return {column.removeprefix(f"{score}."): [float(row[column] or "nan") for row in rows]
                for column in rows[0] if column.startswith(f"{score}.")}


def mean(sample: Sample) -> float:
    return statistics.fmean(sample)


def error(sample: Sample) -> float:
    """The standard error of the mean. It is NaN if any value is, so that no comparison holds."""
    centre = mean(sample)
    return math.sqrt(mean([(value - centre) ** 2 for value in sample]) / (len(sample) - 1))


def show(sample: Sample, digits: int = 2) -> str:
    return f"{mean(sample):.{digits}f} ± {error(sample):.{digits}f}"


def exceeds(a: Sample, b: Sample) -> bool:
    """Whether a's mean is above b's by more than two standard errors of the difference."""
    return mean(a) - mean(b) > 2 * math.hypot(error(a), error(b))


def count(passed: list[bool]) -> str:
    return f"{sum(passed)} of {len(passed)} seeds"

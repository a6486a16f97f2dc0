"""Four objectives, and a page whose every figure must be accounted for from the CSV files."""

import html
import math
import re
import statistics
from dataclasses import dataclass

import pytest
from scipy import stats

from tests.support.reporting import figures, objective, pattern_of

HILL = "8 * (x - 0.4) ^ 2 + (y - 0.5) ^ 2 + noise / 50"
HEAT = 0.4


@dataclass
class Case:
    formula: str
    more: str = ""
    sign: int = 1
    limited: bool = False

    def write(self, folder):
        return objective(folder, "a", self.formula,
                         more=f"{self.more}\n[optimizer]\nvalidation = 5")

    def standing(self, rows):
        """Sorts the better first: by the share of failures, the breach, and the mean fitness."""
        worked = [row for row in rows if row["status"] == "ok"]
        if not worked:
            return 1, math.inf, math.inf
        breach = max(0, mean_of(worked, "heat") - HEAT) if self.limited else 0
        return 1 - len(worked) / len(rows), breach, -self.sign * mean_of(worked)

    def is_sound(self, *rows):
        return self.standing(rows)[:2] == (0, 0)

    def flaws(self, groups):
        """The words for how many groups of rows failed and broke the limit, and those counts."""
        standings = [self.standing(rows) for rows in groups]
        counts = {"# failed": sum(each[0] > 0 for each in standings),
                  "# broke a limit": sum(each[0] == 0 and each[1] > 0 for each in standings)}
        return (" and ".join(words for words in counts if counts[words]),
                *filter(None, counts.values()))


CASES = {
    "maximise": Case(f"5 - ({HILL})"),
    "minimise": Case(f"2 + {HILL}", "goal = minimise", sign=-1),
    "limit": Case('10 * x + 1 - (y - 0.5) ^ 2 + noise / 50 "," x',
                  f"scores = yield, heat\n[limit.cool]\nof = heat\nat_most = {HEAT}", limited=True),
    "failing": Case(f'(y > 0.7 || seed % 5 == 3 ? "nan" : 5 - ({HILL}))'),
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def values_of(rows, name="fitness"):
    return [float(row[name]) for row in rows if row[name]]


def mean_of(rows, name="fitness"):
    return statistics.mean(values_of(rows, name))


def estimate(values):
    """The mean and Student's 95% interval, or only the mean of values that are all the same."""
    if len(set(values)) == 1:
        return values[:1]
    half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return [statistics.mean(values) + offset for offset in (0, -half, half)]


def cells(numbers):
    """The pattern of an estimate in a table."""
    return "#|# to #" if len(numbers) == 3 else "#|no spread"


class Page:
    """The text of a report above its glossary, with a bar between the cells of a table."""

    def __init__(self, folder):
        text = (folder / "report.html").read_text().split("<h2>Terms")[0]
        text = re.sub(r"<(style|pre)>.*?</\1>", "", text, flags=re.S)
        text = re.sub(r"<th>(Time|Versions|Started as)<td>.*|(?<=search seed 1)<small>.*", "", text)
        text = re.sub(r"<t[dh]\b[^>]*>", "|", text).replace("<small>", " ")
        self.text = html.unescape(re.sub(r"<[^>]*>", "", text)).replace("\xa0", " ")

    def take(self, pattern):
        """The figures where the pattern has a #, which then count as checked."""
        found = figures(self.text, pattern)
        self.text = pattern_of(pattern).sub("|", self.text, count=1)
        return found

    def has(self, pattern, *expected):
        assert self.take(pattern) == list(expected), pattern

    def has_cost(self, rows):
        self.has("Evaluations in all|#", len(rows))
        failed = sum(row["status"] == "nan" for row in rows)
        self.has(*(("Failures|# gave a score", failed) if failed else ("Failures|None",)))

    def has_no_other_figure(self):
        rest = re.sub(rf"95% interval|heat at most {HEAT}", "", self.text)
        unchecked = re.findall(r".{0,60}\d.{0,30}", rest)
        assert not unchecked, unchecked


def plotted(folder, name, series=0):
    """The rows of one series of a plot."""
    block = (folder / f"plots/{name}.dat").read_text().split("\n\n\n")[series]
    return [[float(word) for word in line.split()] for line in block.splitlines()
            if not line.startswith(("#", "NaN"))]


def marked(folder, name, kind):
    """Where along x a plot marks `breaches`, `failures` or runs `without_fitness`."""
    block = re.search(rf"\${kind} << END\n(.*?)END", (folder / f"plots/{name}.gp").read_text(),
                      re.S)
    return [float(line.split()[0]) for line in block[1].splitlines()] if block else []

"""Objectives with known answers, and a reader of report.html."""

import base64
import csv
import re
from decimal import Decimal
from html.parser import HTMLParser
from xml.etree import ElementTree

# It starts in a millisecond, which matters where every search has its own process.
PROGRAM = """\
{ split($0, cell, ",") }
NR == 1 { for (i in cell) name[i] = cell[i]; next }
{
    for (i in cell) v[name[i]] = cell[i]
    seed = v["seed"]; x = v["x"]; y = v["y"]; z = v["z"]
    noise = sin(seed %% 9973 + 1e4 * x)
    print %s
    fflush()
}
"""


def objective(folder, name, formula, search="x = real 0 1\ny = real 0 1", more=""):
    """Writes NAME.ini, which tunes an awk formula of x, y, z, seed, noise and v["NAME"]."""
    script = folder / f"formula{len(list(folder.glob('*.awk')))}.awk"
    script.write_text(PROGRAM % formula)
    (folder / f"{name}.ini").write_text(
        f"[objective]\ncommand = mawk -W interactive -f {script.name}\nmode = stream\n{more}\n"
        f"[search]\n{search}\n")
    return f"{name}.ini"


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def column(rows, name, **where):
    return [float(row[name]) for row in rows if where.items() <= row.items()]


class Figure(float):
    """A printed number, which equals whatever rounds to it with three digits or more."""

    def __new__(cls, text):
        figure = super().__new__(cls, text.replace(",", ""))
        digits = Decimal(text.replace(",", ""))
        figure.unit = 10.0 ** min(digits.as_tuple().exponent, digits.adjusted() - 2)
        return figure

    def __eq__(self, other):
        return abs(self - other) <= 0.5001 * self.unit

    __hash__ = float.__hash__


def pattern_of(pattern):
    number = r"(-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)"
    return re.compile(re.escape(pattern).replace(r"\#", number))


def figures(text, pattern="#"):
    """The numbers that stand in a text where the pattern has a #."""
    found = pattern_of(pattern).search(text.replace("\xa0", " "))
    assert found, f"'{pattern}' is not in: {text[-6000:]}"
    return [Figure(group) for group in found.groups()]


class Report(HTMLParser):
    """The text, the tags, the table rows, the commands and the images of a folder's report."""

    def __init__(self, folder):
        super().__init__()
        self.text, self.tags, self.rows, self.commands = "", set(), [], []
        self.plots, self.pictures, self.cells = {}, [], None
        self.feed((folder / "report.html").read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        attributes = dict(attributes)
        assert all(attributes.get(link, "data:").startswith("data:") for link in ("src", "href"))
        if tag == "img":
            kind, data = attributes["src"].split(";base64,")
            content = base64.b64decode(data, validate=True)
            if kind == "data:image/png":
                assert content.startswith(b"\x89PNG")
                self.pictures.append(attributes["alt"])
            else:
                assert attributes["alt"].startswith(("Plot of ", "Map of "))
                self.plots[self.figure.removeprefix("plot-")] = plot_texts(content)
        elif tag == "figure":
            self.figure = attributes.get("id", "")
        elif tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th", "pre"):
            self.cells = self.commands if tag == "pre" else self.rows[-1]
            self.cells.append("")

    def handle_endtag(self, tag):
        if tag in ("table", "pre"):
            self.cells = None

    def handle_data(self, data):
        self.text += data
        if self.cells:
            self.cells[-1] += data.strip("\n")

    def row(self, first):
        return next(row for row in self.rows if row[0].startswith(first))


def plot_texts(svg):
    """The labels of a plot, which must be well-formed XML."""
    return ["".join(text.itertext()).strip()
            for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]

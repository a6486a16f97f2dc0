"""The example notebook and the Python in the manual run as they stand."""

import json
import re

import matplotlib
import numpy as np
import pytest


def test_the_notebook_improves_on_its_first_guess(root):
    matplotlib.use("Agg")
    names = {}
    for cell in json.loads((root / "examples/hilltop.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert min(names["found"]) > 2 * np.mean(names["before"])
    assert len(names["search"].lines[0].get_ydata()) == 120


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_page_runs_at_a_small_budget(root, page):
    names = {}
    for code in re.findall(r"^```python\n(.*?)^```", (root / page).read_text(), re.M | re.S):
        brief = code.replace("set={", 'set={"world.steps": 100, "optimizer.validation": 2, ')
        exec(re.sub(r"budget=\d+", "budget=16", brief), names)
    assert names["result"].finished and names["result"].best

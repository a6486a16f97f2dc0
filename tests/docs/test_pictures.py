"""Each picture of the docs is stored once, and one script makes them all."""

import os
import re
import subprocess

import pytest


@pytest.fixture
def pictures(root, termitune):
    return lambda *arguments: subprocess.check_output(
        [root / "scripts/pictures.py", *arguments], text=True,
        env={**os.environ, "TERMITUNE": str(termitune.binary)}).split()


def test_the_script_knows_every_picture_and_none_is_stored_twice(root, pictures):
    made = {root / path for path in pictures("--list")}
    pages = root / "README.md", *root.glob("docs/*.md")
    shown = {(page.parent / link).resolve() for page in pages
             for link in re.findall(r"\]\(([^):]+\.(?:png|jpg|gif))\)", page.read_text())}
    stored = set(root.glob("docs/pictures/*"))
    assert stored <= shown <= made
    assert len({path.read_bytes() for path in made}) == len(made)
    assert (root / "docs/pictures/growing.gif").stat().st_size < 2e6


def test_it_draws_a_sheet(pictures, tmp_path):
    (path,) = pictures("wayfinding-trap", "--out", tmp_path)
    facts = subprocess.check_output(["identify", "-format", "%w %k", tmp_path / path]).split()
    assert int(facts[0]) == 2 * (360 + 8) and int(facts[1]) > 100

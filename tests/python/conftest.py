import sys

import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def python(termitune, root):
    """Starts a script in a Python of its own, as `termitune.start` does the program."""
    def start(text, **options):
        (termitune.folder / "script.py").write_text("import termitune as tt\n" + text)
        termitune.binary = sys.executable
        return termitune.start("script.py", env={"PYTHONPATH": str(root / "build/python")},
                               **options)
    return start

import sys

import pytest

# A shell starts background jobs with Ctrl-C ignored, and Python would leave it so.
OPENING = """import signal, termitune as tt
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def python(termitune, root):
    """Starts a script in a Python of its own, as `termitune.start` does the program."""
    def start(text, **options):
        (termitune.folder / "script.py").write_text(OPENING + text)
        termitune.binary = sys.executable
        return termitune.start("script.py", env={"PYTHONPATH": str(root / "build/python")},
                               **options)
    return start

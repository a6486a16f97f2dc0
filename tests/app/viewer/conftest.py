import pytest
from viewing import Viewer


@pytest.fixture
def view(termitune):
    """Starts `termitune view` with these arguments."""
    return lambda *arguments, port=0: Viewer(termitune.start("view", *arguments, "--port", port))

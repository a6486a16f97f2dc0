"""The kinds of picture: a sheet of figures, a movie and a screenshot."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Callable, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("TERMITUNE", ROOT / "build" / "termitune")).resolve())

# Makes the picture at the first path. The second is an empty folder.
Recipe = Callable[[Path, Path], None]


class Panel(NamedTuple):
    case: tuple[str, ...]  # an experiment, then KEY=VALUE overrides and options of `run`
    figure: str = "view=whole"  # the options of --figure, with spaces between
    label: str = ""


def run(panel: Panel, *options: str) -> None:
    name, *rest = panel.case
    subprocess.run([PROGRAM, "run", name, *options,
                    *(word if word.startswith("--") else f"--set={word}" for word in rest),
                    *(f"--figure={option}" for option in panel.figure.split())],
                   cwd=ROOT, stdout=subprocess.DEVNULL, check=True)


def sheet(*panels: Panel | Path, size: str, across: int = 3) -> Recipe:
    """Each panel has this size. A path stands for a picture that is there already."""
    def make(path: Path, scratch: Path) -> None:
        words = []
        for i, panel in enumerate(panels):
            if isinstance(panel, Path):
                words += ["-label", "", str(panel)]
                continue
            run(panel, f"--out={scratch}/{i}", "--write=picture", f"--figure=size={size}")
            words += ["-label", panel.label, f"{scratch}/{i}/world.png"]
        packing = ["-quality", "85"] if path.suffix == ".jpg" else ["-depth", "8"]
        subprocess.run(["montage", "-font", "DejaVu-Sans", "-pointsize", "15", *words, "-tile",
                        f"{min(across, len(panels))}x", "-geometry", f"{size}+4+4", "-strip",
                        *packing, str(path)], check=True)
    return make


def movie(panel: Panel, *options: str) -> Recipe:
    return lambda path, _: run(panel, f"--movie={path}", *options)


def screenshot(experiment: str) -> Recipe:
    """The viewer at the end of a run, through the browser of the viewer's tests."""
    def make(path: Path, scratch: Path) -> None:
        sys.path.append(str(ROOT / "tests" / "app" / "viewer"))
        import browsing
        import viewing
        with subprocess.Popen([PROGRAM, "view", experiment, "--port=0"], stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, text=True) as process:
            try:
                viewer = viewing.Viewer(process)
                end = viewer.seek(viewer.get("state")["limit"])
                with browsing.open_browser(browsing.chromium, scratch) as browser:
                    page = browsing.Page(browser, viewer)
                    page.shows("hash", end["state_hash"])
                    page.until(page.has_pheromones)
                    page.script("return new Promise(requestAnimationFrame)")
                    browser.save_screenshot(str(path))
            finally:
                process.terminate()
    return make

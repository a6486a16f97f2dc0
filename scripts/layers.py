#!/usr/bin/python3
"""Usage: layers.py [BUILD], after `make`.

Checks that includes run down the layers of docs/architecture.md, that no files include or call one
another in a circle, and that no two give one name to their types.
"""

import graphlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC = "include/termitune/"
SCORES = "fitness/scores/"

# What each layer may include besides itself.
BELOW: dict[str, set[str]] = {
    "common": set(),
    "sim": {"common"},
    "fitness": {"common", "sim"},
    "optimizer": {"common"},
    "formats": {"common", "sim", "fitness", "optimizer"},
    "study": {"common", "sim", "fitness", "optimizer", "formats"},
    "report": {"common", "sim", "fitness", "optimizer", "formats", "study"},
    "app": {"common", "sim", "fitness", "optimizer", "formats", "study", "report"},
}
# Others' headers that belong to one folder.
HOMES = {"mpi.h": ("optimizer/mpi/", "app/main.c"), "hdf5.h": ("formats/world/",),
         "microhttpd.h": ("app/viewer/",)}


def layer(path: str) -> str:
    return path.removeprefix(PUBLIC).split("/")[0]


def includes(path: str) -> Iterator[str]:
    """Our files as paths from the root, and others' headers as they are written."""
    for mark, name in re.findall(r'^# *include *(["<])([^">]+)', (ROOT / path).read_text(), re.M):
        if mark == '"' and path.startswith(PUBLIC):
            yield os.path.normpath(os.path.join(os.path.dirname(path), name))
        else:
            yield "include/" + name if name.startswith("termitune/") else name


def fault(path: str, included: str) -> str | None:
    if included in HOMES and not path.startswith(HOMES[included]):
        return f"only {' and '.join(HOMES[included])} may"
    if not (ROOT / included).exists() or layer(path) not in BELOW:
        return None
    if layer(included) in BELOW and layer(included) not in BELOW[layer(path)] | {layer(path)}:
        return f"{layer(included)}/ is not below {layer(path)}/"
    in_core = layer(path) == "sim" and not path.startswith("sim/models/")
    if in_core and included.startswith("sim/models/"):
        return "the core names no model"
    if path.startswith(SCORES) and not included.startswith((PUBLIC, SCORES)):
        return "a built-in score uses only what a plug-in can"
    return None


def types_defined_twice(paths: list[str]) -> Iterator[str]:
    """C converts between pointers to two such types in silence."""
    homes: dict[str, str] = {}
    for path in paths:
        for name in re.findall(r"\b(?:struct|enum|union) (tt_\w+) \{", (ROOT / path).read_text()):
            if homes.setdefault(name, path) != path:
                yield f"{path} defines {name}, and so does {homes[name]}"


def calls(build: str, paths: list[str]) -> dict[str, set[str]]:
    """For each source file, the others whose functions it calls, as its object file shows."""
    sources = {f"{build}/{path[:-1]}o": path for path in paths if path.endswith(".c")}
    listing = subprocess.check_output(["nm", "-AP", *filter(os.path.exists, sources)], text=True)
    symbols = [(sources[file.rstrip(":")], name, kind)
               for file, name, kind, *_ in map(str.split, listing.splitlines())]
    homes = {name: path for path, name, kind in symbols if kind == "T"}
    called: dict[str, set[str]] = {}
    for path, name, kind in symbols:
        if kind == "U" and name in homes:
            called.setdefault(path, set()).add(homes[name])
    return called


def circles(kind: str, needs: dict[str, set[str]]) -> Iterator[str]:
    while True:
        try:
            return graphlib.TopologicalSorter(needs).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            needs[circle[0]].remove(circle[1])
            yield f"a circle of {kind}: " + " -> ".join(circle)


def main(build: str = "build") -> int:
    os.chdir(ROOT)
    if not Path(build, "libtermitune.a").exists():
        sys.exit(f"{build}/ has no objects to check; run make first")
    paths = sorted(str(file) for folder in [*BELOW, PUBLIC]
                   for file in Path(folder).rglob("*.[ch]"))
    included = {path: set(includes(path)) for path in paths}
    faults = [f"{path} includes {other}, but {why}" for path in paths
              for other in sorted(included[path]) if (why := fault(path, other))]
    faults += [*types_defined_twice(paths), *circles("includes", included),
               *circles("calls", calls(build, paths))]
    for line in faults:
        print(line)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

#!/usr/bin/python3
"""Checks that includes run down the layers of docs/architecture.md and never in a circle, and that
no two files give one name to their types."""

import graphlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC = "include/termitune/"
SCORES = "fitness/scores/"

# What each layer may include besides itself.
BELOW = {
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


def module(path: str) -> str:
    """A source file with its headers, private and public."""
    return os.path.splitext(path.removeprefix(PUBLIC))[0]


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


def main() -> int:
    paths = sorted(str(file.relative_to(ROOT)) for folder in [*BELOW, PUBLIC]
                   for file in (ROOT / folder).rglob("*.[ch]"))
    faults = list(types_defined_twice(paths))
    needs: dict[str, set[str]] = {}
    for path in paths:
        for included in includes(path):
            if why := fault(path, included):
                faults.append(f"{path} includes {included}, but {why}")
            # A public header declares what several files define, so it is no part of a circle.
            if PUBLIC not in path + included and module(included) != module(path):
                needs.setdefault(module(path), set()).add(module(included))
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as circle:
        faults.append("a circle of includes: " + " -> ".join(reversed(circle.args[1])))
    for line in faults:
        print(line)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

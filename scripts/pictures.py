#!/usr/bin/python3 -B
"""Makes the pictures of the README and the manual. Needs ImageMagick, ffmpeg and, for viewer.png,
Chromium with Selenium. TERMITUNE names the program (default build/termitune)."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from illustration.catalogue import PICTURES
from illustration.drawing import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="NAME",
                        help="only the pictures whose path holds this (default: all)")
    parser.add_argument("--list", action="store_true", help="print their paths and make none")
    parser.add_argument("--out", type=Path, default=ROOT, metavar="DIR",
                        help="put them under DIR, and not into the source tree")
    options = parser.parse_args()
    for word in options.words:
        if not any(word in path for path in PICTURES):
            parser.error(f"no picture has '{word}' in its path; see --list")
    for path, make in PICTURES.items():
        if options.words and not any(word in path for word in options.words):
            continue
        print(path, flush=True)
        if not options.list:
            target = options.out.resolve() / path
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory() as scratch:
                make(target, Path(scratch))


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"pictures.py: {error}")

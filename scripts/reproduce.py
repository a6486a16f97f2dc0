#!/usr/bin/python3
"""Runs the checks of docs/thesis.md, and prints each figure and whether it reproduces."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from reproduction.checks import TOPICS, Result
from reproduction.runs import Runner

ROOT = Path(__file__).resolve().parent.parent


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC",
                        help=f"any of {', '.join(TOPICS)} (default: all)")
    parser.add_argument("--seeds", type=int, default=10, metavar="N",
                        help="the seeds of each check (default: 10)")
    parser.add_argument("--update", type=Path, metavar="DOCS",
                        help="write the figures into DOCS/thesis.md")
    options = parser.parse_args()
    for topic in set(options.topics) - set(TOPICS):
        parser.error(f"unknown topic '{topic}'; choose from {', '.join(TOPICS)}")
    if options.seeds < 2:
        parser.error("--seeds must be at least 2")
    return options


def write_rows(page: Path, results: list[Result]) -> None:
    """Replaces the table row that opens with each claim."""
    text = page.read_text()
    for result in results:
        row = re.search(rf"^\| {re.escape(result.claim)} \|.*$", text, re.MULTILINE)
        if not row:
            sys.exit(f"{page} has no row for '{result.claim}'")
        text = text.replace(row[0], f"| {result.claim} | {result.figure} | {result.verdict} |")
    page.write_text(text)


def main() -> None:
    options = arguments()
    binary = os.environ.get("TERMITUNE", str(ROOT / "build" / "termitune"))
    runner = Runner(binary, ROOT / "experiments", options.seeds)
    everything = []
    for topic in options.topics or TOPICS:
        results = list(TOPICS[topic](runner))
        for result in results:
            print(f"{result.verdict:6} {result.claim}\n       {result.figure}", flush=True)
        if options.update:
            write_rows(options.update / "thesis.md", results)
        everything += results
    verdicts = [result.verdict for result in everything]
    partly = f", and {verdicts.count('partly')} partly" if "partly" in verdicts else ""
    print(f"{verdicts.count('yes')} of {len(verdicts)} reproduce{partly}.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"reproduce.py: {error}")

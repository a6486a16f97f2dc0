"""The optimiser benchmark, on three instances of its problem with every kind of gene."""

import subprocess
import sys


def benchmark(root, termitune, *options):
    return subprocess.run(
        [sys.executable, "-B", root / "scripts/bench/optimisers/run.py", termitune.binary,
         "--problem", "mixed", *options], capture_output=True, text=True, check=False, timeout=300)


def test_the_default_search_keeps_up_with_the_best_peer(root, termitune):
    result = benchmark(root, termitune, "--instances", "1-3")
    assert result.returncode == 0, result.stdout + result.stderr
    assert 0.98 < float(result.stdout.split()[1]) <= 1


def test_random_search_falls_behind(root, termitune):
    result = benchmark(root, termitune, "--instances", "1-1", "--set", "optimizer.algorithm=random")
    assert result.returncode == 1
    assert "behind on mixed" in result.stdout

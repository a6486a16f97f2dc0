"""Builds the library and the program with make, and puts them into the Python package."""

import os
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel


def make(*arguments: str) -> str:
    return subprocess.check_output(["make", "-s", "--no-print-directory", *arguments], text=True)


class BuildWithMake(build_py):
    def run(self) -> None:
        make(f"-j{len(os.sched_getaffinity(0))}", "python")
        package = Path(self.build_lib, "termitune")
        shutil.rmtree(package, ignore_errors=True)
        shutil.copytree(Path(os.environ.get("BUILD", "build"), "python/termitune"), package,
                        ignore=shutil.ignore_patterns("__pycache__"))
        subprocess.run(["strip", "-S", "termitune", "libtermitune.so.1"], cwd=package, check=True)


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        """The package reaches the library through ctypes, so only the platform matters."""
        return "py3", "none", super().get_tag()[2]


class WithBinaries(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(version=make("version").strip(), distclass=WithBinaries,
      cmdclass={"build_py": BuildWithMake, "bdist_wheel": WheelForAnyPython})

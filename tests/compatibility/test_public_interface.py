"""The public headers are the whole interface, and each can be used by itself."""

import subprocess
from pathlib import Path

import pytest

from tests.support import headers

ROOT = Path(__file__).parents[2]
PUBLIC = ROOT / "include/termitune"
LISTED = (ROOT / "packaging/headers.txt").read_text().split()


def test_the_list_names_every_header_and_termitune_h_includes_them():
    assert sorted(LISTED) == sorted(str(path.relative_to(PUBLIC)) for path in PUBLIC.rglob("*.h"))
    included = headers.compile_with("gcc", PUBLIC, "-MM").replace("\\", " ").split()[1:]
    assert {Path(path).resolve() for path in included} >= {PUBLIC / name for name in LISTED}


def test_only_what_the_headers_declare_is_exported(termitune):
    declared = set(headers.prototypes(PUBLIC)) | headers.variables(PUBLIC)
    assert headers.exported(termitune.binary.parent / "libtermitune.so") == declared
    assert {name for name in headers.exported(termitune.binary) if "tt_" in name} == declared


@pytest.mark.parametrize("compiler", ["gcc -x c -std=c11", "clang -x c++ -std=c++17"])
def test_each_header_compiles_alone(compiler):
    subprocess.run([*compiler.split(), "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
                    "-Wno-unused-function", *LISTED], cwd=PUBLIC, check=True)


def test_cpp_finds_every_function_under_its_c_name(termitune):
    uses = "".join(f"(void *)&{name}," for name in headers.prototypes(PUBLIC))
    subprocess.run(["clang", f"-I{PUBLIC}", "-x", "c++", "-", "-o", termitune.folder / "linked",
                    f"-L{termitune.binary.parent}", "-ltermitune"], check=True, text=True,
                   input=f"#include <termitune.h>\nvoid *all[] = {{{uses}}};\nint main() {{}}")


def test_the_library_neither_ends_the_program_nor_prints(termitune):
    needed = subprocess.check_output(
        ["nm", "-Duj", termitune.binary.parent / "libtermitune.so"], text=True).split()
    assert not {name.split("@")[0] for name in needed} & {
        "abort", "exit", "MPI_Abort", "__assert_fail", "stdout", "stderr", "printf", "puts",
        "perror"}

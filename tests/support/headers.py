"""What a folder of C headers declares, as the compilers see it."""

import re
import subprocess


def compile_with(compiler, folder, *flags, text=""):
    return subprocess.run(
        [compiler, f"-I{folder}", "-x", "c", "-", *map(str, flags)], check=True, text=True,
        input='#include <stdio.h>\n#include "termitune.h"\n' + text, stdout=subprocess.PIPE).stdout


def prototypes(folder):
    """Each function's declaration without its arguments' names, by name."""
    listing = compile_with("gcc", folder, "-fsyntax-only", "-aux-info", "/dev/stdout")
    return {name: line for line, name in
            re.findall(r"^/\* .*? \*/ extern (.*?\b(tt_\w+) \(.*)$", listing, re.M)}


def variables(folder):
    return set(re.findall(r"\bextern [\w *]+\b(tt_\w+)(?:\[\w*\])?;",
                          compile_with("gcc", folder, "-E")))


def records(folder):
    """Each struct's size, and its fields as (offset, declaration), by name."""
    listing = compile_with("clang", folder, "-fsyntax-only", "-Xclang",
                           "-fdump-record-layouts-complete")
    layouts = re.findall(r"^ +0 \| struct (tt_\w+)\n(.*?)\[sizeof=(\d+)", listing, re.M | re.S)
    return {name: (int(size), [(int(offset), field) for offset, field in
                               re.findall(r"^ *(\d+) \|   (\S.*)$", fields, re.M)])
            for name, fields, size in layouts}


def constants(folder, scratch):
    """The value of each enumerator."""
    lists = re.findall(r"\benum [\w ]*\{(.*?)\}", compile_with("gcc", folder, "-E", "-P"), re.S)
    names = sorted(set(re.findall(r"\bTT_\w+", " ".join(lists))))
    prints = "".join(f'printf("%d ", {name});' for name in names)
    compile_with("gcc", folder, "-o", scratch / "constants", text=f"int main(void) {{{prints}}}")
    values = subprocess.check_output([scratch / "constants"]).split()
    return dict(zip(names, map(int, values), strict=True))


def exported(binary):
    names = subprocess.check_output(["nm", "-Dj", "--defined-only", binary], text=True).split()
    return set(names)

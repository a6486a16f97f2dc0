"""The package's copy of the C declarations agrees with the headers."""

import ctypes
import re

import pytest
from termitune import _library, _records

from tests.support import headers

NUMBERS = {"int": ctypes.c_int, "tt_status": ctypes.c_int, "size_t": ctypes.c_size_t,
           "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64, "_Bool": ctypes.c_bool,
           "unsigned int": ctypes.c_uint, "void": None}


@pytest.fixture(scope="module")
def public(root):
    return root / "include/termitune"


def agrees(c_type, ours):
    if "*" in c_type:
        return ours in (ctypes.c_void_p, ctypes.c_char_p) or issubclass(ours, ctypes._Pointer)
    return ours is NUMBERS[c_type] if c_type in NUMBERS else ours.__name__ == c_type


def test_each_function_has_the_types_of_its_header(public):
    declared = headers.prototypes(public)
    for name, ours in _library.PROTOTYPES.items():
        result, arguments = re.fullmatch(rf"(.*?) ?{name} \((.*)\);", declared[name]).groups()
        theirs = [result] + ([] if arguments == "void" else arguments.split(", "))
        assert len(theirs) == len(ours) and all(map(agrees, theirs, ours)), name


def test_each_record_has_the_layout_of_its_header(public):
    theirs = headers.records(public)
    ours = {name: value for name, value in vars(_records).items() if name.startswith("tt_")}
    assert len(ours) > 20
    for name, record in ours.items():
        size, fields = theirs[name]
        assert ctypes.sizeof(record) == size, name
        assert ([(getattr(record, field).offset, field) for field, _ in record._fields_]
                == [(offset, text.split()[-1]) for offset, text in fields]), name
        for (field, kind), (_, text) in zip(record._fields_, fields):
            assert (kind is ctypes.c_double) == (text == f"double {field}"), (name, field)


def test_each_constant_has_the_value_of_its_header(public, tmp_path):
    ours = {name: value for name, value in vars(_records).items() if name.startswith("TT_")}
    assert ours and ours.items() <= headers.constants(public, tmp_path).items()

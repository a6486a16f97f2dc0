"""Python's values as the texts and C numbers that the library takes, and back."""

import operator
import os
import re
from collections.abc import Iterable, Mapping
from ctypes import c_char_p
from typing import Any, SupportsIndex, Union

import numpy as np

from . import _records as r
from ._library import lib
from .errors import InputError

Value = Union[int, float, str]
PathLike = Union[str, "os.PathLike[str]"]
INT_MAX = 2**31 - 1


def encode(text: PathLike) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError(f"{text!r} holds a zero byte")
    return encoded


def encode_optional(text: PathLike | None) -> bytes | None:
    return None if text is None else encode(text)


def decode(text: bytes) -> str:
    return os.fsdecode(text)


def texts(items: Iterable[str]) -> Any:
    """A C array that ends in NULL."""
    encoded = [encode(item) for item in items]
    return (c_char_p * (len(encoded) + 1))(*encoded)


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = INT_MAX) -> int:
    """ctypes would wrap a number that is too large round in silence."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name}: {value!r} is no whole number") from None
    if not least <= number <= most:
        raise InputError(f"{name}: {number} is not between {least} and {most}")
    return number


def whole_or_default(name: str, value: SupportsIndex | None, least: int = 1) -> int:
    """For a field in which 0 means the default."""
    return 0 if value is None else whole(name, value, least)


def spell(value: object) -> str:
    """A value as an experiment file has it."""
    if isinstance(value, (np.generic, np.ndarray)):
        value = value.tolist()
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, (list, tuple)):
        return " ".join(map(spell, value))
    if isinstance(value, os.PathLike):
        return os.path.abspath(os.fsdecode(value))
    if isinstance(value, (str, int, float)):
        return str(value)
    raise InputError(f"{value!r} is no number, text, path or list of them")


def spell_range(key: str, wanted: object) -> str:
    """A line of [search]: text as it is, (low, high), a range() or a list of choices."""
    if isinstance(wanted, str):
        return wanted
    if isinstance(wanted, range) and wanted.step == 1:
        return f"int {wanted.start} {wanted.stop - 1}"
    if isinstance(wanted, tuple) and len(wanted) == 2 and not isinstance(wanted[0], str):
        return f"real {spell(wanted)}"
    if isinstance(wanted, (list, tuple, range)):
        return f"choice {spell(list(wanted))}"
    raise InputError(f"{key}: give a range as (low, high), range(low, high), a list of choices, or "
                     "a text such as 'log 0.01 1'")


def assignments(values: Mapping[str, object] | None) -> list[str]:
    return [f"{key}={spell(value)}" for key, value in (values or {}).items()]


def parse(text: str) -> Value:
    if re.fullmatch(r"[-+]?\d+", text):
        return int(text)
    if re.fullmatch(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf)", text, re.IGNORECASE):
        return float(text)
    return text


def parse_searched(space: object, key: bytes, text: bytes) -> Value | None:
    """A real is a float even where it is whole. None is a value that does not count in its set."""
    if not text:
        return None
    index = lib.tt_space_find(space, key)
    kind = lib.tt_space_gene(space, index).contents.text.split()[0] if index >= 0 else b""
    is_real = kind in (b"real", b"log", b"ratio")
    return float(text) if is_real else parse(decode(text))


def densities(name: str, array: Any) -> "np.ndarray[Any, np.dtype[np.uint8]]":
    """Soil as the simulator holds it, from an array (z, y, x) of 0 to 1."""
    given = np.asarray(array)
    if given.ndim != 3 or given.dtype.kind not in "biuf" or given.size == 0:
        raise InputError(f"{name}: give an array of numbers in the order (z, y, x), not one of "
                         f"shape {given.shape} and type {given.dtype}")
    if not (given.min() >= 0 and given.max() <= 1):
        raise InputError(f"{name}: the values must lie between 0 (air) and 1 (soil)")
    return np.ascontiguousarray(np.rint(given.astype(np.float32) * r.TT_PELLET), np.uint8)

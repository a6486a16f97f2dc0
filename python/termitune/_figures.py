"""The options of a picture, which the library checks as it does those of `--figure`."""

from collections.abc import Mapping
from ctypes import byref

from ._library import call, lib
from ._records import tt_figure
from ._values import encode, spell


def figure_of(options: Mapping[str, object]) -> tt_figure:
    figure = tt_figure()
    for name, value in options.items():
        separator = "x" if name == "size" else ","
        text = (separator.join(map(spell, value)) if isinstance(value, (list, tuple))
                else spell(value))
        call(lib.tt_figure_set, byref(figure), encode(name), encode(text))
    return figure

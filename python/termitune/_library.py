"""libtermitune, and how a call's status becomes an exception."""

import ctypes
import os
import weakref
from collections.abc import Callable
from ctypes import (POINTER, byref, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint, c_uint32,
                    c_uint64, c_void_p)
from pathlib import Path
from typing import Any

from . import _records as r
from .errors import Error, InputError, Stopped

FOLDER = Path(__file__).parent

# Not global, or our HDF5 would stand in for the one that h5py brings along.
lib = ctypes.CDLL(str(FOLDER / "libtermitune.so.1"), os.RTLD_LOCAL)
_free = ctypes.CDLL(None).free
_free.argtypes, _free.restype = [c_void_p], None

P, TEXT = c_void_p, c_char_p

# Each function's result and arguments. P is any pointer.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "tt_version": (TEXT,),
    "tt_experiment_load": (c_int, TEXT, P, P, P),
    "tt_experiment_parse": (c_int, TEXT, c_size_t, TEXT, TEXT, P, P, P),
    "tt_experiment_derive": (c_int, P, P, c_size_t, TEXT, P, P),
    "tt_experiment_destroy": (None, P),
    "tt_experiment_name": (TEXT, P),
    "tt_experiment_config": (P, P),
    "tt_experiment_space": (P, P),
    "tt_experiment_text": (c_int, P, P, P),
    "tt_experiment_trial": (c_int, P, c_uint32, P, P),
    "tt_config_get": (c_int, P, TEXT, TEXT, P),
    "tt_trial_destroy": (None, P),
    "tt_trial_sim": (P, P),
    "tt_trial_run": (None, P, c_int),
    "tt_trial_read": (POINTER(c_double), P),
    "tt_trial_scalar_count": (c_size_t, P),
    "tt_trial_scalar": (r.tt_scalar, P, c_size_t),
    "tt_trial_scalar_read": (None, P, c_size_t, P),
    "tt_trial_set_known": (None, P, c_uint),
    "tt_fitness_column_count": (c_size_t, P),
    "tt_fitness_column": (r.tt_column, P, c_size_t),
    "tt_sim_config": (P, P),
    "tt_sim_seed": (c_uint32, P),
    "tt_sim_now": (c_int, P),
    "tt_sim_last_step": (c_int, P),
    "tt_sim_hash": (c_uint64, P),
    "tt_sim_set": (c_int, P, TEXT, TEXT, P),
    "tt_sim_lattice": (POINTER(r.tt_lattice), P),
    "tt_sim_soil": (P, P),
    "tt_sim_first_soil": (P, P),
    "tt_sim_soil_write": (c_int, P, P, P),
    "tt_sim_pheromone_count": (c_int, P),
    "tt_sim_pheromone_name": (TEXT, P, c_int),
    "tt_sim_pheromone_read": (None, P, c_int, P),
    "tt_sim_caste_count": (c_int, P),
    "tt_sim_caste": (r.tt_caste_view, P, c_int),
    "tt_sim_agents": (r.tt_agents_view, P),
    "tt_world_write": (c_int, TEXT, P, P),
    "tt_world_restore": (c_int, TEXT, P, P),
    "tt_world_load": (c_int, TEXT, P, P, P),
    "tt_space_create": (c_int, P, c_size_t, P, P),
    "tt_space_destroy": (None, P),
    "tt_space_count": (c_size_t, P),
    "tt_space_gene": (POINTER(r.tt_gene), P, c_size_t),
    "tt_space_find": (c_int, P, TEXT),
    "tt_space_active": (c_bool, P, P, c_size_t),
    "tt_space_decode": (TEXT, P, P, c_size_t, TEXT),
    "tt_algorithm_find": (c_int, TEXT, P, P),
    "tt_solver_create": (c_int, P, P, P, P),
    "tt_solver_destroy": (None, P),
    "tt_solver_ask": (r.tt_generation, P, c_size_t),
    "tt_solver_tell": (None, P, P),
    "tt_solver_candidates": (c_size_t, P, P),
    "tt_cluster_create": (c_int, P, P, P),
    "tt_cluster_destroy": (None, P),
    "tt_cluster_rank": (c_int, P),
    "tt_cluster_serve": (c_int, P, P),
    "tt_cluster_set_farewell": (c_int, P, TEXT, P),
    "tt_cluster_farewell": (TEXT, P),
    "tt_evolve_create": (c_int, P, P, P, P),
    "tt_sweep_create": (c_int, P, P, P, P),
    "tt_compare_create": (c_int, P, P, P, P),
    "tt_design_names_shape": (c_bool, c_char_p),
    "tt_design_create": (c_int, P, P, P, P),
    "tt_design_shape_goal": (c_int, P, P, P),
    "tt_calibrate_create": (c_int, P, P, P, P),
    "tt_study_open": (c_int, P, TEXT, P, P, P),
    "tt_study_run": (c_int, P, P),
    "tt_study_destroy": (None, P),
    "tt_study_path": (TEXT, P),
    "tt_report_write": (c_int, TEXT, P, P),
    "tt_report_summary": (c_int, TEXT, P, P),
    "tt_figure_set": (c_int, P, TEXT, TEXT, P),
    "tt_figure_png": (c_int, P, P, P, P, P, P),
    "tt_movie_write": (c_int, P, c_uint32, P, P),
    "tt_rule_register": (c_int, P, P),
    "tt_csv_read": (c_int, TEXT, P, P),
    "tt_csv_destroy": (None, P),
    "tt_csv_columns": (c_size_t, P),
    "tt_csv_rows": (c_size_t, P),
    "tt_csv_name": (TEXT, P, c_size_t),
    "tt_csv_text": (TEXT, P, c_size_t, c_size_t),
    "tt_csv_numbers": (c_bool, P, c_size_t, P),
}

for _name, (_result, *_arguments) in PROTOTYPES.items():
    getattr(lib, _name).restype = _result
    getattr(lib, _name).argtypes = _arguments

_RAISED: dict[int, type[Error]] = {r.TT_BAD_INPUT: InputError, r.TT_STOPPED: Stopped}


def call(function: Callable[..., int], *arguments: Any) -> None:
    """Calls a function whose last argument is a tt_error."""
    error = r.tt_error()
    status = function(*arguments, byref(error))
    if status != r.TT_OK:
        raise _RAISED.get(status, Error)(error.message.decode(errors="replace"))


def make(function: Callable[..., int], *arguments: Any) -> c_void_p:
    """Calls a function that hands out a pointer."""
    made = c_void_p()
    call(function, *arguments, byref(made))
    return made


def take(memory: c_void_p, size: int = -1) -> bytes:
    """Copies and frees what the library allocated for its caller."""
    try:
        return ctypes.string_at(memory, size)
    finally:
        _free(memory)


class Handle:
    """Owns an object of the library, and passes for its pointer in calls."""

    def __init__(self, pointer: c_void_p, destroy: Callable[[c_void_p], None],
                 *needed: object) -> None:
        self._as_parameter_ = pointer
        # Not at exit, when another thread or an exit handler may still be using it.
        weakref.finalize(self, _release, pointer, destroy, needed).atexit = False

    def __reduce__(self) -> Any:
        raise TypeError("an object of the termitune library cannot be copied or pickled")


def _release(pointer: c_void_p, destroy: Callable[[c_void_p], None], _needed: object) -> None:
    destroy(pointer)

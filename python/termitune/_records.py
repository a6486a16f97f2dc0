"""The records and constants of the public headers. A test compares each with the compiler's."""

from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_float,
                    c_int, c_int32, c_size_t, c_uint8, c_uint32, c_void_p, sizeof)
from typing import Any

TT_OK, TT_FAILED, TT_BAD_INPUT, TT_STOPPED = 0, 1, 2, 130
TT_KEY_MAX, TT_TEXT_MAX, TT_GENE_TEXT_MAX = 192, 4096, 256
TT_OBJECTIVES_MAX, TT_CANDIDATES_MAX = 16, 8
TT_PELLET = 255
TT_WARNING = 1

Texts = POINTER(c_char_p)


class Sized(Structure):
    """A record whose first field is its own size."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(size=sizeof(self), **fields)


class tt_error(Structure):
    _fields_ = [("message", c_char * 2048), ("key", c_char * TT_KEY_MAX)]


class tt_override(Structure):
    _fields_ = [("key", c_char_p), ("value", c_char_p)]


class tt_grid(Structure):
    _fields_ = [("size", c_int * 3), ("values", c_void_p)]


class tt_lattice(Structure):
    _fields_ = [(name, c_int) for name in ("nx", "ny", "nz", "row", "plane")]


class tt_column(Structure):
    _fields_ = [("name", c_char * TT_KEY_MAX), ("kind", c_int), ("unit", c_char_p),
                ("help", c_char_p)]


class tt_caste_view(Structure):
    _fields_ = [("name", c_char_p), ("first", c_int), ("count", c_int), ("lays", c_uint32),
                ("look", c_int), ("length", c_float)]


class tt_agents_view(Structure):
    _fields_ = [("count", c_int),
                *[(name, POINTER(c_float)) for name in "x y z hx hy hz nx ny nz".split()],
                *[(name, POINTER(c_int32)) for name in "load ax ay az".split()],
                ("group", POINTER(c_uint8))]


class tt_gene(Structure):
    _fields_ = [("key", c_char_p), ("text", c_char_p), ("kind", c_int),
                *[(name, c_double) for name in "low high least most".split()],
                ("levels", c_size_t), ("choices", Texts), ("base", c_int), ("condition", c_int),
                ("when", c_void_p)]


class tt_scalar(Structure):
    _fields_ = [("name", c_char_p), ("unit", c_char_p), ("help", c_char_p), ("in_soil", c_bool)]


class tt_gene_line(Structure):
    _fields_ = [("key", c_char_p), ("text", c_char_p)]


class tt_solver_setup(Structure):
    _fields_ = [("space", c_void_p), ("params", c_void_p), ("seed", c_uint32),
                ("island", c_uint32), ("islands", c_uint32), ("budget", c_size_t),
                ("population", c_size_t), ("objective_count", c_size_t), ("starts", c_void_p),
                ("start_count", c_size_t)]


class tt_generation(Structure):
    _fields_ = [("count", c_size_t), ("points", c_void_p), ("seeds", POINTER(c_uint32))]


class tt_outcome(Structure):
    _fields_ = [("failed", c_bool), ("violation", c_double), ("fitness", c_double),
                ("objectives", c_double * TT_OBJECTIVES_MAX), ("descriptors", c_double * 2)]


class tt_progress(Sized):
    _fields_ = [("size", c_size_t), ("title", c_char_p), ("done", c_size_t), ("total", c_size_t),
                ("best", c_double), ("seconds", c_double), ("evaluated", c_size_t),
                ("ended", c_bool)]


OnMessage = CFUNCTYPE(None, c_void_p, c_int, c_char_p)
OnProgress = CFUNCTYPE(None, c_void_p, POINTER(tt_progress))
OnCancelled = CFUNCTYPE(c_bool, c_void_p)


class tt_callbacks(Sized):
    _fields_ = [("size", c_size_t), ("context", c_void_p), ("message", OnMessage),
                ("progress", OnProgress), ("cancelled", OnCancelled)]


class tt_evaluation(Sized):
    _fields_ = [("size", c_size_t), ("experiment", c_void_p), ("seed", c_uint32),
                ("count", c_size_t), ("keys", Texts), ("values", Texts), ("trial", c_void_p),
                ("unwanted", OnCancelled), ("unwanted_context", c_void_p)]


OnFitness = CFUNCTYPE(c_int, c_void_p, POINTER(tt_evaluation), POINTER(c_double),
                      POINTER(tt_error))
OnFork = CFUNCTYPE(c_int, c_void_p)
OnCheck = CFUNCTYPE(c_int, c_void_p, POINTER(tt_error))


class tt_cluster_def(Sized):
    _fields_ = [("size", c_size_t), ("callbacks", POINTER(tt_callbacks)), ("kernels", c_int),
                ("command_line", c_char_p), ("fitness", OnFitness), ("fitness_context", c_void_p),
                ("jobs", c_int), ("fork", OnFork), ("check", OnCheck)]


class tt_evolve_def(Sized):
    _fields_ = [("size", c_size_t), ("experiment", c_void_p), ("out", c_char_p),
                ("no_report", c_bool)]


class tt_sweep_def(Sized):
    _fields_ = [("size", c_size_t), ("experiment", c_void_p), ("out", c_char_p),
                ("first_seed", c_uint32), ("last_seed", c_uint32), ("grids", Texts),
                ("table", c_char_p), ("sample", c_int), ("sensitivity", c_int)]


class tt_compare_def(Sized):
    _fields_ = [("size", c_size_t), ("experiments", POINTER(c_void_p)), ("out", c_char_p),
                ("seed", c_uint32), ("repeats", c_int), ("budget", c_int), ("robustness", c_int),
                ("margin", c_double), ("target", POINTER(c_double)), ("conditions", Texts),
                ("tests", Texts), ("sets", Texts)]


class tt_resume_def(Sized):
    _fields_ = [("size", c_size_t), ("budget", c_int), ("repeats", c_int), ("no_report", c_bool)]


class tt_design_def(Sized):
    _fields_ = [("size", c_size_t), ("experiment", c_void_p), ("out", c_char_p), ("beacons", c_int),
                ("beacon_height", POINTER(c_double)), ("any_sense", c_bool), ("no_report", c_bool)]


class tt_shape_goal_def(Sized):
    _fields_ = [("size", c_size_t), ("path", c_char_p), ("longest", c_int), ("up", c_char_p),
                ("sets", Texts)]


class tt_calibrate_def(Sized):
    _fields_ = [("size", c_size_t), ("experiment", c_void_p), ("data", c_char_p), ("out", c_char_p),
                ("runs", c_int)]


class tt_figure(Sized):
    _fields_ = [("size", c_size_t), *[(name, c_int) for name in "width height view cut".split()],
                *[(name, c_double) for name in "azimuth elevation cut_at".split()],
                *[(name, c_int) for name in "azimuth_given elevation_given cut_at_given".split()],
                ("ceiling", c_int), ("zoom", c_double), ("colour_max", c_double),
                *[(name, c_int) for name in "fixed_frame transparent scale_bar step".split()],
                ("layers", c_char * 1024), ("in_metres", c_int)]


class tt_movie_def(Sized):
    _fields_ = [("size", c_size_t), ("path", c_char_p), ("figure", POINTER(tt_figure)),
                ("frames", c_int), ("turn", c_double), ("callbacks", POINTER(tt_callbacks))]


OnRule = CFUNCTYPE(None, c_void_p, c_int, POINTER(c_double), c_void_p, c_void_p)


class tt_rule_def(Sized):
    _fields_ = [("size", c_size_t), ("name", c_char_p), ("help", c_char_p),
                *[(name, Texts) for name in "senses lays marks memories parameters".split()],
                ("defaults", POINTER(c_double)), ("decide", OnRule), ("context", c_void_p)]


class tt_report_options(Sized):
    _fields_ = [("size", c_size_t), ("callbacks", POINTER(tt_callbacks)), ("pdf", c_bool),
                ("no_pictures", c_bool), ("figure", POINTER(tt_figure))]

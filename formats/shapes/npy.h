/* NumPy's `.npy` arrays, as numpy.lib.format describes them. */
#ifndef TT_FORMATS_SHAPES_NPY_H
#define TT_FORMATS_SHAPES_NPY_H

#include <stdio.h>

#include "termitune/common/grid.h"

#define TT_NPY_SIGNATURE "\x93NUMPY"

/* Reads an array (z, y, x), or (y, x) as one layer. Fractions run from 0 to 1. Whole numbers are
 * densities up to 255 if any is solid as such, and else all but 0 are solid. The caller frees
 * `grid->values`, also after a failure. */
tt_status tt_npy_read(FILE *file, tt_grid *grid, tt_error *error);

#endif

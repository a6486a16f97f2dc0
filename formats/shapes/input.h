/** @file
 * The files that an experiment names, as grids.
 */
#ifndef TT_FORMATS_SHAPES_INPUT_H
#define TT_FORMATS_SHAPES_INPUT_H

#include <stdio.h>

#include "termitune/common/grid.h"

/** Reads a world file's terrain, or the grey levels of a PNG as one layer (size x y 1, with the
 * picture's top row at the largest y). The content decides which, not the name. Every message
 * starts with the path. The caller frees `grid->values`, which is NULL after a failure. */
tt_status tt_grid_read(const char *path, tt_grid *grid, tt_error *error);

/** The same from a stream, which may be NULL if `path` could not be opened. A world file is still
 * read from `path`. */
tt_status tt_grid_read_stream(FILE *file, const char *path, tt_grid *grid, tt_error *error);

#endif

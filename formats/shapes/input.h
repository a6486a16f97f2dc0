/** @file
 * The files that an experiment names, as grids.
 */
#ifndef TT_FORMATS_SHAPES_INPUT_H
#define TT_FORMATS_SHAPES_INPUT_H

#include <stdio.h>

#include "fitness/measure/region.h"
#include "termitune/common/grid.h"

/** Reads a world file's terrain, a .npy array, or the grey levels of a PNG as one layer (size x y
 * 1, with the picture's top row at the largest y). The content decides which, not the name. Every
 * message starts with the path. The caller frees `grid->values`, which is NULL after a failure. */
tt_status tt_grid_read(const char *path, tt_grid *grid, tt_error *error);

/** The same from a stream, which may be NULL if `path` could not be opened. A world file is still
 * read from `path`. */
tt_status tt_grid_read_stream(FILE *file, const char *path, tt_grid *grid, tt_error *error);

/** The same for a target's file, which may also be a mesh. A shape that is to be placed comes back
 * scaled, turned and cut to its bounds (formats/shapes/cells.h). */
tt_status tt_target_read(FILE *file, const char *path, const tt_target_params *target,
                         const int world[3], tt_grid *grid, tt_error *error);

#endif

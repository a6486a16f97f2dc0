/* Turns a mesh or a grid into the cells of a target. */
#ifndef TT_FORMATS_SHAPES_CELLS_H
#define TT_FORMATS_SHAPES_CELLS_H

#include "formats/shapes/triangles.h"
#include "termitune/common/grid.h"

enum { TT_USUAL_MESH_CELLS = 24, TT_MAX_SHAPE_CELLS = 1 << 24 };

typedef struct tt_placement {
    int up;                 /* the file's axis that is to point up: 0, 1 or 2 */
    const double *rotation; /* degrees about x, y and z, after that */
    const double *size;     /* the box to fit, where 0 leaves an axis free */
} tt_placement;

/* Both give a grid that just holds the shape, with one empty layer on top, so that it is never
 * taken for a height map. The caller frees `cells->values`, also after a failure. */

/* The mesh is changed. Without a size its longest side has TT_USUAL_MESH_CELLS. */
tt_status tt_cells_of_mesh(tt_triangles *mesh, const tt_placement *placement, tt_grid *cells,
                           tt_error *error);

/* A grid that has a solid floor and an empty top is a world, and its ground is left out. Without a
 * size a point stays a cell. */
tt_status tt_cells_of_grid(const tt_grid *grid, const tt_placement *placement, tt_grid *cells,
                           tt_error *error);

#endif

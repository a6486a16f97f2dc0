/* Meshes as lists of triangles. */
#ifndef TT_FORMATS_SHAPES_TRIANGLES_H
#define TT_FORMATS_SHAPES_TRIANGLES_H

#include <stdbool.h>
#include <stdio.h>

#include "termitune/common/error.h"

enum { TT_MAX_MESH_BYTES = 1 << 28, TT_MAX_TRIANGLES = 5000000 };

typedef struct tt_triangles {
    float (*corners)[3][3];
    size_t count;
} tt_triangles;

/* Reads any format of Assimp's, which `extension` names without its dot. No other file is opened.
 * The caller frees the corners, also after a failure. */
tt_status tt_triangles_read(FILE *file, const char *extension, tt_triangles *mesh, tt_error *error);

/* Turns faces over so that neighbours agree and each closed part faces outwards, unless it is a
 * hollow within another. */
tt_status tt_triangles_orient(tt_triangles *mesh, tt_error *error);

#endif

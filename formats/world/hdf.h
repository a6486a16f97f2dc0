/* The few things that world files need of HDF5. Messages leave out the file's path. */
#ifndef TT_FORMATS_WORLD_HDF_H
#define TT_FORMATS_WORLD_HDF_H

#include <hdf5.h>

#include "termitune/common/archive.h"
#include "termitune/common/grid.h"

#define TT_HDF_POINTS "/VTKHDF/PointData"
#define TT_HDF_TERRAIN TT_HDF_POINTS "/terrain"
#define TT_HDF_POSITIONS "/agents/position"
#define TT_HDF_STATE "/state"
#define TT_HDF_FORMAT "format_version"

enum { TT_HDF_NAME_MAX = 512 };

typedef struct tt_hdf_shape {
    int rank;
    hsize_t sides[H5S_MAX_RANK];
} tt_hdf_shape;

/* Stops HDF5 from printing its own errors. */
void tt_hdf_silence(void);
hid_t tt_hdf_type(tt_element element);

/* Opens a world file for reading, and refuses one of a later format. */
tt_status tt_hdf_open(const char *path, hid_t *file, tt_error *error);

bool tt_hdf_has(hid_t file, const char *name);
tt_status tt_hdf_shape_of(hid_t file, const char *name, tt_hdf_shape *shape, tt_error *error);

/* Converts from the stored type of number. Refuses an array that has not `count` entries. */
tt_status tt_hdf_read(hid_t file, const char *name, tt_element element, size_t count, void *data,
                      tt_error *error);

/* Refuses a terrain of another size than `expected` (x, y, z), if that is not NULL. The caller
 * frees `grid->values`, which is NULL after a failure. */
tt_status tt_hdf_read_terrain(hid_t file, const int *expected, tt_grid *grid, tt_error *error);

#endif

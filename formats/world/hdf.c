#include "formats/world/hdf.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/formats/world_file.h"
#include "termitune/sim/sim.h"

void tt_hdf_silence(void)
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

hid_t tt_hdf_type(tt_element element)
{
    const hid_t types[] = {
        [TT_U8] = H5T_NATIVE_UINT8,  [TT_I32] = H5T_NATIVE_INT32, [TT_U32] = H5T_NATIVE_UINT32,
        [TT_I64] = H5T_NATIVE_INT64, [TT_F32] = H5T_NATIVE_FLOAT, [TT_F64] = H5T_NATIVE_DOUBLE,
    };
    return types[element];
}

static void close_if_open(hid_t id)
{
    if (id >= 0)
        H5Idec_ref(id);
}

/* Files from other programs have no version, and count as 0. */
static int format_of(hid_t file)
{
    int format = 0;
    hid_t attribute = H5Aopen(file, TT_HDF_FORMAT, H5P_DEFAULT), space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) == 1)
        H5Aread(attribute, H5T_NATIVE_INT, &format);
    close_if_open(space);
    close_if_open(attribute);
    return format;
}

static tt_status explain_unopened(const char *path, tt_error *error)
{
    FILE *stream = fopen(path, "rb");
    int cause = !stream || (fgetc(stream) == EOF && ferror(stream)) ? errno : 0;
    if (stream)
        fclose(stream);
    if (cause)
        return TT_FAIL(error, TT_BAD_INPUT, "cannot read: %s", strerror(cause));
    if (H5Fis_hdf5(path) > 0)
        return TT_FAIL(error, TT_BAD_INPUT, "the file is cut off or damaged");
    return TT_FAIL(error, TT_BAD_INPUT, "this is not a world file, which is HDF5");
}

tt_status tt_hdf_open(const char *path, hid_t *file, tt_error *error)
{
    tt_hdf_silence();
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
#if H5_VERSION_GE(1, 10, 7)
    /* The file systems of many clusters have no locks. */
    H5Pset_file_locking(access, false, true);
#endif
    *file = H5Fopen(path, H5F_ACC_RDONLY, access);
    H5Pclose(access);
    if (*file < 0)
        return explain_unopened(path, error);
    int format = format_of(*file);
    if (format <= TT_WORLD_FORMAT)
        return TT_OK;
    H5Fclose(*file);
    return TT_FAIL(error, TT_BAD_INPUT,
                   "the file has format %d and needs a newer termitune; this one reads up to %d",
                   format, TT_WORLD_FORMAT);
}

bool tt_hdf_has(hid_t file, const char *name)
{
    return H5Lexists(file, name, H5P_DEFAULT) > 0;
}

tt_status tt_hdf_shape_of(hid_t file, const char *name, tt_hdf_shape *shape, tt_error *error)
{
    *shape = (tt_hdf_shape){0};
    hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT), space = H5Dget_space(dataset);
    shape->rank = H5Sget_simple_extent_dims(space, shape->sides, NULL);
    close_if_open(space);
    close_if_open(dataset);
    if (shape->rank < 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s is damaged or is not an array", name);
    return TT_OK;
}

static H5T_class_t class_of(hid_t file, const char *name)
{
    hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT), type = H5Dget_type(dataset);
    H5T_class_t class = H5Tget_class(type);
    close_if_open(type);
    close_if_open(dataset);
    return class;
}

tt_status tt_hdf_read(hid_t file, const char *name, tt_element element, size_t count, void *data,
                      tt_error *error)
{
    /* h5py stores bool as an enumeration. */
    H5T_class_t class = class_of(file, name);
    if (class != H5T_FLOAT && class != H5T_INTEGER && class != H5T_ENUM)
        return TT_FAIL(error, TT_BAD_INPUT, "%s is not an array of numbers", name);
    hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT), space = H5Dget_space(dataset);
    hssize_t stored = H5Sget_simple_extent_npoints(space);
    tt_status status = TT_OK;
    if (stored != (hssize_t)count)
        status = TT_FAIL(error, TT_BAD_INPUT, "%s has %lld values, but the experiment needs %zu",
                         name, (long long)stored, count);
    else if (count &&
             H5Dread(dataset, tt_hdf_type(element), H5S_ALL, H5S_ALL, H5P_DEFAULT, data) < 0)
        status = TT_FAIL(error, TT_BAD_INPUT,
                         "%s is damaged, or compressed by another method than gzip", name);
    close_if_open(space);
    close_if_open(dataset);
    return status;
}

static tt_status check_terrain_shape(const tt_hdf_shape *shape, const int *expected, int size[3],
                                     tt_error *error)
{
    if (shape->rank != 3)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the terrain has %d dimensions, but needs three, in the order (z, y, x)",
                       shape->rank);
    unsigned long long x = shape->sides[2], y = shape->sides[1], z = shape->sides[0];
    if (TT_MAX(x, TT_MAX(y, z)) > TT_MAX_SIDE || x * y * z > TT_MAX_POINTS || x * y * z == 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the terrain's size is %llu %llu %llu, but a world has 1 to %d points a "
                       "side and at most %d in all",
                       x, y, z, TT_MAX_SIDE, TT_MAX_POINTS);
    for (int axis = 0; axis < 3; axis++)
        size[axis] = (int)shape->sides[2 - axis];
    if (!expected || memcmp(size, expected, 3 * sizeof *size) == 0)
        return TT_OK;
    bool turned = size[0] == expected[2] && size[1] == expected[1] && size[2] == expected[0];
    return TT_FAIL(error, TT_BAD_INPUT,
                   "the terrain's size is %d %d %d, but world.size is %d %d %d%s", size[0], size[1],
                   size[2], expected[0], expected[1], expected[2],
                   turned ? "; store the array in the order (z, y, x)" : "");
}

static tt_status to_densities(const float *values, size_t count, bool whole, tt_grid *grid,
                              tt_error *error)
{
    /* Filtering and resampling leave values a rounding error outside [0, 1]. */
    const float slack = 1e-3f, limit = whole ? 255 : 1;
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t nx = (size_t)grid->size[0], ny = (size_t)grid->size[1];
        if (!(values[i] >= -slack && values[i] <= limit + slack))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "the terrain is %g at x=%zu y=%zu z=%zu, but %s must lie in 0..%g",
                           (double)values[i], i % nx, i / nx % ny, i / nx / ny,
                           whole ? "an integer density" : "a real density", (double)limit);
        largest = TT_MAX(largest, values[i]);
    }
    if (!(grid->values = malloc(count)))
        return TT_FAIL_MEMORY(error);
    /* Halves round down, since exactly 0.5 is air. */
    double scale = whole && largest > 1 ? 1 : 255;
    for (size_t i = 0; i < count; i++)
        grid->values[i] = (uint8_t)fabs(ceil(values[i] * scale - 0.5));
    return TT_OK;
}

tt_status tt_hdf_read_terrain(hid_t file, const int *expected, tt_grid *grid, tt_error *error)
{
    *grid = (tt_grid){0};
    const char *name = tt_hdf_has(file, TT_HDF_TERRAIN) ? TT_HDF_TERRAIN : "/terrain";
    if (!tt_hdf_has(file, name))
        return TT_FAIL(error, TT_BAD_INPUT, "the file has no " TT_HDF_TERRAIN);
    tt_hdf_shape shape;
    TT_TRY(tt_hdf_shape_of(file, name, &shape, error));
    TT_TRY(check_terrain_shape(&shape, expected, grid->size, error));
    size_t count = (size_t)(shape.sides[0] * shape.sides[1] * shape.sides[2]);
    float *values = calloc(count, sizeof *values);
    if (!values)
        return TT_FAIL_MEMORY(error);
    tt_status status = tt_hdf_read(file, name, TT_F32, count, values, error);
    if (status == TT_OK)
        status = to_densities(values, count, class_of(file, name) != H5T_FLOAT, grid, error);
    free(values);
    return status;
}

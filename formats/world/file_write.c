/* The file is put together in memory, because HDF5 does not recover from a full disk. */
#include "termitune/formats/world_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "formats/world/hdf.h"
#include "formats/world/volume.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/trial.h"

/* A compressed array needs an index of some kilobytes, which a small one would not repay. */
enum { SMALLEST_COMPRESSED = 1024, CHUNK_VALUES = 1 << 18 };

/* It remembers a failure, so that the layout below reads as a list. */
typedef struct writer {
    hid_t file;
    bool failed;
} writer;

static hid_t checked(writer *writer, hid_t result)
{
    writer->failed = writer->failed || result < 0;
    return result;
}

static hid_t untimed(hid_t class)
{
    hid_t list = H5Pcreate(class);
    H5Pset_obj_track_times(list, false);
    return list;
}

static void put_attribute(writer *writer, const char *object, const char *name, hid_t type,
                          hsize_t count, const void *data)
{
    hid_t space = count == 1 ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &count, NULL);
    hid_t attribute = H5Acreate_by_name(writer->file, object, name, type, space, H5P_DEFAULT,
                                        H5P_DEFAULT, H5P_DEFAULT);
    checked(writer, H5Awrite(attribute, type, data));
    H5Aclose(attribute);
    H5Sclose(space);
}

/* VTK reads only strings of fixed length. */
static void put_text(writer *writer, const char *object, const char *name, const char *text)
{
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, strlen(text));
    H5Tset_strpad(type, H5T_STR_NULLPAD);
    put_attribute(writer, object, name, type, 1, text);
    H5Tclose(type);
}

static hid_t storage_for(const tt_hdf_shape *shape)
{
    hid_t list = untimed(H5P_DATASET_CREATE);
    tt_hdf_shape chunk = *shape;
    hsize_t layer = 1;
    for (int axis = 1; axis < shape->rank; axis++)
        layer *= shape->sides[axis];
    if (layer * shape->sides[0] >= SMALLEST_COMPRESSED) {
        chunk.sides[0] = TT_CLAMP(CHUNK_VALUES / layer, 1, shape->sides[0]);
        H5Pset_chunk(list, chunk.rank, chunk.sides);
        H5Pset_shuffle(list);
        H5Pset_deflate(list, 1);
    }
    return list;
}

static void put_array(writer *writer, const char *name, tt_element element, tt_hdf_shape shape,
                      const void *data)
{
    hid_t type = tt_hdf_type(element), storage = storage_for(&shape);
    hid_t space = H5Screate_simple(shape.rank, shape.sides, NULL);
    hid_t links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, true);
    hid_t dataset =
        checked(writer, H5Dcreate2(writer->file, name, type, space, links, storage, H5P_DEFAULT));
    if (shape.sides[0] > 0)
        checked(writer, H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
    checked(writer, H5Dclose(dataset));
    H5Pclose(links);
    H5Sclose(space);
    H5Pclose(storage);
}

static void put_fields(writer *writer, tt_trial *trial, float *values)
{
    const tt_sim *sim = tt_trial_sim(trial);
    tt_volume soil = tt_volume_of_soil(sim);
    int nx = soil.lattice.nx, ny = soil.lattice.ny, nz = soil.lattice.nz;
    tt_hdf_shape shape = {3, {(hsize_t)nz, (hsize_t)ny, (hsize_t)nx}};
    float *value = values;
    for (int z = 0; z < nz; z++)
        for (int y = 0; y < ny; y++)
            for (int x = 0; x < nx; x++)
                *value++ = (float)tt_volume_at(&soil, x, y, z) / 255;
    put_array(writer, TT_HDF_TERRAIN, TT_F32, shape, values);
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++) {
        char name[TT_HDF_NAME_MAX];
        snprintf(name, sizeof name, TT_HDF_POINTS "/%s", tt_sim_pheromone_name(sim, p));
        tt_sim_pheromone_read(sim, p, values);
        put_array(writer, name, TT_F32, shape, values);
    }
    for (size_t s = 0; s < tt_trial_scalar_count(trial); s++) {
        char name[TT_HDF_NAME_MAX];
        snprintf(name, sizeof name, TT_HDF_POINTS "/%s", tt_trial_scalar(trial, s).name);
        tt_trial_scalar_read(trial, s, values);
        put_array(writer, name, TT_F32, shape, values);
    }
}

static void put_agents(writer *writer, const tt_sim *sim, float *values)
{
    tt_agents_view agents = tt_sim_agents(sim);
    hsize_t count = (hsize_t)agents.count;
    for (int i = 0; i < agents.count; i++)
        memcpy(values + 3 * i, (float[]){agents.x[i], agents.y[i], agents.z[i]}, 3 * sizeof(float));
    put_array(writer, TT_HDF_POSITIONS, TT_F32, (tt_hdf_shape){2, {count, 3}}, values);
    for (int i = 0; i < agents.count; i++)
        values[i] = (float)agents.load[i] / 255;
    put_array(writer, "/agents/load", TT_F32, (tt_hdf_shape){1, {count}}, values);

    uint8_t *castes = (uint8_t *)values;
    char names[TT_MAX_CASTES * TT_NAME_MAX] = "", *end = names;
    for (int c = 0; c < tt_sim_caste_count(sim); c++) {
        tt_caste_view caste = tt_sim_caste(sim, c);
        memset(castes + caste.first, c, (size_t)caste.count);
        end += sprintf(end, c ? " %s" : "%s", caste.name);
    }
    put_array(writer, "/agents/caste", TT_U8, (tt_hdf_shape){1, {count}}, castes);
    if (*names)
        put_text(writer, "/agents/caste", "names", names);
}

static void put_attributes(writer *writer, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    hid_t whole = H5T_NATIVE_INT64, real = H5T_NATIVE_DOUBLE;
    put_attribute(writer, "/VTKHDF", "Version", whole, 2, (int64_t[]){1, 0});
    put_text(writer, "/VTKHDF", "Type", "ImageData");
    put_attribute(writer, "/VTKHDF", "WholeExtent", whole, 6,
                  (int64_t[]){0, lattice->nx - 1, 0, lattice->ny - 1, 0, lattice->nz - 1});
    put_attribute(writer, "/VTKHDF", "Origin", real, 3, (double[]){0, 0, 0});
    put_attribute(writer, "/VTKHDF", "Spacing", real, 3, (double[]){1, 1, 1});
    put_attribute(writer, "/VTKHDF", "Direction", real, 9, (double[]){1, 0, 0, 0, 1, 0, 0, 0, 1});
    /* Versions of VTK look for the default array in one place or the other. */
    put_text(writer, TT_HDF_POINTS, "Scalars", "terrain");
    put_text(writer, TT_HDF_TERRAIN, "Attribute", "Scalars");
    put_attribute(writer, "/", TT_HDF_FORMAT, whole, 1, (int64_t[]){TT_WORLD_FORMAT});
    put_attribute(writer, "/", "model_version", whole, 1, (int64_t[]){TT_MODEL_VERSION});
    put_attribute(writer, "/", "seed", whole, 1, (int64_t[]){tt_sim_seed(sim)});
    put_attribute(writer, "/", "step", whole, 1, (int64_t[]){tt_sim_now(sim)});
}

static tt_status put_state_array(tt_archive *archive, const char *name, tt_element element,
                                 size_t count, void *data, tt_error *error)
{
    (void)error;
    char path[TT_HDF_NAME_MAX];
    snprintf(path, sizeof path, TT_HDF_STATE "/%s", name);
    put_array(archive->context, path, element, (tt_hdf_shape){1, {count}}, data);
    return TT_OK;
}

static tt_status put_trial(writer *writer, tt_trial *trial, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    size_t points = tt_lattice_points(tt_sim_lattice(sim));
    size_t coordinates = 3 * (size_t)tt_sim_agents(sim).count;
    float *values = malloc(TT_MAX(points, coordinates) * sizeof *values);
    if (!values)
        return TT_FAIL_MEMORY(error);
    put_fields(writer, trial, values);
    put_agents(writer, sim, values);
    free(values);
    put_attributes(writer, sim);
    tt_archive archive = {.array = put_state_array, .context = writer};
    return tt_trial_transfer(trial, &archive, error);
}

static tt_status take_bytes(writer *writer, uint8_t **bytes, size_t *size, tt_error *error)
{
    checked(writer, H5Fflush(writer->file, H5F_SCOPE_GLOBAL));
    ssize_t length = H5Fget_file_image(writer->file, NULL, 0);
    if (writer->failed || length <= 0)
        return TT_FAIL(error, TT_FAILED, "HDF5 could not put the world file together");
    *size = (size_t)length;
    *bytes = malloc(*size);
    if (*bytes && H5Fget_file_image(writer->file, *bytes, *size) == length)
        return TT_OK;
    free(*bytes);
    return TT_FAIL_MEMORY(error);
}

tt_status tt_world_encode(tt_trial *trial, uint8_t **bytes, size_t *size, tt_error *error)
{
    tt_hdf_silence();
    hid_t creation = untimed(H5P_FILE_CREATE), access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(access, 1 << 20, false);
    /* HDF5 first loads any file of this name, so it is one that cannot exist. */
    writer writer = {.file = H5Fcreate("/dev/null/world", H5F_ACC_TRUNC, creation, access)};
    H5Pclose(access);
    H5Pclose(creation);
    tt_status status = put_trial(&writer, trial, error);
    if (status == TT_OK)
        status = take_bytes(&writer, bytes, size, error);
    H5Fclose(writer.file);
    return status;
}

tt_status tt_world_write(const char *path, tt_trial *trial, tt_error *error)
{
    uint8_t *bytes;
    size_t size;
    TT_TRY(tt_world_encode(trial, &bytes, &size, error));
    tt_status status = tt_bytes_save(path, bytes, size, error);
    free(bytes);
    return status;
}

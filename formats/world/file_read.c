#include "termitune/formats/world_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/world/hdf.h"
#include "formats/world/volume.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/trial.h"
#include "termitune/sim/air.h"

static char *field_name(const tt_sim *sim, int pheromone, char name[TT_HDF_NAME_MAX])
{
    snprintf(name, TT_HDF_NAME_MAX, TT_HDF_POINTS "/%s", tt_sim_pheromone_name(sim, pheromone));
    return name;
}

/* -1 if the file holds no positions. */
static long long agents_in(hid_t file)
{
    tt_hdf_shape shape;
    tt_error ignored;
    bool found = tt_hdf_shape_of(file, TT_HDF_POSITIONS, &shape, &ignored) == TT_OK;
    return found && shape.rank == 2 && shape.sides[1] == 3 ? (long long)shape.sides[0] : -1;
}

static tt_status check_state_fits(hid_t file, const tt_sim *sim, tt_error *error)
{
    if (!tt_hdf_has(file, TT_HDF_STATE))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the file holds no run to go on from; to start on its terrain, name it in "
                       "world.terrain");
    if (agents_in(file) != tt_sim_agents(sim).count)
        return TT_FAIL(error, TT_BAD_INPUT, "the file has %lld agents, but the experiment has %d",
                       agents_in(file), tt_sim_agents(sim).count);
    char name[TT_HDF_NAME_MAX];
    for (int c = 0; c < tt_sim_caste_count(sim); c++) {
        tt_caste_view caste = tt_sim_caste(sim, c);
        snprintf(name, sizeof name, TT_HDF_STATE "/castes/%s/x", caste.name);
        tt_hdf_shape shape;
        if (caste.count > 0 && (tt_hdf_shape_of(file, name, &shape, error) != TT_OK ||
                                shape.sides[0] != (hsize_t)caste.count))
            return TT_FAIL(error, TT_BAD_INPUT, "the file has no caste `%s` of %d agents",
                           caste.name, caste.count);
    }
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++)
        if (!tt_hdf_has(file, field_name(sim, p, name)))
            return TT_FAIL(error, TT_BAD_INPUT, "the file has no pheromone `%s`",
                           tt_sim_pheromone_name(sim, p));
    return TT_OK;
}

static tt_status get_state_array(tt_archive *archive, const char *name, tt_element element,
                                 size_t count, void *data, tt_error *error)
{
    hid_t file = *(const hid_t *)archive->context;
    char path[TT_HDF_NAME_MAX];
    snprintf(path, sizeof path, TT_HDF_STATE "/%s", name);
    return tt_hdf_has(file, path) ? tt_hdf_read(file, path, element, count, data, error) : TT_OK;
}

static tt_status get_terrain_array(tt_archive *archive, const char *name, tt_element element,
                                   size_t count, void *data, tt_error *error)
{
    static const char group[] = "terrain/";
    bool wanted = strncmp(name, group, strlen(group)) == 0;
    return wanted ? get_state_array(archive, name, element, count, data, error) : TT_OK;
}

static bool soil_equals(const tt_sim *sim, const tt_grid *grid)
{
    tt_volume soil = tt_volume_of_soil(sim), other = tt_volume_of_grid(grid);
    for (int z = 0; z < soil.lattice.nz; z++)
        for (int y = 0; y < soil.lattice.ny; y++)
            if (memcmp(soil.values + tt_lattice_index(&soil.lattice, 0, y, z),
                       other.values + tt_lattice_index(&other.lattice, 0, y, z),
                       (size_t)soil.lattice.nx) != 0)
                return false;
    return true;
}

/* Users edit the terrain that they can see, to damage a structure for one, so that one counts. */
static tt_status get_state(hid_t file, const tt_grid *terrain, tt_trial *trial, tt_error *error)
{
    tt_archive archive = {.loading = true, .array = get_state_array, .context = &file};
    TT_TRY(tt_trial_transfer(trial, &archive, error));
    tt_sim *sim = tt_trial_sim(trial);
    return soil_equals(sim, terrain) ? TT_OK : tt_sim_soil_write(sim, terrain, error);
}

/* The caller frees `*values`, also after a failure. */
static tt_status get_finite(hid_t file, const char *name, size_t count, float **values,
                            tt_error *error)
{
    if (!(*values = calloc(count, sizeof **values)))
        return TT_FAIL_MEMORY(error);
    TT_TRY(tt_hdf_read(file, name, TT_F32, count, *values, error));
    for (size_t i = 0; i < count; i++)
        if (!isfinite((*values)[i]))
            return TT_FAIL(error, TT_BAD_INPUT, "%s holds NaN or an infinite value", name);
    return TT_OK;
}

static tt_status get_pheromone(hid_t file, tt_sim *sim, int pheromone, tt_error *error)
{
    char name[TT_HDF_NAME_MAX];
    if (!tt_hdf_has(file, field_name(sim, pheromone, name)))
        return TT_OK;
    const tt_lattice *lattice = tt_sim_lattice(sim);
    tt_hdf_shape shape;
    TT_TRY(tt_hdf_shape_of(file, name, &shape, error));
    if (shape.rank != 3 || shape.sides[0] != (hsize_t)lattice->nz ||
        shape.sides[1] != (hsize_t)lattice->ny || shape.sides[2] != (hsize_t)lattice->nx)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has another shape than the terrain", name);
    float *values;
    tt_status status = get_finite(file, name, tt_lattice_points(lattice), &values, error);
    if (status == TT_OK)
        tt_sim_pheromone_write(sim, pheromone, values);
    free(values);
    return status;
}

static tt_status get_positions(hid_t file, tt_sim *sim, tt_error *error)
{
    int count = tt_sim_agents(sim).count;
    float *values;
    tt_status status = get_finite(file, TT_HDF_POSITIONS, 3 * (size_t)count, &values, error);
    for (int i = 0; i < count && status == TT_OK; i++)
        tt_sim_agent_place(sim, i, values + 3 * i);
    free(values);
    return status;
}

static bool lacks_warmth(hid_t file, const tt_sim *sim)
{
    const char *warm = tt_lookup_key(tt_sim_config(sim), "air.warm");
    char name[TT_HDF_NAME_MAX];
    return warm && warm[0] &&
           !tt_hdf_has(file, field_name(sim, tt_sim_pheromone_find(sim, warm), name));
}

static tt_status get_structure(hid_t file, const tt_grid *terrain, tt_trial *trial, tt_error *error)
{
    tt_sim *sim = tt_trial_sim(trial);
    /* Another experiment's run still knows best what its first ground was. */
    tt_archive archive = {.loading = true, .array = get_terrain_array, .context = &file};
    if (tt_hdf_has(file, TT_HDF_STATE))
        TT_TRY(tt_trial_transfer(trial, &archive, error));
    TT_TRY(tt_sim_soil_write(sim, terrain, error));
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++)
        TT_TRY(get_pheromone(file, sim, p, error));
    if (lacks_warmth(file, sim))
        tt_sim_warmth_settle(sim);
    bool has_agents = tt_sim_agents(sim).count > 0 && agents_in(file) == tt_sim_agents(sim).count;
    if (has_agents)
        TT_TRY(get_positions(file, sim, error));
    tt_trial_set_known(trial, has_agents ? TT_KNOWN_AGENTS : 0);
    return TT_OK;
}

static tt_status get_world(hid_t file, tt_trial *trial, bool needs_state, tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(tt_trial_sim(trial));
    tt_grid terrain;
    TT_TRY(
        tt_hdf_read_terrain(file, (int[]){lattice->nx, lattice->ny, lattice->nz}, &terrain, error));
    tt_status status = check_state_fits(file, tt_trial_sim(trial), error);
    if (status == TT_OK)
        status = get_state(file, &terrain, trial, error);
    else if (!needs_state)
        status = get_structure(file, &terrain, trial, error);
    free(terrain.values);
    return status;
}

static tt_status read_file(const char *path, tt_trial *trial, bool needs_state, tt_error *error)
{
    hid_t file;
    tt_status status = tt_hdf_open(path, &file, error);
    if (status == TT_OK) {
        status = get_world(file, trial, needs_state, error);
        H5Fclose(file);
    }
    if (status != TT_OK)
        tt_error_prefix(error, "%s: ", path);
    return status;
}

tt_status tt_world_restore(const char *path, tt_trial *trial, tt_error *error)
{
    return read_file(path, trial, true, error);
}

tt_status tt_world_load(const char *path, tt_trial *trial, bool *has_history, tt_error *error)
{
    TT_TRY(read_file(path, trial, false, error));
    *has_history = tt_trial_has_history(trial);
    return TT_OK;
}

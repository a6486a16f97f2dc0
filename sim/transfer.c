/* Moves state into and out of a simulation. The names of the arrays are part of the world file's
 * format. */
#include "sim/state.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"

typedef struct transfer {
    tt_sim *sim;
    tt_archive *archive;
    void *dense; /* room for a lattice of floats */
    tt_error *error;
} transfer;

/* The name is `group`, `owner` and `part` joined; `owner` may be empty. */
static tt_status array(const transfer *job, const char *group, const char *owner, const char *part,
                       tt_element element, size_t count, void *data)
{
    char name[TT_KEY_MAX];
    snprintf(name, sizeof name, "%s/%s%s%s", group, owner, owner[0] ? "/" : "", part);
    return count ? job->archive->array(job->archive, name, element, count, data, job->error)
                 : TT_OK;
}

static size_t dense_count(const tt_lattice *lattice)
{
    return (size_t)lattice->nx * (size_t)lattice->ny * (size_t)lattice->nz;
}

static tt_status lattice_array(const transfer *job, const char *group, const char *owner,
                               const char *part, tt_element element, void *values)
{
    const tt_lattice *lattice = &job->sim->terrain.lattice;
    size_t size = element == TT_U8 ? 1 : 4;
    tt_lattice_pack(lattice, size, values, job->dense);
    TT_TRY(array(job, group, owner, part, element, dense_count(lattice), job->dense));
    if (job->archive->loading)
        tt_lattice_unpack(lattice, size, job->dense, values);
    return TT_OK;
}

static tt_status transfer_clock(const transfer *job)
{
    tt_sim *sim = job->sim;
    tt_tally *tally = &sim->tally;
    int64_t *const counts[] = {&tally->deposits, &tally->pickups, &tally->rescues,
                               &tally->falls,    &tally->exits,   &tally->soil_added};
    const char *const names[] = {"deposits", "pickups", "rescues", "falls", "exits", "soil_added"};
    TT_TRY(array(job, "run", "", "step", TT_I32, 1, &sim->now));
    TT_TRY(array(job, "run", "", "seed", TT_U32, 1, &sim->seed));
    for (size_t i = 0; i < TT_COUNT(counts); i++)
        TT_TRY(array(job, "run", "", names[i], TT_I64, 1, counts[i]));
    if (sim->now < 0 || sim->now > 1000000000)
        return TT_FAIL(job->error, TT_BAD_INPUT, "the stored step %d is damaged", sim->now);
    return TT_OK;
}

static tt_status transfer_terrain(const transfer *job)
{
    tt_terrain *terrain = &job->sim->terrain;
    TT_TRY(lattice_array(job, "terrain", "", "soil", TT_U8, terrain->soil));
    TT_TRY(lattice_array(job, "terrain", "", "first_soil", TT_U8, terrain->first_soil));
    TT_TRY(lattice_array(job, "terrain", "", "rock", TT_U8, terrain->rock));
    TT_TRY(lattice_array(job, "terrain", "", "placed_at", TT_I32, terrain->placed_at));
    TT_TRY(lattice_array(job, "terrain", "", "placed_by", TT_U8, terrain->placed_by));
    return array(job, "terrain", "", "ground", TT_F32,
                 (size_t)terrain->lattice.nx * (size_t)terrain->lattice.ny, terrain->ground);
}

static tt_status transfer_layer(const transfer *job, const tt_field *field, const char *part,
                                tt_layer *layer)
{
    if (!layer->values)
        return TT_OK;
    TT_TRY(lattice_array(job, "pheromones", field->name, part, TT_F32, layer->values));
    if (job->archive->loading)
        tt_layer_measure(layer, &job->sim->terrain.lattice);
    return TT_OK;
}

static tt_status transfer_pheromones(const transfer *job)
{
    tt_sim *sim = job->sim;
    for (tt_field *field = sim->fields; field < sim->fields + sim->field_count; field++) {
        TT_TRY(transfer_layer(job, field, "gas", &field->gas));
        TT_TRY(transfer_layer(job, field, "liquid", &field->liquid));
    }
    /* Only a source that sinks has a history; the others are where the experiment puts them. */
    for (tt_source *source = sim->sources; source < sim->sources + sim->source_count; source++) {
        size_t count = source->params->sinks ? (size_t)source->count : 0;
        TT_TRY(array(job, "sources", source->name, "places", TT_F32, 3 * count, source->places));
        TT_TRY(
            array(job, "sources", source->name, "clearances", TT_F32, count, source->clearances));
    }
    return TT_OK;
}

static tt_status transfer_caste(const transfer *job, const tt_caste *caste)
{
    static const char *const names[4][3] = {{"x", "y", "z"},
                                            {"heading_x", "heading_y", "heading_z"},
                                            {"normal_x", "normal_y", "normal_z"},
                                            {"anchor_x", "anchor_y", "anchor_z"}};
    const tt_swarm *swarm = &job->sim->swarm;
    const tt_bodies *all = &swarm->all;
    const char *name = caste->name;
    size_t count = (size_t)caste->common->count;
    int first = caste->first;
    for (int axis = 0; axis < 3; axis++) {
        void *const arrays[4] = {all->position[axis] + first, all->heading[axis] + first,
                                 all->normal[axis] + first, all->anchor[axis] + first};
        for (int i = 0; i < 4; i++)
            TT_TRY(array(job, "castes", name, names[i][axis], i < 3 ? TT_F32 : TT_I32, count,
                         arrays[i]));
    }
    TT_TRY(array(job, "castes", name, "rejections", TT_I32, count, all->rejections + first));
    TT_TRY(array(job, "castes", name, "load", TT_I32, count, swarm->load + first));
    TT_TRY(array(job, "castes", name, "broken", TT_U8, count, swarm->broken + first));
    TT_TRY(array(job, "castes", name, "group", TT_U8, count, swarm->group + first));
    TT_TRY(array(job, "castes", name, "body", TT_U8, count * caste->body->state_size,
                 caste->body_state));
    return array(job, "castes", name, "memory", TT_U8, count * caste->strategy->memory_size,
                 caste->memory);
}

/* The kernels index the lattice by these values, so a damaged file must not get that far. */
static bool agent_is_sound(const tt_sim *sim, int agent)
{
    const tt_bodies *all = &sim->swarm.all;
    bool sound = (sim->swarm.load[agent] == 0 || sim->swarm.load[agent] == TT_PELLET) &&
                 all->rejections[agent] >= 0 && all->rejections[agent] <= TT_LOST;
    for (int axis = 0; axis < 3; axis++) {
        int last = sim->world->size[axis] - 1;
        sound = sound && all->anchor[axis][agent] >= 0 && all->anchor[axis][agent] <= last &&
                all->position[axis][agent] >= 0 && all->position[axis][agent] <= (float)last &&
                fabsf(all->heading[axis][agent]) < 2 && fabsf(all->normal[axis][agent]) < 2;
    }
    return sound;
}

static tt_status transfer_all(const transfer *job)
{
    tt_sim *sim = job->sim;
    TT_TRY(transfer_clock(job));
    TT_TRY(transfer_terrain(job));
    if (job->archive->loading) {
        tt_terrain_derive(&sim->terrain);
        /* The ground under the sources may be another seed's now. */
        for (int i = 0; i < sim->source_count; i++)
            sim->sources[i].at.given = 0;
        tt_sim_replay_changes(sim);
    }
    TT_TRY(transfer_pheromones(job));
    for (int i = 0; i < sim->swarm.caste_count; i++)
        TT_TRY(transfer_caste(job, &sim->swarm.castes[i]));
    for (int agent = 0; agent < sim->swarm.all.count && job->archive->loading; agent++)
        if (!agent_is_sound(sim, agent))
            return TT_FAIL(job->error, TT_BAD_INPUT, "the stored agent %d is damaged", agent);
    return tt_modules_transfer(sim, job->archive, job->error);
}

tt_status tt_sim_transfer(tt_sim *sim, tt_archive *archive, tt_error *error)
{
    transfer job = {sim, archive, calloc(dense_count(&sim->terrain.lattice), sizeof(float)), error};
    if (!job.dense)
        return TT_FAIL_MEMORY(error);
    tt_status status = transfer_all(&job);
    free(job.dense);
    return status;
}

tt_status tt_sim_soil_write(tt_sim *sim, const tt_grid *soil, tt_error *error)
{
    const int *size = sim->world->size;
    if (memcmp(soil->size, size, sizeof soil->size) != 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the terrain has the size %d %d %d, but world.size is %d %d %d",
                       soil->size[0], soil->size[1], soil->size[2], size[0], size[1], size[2]);
    tt_lattice_unpack(&sim->terrain.lattice, 1, soil->values, sim->terrain.soil);
    tt_terrain_derive(&sim->terrain);
    return TT_OK;
}

void tt_sim_pheromone_write(tt_sim *sim, int pheromone, const float *values)
{
    tt_field *field = &sim->fields[pheromone];
    tt_lattice_unpack(&sim->terrain.lattice, sizeof(float), values, field->gas.values);
    if (field->liquid.values)
        memset(field->liquid.values, 0, sim->terrain.points * sizeof(float));
    tt_layer_measure(&field->gas, &sim->terrain.lattice);
    tt_layer_measure(&field->liquid, &sim->terrain.lattice);
}

void tt_sim_agent_place(tt_sim *sim, int agent, const float position[3])
{
    tt_cell cell = tt_lattice_cell(&sim->terrain.lattice, position);
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        sim->swarm.all.position[axis][agent] = (float)cell.at[axis] + cell.part[axis];
    /* The anchor is the nearest air corner, or if there is none the nearest corner. */
    for (int corner = 0; corner < 8; corner++) {
        int at[3];
        float cost = 0;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = cell.at[axis] + (corner >> axis & 1);
            cost += fabsf((float)(corner >> axis & 1) - cell.part[axis]);
        }
        cost += tt_terrain_solid(&sim->terrain, at[0], at[1], at[2]) ? 4 : 0;
        for (int axis = 0; axis < 3 && cost < least; axis++)
            sim->swarm.all.anchor[axis][agent] = at[axis];
        least = TT_MIN(least, cost);
    }
}

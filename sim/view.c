#include "sim/state.h"

const tt_config *tt_sim_config(const tt_sim *sim)
{
    return sim->config;
}

uint32_t tt_sim_seed(const tt_sim *sim)
{
    return sim->seed;
}

int tt_sim_now(const tt_sim *sim)
{
    return sim->now;
}

int tt_sim_last_step(const tt_sim *sim)
{
    return sim->world->steps;
}

int tt_sim_warmup(const tt_sim *sim)
{
    return sim->world->warmup;
}

const tt_lattice *tt_sim_lattice(const tt_sim *sim)
{
    return &sim->terrain.lattice;
}

const uint8_t *tt_sim_soil(const tt_sim *sim)
{
    return sim->terrain.soil;
}

const uint8_t *tt_sim_first_soil(const tt_sim *sim)
{
    return sim->terrain.first_soil;
}

const uint8_t *tt_sim_rock(const tt_sim *sim)
{
    return sim->terrain.rock;
}

const int32_t *tt_sim_placed_at(const tt_sim *sim)
{
    return sim->terrain.placed_at;
}

const uint8_t *tt_sim_placed_by(const tt_sim *sim)
{
    return sim->terrain.placed_by;
}

float tt_sim_density(const tt_sim *sim, float x, float y, float z)
{
    return tt_terrain_density(&sim->terrain, (float[]){x, y, z});
}

float tt_sim_ground(const tt_sim *sim, float x, float y)
{
    return tt_terrain_ground(&sim->terrain, x, y);
}

void tt_sim_locate(const tt_sim *sim, const tt_point *point, float position[3])
{
    tt_point_locate(&sim->terrain, point, position);
}

int tt_sim_pheromone_count(const tt_sim *sim)
{
    return sim->field_count;
}

const char *tt_sim_pheromone_name(const tt_sim *sim, int pheromone)
{
    return sim->fields[pheromone].name;
}

int tt_sim_pheromone_find(const tt_sim *sim, const char *name)
{
    return tt_pheromone_number(sim->config, name);
}

void tt_sim_pheromone_read(const tt_sim *sim, int pheromone, float *values)
{
    const tt_lattice *lattice = &sim->terrain.lattice;
    const float *liquid = tt_layer_in_use(&sim->fields[pheromone].liquid);
    tt_lattice_pack(lattice, sizeof(float), sim->fields[pheromone].gas.values, values);
    for (int z = 0; z < lattice->nz && liquid; z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int x = 0; x < lattice->nx; x++)
                *values++ += liquid[tt_lattice_index(lattice, x, y, z)];
}

float tt_sim_pheromone_sample(const tt_sim *sim, int pheromone, const float position[3])
{
    return tt_field_sample(&sim->fields[pheromone], position);
}

int tt_sim_source_count(const tt_sim *sim)
{
    return sim->source_count;
}

tt_source_view tt_sim_source(const tt_sim *sim, int source)
{
    const tt_source *it = &sim->sources[source];
    return (tt_source_view){it->name, it->pheromone, it->to.given, it->count,
                            (const float(*)[3])it->places};
}

int tt_sim_caste_count(const tt_sim *sim)
{
    return sim->swarm.caste_count;
}

tt_caste_view tt_sim_caste(const tt_sim *sim, int caste)
{
    const tt_caste *it = &sim->swarm.castes[caste];
    return (tt_caste_view){it->name,          it->first,
                           it->common->count, it->needs.lays,
                           it->body->look,    it->body->length ? it->body->length(sim, it) : 0};
}

bool tt_sim_caste_smells(const tt_sim *sim, int caste, int pheromone)
{
    const tt_needs *needs = &sim->swarm.castes[caste].needs;
    return (needs->antennae | needs->probes) >> pheromone & 1;
}

tt_agents_view tt_sim_agents(const tt_sim *sim)
{
    const tt_bodies *all = &sim->swarm.all;
    return (tt_agents_view){all->count,      all->position[0], all->position[1], all->position[2],
                            all->heading[0], all->heading[1],  all->heading[2],  all->normal[0],
                            all->normal[1],  all->normal[2],   sim->swarm.load,  all->anchor[0],
                            all->anchor[1],  all->anchor[2],   sim->swarm.group};
}

tt_tally tt_sim_tally(const tt_sim *sim)
{
    return sim->tally;
}

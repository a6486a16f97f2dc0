#include "sim/state.h"

#include <string.h>

/* A word goes in with its place, and a zero not at all, so that what is unused adds nothing. */
static void mix(uint64_t *hash, uint32_t place, uint32_t word)
{
    if (word == 0)
        return;
    *hash = (*hash ^ ((uint64_t)place << 32 | word)) * 0x9e3779b97f4a7c15;
    *hash ^= *hash >> 29;
}

static uint32_t bits(float value)
{
    uint32_t word = 0;
    if (value != 0)
        memcpy(&word, &value, sizeof word);
    return word;
}

static void mix_lattice(uint64_t *hash, const tt_lattice *lattice, const uint8_t *soil,
                        const float *values)
{
    uint32_t place = 0;
    for (int z = 0; z < lattice->nz && (soil || values); z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int x = 0; x < lattice->nx; x++) {
                int index = tt_lattice_index(lattice, x, y, z);
                mix(hash, place++, soil ? soil[index] : bits(values[index]));
            }
}

uint64_t tt_sim_hash(const tt_sim *sim)
{
    const tt_lattice *lattice = &sim->terrain.lattice;
    const tt_bodies *all = &sim->swarm.all;
    uint64_t hash = 0;
    mix_lattice(&hash, lattice, sim->terrain.soil, NULL);
    for (int i = 0; i < sim->field_count; i++) {
        mix_lattice(&hash, lattice, NULL, tt_layer_in_use(&sim->fields[i].gas));
        mix_lattice(&hash, lattice, NULL, tt_layer_in_use(&sim->fields[i].liquid));
    }
    for (int agent = 0; agent < all->count; agent++) {
        uint32_t place = 8 * (uint32_t)agent;
        for (int axis = 0; axis < 3; axis++) {
            mix(&hash, place++, bits(all->position[axis][agent]));
            mix(&hash, place++, bits(all->heading[axis][agent]));
        }
        mix(&hash, place, (uint32_t)sim->swarm.load[agent]);
    }
    for (const tt_caste *caste = sim->swarm.castes;
         caste < sim->swarm.castes + sim->swarm.caste_count; caste++)
        for (size_t i = 0; i < (size_t)caste->common->count * caste->body->state_size; i++)
            mix(&hash, (uint32_t)i, (uint8_t)caste->body_state[i]);
    return hash;
}

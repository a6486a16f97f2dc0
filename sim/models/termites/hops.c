#include "sim/models/termites/hops.h"

#include "sim/block.h"

/* One agent's hops each wait for the last, so several agents take theirs in turn. */
enum { TOGETHER = 4 };
enum { BELOW = 4 };

/* The three coordinates share one number, as do their distances from the far borders. A step out of
 * the world borrows from a coordinate's guard bit. */
enum { FIELD_BITS = 16 };
static const uint64_t GUARDS = 0x800080008000;

typedef struct hopper {
    uint64_t place, random;
    int index, hops;
} hopper;

static uint64_t packed(int x, int y, int z)
{
    return (uint64_t)((int64_t)x + (int64_t)y * (1LL << FIELD_BITS) +
                      (int64_t)z * (1LL << 2 * FIELD_BITS));
}

static hopper set_out(const tt_sim *sim, const tt_squad *squad, int agent, int hops)
{
    int32_t *const *anchor = squad->bodies.anchor;
    int x = anchor[0][agent], y = anchor[1][agent], z = anchor[2][agent];
    tt_random random = tt_random_make(sim->seed, TT_PURPOSE('h', 'o', 'p', 's'), (uint32_t)sim->now,
                                      (uint32_t)(squad->first + agent));
    uint64_t high = tt_random_bits(&random);
    float pace = TT_CLAMP(squad->batch.pace[agent], 0.0F, 1.0F);
    return (hopper){packed(x, y, z), high << 32 | tt_random_bits(&random),
                    tt_lattice_index(&sim->terrain.lattice, x, y, z),
                    (int)((float)hops * pace + 0.5F)};
}

static void hop_together(const tt_terrain *terrain, hopper group[TOGETHER], int hops)
{
    const tt_lattice *lattice = &terrain->lattice;
    uint64_t last = GUARDS + packed(lattice->nx - 1, lattice->ny - 1, lattice->nz - 1);
    uint64_t moves[TT_FACES];
    int strides[TT_FACES];
    for (int face = 0; face < TT_FACES; face++) {
        const int *step = tt_face_steps[face];
        moves[face] = packed(step[0], step[1], step[2]);
        strides[face] = tt_lattice_index(lattice, step[0], step[1], step[2]);
    }
    for (int hop = 0; hop < hops; hop++)
        for (hopper *it = group; it < group + TOGETHER; it++) {
            /* Knuth's linear congruential generator, of which only the high bits are used. */
            it->random = it->random * 6364136223846793005U + 1442695040888963407U;
            uint64_t face = (it->random >> 32) * TT_FACES >> 32, place = it->place + moves[face];
            int inside =
                (((place + GUARDS) & (last - place) & GUARDS) == GUARDS) & (hop < it->hops);
            int32_t air = terrain->air[it->index + (strides[face] & -inside)];
            int taken = -(inside & ((air & TT_BLOCK_CENTRE) != 0) & (air != TT_BLOCK_ALL));
            it->index += strides[face] & taken;
            it->place += moves[face] & (uint64_t)(int64_t)taken;
        }
}

/* It stands on a face of soil, the floor by preference; over a mere edge, as if on a floor. */
static void settle(const tt_terrain *terrain, tt_squad *squad, int agent, const hopper *it)
{
    tt_bodies *bodies = &squad->bodies;
    int32_t air = terrain->air[it->index];
    unsigned shut = ~(unsigned)terrain->faces[it->index] & ((1U << TT_FACES) - 1);
    int face = !shut || shut >> BELOW & 1 ? BELOW : __builtin_ctz(shut);
    for (int axis = 0; axis < 3; axis++) {
        int at = (int)(it->place >> axis * FIELD_BITS & 0xffff), step = tt_face_steps[face][axis];
        bodies->anchor[axis][agent] = at;
        bodies->position[axis][agent] = (float)at + 0.5F * (float)step;
        bodies->normal[axis][agent] = (float)-step;
        bodies->heading[axis][agent] = axis == (face / 2 + 1) % 3;
    }
    bodies->rejections[agent] = air & TT_BLOCK_CENTRE && air != TT_BLOCK_ALL ? 0 : TT_LOST;
    squad->worst_rejections = TT_MAX(squad->worst_rejections, bodies->rejections[agent]);
}

void tt_hops_move(const tt_sim *sim, tt_squad *squad, int hops)
{
    squad->worst_rejections = 0;
    for (int first = 0; first < squad->bodies.count; first += TOGETHER) {
        hopper group[TOGETHER] = {0};
        int count = TT_MIN(TOGETHER, squad->bodies.count - first);
        for (int i = 0; i < count; i++)
            group[i] = set_out(sim, squad, first + i, hops);
        hop_together(&sim->terrain, group, hops);
        for (int i = 0; i < count; i++)
            settle(&sim->terrain, squad, first + i, &group[i]);
    }
}

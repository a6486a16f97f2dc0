#include "sim/models/termites/footing.h"

#include <math.h>

#include "sim/block.h"
#include "termitune/common/maths.h"

/* Air of at most this many points is a pocket. */
enum { POCKET = 40, BELOW = 4 };

/* An edge of the lattice from an air point to a solid one. */
typedef struct foothold {
    int air[3], face;
    float cost;
} foothold;

/* Makes `direction` the heading, if it is not too close to the normal. */
static bool head_along(tt_bodies *all, int agent, const float direction[3])
{
    float along = 0, square = 0, flat[3];
    for (int axis = 0; axis < 3; axis++)
        along += direction[axis] * all->normal[axis][agent];
    for (int axis = 0; axis < 3; axis++) {
        flat[axis] = direction[axis] - along * all->normal[axis][agent];
        square += flat[axis] * flat[axis];
    }
    for (int axis = 0; axis < 3 && square > 0.01F; axis++)
        all->heading[axis][agent] = flat[axis] / sqrtf(square);
    return square > 0.01F;
}

void tt_footing_new_heading(tt_sim *sim, int agent, tt_random *random)
{
    float d[3];
    do {
        for (int axis = 0; axis < 3; axis++)
            d[axis] = (float)(2 * tt_random_uniform(random) - 1);
    } while (d[0] * d[0] + d[1] * d[1] + d[2] * d[2] > 1 || !head_along(&sim->swarm.all, agent, d));
}

/* How far from the air point the surface crosses the edge; 0 if no solid lies across it. */
static float crossing(const tt_terrain *terrain, const int air[3], int face)
{
    const int *step = tt_face_steps[face];
    int x = air[0] + step[0], y = air[1] + step[1], z = air[2] + step[2];
    if (!tt_lattice_holds(&terrain->lattice, x, y, z) || !tt_terrain_solid(terrain, x, y, z) ||
        tt_terrain_solid(terrain, air[0], air[1], air[2]))
        return 0;
    int thin = terrain->soil[tt_lattice_index(&terrain->lattice, air[0], air[1], air[2])];
    int dense = terrain->soil[tt_lattice_index(&terrain->lattice, x, y, z)];
    return (TT_SURFACE - (float)thin) / (float)(dense - thin);
}

static void stand_on(tt_sim *sim, int agent, const foothold *hold, tt_random *random)
{
    tt_bodies *all = &sim->swarm.all;
    float distance = crossing(&sim->terrain, hold->air, hold->face), heading[3];
    for (int axis = 0; axis < 3; axis++) {
        int step = tt_face_steps[hold->face][axis];
        all->anchor[axis][agent] = hold->air[axis];
        all->position[axis][agent] = (float)hold->air[axis] + (float)step * distance;
        all->normal[axis][agent] = (float)-step;
    }
    all->rejections[agent] = 0;
    tt_bodies_get(all->heading, agent, heading);
    if (!head_along(all, agent, heading))
        tt_footing_new_heading(sim, agent, random);
}

static void drop(tt_sim *sim, int agent, int x, int y, int z, tt_random *random)
{
    foothold hold = {{x, y, tt_terrain_floor(&sim->terrain, x, y, z)}, BELOW, 0};
    stand_on(sim, agent, &hold, random);
}

void tt_footing_place(tt_sim *sim, int agent, const float position[3], tt_random *random)
{
    tt_cell cell = tt_lattice_cell(&sim->terrain.lattice, position);
    drop(sim, agent, cell.at[0] + (cell.part[0] >= 0.5F), cell.at[1] + (cell.part[1] >= 0.5F),
         cell.at[2] + 1, random);
    tt_footing_new_heading(sim, agent, random);
}

/* Keeps the cheapest foothold at one air point: the nearest to `aim`, plus a random `jitter`. */
static void consider(const tt_terrain *terrain, const int air[3], const float aim[3], float jitter,
                     tt_random *random, foothold *best)
{
    if (!tt_lattice_holds(&terrain->lattice, air[0], air[1], air[2]))
        return;
    int index = tt_lattice_index(&terrain->lattice, air[0], air[1], air[2]);
    if (!(terrain->air[index] & TT_BLOCK_CENTRE))
        return;
    for (unsigned shut = ~(unsigned)terrain->faces[index] & ((1U << TT_FACES) - 1); shut;
         shut &= shut - 1) {
        int face = __builtin_ctz(shut);
        float distance = crossing(terrain, air, face), cost = 0;
        /* Half-way to the surface, so that the near side of a thin wall wins over the far one. */
        for (int axis = 0; axis < 3; axis++) {
            float offset =
                (float)air[axis] + (float)tt_face_steps[face][axis] * distance / 2 - aim[axis];
            cost += offset * offset;
        }
        if (jitter > 0)
            cost += jitter * (float)tt_random_uniform(random);
        if (cost < best->cost)
            *best = (foothold){{air[0], air[1], air[2]}, face, cost};
    }
}

/* Among the points of the anchor's block that are in `allowed`. */
static foothold search_block(const tt_sim *sim, int agent, int32_t allowed, float jitter,
                             tt_random *random)
{
    const tt_bodies *all = &sim->swarm.all;
    foothold best = {.cost = INFINITY};
    float aim[3];
    for (int axis = 0; axis < 3; axis++)
        aim[axis] = all->position[axis][agent] + 0.7F * all->normal[axis][agent];
    for (; allowed; allowed &= allowed - 1) {
        int bit = __builtin_ctz((unsigned)allowed);
        const int air[3] = {all->anchor[0][agent] + bit % 3 - 1,
                            all->anchor[1][agent] + bit / 3 % 3 - 1,
                            all->anchor[2][agent] + bit / 9 - 1};
        consider(&sim->terrain, air, aim, jitter, random, &best);
    }
    return best;
}

static bool block_is_inside(const tt_lattice *lattice, const int at[3])
{
    return at[0] > 0 && at[1] > 0 && at[2] > 0 &&
           tt_lattice_holds(lattice, at[0] + 1, at[1] + 1, at[2] + 1);
}

/* The air that `reached`, in the block around `from`, leads to in the blocks beyond one of its
 * faces. It stops counting once it has `enough`. */
static int air_beyond(const tt_terrain *terrain, const int from[3], int32_t reached, int face,
                      int enough)
{
    static const int32_t low_sides[3] = {TT_BLOCK_LOW_X, TT_BLOCK_LOW_Y, TT_BLOCK_LOW_Z};
    static const int across[3] = {2, 6, 18};
    int at[3] = {from[0], from[1], from[2]}, axis = face / 2, count = 0;
    while (count < enough) {
        int32_t entered = face % 2 ? reached >> across[axis] & low_sides[axis]
                                   : (reached & low_sides[axis]) << across[axis];
        at[axis] += face % 2 ? 3 : -3;
        if (!entered || !block_is_inside(&terrain->lattice, at))
            break;
        reached = tt_block_flood(
            entered, terrain->air[tt_lattice_index(&terrain->lattice, at[0], at[1], at[2])]);
        count += __builtin_popcount((unsigned)reached);
    }
    return count;
}

/* A short cut for nearly every agent: more air than a pocket's lies in straight lines from it. */
static bool plainly_roomy(const tt_terrain *terrain, int x, int y, int z)
{
    const int at[3] = {x, y, z};
    if (!block_is_inside(&terrain->lattice, at))
        return false;
    int32_t reached =
        tt_block_flood(TT_BLOCK_CENTRE, terrain->air[tt_lattice_index(&terrain->lattice, x, y, z)]);
    int count = __builtin_popcount((unsigned)reached);
    for (int face = 0; face < TT_FACES && count <= POCKET; face++)
        count += air_beyond(terrain, at, reached, face, POCKET + 1 - count);
    return count > POCKET;
}

static bool floods_little(const tt_terrain *terrain, int x, int y, int z)
{
    const tt_lattice *lattice = &terrain->lattice;
    int found[POCKET + 1][3] = {{x, y, z}}, indices[POCKET + 1] = {0}, count = 1;
    indices[0] = tt_lattice_index(lattice, x, y, z);
    for (int next = 0; next < count; next++)
        for (int face = 0; face < TT_FACES; face++) {
            int *point = found[count], known = 0;
            for (int axis = 0; axis < 3; axis++)
                point[axis] = found[next][axis] + tt_face_steps[face][axis];
            if (!(terrain->faces[indices[next]] >> face & 1) ||
                !tt_lattice_holds(lattice, point[0], point[1], point[2]))
                continue;
            indices[count] = tt_lattice_index(lattice, point[0], point[1], point[2]);
            for (int i = 0; i < count; i++)
                known |= indices[i] == indices[count];
            count += !known;
            if (count > POCKET)
                return false;
        }
    return true;
}

static bool in_pocket(const tt_terrain *terrain, int x, int y, int z)
{
    return !plainly_roomy(terrain, x, y, z) && !tt_terrain_under_sky(terrain, x, y, z) &&
           floods_little(terrain, x, y, z);
}

static void lift_out(tt_sim *sim, int agent, tt_random *random)
{
    const tt_terrain *terrain = &sim->terrain;
    int x = sim->swarm.all.anchor[0][agent], y = sim->swarm.all.anchor[1][agent];
    int z = sim->swarm.all.anchor[2][agent];
    while (z < terrain->lattice.nz - 1 &&
           (tt_terrain_solid(terrain, x, y, z) || in_pocket(terrain, x, y, z)))
        z++;
    drop(sim, agent, x, y, z, random);
    sim->tally.rescues++;
}

void tt_footing_check_pocket(tt_sim *sim, int agent, tt_random *random)
{
    int32_t *const *anchor = sim->swarm.all.anchor;
    int x = anchor[0][agent], y = anchor[1][agent], z = anchor[2][agent];
    if (!tt_terrain_solid(&sim->terrain, x, y, z) && in_pocket(&sim->terrain, x, y, z))
        lift_out(sim, agent, random);
}

void tt_footing_recover(tt_sim *sim, int agent, tt_random *random)
{
    int32_t *const *anchor = sim->swarm.all.anchor;
    int x = anchor[0][agent], y = anchor[1][agent], z = anchor[2][agent];
    int32_t air = sim->terrain.air[tt_lattice_index(&sim->terrain.lattice, x, y, z)];
    bool buried = !(air & TT_BLOCK_CENTRE);
    /* An agent that is not buried keeps to its own side of any wall. The jitter stops it from
     * returning to the very spot where it was wedged. */
    foothold hold = buried
                        ? search_block(sim, agent, air, 0, random)
                        : search_block(sim, agent, tt_block_flood(TT_BLOCK_CENTRE, air), 3, random);
    if (!isinf(hold.cost)) {
        stand_on(sim, agent, &hold, random);
        if (!buried)
            tt_footing_new_heading(sim, agent, random);
    } else if (buried) {
        lift_out(sim, agent, random);
    } else {
        drop(sim, agent, x, y, z, random);
        sim->tally.falls += anchor[2][agent] < z;
    }
}

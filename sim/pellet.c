#include "sim/pellet.h"

#include "sim/block.h"
#include "sim/kernels/vector.h"
#include "termitune/common/maths.h"

enum { SIDE = 2 * TT_PELLET_RADIUS_MAX + 1, MOST = SIDE * SIDE * SIDE };

typedef struct share {
    int x, y, z, index;
    int weight, room, amount;
} share;

typedef struct pellet {
    int count, room;
    share shares[MOST];
} pellet;

/* Four points along x. */
typedef struct strip {
    vi weight, room;
    int x, y, z;
} strip;

enum { MOST_STRIPS = SIDE * SIDE * ((SIDE + LANES - 1) / LANES), STRIPS_A_WORD = 64 / LANES };

static vi room_at(const tt_terrain *terrain, int index, bool digging)
{
    const int32_t near = TT_BLOCK_CENTRE | TT_BLOCK_FACES;
    vi workable = ((load_int(terrain->air + index) & near) != near) &
                  (load_bytes(terrain->rock + index) == 0);
    return workable & (load_bytes(terrain->soil + index) ^ (digging ? 0 : 255));
}

/* Weighs the points around the centre by (1 - r^2/R^2)^2, and returns the number of strips. The
 * bottom and top layers never change, so that there is always a floor and a way over. */
static int weigh_strips(const tt_terrain *terrain, const float centre[3], float radius,
                        bool digging, strip *strips)
{
    const tt_lattice lattice = terrain->lattice;
    const int first[3] = {0, 0, 1}, last[3] = {lattice.nx - 1, lattice.ny - 1, lattice.nz - 2};
    int low[3], high[3], count = 0;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = TT_MAX((int)(centre[axis] - radius + 1), first[axis]);
        high[axis] = TT_MIN((int)(centre[axis] + radius), last[axis]);
    }
    float scale = 1 / (radius * radius);
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++) {
            float dy = (float)y - centre[1], dz = (float)z - centre[2];
            float across = 1 - (dy * dy + dz * dz) * scale;
            for (int x = low[0]; x <= high[0]; x += LANES) {
                vi xs = x + lane_numbers();
                vf dx = to_float(xs) - centre[0], inside = across - dx * dx * scale;
                vi room = room_at(terrain, tt_lattice_index(&lattice, x, y, z), digging);
                strips[count++] = (strip){1 + to_int(inside * inside * 1024),
                                          (inside > 0) & (xs <= high[0]) & room, x, y, z};
            }
        }
    return count;
}

/* Lists the points that can give or take soil. */
static void find_shares(const tt_terrain *terrain, const float centre[3], float radius,
                        bool digging, pellet *found)
{
    strip strips[MOST_STRIPS];
    int strip_count = weigh_strips(terrain, centre, radius, digging, strips), count = 0, room = 0;
    for (int first = 0; first < strip_count; first += STRIPS_A_WORD) {
        uint64_t points = 0;
        for (int i = 0; i < TT_MIN(STRIPS_A_WORD, strip_count - first); i++)
            points |= (uint64_t)lane_bits(strips[first + i].room > 0) << i * LANES;
        for (; points; points &= points - 1) {
            const strip *in = &strips[first + __builtin_ctzll(points) / LANES];
            int lane = __builtin_ctzll(points) % LANES, x = in->x + lane;
            int index = tt_lattice_index(&terrain->lattice, x, in->y, in->z);
            found->shares[count++] =
                (share){x, in->y, in->z, index, in->weight[lane], in->room[lane], 0};
            room += in->room[lane];
        }
    }
    found->count = count;
    found->room = room;
}

/* One round by weight among those with room. Rounding the running total hands out whole units
 * without losing any; what does not fit is returned. */
static int hand_out(pellet *found, int amount)
{
    int total = 0, so_far = 0, offered = 0, left = amount;
    for (int i = 0; i < found->count; i++)
        total += -(found->shares[i].amount < found->shares[i].room) & found->shares[i].weight;
    double unit = (double)amount / total;
    for (int i = 0; i < found->count; i++) {
        share *point = &found->shares[i];
        so_far += -(point->amount < point->room) & point->weight;
        int due = (int)(so_far * unit + 0.5);
        int taken = TT_MIN(due - offered, point->room - point->amount);
        offered = due;
        point->amount += taken;
        left -= taken;
    }
    return left;
}

static bool plan(const tt_terrain *terrain, const float centre[3], float radius, bool digging,
                 pellet *found)
{
    find_shares(terrain, centre, radius, digging, found);
    if (found->room < TT_PELLET)
        return false;
    for (int left = TT_PELLET; left > 0;)
        left = hand_out(found, left);
    return true;
}

bool tt_pellet_place(tt_terrain *terrain, const float centre[3], float radius, int32_t stamp,
                     uint8_t group)
{
    pellet found;
    if (!plan(terrain, centre, radius, false, &found))
        return false;
    for (int i = 0; i < found.count; i++) {
        const share *point = &found.shares[i];
        int before = terrain->soil[point->index];
        if (before < TT_SOLID && before + point->amount >= TT_SOLID) {
            terrain->placed_at[point->index] = stamp;
            terrain->placed_by[point->index] = group;
        }
        tt_terrain_set(terrain, point->x, point->y, point->z, before + point->amount);
    }
    return true;
}

/* Whether the point's solid neighbours stay joined, within its block, once it is air. */
static bool removable(const tt_terrain *terrain, const share *point)
{
    const tt_lattice *lattice = &terrain->lattice;
    int32_t outside = (point->x == 0 ? TT_BLOCK_LOW_X : 0) | (point->y == 0 ? TT_BLOCK_LOW_Y : 0) |
                      (point->x == lattice->nx - 1 ? TT_BLOCK_LOW_X << 2 : 0) |
                      (point->y == lattice->ny - 1 ? TT_BLOCK_LOW_Y << 6 : 0);
    int32_t solid = TT_BLOCK_ALL & ~(terrain->air[point->index] | TT_BLOCK_CENTRE | outside);
    int32_t neighbours = solid & TT_BLOCK_FACES;
    return (tt_block_flood(neighbours & -neighbours, solid) & neighbours) == neighbours;
}

static void put_back(tt_terrain *terrain, const share *shares, int count)
{
    for (const share *point = shares; point < shares + count; point++)
        tt_terrain_set(terrain, point->x, point->y, point->z,
                       terrain->soil[point->index] + point->amount);
}

bool tt_pellet_dig(tt_terrain *terrain, const float centre[3], float radius)
{
    pellet found;
    if (!plan(terrain, centre, radius, true, &found))
        return false;
    for (int i = 0; i < found.count; i++) {
        const share *point = &found.shares[i];
        int before = terrain->soil[point->index], after = before - point->amount;
        if (before >= TT_SOLID && after < TT_SOLID && !removable(terrain, point)) {
            put_back(terrain, found.shares, i);
            return false;
        }
        tt_terrain_set(terrain, point->x, point->y, point->z, after);
    }
    for (int i = 0; i < found.count; i++)
        if (terrain->soil[found.shares[i].index] < TT_SOLID)
            terrain->placed_at[found.shares[i].index] = 0;
    return true;
}

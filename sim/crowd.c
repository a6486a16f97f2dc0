#include "sim/crowd.h"

#include <math.h>
#include <string.h>

#include "termitune/common/maths.h"

#define LANES 4
#include "sim/kernels/vector.h"

/* About four columns an agent at most, and in a narrow world one more row and file of them. */
static size_t most_columns(int agents)
{
    return 8 * (size_t)agents + (size_t)4 * TT_MAX_SIDE;
}

void tt_crowd_allocate(tt_crowd *crowd, int agents, tt_arena *arena)
{
    crowd->starts = tt_arena_take_padded(arena, most_columns(agents), sizeof(int32_t));
    crowd->homes = tt_arena_take_padded(arena, (size_t)agents, sizeof(int32_t));
    crowd->sorted = tt_arena_take_padded(arena, (size_t)agents, sizeof(int32_t));
    for (int axis = 0; axis < 3; axis++)
        crowd->places[axis] = tt_arena_take_padded(arena, (size_t)agents, sizeof(float));
}

static int column_along(const tt_crowd *crowd, int axis, float place)
{
    return (int)TT_CLAMP(place * crowd->scale, 0, (float)(crowd->columns[axis] - 1));
}

void tt_crowd_index(tt_crowd *crowd, const tt_lattice *lattice, const tt_bodies *agents)
{
    float sparse = sqrtf((float)lattice->nx * (float)lattice->ny / (float)(4 * agents->count + 1));
    crowd->scale = 1 / TT_MAX(TT_MAX(crowd->reach, sparse), 1);
    crowd->columns[0] = (int)((float)lattice->nx * crowd->scale) + 1;
    crowd->columns[1] = (int)((float)lattice->ny * crowd->scale) + 1;
    int columns = crowd->columns[0] * crowd->columns[1];
    memset(crowd->starts, 0, (size_t)(columns + 1) * sizeof *crowd->starts);
    for (int i = 0; i < agents->count; i++) {
        crowd->homes[i] = column_along(crowd, 1, agents->position[1][i]) * crowd->columns[0] +
                          column_along(crowd, 0, agents->position[0][i]);
        crowd->starts[crowd->homes[i]]++;
    }
    for (int column = 0; column < columns; column++)
        crowd->starts[column + 1] += crowd->starts[column];
    for (int i = agents->count - 1; i >= 0; i--) {
        int slot = --crowd->starts[crowd->homes[i]];
        crowd->sorted[slot] = i;
        for (int axis = 0; axis < 3; axis++)
            crowd->places[axis][slot] = agents->position[axis][i];
    }
}

static tt_sighting sight(const tt_crowd *crowd, int slot, const float from[3])
{
    float dx = crowd->places[0][slot] - from[0], dy = crowd->places[1][slot] - from[1];
    float dz = crowd->places[2][slot] - from[2];
    return (tt_sighting){{dx, dy, dz}, dx * dx + dy * dy + dz * dz, crowd->sorted[slot]};
}

int tt_crowd_near(const tt_crowd *crowd, int agent, const float position[3], float radius,
                  tt_sighting seen[TT_CROWD_MOST])
{
    int west = column_along(crowd, 0, position[0] - radius);
    int east = column_along(crowd, 0, position[0] + radius);
    int north = column_along(crowd, 1, position[1] + radius), count = 0;
    for (int row = column_along(crowd, 1, position[1] - radius); row <= north; row++) {
        const int32_t *starts = crowd->starts + (ptrdiff_t)row * crowd->columns[0];
        for (int i = starts[west]; i < starts[east + 1] && count < TT_CROWD_MOST; i++) {
            tt_sighting other = seen[count] = sight(crowd, i, position);
            count += (other.square < radius * radius) & (other.agent != agent);
        }
    }
    return count;
}

/* The search for the nearest agent ahead, a vector of slots at a time. */
typedef struct lookout {
    const float *position, *heading;
    float reach; /* squared */
    int agent;
    vf least; /* the square distance of each lane's nearest */
    vi slot, near;
} lookout;

INLINE void look(const tt_crowd *crowd, lookout *it, int first, int end)
{
    vf dx = load(crowd->places[0] + first) - it->position[0];
    vf dy = load(crowd->places[1] + first) - it->position[1];
    vf dz = load(crowd->places[2] + first) - it->position[2];
    vf square = dx * dx + dy * dy + dz * dz;
    vi slot = first + lane_numbers();
    vi near = (square < it->reach) & (load_int(crowd->sorted + first) != it->agent) & (slot < end);
    vi ahead = dx * it->heading[0] + dy * it->heading[1] + dz * it->heading[2] > 0;
    vi nearer = near & ahead & (square < it->least);
    it->least = pick(nearer, square, it->least);
    it->slot = pick_int(nearer, slot, it->slot);
    it->near -= near;
}

static int sum_of(vi v)
{
    return v[0] + v[1] + v[2] + v[3];
}

/* Returns false in a pile-up, where only the first TT_CROWD_MOST may count. */
INLINE bool look_around(const tt_crowd *crowd, lookout *it, float radius)
{
    int west = column_along(crowd, 0, it->position[0] - radius);
    int east = column_along(crowd, 0, it->position[0] + radius);
    int north = column_along(crowd, 1, it->position[1] + radius);
    for (int row = column_along(crowd, 1, it->position[1] - radius); row <= north; row++) {
        const int32_t *starts = crowd->starts + (ptrdiff_t)row * crowd->columns[0];
        int first = starts[west], end = starts[east + 1];
        /* Also in empty columns, so that the CPU seldom has a branch to guess. */
        look(crowd, it, first, end);
        while ((first += LANES) < end && sum_of(it->near) <= TT_CROWD_MOST)
            look(crowd, it, first, end);
    }
    return sum_of(it->near) <= TT_CROWD_MOST;
}

static bool ahead_in_pile(const tt_crowd *crowd, const lookout *it, float radius, float offset[3])
{
    tt_sighting seen[TT_CROWD_MOST];
    int count = tt_crowd_near(crowd, it->agent, it->position, radius, seen);
    float least = INFINITY;
    for (const tt_sighting *other = seen; other < seen + count; other++) {
        const float *to = other->offset;
        if (to[0] * it->heading[0] + to[1] * it->heading[1] + to[2] * it->heading[2] > 0 &&
            other->square < least) {
            least = other->square;
            memcpy(offset, to, sizeof other->offset);
        }
    }
    return !isinf(least);
}

bool tt_crowd_ahead(const tt_crowd *crowd, int agent, const float position[3],
                    const float heading[3], float radius, float offset[3])
{
    lookout it = {position, heading, radius * radius, agent, splat(INFINITY), {0}, {0}};
    if (!look_around(crowd, &it, radius))
        return ahead_in_pile(crowd, &it, radius, offset);
    float least = TT_MIN(TT_MIN(it.least[0], it.least[1]), TT_MIN(it.least[2], it.least[3]));
    if (isinf(least))
        return false;
    vi slots = pick_int(it.least == least, it.slot, INT32_MAX + (vi){0});
    int slot = TT_MIN(TT_MIN(slots[0], slots[1]), TT_MIN(slots[2], slots[3]));
    memcpy(offset, sight(crowd, slot, position).offset, 3 * sizeof(float));
    return true;
}

void tt_crowd_centre(const tt_crowd *crowd, const float position[3], float radius, uint32_t phase,
                     float offset[3])
{
    int west = column_along(crowd, 0, position[0] - radius);
    int east = column_along(crowd, 0, position[0] + radius);
    int south = column_along(crowd, 1, position[1] - radius);
    int north = column_along(crowd, 1, position[1] + radius), total = 0;
    for (int row = south; row <= north; row++) {
        const int32_t *starts = crowd->starts + (ptrdiff_t)row * crowd->columns[0];
        total += starts[east + 1] - starts[west];
    }
    int stride = TT_MAX(total - 1, 0) / TT_CROWD_SAMPLE + 1, skip = (int)(phase % (uint32_t)stride);
    float x = 0, y = 0, z = 0, count = 0;
    for (int row = south; row <= north; row++) {
        const int32_t *starts = crowd->starts + (ptrdiff_t)row * crowd->columns[0];
        int i = starts[west] + skip;
        for (; i < starts[east + 1]; i += stride) {
            tt_sighting other = sight(crowd, i, position);
            float near = (float)((other.square < radius * radius) & (other.square > 0));
            x += near * other.offset[0];
            y += near * other.offset[1];
            z += near * other.offset[2];
            count += near;
        }
        skip = i - starts[east + 1];
    }
    count = TT_MAX(count, 1);
    offset[0] = x / count;
    offset[1] = y / count;
    offset[2] = z / count;
}

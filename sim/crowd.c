#include "sim/crowd.h"

#include <math.h>
#include <string.h>

#include "common/maths.h"

/* About four columns an agent at most, and in a narrow world one more row and file of them. */
static size_t most_columns(int agents)
{
    return 8 * (size_t)agents + (size_t)4 * TT_MAX_SIDE;
}

void tt_crowd_allocate(tt_crowd *crowd, int agents, tt_arena *arena)
{
    crowd->starts = tt_arena_take(arena, most_columns(agents), sizeof(int32_t));
    crowd->homes = tt_arena_take(arena, (size_t)agents, sizeof(int32_t));
    crowd->sorted = tt_arena_take(arena, (size_t)agents, sizeof(tt_neighbour));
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
    for (int i = agents->count - 1; i >= 0; i--)
        crowd->sorted[--crowd->starts[crowd->homes[i]]] = (tt_neighbour){
            {agents->position[0][i], agents->position[1][i], agents->position[2][i]}, i};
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
            const tt_neighbour *other = &crowd->sorted[i];
            float dx = other->position[0] - position[0], dy = other->position[1] - position[1];
            float dz = other->position[2] - position[2], square = dx * dx + dy * dy + dz * dz;
            seen[count] = (tt_sighting){{dx, dy, dz}, square, other->agent};
            count += (square < radius * radius) & (other->agent != agent);
        }
    }
    return count;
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
            const float *other = crowd->sorted[i].position;
            float dx = other[0] - position[0], dy = other[1] - position[1];
            float dz = other[2] - position[2], square = dx * dx + dy * dy + dz * dz;
            float near = (float)((square < radius * radius) & (square > 0));
            x += near * dx;
            y += near * dy;
            z += near * dz;
            count += near;
        }
        skip = i - starts[east + 1];
    }
    count = TT_MAX(count, 1);
    offset[0] = x / count;
    offset[1] = y / count;
    offset[2] = z / count;
}

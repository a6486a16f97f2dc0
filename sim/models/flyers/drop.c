#include "sim/models/flyers/drop.h"

#include <math.h>

static int pile(tt_terrain *terrain, const tt_drop *drop, int x, int y, int amount)
{
    const tt_lattice *lattice = &terrain->lattice;
    int left = amount;
    /* The solid point under the floor may not be full yet. */
    int z = tt_terrain_floor(terrain, x, y, (int)(drop->from[2] + 0.5F)) - 1;
    for (z = TT_MAX(z, 1); left > 0 && z < lattice->nz - 1; z++) {
        int index = tt_lattice_index(lattice, x, y, z), before = terrain->soil[index];
        int part = TT_MIN(left, TT_PELLET - before);
        if (part == 0)
            continue;
        tt_terrain_set(terrain, x, y, z, before + part);
        left -= part;
        if (before < TT_SOLID && before + part >= TT_SOLID) {
            terrain->placed_at[index] = drop->stamp;
            terrain->placed_by[index] = drop->group;
        }
    }
    return amount - left;
}

/* The length that [low, low + size] shares with [column, column + 1]. */
static float overlap(float low, float size, int column)
{
    return TT_MIN(low + size, (float)column + 1) - TT_MAX(low, (float)column);
}

int tt_drop_land(tt_terrain *terrain, const tt_drop *drop)
{
    const int sides[2] = {terrain->lattice.nx, terrain->lattice.ny};
    float size = drop->size, low[2];
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        float centre = drop->from[axis] + 0.5F; /* counted from the first column's edge */
        low[axis] = drop->snap ? floorf(centre / size) * size : centre - size / 2;
        first[axis] = (int)TT_MAX(low[axis], 0);
        last[axis] = TT_MIN((int)(low[axis] + size), sides[axis] - 1);
    }
    /* Rounding the running sum keeps the whole cube's volume right. */
    float due = 0;
    int given = 0, added = 0;
    for (int y = first[1]; y <= last[1]; y++)
        for (int x = first[0]; x <= last[0]; x++) {
            due += overlap(low[0], size, x) * overlap(low[1], size, y) * size * TT_PELLET;
            int amount = (int)(due + 0.5F) - given;
            given += amount;
            added += amount > 0 ? pile(terrain, drop, x, y, amount) : 0;
        }
    return added;
}

/* The cheapest ways through a grid, from face to face (Dijkstra's method). */
#ifndef TT_FORMATS_SHAPES_PATHS_H
#define TT_FORMATS_SHAPES_PATHS_H

#include <stdbool.h>
#include <stdint.h>

#include "common/arena.h"

enum { TT_PATH_START = -1, TT_PATH_NONE = -2 };

typedef struct tt_paths {
    int32_t *before; /* for each point, the one from which it is reached, or one of the above */
    int32_t *order;  /* the points that are reached, the cheapest first */
    size_t count;
} tt_paths;

/* The points beside `index` in a grid of the order (z, y, x). Returns how many there are. */
int tt_grid_neighbours(const int size[3], int index, int beside[6]);

/* Entering a point costs `costs`, where 0 is a wall, and ways begin wherever `starts` is set. If
 * the arena fails, no point is reached. */
tt_paths tt_paths_find(const int size[3], const uint16_t *costs, const bool *starts,
                       tt_arena *arena);

#endif

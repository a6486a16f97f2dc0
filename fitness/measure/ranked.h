/* How concentrated a map of the floor is. */
#ifndef TT_FITNESS_MEASURE_RANKED_H
#define TT_FITNESS_MEASURE_RANKED_H

#include <stdlib.h>

static inline int tt_larger_first(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a < b) - (a > b);
}

/* Puts the map's values above 0 into `ranked`, the largest first, and returns how many. */
static inline int tt_rank(const float *map, int cells, float *ranked)
{
    int count = 0;
    for (int i = 0; i < cells; i++)
        if (map[i] > 0)
            ranked[count++] = map[i];
    qsort(ranked, (size_t)count, sizeof *ranked, tt_larger_first);
    return count;
}

#endif

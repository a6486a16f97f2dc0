#include "termitune/fitness/spread.h"

#include <math.h>
#include <stdlib.h>

#include "termitune/common/maths.h"

static int larger_first(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a < b) - (a > b);
}

int tt_spread_rank(const float *map, int cells, float *ranked)
{
    int count = 0;
    for (int i = 0; i < cells; i++)
        if (map[i] > 0)
            ranked[count++] = map[i];
    qsort(ranked, (size_t)count, sizeof *ranked, larger_first);
    return count;
}

static int west_first(const void *first, const void *second)
{
    const double *a = first, *b = second;
    int axis = a[0] == b[0];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* The places are in order of x, so the search can stop early on either side. */
static double nearest_distance(double (*places)[2], int count, int from)
{
    double least = INFINITY;
    for (int way = -1; way <= 1; way += 2)
        for (int i = from + way; i >= 0 && i < count; i += way) {
            double dx = places[i][0] - places[from][0], dy = places[i][1] - places[from][1];
            if (dx * dx > least)
                break;
            least = TT_MIN(least, dx * dx + dy * dy);
        }
    return sqrt(least);
}

double tt_spread_spacing(double (*places)[2], int count, double *deviation)
{
    qsort(places, (size_t)count, sizeof *places, west_first);
    double sum = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        double distance = nearest_distance(places, count, i);
        sum += distance;
        squares += distance * distance;
    }
    double mean = sum / count;
    if (deviation)
        *deviation = sqrt(TT_MAX(squares / count - mean * mean, 0));
    return mean;
}

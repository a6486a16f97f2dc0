#include "termitune/fitness/network.h"

#include <math.h>

#include "fitness/measure/span.h"

enum { PATCH = TT_FIRST_FREE_MARK, COUNTED, JUNCTION };
enum { SHORTEST_STRETCH = 8 };

/* The eight neighbours in turn; the even ones share a side. */
static int neighbour(const tt_marks *floor, int index, int turn)
{
    static const int x[8] = {1, 1, 0, -1, -1, -1, 0, 1}, y[8] = {0, 1, 1, 1, 0, -1, -1, -1};
    return index + x[turn % 8] + y[turn % 8] * floor->row;
}

static bool is_centre(const tt_marks *floor, int index, int turn)
{
    return floor->at[neighbour(floor, index, turn)] == TT_CENTRE;
}

static int count_neighbours(const tt_marks *floor, int index)
{
    int count = 0;
    for (int turn = 0; turn < 8; turn++)
        count += is_centre(floor, index, turn);
    return count;
}

static void replace(tt_marks *floor, uint8_t from, uint8_t to)
{
    for (int index = 0; (index = tt_marks_next(floor, index, from)) >= 0;)
        floor->at[index] = to;
}

static void mark_dense(tt_marks *floor, const float *map, double threshold)
{
    tt_marks_set_all(floor, TT_AIR);
    for (int index = 0; index < floor->plane; index++) {
        if (floor->at[index] == TT_BORDER)
            continue;
        double sum = map[index];
        for (int turn = 0; turn < 8; turn++)
            sum += map[neighbour(floor, index, turn)];
        if (sum > 9 * threshold)
            floor->at[index] = PATCH;
    }
}

/* Whether the neighbours stay joined without this cell, and it is not the end of a line. */
static bool is_spare(const tt_marks *floor, int index)
{
    int groups = 0;
    for (int turn = 0; turn < 8; turn += 2)
        groups += !is_centre(floor, index, turn) &&
                  (is_centre(floor, index, turn + 1) || is_centre(floor, index, turn + 2));
    return groups == 1 && count_neighbours(floor, index) > 1;
}

void tt_network_thin(tt_marks *floor)
{
    static const int sides[4] = {0, 4, 2, 6};
    for (int round = 0, idle = 0; idle < 4; round++) {
        int count = 0;
        for (int index = 0; (index = tt_marks_next(floor, index + 1, TT_CENTRE)) >= 0;)
            if (!is_centre(floor, index, sides[round % 4]) && is_spare(floor, index))
                floor->queue[count++] = index;
        tt_marks_paint(floor, count, TT_VERGE);
        idle = count > 0 ? 0 : idle + 1;
    }
}

int tt_network_find(tt_marks *floor, const float *map, double threshold, double range)
{
    double total = 0;
    for (int index = 0; index < floor->plane; index++)
        total += map[index];
    mark_dense(floor, map, threshold);
    int mills = 0;
    for (int index = 0; (index = tt_marks_next(floor, index, PATCH)) >= 0;) {
        int count = tt_marks_fill(floor, index, TT_BY_CORNERS, TT_CENTRE);
        tt_spot cell = tt_marks_spot(floor, index);
        tt_span span = tt_span_at((float)cell.x, (float)cell.y);
        double held = 0;
        for (int i = 0; i < count; i++) {
            cell = tt_marks_spot(floor, floor->queue[i]);
            tt_span_add(&span, (float)cell.x, (float)cell.y);
            held += map[floor->queue[i]];
        }
        /* Averaging widened it by a cell on each side. */
        if (tt_span_diameter(&span) - 2 < range) {
            tt_marks_paint(floor, count, TT_AIR);
            mills += held >= total / 20;
        }
    }
    tt_network_thin(floor);
    return mills;
}

double tt_network_length(const tt_marks *floor)
{
    int straight = 0, diagonal = 0;
    for (int index = 0; (index = tt_marks_next(floor, index + 1, TT_CENTRE)) >= 0;)
        for (int turn = 0; turn < 4; turn += 2) {
            straight += is_centre(floor, index, turn);
            diagonal += is_centre(floor, index, turn + 1) && !is_centre(floor, index, turn) &&
                        !is_centre(floor, index, turn + 2);
        }
    return straight + sqrt(2) * diagonal;
}

int tt_network_stretches(tt_marks *floor)
{
    int junctions = 0, stretches = 0;
    for (int index = 0; (index = tt_marks_next(floor, index + 1, TT_CENTRE)) >= 0;)
        if (count_neighbours(floor, index) > 2)
            floor->queue[junctions++] = index;
    tt_marks_paint(floor, junctions, JUNCTION);
    for (int index = 0; (index = tt_marks_next(floor, index, TT_CENTRE)) >= 0;)
        stretches += tt_marks_fill(floor, index, TT_BY_CORNERS, COUNTED) >= SHORTEST_STRETCH;
    replace(floor, COUNTED, TT_CENTRE);
    replace(floor, JUNCTION, TT_CENTRE);
    return stretches;
}

#include "fitness/scores/gallery_coverage/route.h"

#include <math.h>
#include <string.h>

#include "termitune/fitness/terms.h"

/* A walker may go round an obstacle this many cells from the centre line. */
enum { LEEWAY = 2 };
enum { STRAY_FROM = 7, STRAY_TO = 12 };
enum { PART = TT_FIRST_FREE_MARK };

static const float least_headroom = 1.2f;
/* How far above or below its level the route may have moved. */
static const float most_shift = 2.5f;

tt_status tt_route_start(tt_route *route, const tt_scoring *scoring, tt_error *error)
{
    TT_TRY(tt_marks_of_floor(scoring, &route->floor, error));
    size_t cells = (size_t)route->floor->plane;
    route->level = tt_scoring_scratch(scoring, cells, sizeof *route->level);
    route->distance = tt_scoring_scratch(scoring, cells, sizeof *route->distance);
    route->gaps = tt_scoring_scratch(scoring, cells, sizeof *route->gaps);
    route->region = tt_scoring_scratch(scoring, cells, sizeof *route->region);
    route->votes = tt_scoring_scratch(scoring, cells, sizeof *route->votes);
    route->reached = tt_scoring_scratch(scoring, cells, sizeof *route->reached);
    route->cells = tt_scoring_scratch(scoring, cells, sizeof *route->cells);
    return TT_OK;
}

/* How far the surface lies from an air point towards a solid neighbour. */
static float to_surface(uint8_t air, uint8_t solid)
{
    return (TT_SOLID - 0.5f - (float)air) / (float)(solid - air);
}

tt_gap tt_gap_find(const tt_sim *sim, tt_spot cell, float level, float headroom)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *column = tt_sim_soil(sim) + tt_lattice_index(lattice, cell.x, cell.y, 0);
    int plane = lattice->plane;
    tt_gap best = {0};
    float least = most_shift, walker = level + 1;
    for (int low = 1, high; low < lattice->nz; low = high + 1) {
        high = low;
        if (column[low * plane] >= TT_SOLID || column[(low - 1) * plane] < TT_SOLID)
            continue;
        while (high + 1 < lattice->nz && column[(high + 1) * plane] < TT_SOLID)
            high++;
        float bottom = (float)low - to_surface(column[low * plane], column[(low - 1) * plane]);
        float top = high + 1 == lattice->nz ? INFINITY
                                            : (float)high + to_surface(column[high * plane],
                                                                       column[(high + 1) * plane]);
        float shift = TT_MAX(bottom - walker, walker - top);
        if (top - bottom >= headroom && shift < least) {
            least = shift;
            best = (tt_gap){true, low, high, top - bottom};
        }
    }
    return best;
}

static void measure_distances(tt_route *route)
{
    tt_marks *floor = route->floor;
    int count = 0;
    for (int index = 0; index < floor->plane; index++) {
        route->distance[index] = floor->at[index] == TT_CENTRE ? 0 : INT32_MAX;
        if (floor->at[index] == TT_CENTRE)
            floor->queue[count++] = index;
    }
    route->count = count;
    memcpy(route->cells, floor->queue, (size_t)count * sizeof *route->cells);
    for (int done = 0; done < count && route->distance[floor->queue[done]] < STRAY_TO; done++)
        for (int i = 0, index = floor->queue[done]; i < TT_BY_CORNERS; i++) {
            int next = index + floor->steps[i];
            if (floor->at[next] != TT_BORDER && route->distance[next] == INT32_MAX) {
                route->distance[next] = route->distance[index] + 1;
                route->level[next] = route->level[index];
                floor->queue[count++] = next;
            }
        }
}

/* Beside a gallery only covered ground counts, or a plug could be passed on the outside. */
static bool is_walkable(const tt_route *route, int index)
{
    if (!route->gaps[index].found)
        return false;
    if (isfinite(route->gaps[index].headroom))
        return true;
    for (int i = 0; i < TT_BY_CORNERS; i++) {
        int next = index + route->floor->steps[i];
        if (route->distance[next] == 0 && isinf(route->gaps[next].headroom))
            return true;
    }
    return false;
}

static void fill_region(tt_route *route, int start, int region)
{
    tt_marks *floor = route->floor;
    int count = 0;
    route->region[floor->queue[count++] = start] = region;
    for (int done = 0; done < count; done++)
        for (int i = 0, index = floor->queue[done]; i < TT_BY_FACES; i++) {
            int next = index + floor->steps[i];
            const tt_gap *here = &route->gaps[index], *there = &route->gaps[next];
            if (!route->region[next] && is_walkable(route, next) && here->low <= there->high &&
                there->low <= here->high)
                route->region[floor->queue[count++] = next] = region;
        }
}

void tt_route_survey(tt_route *route, const tt_sim *sim)
{
    measure_distances(route);
    for (int index = 0; index < route->floor->plane; index++) {
        route->region[index] = route->votes[index] = 0;
        route->reached[index] = false;
        route->gaps[index] = route->distance[index] <= LEEWAY
                                 ? tt_gap_find(sim, tt_marks_spot(route->floor, index),
                                               route->level[index], least_headroom)
                                 : (tt_gap){0};
    }
    for (int i = 0; i < route->count; i++)
        if (!route->region[route->cells[i]] && route->gaps[route->cells[i]].found)
            fill_region(route, route->cells[i], i + 1);
}

static bool is_near_region(const tt_route *route, int index, int region)
{
    const tt_marks *floor = route->floor;
    tt_spot at = tt_marks_spot(floor, index);
    for (int y = TT_MAX(at.y - LEEWAY, 0); y <= TT_MIN(at.y + LEEWAY, floor->ny - 1); y++)
        for (int x = TT_MAX(at.x - LEEWAY, 0); x <= TT_MIN(at.x + LEEWAY, floor->nx - 1); x++)
            if (route->region[tt_marks_index(floor, x, y, 0)] == region)
                return true;
    return false;
}

/* Of the part of the route that is in the queue, the cells by its largest region. */
static int count_reached(tt_route *route, int count)
{
    const int32_t *part = route->floor->queue;
    int largest = 0, reached = 0;
    for (int i = 0; i < count; i++) {
        int region = route->region[part[i]];
        if (region && ++route->votes[region] > route->votes[largest])
            largest = region;
    }
    for (int i = 0; i < count && largest; i++) {
        route->votes[route->region[part[i]]] = 0;
        route->reached[part[i]] = route->region[part[i]] == largest;
        reached += is_near_region(route, part[i], largest);
    }
    return reached;
}

double tt_route_reach(tt_route *route)
{
    tt_marks *floor = route->floor;
    int reached = 0;
    for (int index = 0; (index = tt_marks_next(floor, index, TT_CENTRE)) >= 0;)
        reached += count_reached(route, tt_marks_fill(floor, index, TT_BY_CORNERS, PART));
    for (int i = 0; i < route->count; i++)
        floor->at[route->cells[i]] = TT_CENTRE;
    return tt_share(reached, route->count);
}

static bool has_overhang(const tt_sim *sim, tt_spot cell)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *column = tt_sim_soil(sim) + tt_lattice_index(lattice, cell.x, cell.y, 0);
    /* Burrows under the first ground are where the soil came from, and no roof. */
    int lowest = (int)tt_sim_ground(sim, (float)cell.x, (float)cell.y) + 2;
    for (int z = lowest; z < lattice->nz; z++)
        if (column[z * lattice->plane] >= TT_SOLID && column[(z - 1) * lattice->plane] < TT_SOLID)
            return true;
    return false;
}

double tt_route_stray_roof(const tt_route *route, const tt_sim *sim)
{
    /* In a dense network the floor that is furthest from the route has to do. */
    int furthest = 0, cells = 0, roofed = 0;
    for (int index = 0; index < route->floor->plane; index++)
        if (route->distance[index] <= STRAY_TO)
            furthest = TT_MAX(furthest, route->distance[index]);
    for (int index = 0; index < route->floor->plane; index++)
        if (route->distance[index] >= TT_MIN(furthest, STRAY_FROM) &&
            route->distance[index] <= STRAY_TO) {
            cells++;
            roofed += has_overhang(sim, tt_marks_spot(route->floor, index));
        }
    return tt_share(roofed, cells);
}

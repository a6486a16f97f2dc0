#include "fitness/scores/gallery_coverage/outlets.h"

#include <math.h>
#include <stdlib.h>

#include "termitune/fitness/terms.h"

enum { FLOODED = TT_FIRST_MARK };

/* A mouth lies within so many cells of its end, and leads to so many cells of open ground, with a
 * climb of no more than so many. A pinhole, a slit or a skylight is none. */
enum { MOUTH_REACH = 4, OPEN_GROUND = 20, MOST_CLIMB = 2 };

/* A mouth may be a little lower than its gallery must be, but is more than one cell high. */
static const float least_mouth = 1.05f;

/* A shorter branch is a wrinkle in the traffic, and need not lead anywhere. */
enum { SHORTEST_BRANCH = 8 };

tt_status tt_outlets_start(tt_outlets *outlets, const tt_scoring *scoring, tt_error *error)
{
    TT_TRY(tt_marks_of_world(scoring, &outlets->marks, error));
    size_t cells = (size_t)outlets->marks->plane;
    outlets->origin = tt_scoring_scratch(scoring, (size_t)outlets->marks->count, sizeof(int32_t));
    outlets->highest = tt_scoring_scratch(scoring, cells, sizeof(int32_t));
    outlets->to_sky = tt_scoring_scratch(scoring, cells, sizeof(int32_t));
    outlets->walked = tt_scoring_scratch(scoring, cells, sizeof(tt_gap));
    return TT_OK;
}

/* The world's grid is the floor's, layer upon layer, with a layer of border below. */
static int point_of(const tt_marks *marks, int cell, int z)
{
    return cell + (z + 1) * marks->plane;
}

static void survey_columns(tt_outlets *outlets)
{
    const tt_marks *marks = outlets->marks;
    for (int cell = 0; cell < marks->plane; cell++) {
        int z = marks->nz - 1;
        while (z >= 0 && marks->at[point_of(marks, cell, z)] != TT_SOIL)
            z--;
        outlets->highest[cell] = z;
        outlets->to_sky[cell] = 0;
    }
}

/* Open cells take part too, so that the mouth of a tunnel is not taken for a missing wall. */
static int seed(tt_outlets *outlets, const tt_route *route)
{
    tt_marks *marks = outlets->marks;
    int count = 0;
    for (const int32_t *cell = route->cells; cell < route->cells + route->count; cell++) {
        const tt_gap *gap = &route->gaps[*cell];
        for (int z = gap->low; gap->found && z <= gap->high; z++) {
            int point = marks->queue[count++] = point_of(marks, *cell, z);
            marks->at[point] = FLOODED;
            outlets->origin[point] = *cell;
        }
    }
    return count;
}

void tt_outlets_find(tt_outlets *outlets, const tt_route *route, const tt_sim *sim)
{
    tt_marks *marks = outlets->marks;
    tt_marks_load(marks, sim);
    survey_columns(outlets);
    int count = seed(outlets, route);
    for (int done = 0; done < count; done++) {
        int point = marks->queue[done], origin = outlets->origin[point];
        for (int face = 0; face < TT_BY_FACES; face++) {
            int next = point + marks->steps[face];
            if (marks->at[next] != TT_AIR)
                continue;
            if (next / marks->plane - 1 > outlets->highest[next % marks->plane]) {
                outlets->to_sky[origin]++;
                continue;
            }
            marks->at[marks->queue[count++] = next] = FLOODED;
            outlets->origin[next] = origin;
        }
    }
}

/* The number of a cell's neighbours on the route besides `last`; `next` gets one of them. */
static int ways_on(const tt_marks *floor, int cell, int last, int *next)
{
    int ways = 0;
    for (int i = 0; i < 9; i++) {
        int other = cell + i % 3 - 1 + (i / 3 - 1) * floor->row;
        if (other != cell && other != last && floor->at[other] == TT_CENTRE) {
            *next = other;
            ways++;
        }
    }
    return ways;
}

double tt_outlets_walled(const tt_outlets *outlets, const tt_route *route, int cell)
{
    int next = 0;
    if (ways_on(route->floor, cell, cell, &next) <= 1)
        return 1;
    const tt_gap *gap = &route->gaps[cell];
    return 1 - tt_ramp(outlets->to_sky[cell], 0, gap->high - gap->low + 1);
}

static bool ends_a_branch(const tt_marks *floor, int cell)
{
    for (int length = 0, last = cell, next = 0; length < SHORTEST_BRANCH; length++) {
        int ways = ways_on(floor, cell, last, &next);
        if (ways != 1)
            return ways == 0 && length > 0;
        last = cell;
        cell = next;
    }
    return true;
}

/* A walk from the route's cells around one of its ends. */
typedef struct way_out {
    tt_outlets *outlets;
    const tt_route *route;
    tt_spot end;
    int reach;
    int count; /* of the cells walked, which are in the queue of the outlets' marks */
} way_out;

static bool is_by_end(const way_out *way, int cell)
{
    tt_spot at = tt_marks_spot(way->route->floor, cell);
    return abs(at.x - way->end.x) <= way->reach && abs(at.y - way->end.y) <= way->reach;
}

/* The walk must not go back along the gallery to another end. */
static bool leads_outwards(const way_out *way, int cell, tt_gap gap)
{
    const tt_marks *marks = way->outlets->marks;
    int point = point_of(marks, cell, gap.low);
    return marks->at[point] != FLOODED || is_by_end(way, way->outlets->origin[point]);
}

static void enter(way_out *way, int cell, tt_gap gap)
{
    way->outlets->walked[way->outlets->marks->queue[way->count++] = cell] = gap;
}

static float ground_at(const tt_sim *sim, tt_spot cell)
{
    return tt_sim_ground(sim, (float)cell.x, (float)cell.y);
}

/* `level` and `highest` count from the first ground, so that the walk follows a hill. */
static bool gets_out(way_out *way, const tt_sim *sim, float level, float highest)
{
    const tt_marks *floor = way->route->floor;
    const tt_gap *walked = way->outlets->walked;
    for (int done = 0, open = 0; done < way->count; done++) {
        int cell = way->outlets->marks->queue[done];
        if ((open += isinf(walked[cell].headroom) != 0) >= OPEN_GROUND)
            return true;
        for (int side = 0; side < 4; side++) {
            int next = cell + (side & 1 ? 1 : -1) * (side & 2 ? floor->row : 1);
            if (floor->at[next] == TT_BORDER)
                return true;
            if (walked[next].found)
                continue;
            tt_spot at = tt_marks_spot(floor, next);
            tt_gap gap = tt_gap_find(sim, at, ground_at(sim, at) + level, least_mouth);
            if (gap.found && gap.low <= walked[cell].high && walked[cell].low <= gap.high &&
                (float)gap.low <= ground_at(sim, at) + highest && leads_outwards(way, next, gap))
                enter(way, next, gap);
        }
    }
    return false;
}

/* Only what is joined to the gallery counts, and not the open ground behind a cap. */
static bool has_mouth_near(tt_outlets *outlets, const tt_route *route, const tt_sim *sim, int end,
                           int reach)
{
    way_out way = {outlets, route, tt_marks_spot(route->floor, end), reach, 0};
    float level = route->level[end] - ground_at(sim, way.end), highest = level;
    for (const int32_t *cell = route->cells; cell < route->cells + route->count; cell++)
        if (route->reached[*cell] && is_by_end(&way, *cell)) {
            enter(&way, *cell, route->gaps[*cell]);
            float ground = ground_at(sim, tt_marks_spot(route->floor, *cell));
            highest = TT_MAX(highest, (float)route->gaps[*cell].low - ground);
        }
    bool found = gets_out(&way, sim, level, highest + MOST_CLIMB + 0.01f);
    for (int i = 0; i < way.count; i++)
        outlets->walked[outlets->marks->queue[i]].found = false;
    return found;
}

double tt_outlets_open_ends(tt_outlets *outlets, const tt_route *route, const tt_sim *sim)
{
    int ends = 0, open = 0;
    for (const int32_t *cell = route->cells; cell < route->cells + route->count; cell++)
        if (ends_a_branch(route->floor, *cell)) {
            ends++;
            open += has_mouth_near(outlets, route, sim, *cell, MOUTH_REACH);
        }
    if (ends == 0 && route->count > 0)
        return has_mouth_near(outlets, route, sim, route->cells[0], TT_MAX_SIDE);
    return tt_share(open, ends);
}

#include "fitness/scores/gallery_coverage/outlets.h"

#include "termitune/fitness/terms.h"

enum { FLOODED = TT_FIRST_MARK };

/* A mouth lies within so many cells of its end, and has at least so many faces. */
enum { MOUTH_REACH = 4, LEAST_MOUTH = 2 };

/* A shorter branch is a wrinkle in the traffic, and need not lead anywhere. */
enum { SHORTEST_BRANCH = 8 };

tt_status tt_outlets_start(tt_outlets *outlets, const tt_scoring *scoring, tt_error *error)
{
    TT_TRY(tt_marks_of_world(scoring, &outlets->marks, error));
    size_t cells = (size_t)outlets->marks->plane;
    outlets->origin = tt_scoring_scratch(scoring, (size_t)outlets->marks->count, sizeof(int32_t));
    outlets->highest = tt_scoring_scratch(scoring, cells, sizeof(int32_t));
    outlets->to_sky = tt_scoring_scratch(scoring, cells, sizeof(int32_t));
    outlets->to_edge = tt_scoring_scratch(scoring, cells, sizeof(int32_t));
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
        outlets->to_sky[cell] = outlets->to_edge[cell] = 0;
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
            outlets->to_edge[origin] += marks->at[next] == TT_BORDER;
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

/* Only what is joined to the gallery counts, and not the open ground behind a cap. */
static bool has_mouth_near(const tt_outlets *outlets, const tt_route *route, int cell, int reach)
{
    const tt_marks *floor = route->floor;
    tt_spot at = tt_marks_spot(floor, cell);
    int faces = 0;
    for (int y = TT_MAX(at.y - reach, 0); y <= TT_MIN(at.y + reach, floor->ny - 1); y++)
        for (int x = TT_MAX(at.x - reach, 0); x <= TT_MIN(at.x + reach, floor->nx - 1); x++) {
            int other = tt_marks_index(floor, x, y, 0);
            if (route->reached[other])
                faces += outlets->to_sky[other] + outlets->to_edge[other];
        }
    return faces >= LEAST_MOUTH;
}

double tt_outlets_open_ends(const tt_outlets *outlets, const tt_route *route)
{
    int ends = 0, open = 0;
    for (const int32_t *cell = route->cells; cell < route->cells + route->count; cell++)
        if (ends_a_branch(route->floor, *cell)) {
            ends++;
            open += has_mouth_near(outlets, route, *cell, MOUTH_REACH);
        }
    if (ends == 0 && route->count > 0)
        return has_mouth_near(outlets, route, route->cells[0], TT_MAX_SIDE);
    return tt_share(open, ends);
}

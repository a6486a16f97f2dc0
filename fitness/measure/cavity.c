#include "termitune/fitness/cavity.h"

#include <math.h>
#include <string.h>

#include "termitune/common/maths.h"

enum { NEAR = TT_FIRST_MARK, CONTESTED, SEAM };

/* Openings up to twice this wide are told apart from the room behind them. */
enum { MOST_ROOM = 8 };

static const double least_closure = 0.25;

tt_status tt_cavity_start(const tt_scoring *scoring, tt_cavity **cavity, tt_error *error)
{
    tt_marks *marks = NULL;
    TT_TRY(tt_marks_of_world(scoring, &marks, error));
    *cavity = tt_scoring_scratch(scoring, 1, sizeof **cavity);
    if (!*cavity)
        return TT_FAIL_MEMORY(error);
    **cavity = (tt_cavity){
        .size = sizeof **cavity,
        .marks = marks,
        .room = tt_scoring_scratch(scoring, (size_t)marks->count, 1),
        .points = tt_scoring_scratch(scoring, (size_t)marks->count, sizeof(int32_t)),
    };
    return TT_OK;
}

static int squared_distance(tt_spot a, tt_spot b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

/* Holds the outside back from a ball that contains the walls. The world's faces stay outside. */
static void mark_near(tt_marks *marks, tt_spot eye, int reach)
{
    for (int z = TT_MAX(eye.z - reach, 0); z <= TT_MIN(eye.z + reach, marks->nz - 2); z++)
        for (int y = TT_MAX(eye.y - reach, 1); y <= TT_MIN(eye.y + reach, marks->ny - 2); y++)
            for (int x = TT_MAX(eye.x - reach, 1); x <= TT_MIN(eye.x + reach, marks->nx - 2); x++) {
                uint8_t *mark = &marks->at[tt_marks_index(marks, x, y, z)];
                if (*mark == TT_AIR && squared_distance(eye, (tt_spot){x, y, z}) <= reach * reach)
                    *mark = NEAR;
            }
}

/* Lists in `points` the air around the eye that is not plainly outside, and returns how much. */
static int mark_contested(tt_cavity *cavity, tt_spot eye, double radius)
{
    tt_marks *marks = cavity->marks;
    mark_near(marks, eye, (int)(1.5 * radius) + 2);
    tt_marks_fill_from_outside(marks, TT_AIR, TT_OUTSIDE);
    for (int index = 0; (index = tt_marks_next(marks, index, NEAR)) >= 0;)
        marks->at[index] = TT_AIR;
    int start = tt_marks_index(marks, eye.x, eye.y, eye.z);
    if (marks->at[start] != TT_AIR)
        return 0;
    int count = tt_marks_fill(marks, start, TT_BY_FACES, CONTESTED);
    memcpy(cavity->points, marks->queue, (size_t)count * sizeof *cavity->points);
    return count;
}

static void measure_room(tt_cavity *cavity, int contested)
{
    tt_marks *marks = cavity->marks;
    int count = 0;
    for (int i = 0; i < contested; i++) {
        int index = cavity->points[i];
        bool at_wall = tt_marks_touches(marks, index, TT_BY_FACES, TT_SOIL);
        cavity->room[index] = at_wall ? 1 : MOST_ROOM;
        if (at_wall)
            marks->queue[count++] = index;
    }
    for (int done = 0; done < count; done++)
        for (int i = 0, index = marks->queue[done]; i < TT_BY_FACES; i++) {
            int next = index + marks->steps[i];
            if (marks->at[next] == CONTESTED && cavity->room[next] > cavity->room[index] + 1) {
                cavity->room[next] = (uint8_t)(cavity->room[index] + 1);
                marks->queue[count++] = next;
            }
        }
}

/* Queues where the floods begin: above the eye, and wherever the outside borders. */
static int seed(tt_cavity *cavity, int contested, double radius)
{
    tt_marks *marks = cavity->marks;
    int count = 0;
    for (int index = cavity->points[0]; count <= radius / 2 && marks->at[index] == CONTESTED;
         index += marks->plane)
        marks->at[marks->queue[count++] = index] = TT_INSIDE;
    int inner = count;
    for (int i = 0; i < contested; i++) {
        int index = cavity->points[i];
        if (marks->at[index] == CONTESTED &&
            tt_marks_touches(marks, index, TT_BY_FACES, TT_OUTSIDE))
            marks->queue[count++] = index;
    }
    for (int i = inner; i < count; i++)
        marks->at[marks->queue[i]] = TT_OUTSIDE;
    return count;
}

static void flood(tt_cavity *cavity, int count)
{
    tt_marks *marks = cavity->marks;
    for (int room = MOST_ROOM; room >= 1; room--)
        for (int done = 0; done < count; done++)
            for (int i = 0, index = marks->queue[done]; i < TT_BY_FACES; i++) {
                int next = index + marks->steps[i];
                if (marks->at[next] == CONTESTED && cavity->room[next] >= room) {
                    marks->at[next] = marks->at[index];
                    marks->queue[count++] = next;
                }
            }
}

/* Leaves only the inside in `points`, with those that touch the outside first. */
static void keep_inside(tt_cavity *cavity, int contested)
{
    tt_marks *marks = cavity->marks;
    for (int i = 0; i < contested; i++) {
        int index = cavity->points[i];
        if (marks->at[index] != TT_INSIDE)
            continue;
        int place = cavity->volume++;
        if (tt_marks_touches(marks, index, TT_BY_FACES, TT_OUTSIDE)) {
            marks->at[index] = SEAM;
            cavity->points[place] = cavity->points[cavity->opening_points];
            place = cavity->opening_points++;
        }
        cavity->points[place] = index;
    }
}

static void add_opening(tt_cavity *cavity, const tt_sim *sim, int start)
{
    if (cavity->opening_count < TT_MAX_OPENINGS)
        cavity->openings[cavity->opening_count++] = (tt_opening){0, INFINITY, -INFINITY};
    int last = cavity->opening_count - 1;
    tt_opening *opening = &cavity->openings[last];
    int area = tt_marks_fill(cavity->marks, start, TT_BY_CORNERS, (uint8_t)(TT_OPENING + last));
    opening->area += area;
    for (int i = 0; i < area; i++) {
        tt_spot cell = tt_marks_spot(cavity->marks, cavity->marks->queue[i]);
        float height = (float)cell.z - tt_sim_ground(sim, (float)cell.x, (float)cell.y);
        opening->bottom = TT_MIN(opening->bottom, height - 0.5f);
        opening->top = TT_MAX(opening->top, height + 0.5f);
    }
}

void tt_cavity_find(tt_cavity *cavity, const tt_sim *sim, const tt_enclosure *enclosure)
{
    cavity->volume = cavity->opening_points = cavity->opening_count = 0;
    if (enclosure->closure < least_closure)
        return;
    tt_marks_load(cavity->marks, sim);
    tt_spot eye = tt_spot_at(tt_sim_lattice(sim), enclosure->eye);
    int contested = mark_contested(cavity, eye, enclosure->radius);
    if (contested == 0)
        return;
    measure_room(cavity, contested);
    flood(cavity, seed(cavity, contested, enclosure->radius));
    keep_inside(cavity, contested);
    for (int i = 0; i < cavity->opening_points; i++)
        if (cavity->marks->at[cavity->points[i]] == SEAM)
            add_opening(cavity, sim, cavity->points[i]);
}

int tt_cavity_opening_near(const tt_cavity *cavity, tt_spot cell, int reach)
{
    int opening = -1, least = reach * reach + 1;
    for (int i = 0; i < cavity->opening_points; i++) {
        int distance = squared_distance(cell, tt_marks_spot(cavity->marks, cavity->points[i]));
        if (distance < least) {
            least = distance;
            opening = cavity->marks->at[cavity->points[i]] - TT_OPENING;
        }
    }
    return opening;
}

int tt_cavity_exit(const tt_cavity *cavity, const tt_sim *sim, const tt_enclosure *enclosure,
                   int ray)
{
    const tt_marks *marks = cavity->marks;
    for (int step = 0; step < 2 * (marks->nx + marks->ny + marks->nz); step++) {
        float place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] =
                enclosure->eye[axis] + 0.5f * (float)step * enclosure->directions[ray][axis];
        tt_spot cell = tt_spot_at(tt_sim_lattice(sim), place);
        if (marks->at[tt_marks_index(marks, cell.x, cell.y, cell.z)] == TT_OUTSIDE)
            return tt_cavity_opening_near(cavity, cell, 2);
    }
    return -1;
}

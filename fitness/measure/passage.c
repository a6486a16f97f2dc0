#include "fitness/measure/passage.h"

#include <limits.h>

#include "termitune/fitness/terms.h"

/* The way begins and ends this far beyond the target, so a heap right before a door blocks it. On
 * those stretches it may swerve to either side. */
enum { APPROACH = 3, SWERVE = 2 };
enum { WAY = TT_FIRST_MARK, WALKED };

typedef struct survey {
    const tt_region *region;
    const tt_passage_rules *rules;
    const tt_lattice *lattice;
    int size[3];
    int low[3], high[3]; /* the bounds of the points that count */
} survey;

static int index_of(const survey *s, const int point[3])
{
    return tt_lattice_index(s->lattice, point[0], point[1], point[2]);
}

static bool was_soil(const survey *s, const int point[3])
{
    return tt_sim_first_soil(s->region->sim)[index_of(s, point)] >= TT_SOLID;
}

static bool counts(const survey *s, const int point[3])
{
    return tt_region_holds(s->region, point) && (s->rules->digging || !was_soil(s, point));
}

static bool is_open_by_design(const survey *s, const int point[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (point[axis] < 0 || point[axis] >= s->size[axis])
            return false;
    int wish = s->rules->design[(point[2] * s->size[1] + point[1]) * s->size[0] + point[0]];
    return wish == TT_TARGET_CLEAR || (wish == TT_TARGET_NONE && !was_soil(s, point));
}

/* The share of the more closed end along an axis that the design leaves open. */
static double openness(const survey *s, int axis)
{
    double least = 1;
    for (int way = -1; way <= 1; way += 2) {
        int point[3], end = 0, open = 0;
        TT_FOR_BOX (point, s->low, s->high) {
            int beyond[3] = {point[0], point[1], point[2]};
            beyond[axis] += way;
            if (counts(s, point) && !tt_region_holds(s->region, beyond)) {
                end++;
                open += is_open_by_design(s, beyond);
            }
        }
        least = TT_MIN(least, tt_share(open, end));
    }
    return least;
}

/* Whether the cube fits with its lowest corner here, in the world or in the design. It is never
 * larger than the target. */
static bool fits(const survey *s, const int corner[3], bool by_design)
{
    int far[3], point[3];
    for (int axis = 0; axis < 3; axis++) {
        int extra = TT_MIN(s->rules->clearance - 1, s->high[axis] - s->low[axis]);
        far[axis] = TT_MIN(corner[axis] + extra, s->size[axis] - 1);
    }
    const uint8_t *soil = tt_sim_soil(s->region->sim);
    TT_FOR_BOX (point, corner, far)
        if (by_design ? !is_open_by_design(s, point) : soil[index_of(s, point)] >= TT_SOLID)
            return false;
    return true;
}

static bool has_way(const survey *s, int along, bool by_design, tt_marks *marks)
{
    int low[3], high[3], point[3];
    for (int axis = 0; axis < 3; axis++) {
        int margin = axis == along ? APPROACH : SWERVE;
        low[axis] = TT_MAX(s->low[axis] - margin, 0);
        high[axis] = TT_MIN(s->high[axis] + margin, s->size[axis] - 1);
    }
    TT_FOR_BOX (point, low, high) {
        bool approaches = point[along] < s->low[along] || point[along] > s->high[along];
        if ((approaches || tt_region_holds(s->region, point)) && fits(s, point, by_design))
            marks->at[tt_marks_index(marks, point[0], point[1], point[2])] = WAY;
    }
    TT_FOR_BOX (point, low, high) {
        int index = tt_marks_index(marks, point[0], point[1], point[2]);
        if (point[along] == low[along] && marks->at[index] == WAY)
            tt_marks_fill(marks, index, TT_BY_FACES, WALKED);
    }
    bool arrived = false;
    TT_FOR_BOX (point, low, high) {
        uint8_t *mark = &marks->at[tt_marks_index(marks, point[0], point[1], point[2])];
        arrived |= point[along] == high[along] && *mark == WALKED;
        *mark = TT_AIR;
    }
    return arrived;
}

/* An end may be open and yet face a bank, so the design itself must have a way along the axis. */
static int choose_axis(const survey *s, tt_marks *marks)
{
    if (s->region->target->through != TT_THROUGH_AUTO)
        return s->region->target->through;
    double open[2];
    for (int axis = 0; axis < 2; axis++) {
        open[axis] = openness(s, axis);
        if (open[axis] >= 0.5 && !has_way(s, axis, true, marks))
            open[axis] = 0;
    }
    if (TT_MAX(open[0], open[1]) < 0.5)
        return TT_THROUGH_NONE;
    bool x_is_longer = s->high[0] - s->low[0] >= s->high[1] - s->low[1];
    return open[0] > open[1] || (open[0] == open[1] && x_is_longer) ? TT_THROUGH_X : TT_THROUGH_Y;
}

tt_passage tt_passage_judge(const tt_region *region, const tt_passage_rules *rules, tt_marks *marks)
{
    const tt_lattice *lattice = tt_sim_lattice(region->sim);
    survey s = {region,
                rules,
                lattice,
                {lattice->nx, lattice->ny, lattice->nz},
                {INT_MAX, INT_MAX, INT_MAX},
                {-1, -1, -1}};
    int point[3], points = 0, clear = 0;
    TT_FOR_BOX (point, region->low, region->high) {
        if (!counts(&s, point))
            continue;
        points++;
        clear += tt_sim_soil(region->sim)[index_of(&s, point)] < TT_SOLID;
        for (int axis = 0; axis < 3; axis++) {
            s.low[axis] = TT_MIN(s.low[axis], point[axis]);
            s.high[axis] = TT_MAX(s.high[axis], point[axis]);
        }
    }
    if (points == 0)
        return (tt_passage){1, true};
    int axis = choose_axis(&s, marks);
    return (tt_passage){(double)clear / points,
                        2 * clear >= points &&
                            (axis == TT_THROUGH_NONE || has_way(&s, axis, false, marks))};
}

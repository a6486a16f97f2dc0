#include <math.h>

#include "termitune/fitness/marks.h"
#include "termitune/fitness/spread.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    int target_count;
    double target_spacing, spacing_tolerance;
    double least_height, least_section;
} params;

static const tt_param rows[] = {
    TT_INT(params, target_count, "8", 3, 1e6, "", TT_BASIC, "More pillars than this earn no more."),
    TT_REAL(params, target_spacing, "0", 0, 1e4, "cells", TT_BASIC,
            "The wanted mean distance to the nearest pillar; 0 for any."),
    TT_REAL(params, spacing_tolerance, "3", 0.01, 1e4, "cells", TT_ADVANCED,
            "A spacing that is this far off keeps 61% of the score."),
    TT_REAL(params, least_height, "6", 3, 1e4, "cells", TT_ADVANCED,
            "Anything lower, from the first ground, is a stub."),
    TT_REAL(params, least_section, "3", 1, 1e6, "cells^2", TT_ADVANCED,
            "Anything with a smaller mean cross-section is a spike."),
};

enum { PILLARS, HEIGHT, WIDTH, SPACING, CV, CLARK_EVANS, IN_PILLARS, WALLS };

static const tt_detail detail_rows[] = {
    [PILLARS] = {"pillars", "", "The separate pillars."},
    [HEIGHT] = {"height", "cells", "Their mean height above the first ground."},
    [WIDTH] = {"width", "cells", "Their mean greatest extent along x or y."},
    [SPACING] = {"spacing", "cells",
                 "The mean distance to the nearest one; empty below 2 pillars."},
    [CV] = {"cv", "", "That distance's deviation over its mean; empty below 3 pillars."},
    [CLARK_EVANS] = {"clark_evans", "", "The spacing over that of random places; above 1 is even."},
    [IN_PILLARS] = {"in_pillars", "", "The share of the raised soil that is in pillars."},
    [WALLS] = {"walls", "", "The structures that are high enough but too wide: merged pillars."},
};

/* Soil counts as raised from this far above the first ground. */
static const double base = 2.5;

enum { RAISED = TT_FIRST_MARK, SEEN };

typedef struct place {
    double x, y;
} place;

typedef struct state {
    tt_marks *marks;
    double (*feet)[2]; /* of the pillars */
} state;

typedef struct structure {
    double height, width, section;
    bool stands;
    place foot;
} structure;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    s->feet = tt_scoring_scratch(scoring, (size_t)s->marks->plane, sizeof *s->feet);
    return TT_OK;
}

/* Soil that was there at first is never raised, so nothing is gained by digging around it. */
static void mark_raised(tt_marks *marks, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim), *first = tt_sim_first_soil(sim);
    tt_marks_set_all(marks, TT_AIR);
    for (int y = 0; y < marks->ny; y++)
        for (int x = 0; x < marks->nx; x++)
            for (int z = (int)(tt_sim_ground(sim, (float)x, (float)y) + base + 0.01) + 1;
                 z < marks->nz; z++) {
                int index = tt_lattice_index(lattice, x, y, z);
                if (soil[index] >= TT_SOLID && first[index] < TT_SOLID)
                    marks->at[tt_marks_index(marks, x, y, z)] = RAISED;
            }
}

/* The structure whose points are in the queue. The first of them is in its lowest layer. */
static structure measure(const tt_marks *marks, const tt_sim *sim, int count)
{
    tt_spot low = tt_marks_spot(marks, marks->queue[0]), high = low;
    place foot = {0, 0};
    int in_foot = 0;
    bool stands = false;
    for (int i = 0; i < count; i++) {
        tt_spot at = tt_marks_spot(marks, marks->queue[i]);
        low = (tt_spot){TT_MIN(low.x, at.x), TT_MIN(low.y, at.y), low.z};
        high = (tt_spot){TT_MAX(high.x, at.x), TT_MAX(high.y, at.y), TT_MAX(high.z, at.z)};
        if (at.z > low.z + 2)
            continue;
        foot = (place){foot.x + at.x, foot.y + at.y};
        in_foot++;
        stands |= at.z <= tt_sim_ground(sim, (float)at.x, (float)at.y) + base + 1.5;
    }
    foot = (place){foot.x / in_foot, foot.y / in_foot};
    return (structure){
        .height = high.z + 0.5 - tt_sim_ground(sim, (float)foot.x, (float)foot.y),
        .width = TT_MAX(high.x - low.x, high.y - low.y) + 1,
        .section = (double)count / (high.z - low.z + 1),
        .stands = stands,
        .foot = foot,
    };
}

/* Counts and describes the pillars. Returns how far all structures are on their way to being
 * enough pillars, which gives search a slope before there are three. */
static double find_pillars(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    int pillars = 0, walls = 0;
    double raised = 0, in_pillars = 0, height = 0, width = 0, promise = 0, promising_soil = 0;
    mark_raised(s->marks, scoring->sim);
    for (int index = 0; (index = tt_marks_next(s->marks, index, RAISED)) >= 0;) {
        int count = tt_marks_fill(s->marks, index, TT_BY_FACES, SEEN);
        structure it = measure(s->marks, scoring->sim, count);
        raised += count;
        if (!it.stands)
            continue;
        double likeness = tt_ramp(it.height, base, p->least_height) *
                          tt_ramp(it.height, 0, it.width) *
                          tt_ramp(it.section, 0, p->least_section);
        promise += likeness;
        promising_soil += likeness * count;
        bool is_large = it.height >= p->least_height - 0.01 && it.section >= p->least_section;
        walls += is_large && it.height <= it.width;
        if (is_large && it.height > it.width && pillars < s->marks->nx * s->marks->ny) {
            s->feet[pillars][0] = it.foot.x;
            s->feet[pillars++][1] = it.foot.y;
            in_pillars += count;
            height += it.height;
            width += it.width;
        }
    }
    details[PILLARS] = pillars;
    details[WALLS] = walls;
    details[HEIGHT] = tt_share(height, pillars);
    details[WIDTH] = tt_share(width, pillars);
    details[IN_PILLARS] = tt_share(in_pillars, raised);
    return tt_ramp(promise, 0, p->target_count) * tt_share(promising_soil, raised);
}

static void describe_spacing(state *s, int count, double *details)
{
    double deviation = 0;
    double mean = details[SPACING] = tt_spread_spacing(s->feet, count, &deviation);
    if (count < 3)
        return;
    details[CV] = tt_share(deviation, mean);
    /* Donnelly's (1978) mean for random places in a rectangle, whose edges lengthen distances. */
    double area = s->marks->nx * s->marks->ny, perimeter = 2 * (s->marks->nx + s->marks->ny);
    double by_chance =
        0.5 * sqrt(area / count) + (0.0514 + 0.041 / sqrt(count)) * perimeter / count;
    details[CLARK_EVANS] = mean / by_chance;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    double promise = find_pillars(scoring, details);
    int count = (int)details[PILLARS];
    if (count >= 2)
        describe_spacing(scoring->state, count, details);
    if (count < 3)
        return 0.04 * promise;
    double even = (1 - tt_ramp(details[CV], 0, 1)) * tt_ramp(details[CLARK_EVANS], 0.6, 1.6);
    /* Packed as tightly as they fit, they are even enough, but a thicket. */
    double apart = tt_ramp(details[SPACING], 4, 7);
    return 0.04 * promise +
           0.96 * even * apart * tt_ramp(count, 2, p->target_count) * details[IN_PILLARS] *
               tt_closeness(details[SPACING], p->target_spacing, p->spacing_tolerance);
}

const tt_score tt_pillar_spacing = {
    TT_SCORE("pillar_spacing", "How evenly free-standing pillars are spread over the floor."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .start = start,
    .finish = finish,
};

#include <math.h>
#include <stdio.h>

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

enum { PILLARS, HEIGHT, WIDTH, SPACING, CV, CLARK_EVANS, IN_PILLARS, WALLS, ROUNDNESS };

static const tt_detail detail_rows[] = {
    [PILLARS] = {"pillars", "", "The separate pillars."},
    [HEIGHT] = {"height", "cells", "Their mean height above the first ground."},
    [WIDTH] = {"width", "cells", "Their mean greatest extent along x or y."},
    [SPACING] = {"spacing", "cells",
                 "The mean distance to the nearest one; empty below 2 pillars."},
    [CV] = {"cv", "", "That distance's deviation over its mean; empty below 3 pillars."},
    [CLARK_EVANS] = {"clark_evans", "", "The spacing over that of random places; above 1 is even."},
    [IN_PILLARS] = {"in_pillars", "", "The share of the raised soil that is in pillars."},
    [WALLS] = {"walls", "", "The structures that are high enough but too wide or flat."},
    [ROUNDNESS] = {"roundness", "",
                   "Of the pillars' sections: 1 for discs, 0.66 for blocks of 5 x 2."},
};

/* Soil counts as raised from this far above the first ground. */
static const double base = 2.5;

/* A section of 5 x 2 cells is rounder than this, and one of 6 x 2, a cross or a ring is not. */
static const double least_roundness = 0.6;

enum { HELD = TT_FIRST_MARK, RAISED, SEEN };

typedef struct place {
    double x, y;
} place;

/* Sums over the points of a structure that lie in one layer. */
typedef struct layer {
    double count, x, y, squares;
} layer;

typedef struct state {
    layer *layers;
    tt_marks *marks;
    double (*feet)[2]; /* of the pillars */
} state;

typedef struct structure {
    double height, width, section, roundness;
    double stoutness; /* the share of its layers that have half the least section */
    bool stands;
    place foot;
} structure;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    s->feet = tt_scoring_scratch(scoring, (size_t)s->marks->plane, sizeof *s->feet);
    s->layers = tt_scoring_scratch(scoring, (size_t)s->marks->nz, sizeof *s->layers);
    return TT_OK;
}

/* Marks HELD the soil that is joined to the bottom of the world or to rock. */
static void mark_held(tt_marks *marks, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *rock = tt_sim_rock(sim);
    tt_marks_load(marks, sim);
    for (int index = 0; (index = tt_marks_next(marks, index + 1, TT_SOIL)) >= 0;) {
        tt_spot at = tt_marks_spot(marks, index);
        if (at.z == 0 || rock[tt_lattice_index(lattice, at.x, at.y, at.z)])
            tt_marks_fill(marks, index, TT_BY_FACES, HELD);
    }
}

/* Soil that was there at first is never raised, so nothing is gained by digging around it. Returns
 * by how much more than a cell the floor as a whole has been built up: stubs on a platform are no
 * higher for it. */
static double mark_raised(tt_marks *marks, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *first = tt_sim_first_soil(sim);
    mark_held(marks, sim);
    int platform = 0;
    for (int y = 0; y < marks->ny; y++)
        for (int x = 0; x < marks->nx; x++) {
            float ground = tt_sim_ground(sim, (float)x, (float)y);
            int lowest = (int)(ground + base + 0.01) + 1;
            for (int z = TT_MAX((int)ground, 0); z < marks->nz; z++) {
                uint8_t *mark = &marks->at[tt_marks_index(marks, x, y, z)];
                if (*mark != HELD || first[tt_lattice_index(lattice, x, y, z)] >= TT_SOLID)
                    continue;
                if (z < lowest)
                    platform++;
                else
                    *mark = RAISED;
            }
        }
    return TT_MAX((double)platform / (marks->nx * marks->ny) - 1, 0);
}

/* Of all figures of one area a disc has the least polar moment. This is the disc's over that of
 * each layer of the structure in the queue, averaged over its points. */
static double measure_roundness(const state *s, int count, int lowest, int highest)
{
    for (int z = lowest; z <= highest; z++)
        s->layers[z] = (layer){0};
    for (int i = 0; i < count; i++) {
        tt_spot at = tt_marks_spot(s->marks, s->marks->queue[i]);
        layer *it = &s->layers[at.z];
        *it = (layer){it->count + 1, it->x + at.x, it->y + at.y,
                      it->squares + at.x * at.x + at.y * at.y};
    }
    double roundness = 0;
    for (const layer *it = s->layers + lowest; it <= s->layers + highest; it++) {
        /* A sixth is a cell's own moment. */
        double moment = it->squares - (it->x * it->x + it->y * it->y) / it->count + it->count / 6;
        roundness += it->count * (it->count * it->count / (2 * TT_PI)) / moment;
    }
    return roundness / count;
}

/* How many of the layers, as measure_roundness left them, are no mere stalk. */
static int count_stout_layers(const state *s, double least_section, int lowest, int highest)
{
    int stout = 0;
    for (int z = lowest; z <= highest; z++)
        stout += s->layers[z].count >= least_section / 2;
    return stout;
}

/* The structure whose points are in the queue. The first of them is in its lowest layer. */
static structure measure(const tt_scoring *scoring, int count)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    const tt_sim *sim = scoring->sim;
    const tt_marks *marks = s->marks;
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
    int layers = high.z - low.z + 1;
    double roundness = measure_roundness(s, count, low.z, high.z);
    return (structure){
        .height = high.z + 0.5 - tt_sim_ground(sim, (float)foot.x, (float)foot.y),
        .width = TT_MAX(high.x - low.x, high.y - low.y) + 1,
        .section = (double)count / layers,
        .roundness = roundness,
        .stoutness = (double)count_stout_layers(s, p->least_section, low.z, high.z) / layers,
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
    double roundness = 0, lift = mark_raised(s->marks, scoring->sim);
    for (int index = 0; (index = tt_marks_next(s->marks, index, RAISED)) >= 0;) {
        int count = tt_marks_fill(s->marks, index, TT_BY_FACES, SEEN);
        structure it = measure(scoring, count);
        it.height -= lift;
        raised += count;
        if (!it.stands)
            continue;
        double likeness =
            tt_ramp(it.height, base, p->least_height) * tt_ramp(it.height, 0, it.width) *
            tt_ramp(it.section, 0, p->least_section) * tt_ramp(it.roundness, 0, least_roundness);
        promise += likeness;
        promising_soil += likeness * count;
        bool is_large = it.height >= p->least_height - 0.01 && it.section >= p->least_section;
        bool is_slender = it.height > it.width && it.roundness >= least_roundness;
        walls += is_large && !is_slender;
        if (is_large && is_slender && it.stoutness >= 0.5 &&
            pillars < s->marks->nx * s->marks->ny) {
            s->feet[pillars][0] = it.foot.x;
            s->feet[pillars++][1] = it.foot.y;
            in_pillars += count;
            roundness += count * it.roundness;
            height += it.height;
            width += it.width;
        }
    }
    details[PILLARS] = pillars;
    details[WALLS] = walls;
    details[ROUNDNESS] = pillars > 0 ? roundness / in_pillars : NAN;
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
    /* Each may pass for a pillar, while all of them together are blocks or finned posts. */
    double round = tt_lift(tt_ramp(details[ROUNDNESS], 0.65, 0.8), 0.3);
    return 0.04 * promise +
           0.96 * even * apart * round * tt_ramp(count, 2, p->target_count) * details[IN_PILLARS] *
               tt_closeness(details[SPACING], p->target_spacing, p->spacing_tolerance);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    const params *p = scoring->params;
    if (details[PILLARS] < 3) {
        snprintf(words, TT_VERDICT_MAX, "Fewer than three pillars stand.");
        return TT_AIM_MISSED;
    }
    snprintf(words, TT_VERDICT_MAX,
             "%.0f pillars stand %.1f cells apart, and hold %.0f%% of the raised soil.",
             details[PILLARS], details[SPACING], 100 * details[IN_PILLARS]);
    return details[PILLARS] >= p->target_count && value >= 0.6 ? TT_AIM_MET : TT_AIM_PARTLY_MET;
}

const tt_score tt_pillar_spacing = {
    TT_SCORE("pillar_spacing", "How evenly free-standing pillars are spread over the floor."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .start = start,
    .finish = finish,
    .verdict = verdict,
    .version = 2,
};

/* A template is a set of line sources of two settled pheromones, `build` and `veto`, and stands for
 * the points where build > 1 + veto. A settled field is a sum of exp(-r / reach) / r over its
 * sources, so a template can be fitted to a site without simulating. */
#ifndef TT_STUDY_DESIGN_BEACONS_H
#define TT_STUDY_DESIGN_BEACONS_H

#include "study/design/site.h"
#include "termitune/common/random.h"
#include "termitune/study/design.h"

enum { TT_BUILD, TT_VETO };

typedef struct tt_beacon {
    int kind;
    float ends[2][3]; /* z counts from the ground if tt_fitter::grounded */
    float log_strength;
} tt_beacon;

typedef struct tt_beacon_set {
    int count;
    float log_reach[2];
    tt_beacon beacons[TT_MAX_BEACONS];
    /* After tt_beacons_judge, of the part that stands on the ground. */
    double iou, merit; /* the merit is an IoU by the site's weights */
} tt_beacon_set;

typedef struct tt_fitter {
    const tt_site *site;
    bool grounded;
    float highest; /* above the ground */
    tt_random random;
    int32_t *near, *draws; /* the points that are judged; those that descent draws, shuffled */
    size_t near_count, draw_count, next_draw;
    /* After tt_beacons_judge, for each point: build / (1 + veto), veto, and whether it stands. */
    float *ratios, *vetoes;
    uint8_t *built;
    int32_t *queue;
    struct tt_emitter *emitters;
    tt_arena arena;
} tt_fitter;

/* The site must be weighed. Free the arena, after a failure too. */
tt_status tt_fitter_start(tt_fitter *fitter, const tt_site *site, double highest, uint32_t seed,
                          tt_error *error);

/* The height from which a beacon's z counts. */
float tt_fitter_base(const tt_fitter *fitter, const float place[3]);

float tt_beacon_length(const tt_beacon *beacon);

/* Gradient descent. `progress` rises from there to 1 over the steps: at 0 the template is blurred
 * and moves far, and at 1 it is sharp and only polished. */
void tt_beacons_descend(tt_fitter *fitter, tt_beacon_set *it, int steps, float progress);

void tt_beacons_judge(tt_fitter *fitter, tt_beacon_set *it);

/* The level of `build` below which there is soil to spare for the target. */
double tt_beacons_quarry(tt_fitter *fitter, const tt_beacon_set *it);

#endif

/* The widest opening that one body of built soil bridges. */
#include <stdio.h>
#include <string.h>

#include "termitune/fitness/marks.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    double target_width, headroom;
} params;

static const tt_param rows[] = {
    TT_REAL(params, target_width, "16", 1, 1e4, "cells", TT_BASIC, "A wider span earns no more."),
    TT_REAL(params, headroom, "2", 0, 1e4, "cells", TT_BASIC,
            "Soil that is no higher than this over the first ground counts as a foot."),
};

enum { WIDTH, VOLUME };

static const tt_detail detail_rows[] = {
    [WIDTH] = {"width", "cells", "The widest gap along x or y between the feet of one body."},
    [VOLUME] = {"volume", "cells^3", "The volume of that body; empty if nothing is spanned."},
};

enum { BUILT = TT_FIRST_MARK, SEEN };

typedef struct state {
    tt_marks *marks;
    bool *feet[2]; /* by x and by y */
} state;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    s->feet[0] = tt_scoring_scratch(scoring, (size_t)s->marks->nx, sizeof(bool));
    s->feet[1] = tt_scoring_scratch(scoring, (size_t)s->marks->ny, sizeof(bool));
    return TT_OK;
}

static void mark_built(tt_marks *marks, const tt_sim *sim)
{
    const uint8_t *first = tt_sim_first_soil(sim);
    tt_marks_load(marks, sim);
    for (int index = 0; (index = tt_marks_next(marks, index + 1, TT_SOIL)) >= 0;) {
        tt_spot at = tt_marks_spot(marks, index);
        if (first[tt_lattice_index(tt_sim_lattice(sim), at.x, at.y, at.z)] < TT_SOLID)
            marks->at[index] = BUILT;
    }
}

static int widest_gap(const bool *feet, int count)
{
    int widest = 0;
    for (int i = 0, last = -1; i < count; i++)
        if (feet[i]) {
            widest = last < 0 ? 0 : TT_MAX(widest, i - last - 1);
            last = i;
        }
    return widest;
}

/* Of the body in the queue. Its feet are seen from the side, so a dome spans nothing: the way under
 * a span is open from end to end. */
static int span_of(const tt_scoring *scoring, int count)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    const tt_marks *marks = s->marks;
    memset(s->feet[0], 0, (size_t)marks->nx * sizeof(bool));
    memset(s->feet[1], 0, (size_t)marks->ny * sizeof(bool));
    for (const int32_t *point = marks->queue; point < marks->queue + count; point++) {
        tt_spot at = tt_marks_spot(marks, *point);
        if (at.z <= tt_sim_ground(scoring->sim, (float)at.x, (float)at.y) + p->headroom ||
            tt_marks_touches(marks, *point, TT_BY_FACES, TT_SOIL))
            s->feet[0][at.x] = s->feet[1][at.y] = true;
    }
    return TT_MAX(widest_gap(s->feet[0], marks->nx), widest_gap(s->feet[1], marks->ny));
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    tt_marks *marks = ((state *)scoring->state)->marks;
    mark_built(marks, scoring->sim);
    details[WIDTH] = 0;
    for (int index = 0; (index = tt_marks_next(marks, index, BUILT)) >= 0;) {
        int count = tt_marks_fill(marks, index, TT_BY_FACES, SEEN);
        int width = span_of(scoring, count);
        if (width > details[WIDTH]) {
            details[WIDTH] = width;
            details[VOLUME] = count;
        }
    }
    return tt_ramp(details[WIDTH], 0, p->target_width);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    const params *p = scoring->params;
    if (value == 0) {
        snprintf(words, TT_VERDICT_MAX, "Nothing spans an opening.");
        return TT_AIM_MISSED;
    }
    snprintf(words, TT_VERDICT_MAX, "The widest span is %g cells, and %g are wanted.",
             details[WIDTH], p->target_width);
    return value == 1 ? TT_AIM_MET : TT_AIM_PARTLY_MET;
}

const tt_score tt_span = {
    TT_SCORE("span", "How wide an opening built soil bridges, as a share of the wanted width."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .start = start,
    .finish = finish,
    .verdict = verdict,
};

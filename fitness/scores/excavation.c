#include <stdio.h>

#include "termitune/fitness/marks.h"
#include "termitune/fitness/spread.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    double target_soil, site_depth;
    int most_sites;
} params;

static const tt_param rows[] = {
    TT_REAL(params, target_soil, "500", 1, 1e12, "pellets", TT_BASIC,
            "Digging less than this earns only that share."),
    TT_INT(params, most_sites, "6", 1, 1e6, "", TT_BASIC,
           "More sites than this cost in proportion."),
    TT_REAL(params, site_depth, "1.5", 0.1, 1e4, "cells", TT_ADVANCED,
            "A site is a patch of 4 or more columns that have each lost this much soil."),
};

enum { DUG, SITES, IN_SITES, CONCENTRATION, DEPTH };

static const tt_detail detail_rows[] = {
    [DUG] = {"dug", "pellets", "The first soil that is gone from its place."},
    [SITES] = {"sites", "", "The separate sites."},
    [IN_SITES] = {"in_sites", "", "The share of the dug soil that came from them."},
    [CONCENTRATION] = {"concentration", "", "The share that came from a tenth of the floor."},
    [DEPTH] = {"depth", "cells", "The most that any column has lost."},
};

enum { DEEP = TT_FIRST_MARK, SEEN };
enum { SMALLEST_SITE = 4 };

typedef struct state {
    tt_marks *floor;
    float *lost; /* by each column, in pellets, which are cells of depth */
    float *ranked;
} state;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_marks_of_floor(scoring, &s->floor, error));
    s->lost = tt_scoring_scratch(scoring, (size_t)s->floor->plane, sizeof(float));
    s->ranked = tt_scoring_scratch(scoring, (size_t)s->floor->plane, sizeof(float));
    return TT_OK;
}

/* Maps the losses and marks the deep columns. Returns the total. */
static double map_losses(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    const uint8_t *soil = tt_sim_soil(scoring->sim), *first = tt_sim_first_soil(scoring->sim);
    double total = 0;
    for (int y = 0; y < lattice->ny; y++)
        for (int x = 0; x < lattice->nx; x++) {
            int lost = 0, cell = tt_marks_index(s->floor, x, y, 0);
            for (int z = 0; z < lattice->nz; z++) {
                int index = tt_lattice_index(lattice, x, y, z);
                lost += TT_MAX(first[index] - soil[index], 0);
            }
            s->lost[cell] = (float)lost / TT_PELLET;
            s->floor->at[cell] = s->lost[cell] >= p->site_depth ? DEEP : TT_AIR;
            total += s->lost[cell];
        }
    return total;
}

static void describe_sites(state *s, double *details)
{
    int sites = 0;
    double in_sites = 0;
    for (int index = 0; (index = tt_marks_next(s->floor, index, DEEP)) >= 0;) {
        int count = tt_marks_fill(s->floor, index, TT_BY_CORNERS, SEEN);
        sites += count >= SMALLEST_SITE;
        for (int i = 0; i < count && count >= SMALLEST_SITE; i++)
            in_sites += s->lost[s->floor->queue[i]];
    }
    details[SITES] = sites;
    details[IN_SITES] = tt_share(in_sites, details[DUG]);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    details[DUG] = map_losses(scoring);
    describe_sites(s, details);
    int touched = tt_spread_rank(s->lost, s->floor->plane, s->ranked);
    double deepest = 0;
    for (int i = 0; i < TT_MIN(touched, s->floor->nx * s->floor->ny / 10); i++)
        deepest += s->ranked[i];
    details[CONCENTRATION] = tt_share(deepest, details[DUG]);
    details[DEPTH] = touched ? s->ranked[0] : 0;
    /* A few scratches are concentrated too, so the soil has to come from real pits. */
    return tt_ramp(details[DUG], 0, p->target_soil) * tt_ramp(details[CONCENTRATION], 0.1, 1) *
           (0.1 + 0.9 * details[IN_SITES]) * p->most_sites / TT_MAX(details[SITES], p->most_sites);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)value;
    const params *p = scoring->params;
    snprintf(words, TT_VERDICT_MAX,
             "%.0f pellets are dug, %.0f%% of them from %.0f pit%s; the aim is %.0f or more, "
             "mostly from %d at most.",
             details[DUG], 100 * details[IN_SITES], details[SITES], details[SITES] == 1 ? "" : "s",
             p->target_soil, p->most_sites);
    if (details[IN_SITES] < 0.5)
        return TT_AIM_MISSED;
    return details[DUG] >= p->target_soil && details[SITES] <= p->most_sites ? TT_AIM_MET
                                                                             : TT_AIM_PARTLY_MET;
}

const tt_score tt_excavation = {
    TT_SCORE("excavation", "How well digging is concentrated in a few sites."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .start = start,
    .finish = finish,
    .verdict = verdict,
};

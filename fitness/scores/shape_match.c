#include <stdio.h>

#include "fitness/scores/shape_match/layout.h"
#include "termitune/fitness/targets.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    int clearance, digging, layout;
} params;

static const tt_param rows[] = {
    TT_INT(params, clearance, "2", 1, 8, "cells", TT_ADVANCED,
           "The side of the cube that must fit through doors, rooms and clear targets."),
    TT_SWITCH(params, digging, "off", TT_BASIC,
              "Where a clear target lies in the first soil, that soil is to be dug out."),
    TT_SWITCH(params, layout, "on", TT_ADVANCED,
              "The parts must be joined, and the rooms and doors open, as in the design."),
};

enum {
    IOU,
    FILLED,
    ON_TARGET,
    CLEAR,
    PASSABLE,
    UNDERMINED,
    JOINED,
    BREAKS,
    FUSED,
    REACHABLE,
    BLOCKED
};

static const tt_detail detail_rows[] = {
    [IOU] = {"iou", "", "What is both wanted and built, over what is either."},
    [FILLED] = {"filled", "", "The share of what is wanted that is built."},
    [ON_TARGET] = {"on_target", "", "The share of what is built that is wanted."},
    [CLEAR] = {"clear", "", "The share of air in the most obstructed clear target."},
    [PASSABLE] = {"passable", "", "1 if every clear target can be passed through."},
    [UNDERMINED] = {"undermined", "", "The share of the solid targets' base that is dug under."},
    [JOINED] = {"joined", "",
                "The share of what is rightly built that is in its part's main piece."},
    [BREAKS] = {"breaks", "", "The places where a part of the design is cut through."},
    [FUSED] = {"fused", "", "The parts that stand apart in the design, and touch another."},
    [REACHABLE] = {"reachable", "",
                   "The share of the design's rooms that is as open or shut as there."},
    [BLOCKED] = {"blocked", "", "The doors and passages of the design that are shut."},
};

typedef struct state {
    tt_targets *targets;
    tt_layout layout;
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    bool digging = ((const params *)values)->digging;
    if (tt_targets_ask(config, TT_TARGET_SOLID) ||
        (digging && tt_targets_ask(config, TT_TARGET_CLEAR)))
        return TT_OK;
    return TT_FAIL_KEY(error, "fitness", "shape_match",
                       "the score needs a [target.NAME] that is solid, or a clear one and digging");
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_layout_start(&s->layout, scoring, error));
    return tt_targets_start(scoring, &s->targets, error);
}

/* Only changes count. Soil that was there at first is not built, however much is dug around it. */
static void describe_overlap(const tt_scoring *scoring, double *details)
{
    bool digging = ((const params *)scoring->params)->digging;
    const uint8_t *wish = ((const state *)scoring->state)->layout.design;
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    const uint8_t *soil = tt_sim_soil(scoring->sim), *first = tt_sim_first_soil(scoring->sim);
    int wanted = 0, done = 0, both = 0;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int x = 0; x < lattice->nx; x++, wish++) {
                int index = tt_lattice_index(lattice, x, y, z);
                bool was = first[index] >= TT_SOLID, is = soil[index] >= TT_SOLID;
                bool is_wanted =
                    was ? digging && *wish == TT_TARGET_CLEAR : *wish == TT_TARGET_SOLID;
                /* Digging elsewhere is free: the soil has to come from somewhere. */
                bool is_done = was ? is_wanted && !is : is;
                wanted += is_wanted;
                done += is_done;
                both += is_wanted && is_done;
            }
    details[IOU] = tt_share(both, wanted + done - both);
    details[FILLED] = tt_share(both, wanted);
    details[ON_TARGET] = tt_share(both, done);
}

/* The nearest soil lies under the structure itself, and a wall over a tunnel keeps nothing out. */
static double share_undermined(const tt_scoring *scoring)
{
    const uint8_t *design = ((const state *)scoring->state)->layout.design;
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    const uint8_t *soil = tt_sim_soil(scoring->sim), *first = tt_sim_first_soil(scoring->sim);
    int base = 0, undermined = 0, columns = lattice->nx * lattice->ny;
    for (int column = 0; column < columns; column++) {
        bool on_soil = false, dug = false;
        for (int z = 0; z < lattice->nz; z++) {
            int index = tt_lattice_index(lattice, column % lattice->nx, column / lattice->nx, z);
            uint8_t wish = design[z * columns + column];
            bool was = first[index] >= TT_SOLID;
            bool is_base = on_soil && !was && wish == TT_TARGET_SOLID;
            base += is_base;
            undermined += is_base && dug;
            dug = was && (dug || (soil[index] < TT_SOLID && wish != TT_TARGET_CLEAR));
            on_soil = was;
        }
    }
    return tt_share(undermined, base);
}

/* The overlap, less what is undermined. */
static double judge_overlap(const tt_scoring *scoring, double *details)
{
    state *s = scoring->state;
    s->layout.design = tt_targets_lay_out(s->targets);
    describe_overlap(scoring, details);
    details[UNDERMINED] = share_undermined(scoring);
    return details[IOU] * (1 - details[UNDERMINED]);
}

/* A blocked design keeps a little, and more as the way clears, so that search has a slope. */
static double judge_clear_targets(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    details[PASSABLE] =
        tt_targets_passable(s->targets, p->clearance, p->digging, s->layout.marks, &details[CLEAR]);
    return details[PASSABLE] == 1 ? 1 : 0.1 + 0.15 * details[CLEAR];
}

static double judge_joints(const tt_scoring *scoring, double *details)
{
    tt_joints joints = tt_layout_joints(&((state *)scoring->state)->layout);
    details[JOINED] = joints.joined;
    details[BREAKS] = joints.breaks;
    details[FUSED] = joints.fused;
    /* Crumbs beside a part cost nothing. */
    return (joints.breaks + joints.fused > 0 ? 0.5 : 1) *
           tt_lift(tt_ramp(joints.joined, 0, 0.9), 0.5);
}

static double judge_rooms(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    tt_rooms rooms = tt_layout_rooms(&((state *)scoring->state)->layout, p->clearance, p->digging);
    details[REACHABLE] = rooms.reachable;
    details[BLOCKED] = rooms.blocked;
    return rooms.blocked > 0 ? 0.25 : tt_lift(tt_ramp(rooms.reachable, 0.5, 0.95), 0.25);
}

static double finish(const tt_scoring *scoring, double *details)
{
    double overlap = judge_overlap(scoring, details), ways = judge_clear_targets(scoring, details);
    double joints = judge_joints(scoring, details), rooms = judge_rooms(scoring, details);
    /* A door that is a clear target too is paid for once. */
    return ((const params *)scoring->params)->layout ? overlap * TT_MIN(ways, rooms) * joints
                                                     : overlap * ways;
}

static double progress(const tt_scoring *scoring)
{
    double details[TT_COUNT(detail_rows)];
    double overlap = judge_overlap(scoring, details);
    return overlap * judge_clear_targets(scoring, details);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    bool layout = ((const params *)scoring->params)->layout && details[FILLED] > 0;
    const char *lack = details[PASSABLE] == 0 || (layout && details[BLOCKED] > 0)
                           ? ", but a way through it is blocked"
                       : !layout ? ""
                       : details[REACHABLE] < 0.9
                           ? ", but its rooms cannot be reached as in the design"
                       : details[BREAKS] > 0 || details[JOINED] < 0.9 ? ", but it is not joined up"
                       : details[FUSED] > 0 ? ", but separate parts have grown together"
                                            : "";
    snprintf(words, TT_VERDICT_MAX,
             "%.0f%% of the design is built, and %.0f%% of what is built belongs to it%s.",
             100 * details[FILLED], 100 * details[ON_TARGET], lack);
    return value >= 0.8 && !lack[0] ? TT_AIM_MET : value >= 0.3 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_shape_match = {
    TT_SCORE("shape_match",
             "How well what is built matches the targets, part for part and room for room."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .check = check,
    .start = start,
    .finish = finish,
    .progress = progress,
    .verdict = verdict,
    .version = 2,
};

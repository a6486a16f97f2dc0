#include "termitune/fitness/targets.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    int clearance, digging;
} params;

static const tt_param rows[] = {
    TT_INT(params, clearance, "2", 1, 8, "cells", TT_ADVANCED,
           "The side of the cube that must fit through a clear target."),
    TT_SWITCH(params, digging, "off", TT_BASIC,
              "Where a clear target lies in the first soil, that soil is to be dug out."),
};

enum { IOU, FILLED, ON_TARGET, CLEAR, PASSABLE, UNDERMINED };

static const tt_detail detail_rows[] = {
    [IOU] = {"iou", "", "What is both wanted and built, over what is either."},
    [FILLED] = {"filled", "", "The share of what is wanted that is built."},
    [ON_TARGET] = {"on_target", "", "The share of what is built that is wanted."},
    [CLEAR] = {"clear", "", "The share of air in the most obstructed clear target."},
    [PASSABLE] = {"passable", "", "1 if every clear target can be passed through."},
    [UNDERMINED] = {"undermined", "", "The share of the solid targets' base that is dug under."},
};

typedef struct state {
    tt_targets *targets;
    const uint8_t *design;
    tt_marks *marks;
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
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    return tt_targets_start(scoring, &s->targets, error);
}

/* Only changes count. Soil that was there at first is not built, however much is dug around it. */
static void describe_overlap(const tt_scoring *scoring, double *details)
{
    bool digging = ((const params *)scoring->params)->digging;
    const uint8_t *wish = ((const state *)scoring->state)->design;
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
    const uint8_t *design = ((const state *)scoring->state)->design;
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

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    s->design = tt_targets_lay_out(s->targets);
    describe_overlap(scoring, details);
    bool passable =
        tt_targets_passable(s->targets, p->clearance, p->digging, s->marks, &details[CLEAR]);
    details[PASSABLE] = passable;
    details[UNDERMINED] = share_undermined(scoring);
    /* A blocked design keeps a little, and more as the way clears, so that search has a slope. */
    return details[IOU] * (1 - details[UNDERMINED]) * (passable ? 1 : 0.1 + 0.15 * details[CLEAR]);
}

const tt_score tt_shape_match = {
    TT_SCORE("shape_match", "How well what is built matches the targets, with their ways clear."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .check = check,
    .start = start,
    .finish = finish,
};

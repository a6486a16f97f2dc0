#include <string.h>

#include "fitness/measure/passage.h"
#include "fitness/measure/terms.h"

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
    tt_inputs files; /* copies: the design is laid out late, as loading may change the ground */
    uint8_t *design;
    tt_marks marks;
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    bool digging = ((const params *)values)->digging;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));)
        if (digging || ((const tt_target_params *)block->values)->fill == TT_FILL_SOLID)
            return TT_OK;
    return TT_FAIL_KEY(error, "fitness", "shape_match",
                       "the score needs a [target.NAME] that is solid, or a clear one and digging");
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    s->marks = tt_marks_of_world(scoring);
    size_t points = (size_t)(s->marks.nx * s->marks.ny) * (size_t)s->marks.nz;
    s->design = tt_scoring_scratch(scoring, points, 1);
    size_t count = scoring->inputs ? scoring->inputs->count : 0;
    s->files.items = tt_scoring_scratch(scoring, count, sizeof(tt_input));
    for (size_t i = 0; i < count; i++) {
        const tt_input *input = &scoring->inputs->items[i];
        const int *size = input->grid.size;
        size_t bytes = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
        uint8_t *values = tt_scoring_scratch(scoring, bytes, 1);
        if (!s->files.items || !values)
            return TT_FAIL_MEMORY(error);
        s->files.items[i] = *input;
        s->files.items[i].grid.values = memcpy(values, input->grid.values, bytes);
    }
    s->files.count = count;
    return TT_OK;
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
    tt_target_fill(scoring->sim, &s->files, s->design);
    describe_overlap(scoring, details);
    const tt_config *config = tt_sim_config(scoring->sim);
    const tt_passage_rules rules = {s->design, p->digging, p->clearance};
    tt_passage worst = {1, true};
    tt_marks_set_all(&s->marks, TT_AIR);
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));) {
        tt_region region = tt_region_of(block, scoring->sim, &s->files);
        if (region.target->fill != TT_FILL_CLEAR)
            continue;
        tt_passage passage = tt_passage_judge(&region, &rules, &s->marks);
        worst =
            (tt_passage){TT_MIN(worst.clear, passage.clear), worst.passable && passage.passable};
    }
    details[CLEAR] = worst.clear;
    details[PASSABLE] = worst.passable;
    details[UNDERMINED] = share_undermined(scoring);
    /* A blocked design keeps a little, and more as the way clears, so that search has a slope. */
    return details[IOU] * (1 - details[UNDERMINED]) *
           (worst.passable ? 1 : 0.1 + 0.15 * worst.clear);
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

#include "termitune/fitness/targets.h"

#include <string.h>

#include "fitness/measure/passage.h"
#include "termitune/common/maths.h"

struct tt_targets {
    const tt_sim *sim;
    tt_inputs files; /* copies, since a score has the inputs only while it starts */
    uint8_t *design;
};

bool tt_targets_ask(const tt_config *config, int wish)
{
    int fill = wish == TT_TARGET_CLEAR ? TT_FILL_CLEAR : TT_FILL_SOLID;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));)
        if (((const tt_target_params *)block->values)->fill == fill)
            return true;
    return false;
}

static tt_status copy_inputs(const tt_scoring *scoring, tt_inputs *copies, tt_error *error)
{
    copies->count = scoring->inputs ? scoring->inputs->count : 0;
    copies->items = tt_scoring_scratch(scoring, copies->count, sizeof(tt_input));
    for (size_t i = 0; i < copies->count; i++) {
        const tt_input *input = &scoring->inputs->items[i];
        const int *size = input->grid.size;
        size_t bytes = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
        uint8_t *values = tt_scoring_scratch(scoring, bytes, 1);
        if (!copies->items || !values)
            return TT_FAIL_MEMORY(error);
        copies->items[i] = *input;
        copies->items[i].grid.values = memcpy(values, input->grid.values, bytes);
    }
    return TT_OK;
}

tt_status tt_targets_start(const tt_scoring *scoring, tt_targets **targets, tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    size_t points = (size_t)(lattice->nx * lattice->ny) * (size_t)lattice->nz;
    uint8_t *design = tt_scoring_scratch(scoring, points, 1);
    *targets = tt_scoring_scratch(scoring, 1, sizeof **targets);
    if (!design || !*targets)
        return TT_FAIL_MEMORY(error);
    **targets = (tt_targets){.sim = scoring->sim, .design = design};
    return copy_inputs(scoring, &(*targets)->files, error);
}

const uint8_t *tt_targets_lay_out(tt_targets *targets)
{
    tt_target_fill(targets->sim, &targets->files, targets->design);
    return targets->design;
}

bool tt_targets_passable(const tt_targets *targets, int clearance, bool digging, tt_marks *marks,
                         double *clear)
{
    const tt_config *config = tt_sim_config(targets->sim);
    const tt_passage_rules rules = {targets->design, digging, clearance};
    bool passable = true;
    *clear = 1;
    tt_marks_set_all(marks, TT_AIR);
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));) {
        tt_region region = tt_region_of(block, targets->sim, &targets->files);
        if (region.target->fill != TT_FILL_CLEAR)
            continue;
        tt_passage passage = tt_passage_judge(&region, &rules, marks);
        *clear = TT_MIN(*clear, passage.clear);
        passable &= passage.passable;
    }
    return passable;
}

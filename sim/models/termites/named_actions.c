#include "sim/models/termites/named_actions.h"

#include <math.h>

#include "termitune/common/maths.h"

/* The same limit as the builder's, which keeps a field finite. */
static const double MOST_LAID = 1e6;

void tt_named_action_require(tt_named_action action, int pheromone, tt_needs *needs)
{
    if (action == TT_ACT_LAY)
        needs->lays |= 1U << pheromone;
    else if (action == TT_ACT_MARK)
        needs->marks |= 1U << pheromone;
    else
        needs->actions |= action == TT_ACT_TURN   ? TT_ACTION_TURN
                          : action == TT_ACT_PACE ? TT_ACTION_PACE
                                                  : TT_ACTION_SOIL;
}

static void scatter(const tt_selection *chosen, const double *values, double low, double high,
                    float *all)
{
    for (int i = 0; i < chosen->count; i++) {
        double value = isnan(values[i]) ? 0 : values[i];
        value = TT_MAX(value, low);
        all[chosen->agents[i]] = (float)TT_MIN(value, high);
    }
}

static void try_soil(const tt_selection *chosen, const double *chances, int32_t attempt)
{
    const tt_batch *batch = chosen->batch;
    for (int i = 0; i < chosen->count; i++) {
        int agent = chosen->agents[i];
        if ((batch->load[agent] != 0) == (attempt == TT_DEPOSIT))
            batch->soil[agent] =
                batch->random[TT_SOIL_DRAW][agent] < chances[i] ? attempt : TT_KEEP;
    }
}

void tt_named_action_write(tt_named_action action, int pheromone, const tt_selection *chosen,
                           const double *values)
{
    const tt_batch *batch = chosen->batch;
    if (action == TT_ACT_TURN)
        scatter(chosen, values, -TT_PI, TT_PI, batch->turn);
    else if (action == TT_ACT_PACE)
        scatter(chosen, values, 0, 1, batch->pace);
    else if (action == TT_ACT_PICKUP || action == TT_ACT_DEPOSIT)
        try_soil(chosen, values, action == TT_ACT_PICKUP ? TT_PICK_UP : TT_DEPOSIT);
    else
        scatter(chosen, values, 0, MOST_LAID,
                (action == TT_ACT_LAY ? batch->lay : batch->mark)[pheromone]);
}

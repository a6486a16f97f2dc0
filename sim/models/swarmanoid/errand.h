/* Search and retrieval: a nest on the floor, a book on a shelf, and how far the robots have come.
 */
#ifndef TT_SIM_MODELS_SWARMANOID_ERRAND_H
#define TT_SIM_MODELS_SWARMANOID_ERRAND_H

#include "sim/models/swarmanoid/plan.h"
#include "termitune/sim/robots/errand.h"

/* [errand] */
typedef struct tt_errand_params {
    tt_point nest, shelf;
    double nest_radius, shelf_distance, book_height;
    int stop_at_home;
} tt_errand_params;

extern const tt_table tt_errand_table;

typedef struct tt_errand {
    const tt_errand_params *params; /* NULL without a nest */
    tt_xy nest;
    float shelf[2], book[3];
    int32_t holder;             /* the id of the hand-bot that has the book, or 0 */
    int32_t reached[TT_STAGES]; /* the step, counted from 1; 0 until then */
    int32_t reliefs;            /* the times that an eye-bot left the ceiling above a foot-bot */
    int64_t flown;              /* the steps of flight of all eye-bots */
} tt_errand;

/* NULL if the experiment has no errand. */
const tt_errand *tt_sim_errand(const tt_sim *sim);

/* Whether the robots have been switched off. */
static inline bool tt_errand_over(const tt_errand *errand)
{
    return errand->reached[TT_STAGE_HOME] && errand->params && errand->params->stop_at_home;
}

static inline tt_xy tt_errand_book(const tt_errand *errand)
{
    return (tt_xy){errand->book[0], errand->book[1]};
}

static inline bool tt_errand_in_nest(const tt_errand *errand, tt_xy at)
{
    return errand->params &&
           tt_xy_length(tt_xy_sub(at, errand->nest)) <= errand->params->nest_radius;
}

/* The rest serves the fleet's module. */
struct tt_fleet;

tt_status tt_errand_check(const tt_config *config, tt_error *error);
tt_status tt_errand_start(struct tt_fleet *fleet, tt_error *error);
/* Moves the book with its holder, and notes the stages reached in this step. */
void tt_errand_follow(struct tt_fleet *fleet);
tt_status tt_errand_transfer(tt_errand *errand, tt_archive *archive, tt_error *error);
int tt_errand_marker_count(const void *state);
tt_marker tt_errand_marker(const tt_sim *sim, const void *state, int marker);

#endif

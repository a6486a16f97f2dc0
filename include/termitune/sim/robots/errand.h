/** @file
 * How far the robots have come with the book of `[errand]`, for scores.
 */
#ifndef TT_SIM_ROBOTS_ERRAND_H
#define TT_SIM_ROBOTS_ERRAND_H

#include "../view.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef enum tt_stage {
    TT_STAGE_FOUND,   /**< An eye-bot has the book in view. */
    TT_STAGE_DOCKED,  /**< Enough foot-bots grip a hand-bot to carry it. */
    TT_STAGE_ARRIVED, /**< A hand-bot is near enough to climb for the book. */
    TT_STAGE_GRASPED,
    TT_STAGE_HOME,
    TT_STAGES
} tt_stage;

/** The step, counted from 1, in which a stage was reached. It is 0 until then, and like the next
 * two it is 0 in an experiment without an errand. */
int tt_errand_reached(const tt_sim *sim, tt_stage stage);

/** The times that an eye-bot left the ceiling above a foot-bot. */
int tt_errand_reliefs(const tt_sim *sim);

/** The steps of flight of all eye-bots together. */
int64_t tt_errand_flown(const tt_sim *sim);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

/** @file
 * Where and how agents walked in the last 1,000 steps. It follows the castes that lay a pheromone,
 * or all agents if none does. The window moves on in laps of 250 steps.
 */
#ifndef TT_FITNESS_TRAFFIC_H
#define TT_FITNESS_TRAFFIC_H

#include "marks.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** In steps. The first is the `interval` of a score that watches traffic. */
enum { TT_TRAFFIC_INTERVAL = 5, TT_TRAFFIC_LAP = 250, TT_TRAFFIC_WINDOW = 4 * TT_TRAFFIC_LAP };

/** What is watched beside the visits. */
typedef enum tt_traffic_extra {
    TT_TRAFFIC_TURNING, /**< How agents move; the second map sums their tracks' curvatures. */
    TT_TRAFFIC_SHELTER, /**< The second map holds the visits that had soil overhead. */
} tt_traffic_extra;

typedef struct tt_traffic tt_traffic;

/** Only the library makes one, so it may grow at the end. */
typedef struct tt_traffic_window {
    size_t size;
    const float *visits, *extra;          /**< By the index of the floor's marks. */
    double total;                         /**< Of the visits. */
    double travelling, milling, standing; /**< Shares of the agents. */
    double axis_bias;                     /**< The mean of cos(4 heading). */
    /** The density of visits from which a place is part of a trail: twice the mean, and beyond
     * what chance gives with few visits. */
    double threshold;
    /** With TT_TRAFFIC_TURNING: how many different agents, up to 32, came to the place of an
     * average visit. NaN without visits, or if a stored world does not tell. */
    double company;
} tt_traffic_window;

/** In `start`, once a score. An agent that covers `range` cells in a lap is travelling. What it
 * sees is kept in world files, and it is freed with the trial. */
tt_status tt_traffic_start(const tt_scoring *scoring, const tt_marks *floor, int pheromone,
                           double range, tt_traffic_extra extra, tt_traffic **traffic,
                           tt_error *error);

/** In `observe`. */
void tt_traffic_observe(tt_traffic *traffic);

/** The last four whole laps, or as many as there are. Valid until the next call. */
const tt_traffic_window *tt_traffic_read(tt_traffic *traffic);

/** Whether any agent lays the pheromone as it moves. */
bool tt_traffic_has_layers(const tt_sim *sim, int pheromone);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

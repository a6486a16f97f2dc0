/* Where and how agents walked in the last 1,000 steps. It follows the castes that lay a pheromone,
 * or all agents if none does. The window moves on in laps of 250 steps. */
#ifndef TT_FITNESS_MEASURE_TRAFFIC_H
#define TT_FITNESS_MEASURE_TRAFFIC_H

#include "fitness/measure/marks.h"

enum { TT_TRAFFIC_INTERVAL = 5, TT_LAP = 250, TT_WINDOW = 4 * TT_LAP };

/* What the second map holds. */
typedef enum tt_traffic_extra {
    TT_TURNING, /* the sum of the tracks' curvatures */
    TT_SHELTER, /* the visits that had soil overhead */
} tt_traffic_extra;

typedef struct tt_traffic {
    int pheromone;
    float range; /* an agent that covers this much ground in a lap is travelling */
    tt_traffic_extra extra;
    int width;     /* the floats of one lap */
    float *laps;   /* a ring */
    float *window; /* their sum */
    struct tt_walk *walks;
} tt_traffic;

typedef struct tt_traffic_window {
    const float *visits, *extra;          /* by the index of the floor's marks */
    double total;                         /* of the visits */
    double travelling, milling, standing; /* shares of the agents */
    double axis_bias;                     /* the mean of cos(4 heading) */
} tt_traffic_window;

/* Set `pheromone`, `range` and `extra` first. */
void tt_traffic_start(tt_traffic *traffic, const tt_scoring *scoring, const tt_marks *floor);
void tt_traffic_observe(tt_traffic *traffic, const tt_sim *sim, const tt_marks *floor);

/* The last four whole laps, or as many as there are. Valid until the next call. */
tt_traffic_window tt_traffic_read(tt_traffic *traffic, const tt_sim *sim, const tt_marks *floor);

bool tt_traffic_has_layers(const tt_sim *sim, int pheromone);

/* The density of visits from which a place is part of a trail: twice the mean, and beyond what
 * chance gives with few visits. */
double tt_traffic_threshold(const tt_traffic_window *window, const tt_marks *floor);

#endif

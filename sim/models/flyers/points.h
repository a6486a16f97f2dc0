/* `[point.NAME]`: the control points that guide flyers, as an experiment gives them. */
#ifndef TT_SIM_MODELS_FLYERS_POINTS_H
#define TT_SIM_MODELS_FLYERS_POINTS_H

#include "sim/models/flyers/flock.h"

enum { TT_MAX_CONTROL_POINTS = 256 };

typedef struct tt_control_point {
    tt_point at;
    double radius;
    int gather, stay;
    char next[TT_NAME_MAX];
    double share;
    char rest[TT_NAME_MAX];
    double cohesion_urge, alignment_urge, separation_urge, target_urge, random_urge;
    double drop_interval, drop_size;
    int snap;
} tt_control_point;

extern const tt_table tt_control_point_table;

tt_status tt_points_declare(tt_config *config, const tt_settings *settings, tt_error *error);
tt_status tt_points_check(const tt_config *config, tt_error *error);

/* The place of a point among those of the config, or -1. */
int tt_points_find(const tt_config *config, const char *name);

/* Overwrites those of the orders that the point gives. */
void tt_points_order(const tt_control_point *point, float orders[TT_ORDERS]);

#endif

/* The sub-swarms of flyers on their way through the control points. */
#ifndef TT_SIM_MODELS_FLYERS_GUIDANCE_H
#define TT_SIM_MODELS_FLYERS_GUIDANCE_H

#include "sim/models/flyers/points.h"

/* Groups count from 1, in a byte. */
enum { TT_GROUPS = 256, TT_NO_POINT = -1 };

/* A group is free, has no point yet, flies to one, is there, or was left there by a split. */
enum { TT_LEG_UNUSED, TT_LEG_IDLE, TT_LEG_FLYING, TT_LEG_ARRIVED, TT_LEG_LEFT, TT_LEG_PHASES };

/* How far a sub-swarm has come. It is saved as an array of TT_I32. */
typedef struct tt_leg {
    int32_t phase;
    int32_t caste;         /* the one that it started in */
    int32_t point, last;   /* where it is bound, and where it last arrived */
    int32_t merged, since; /* the sub-swarms that have come to its point, and when enough had */
} tt_leg;

/* Seen from above: where a sub-swarm was when it took aim at a place. Saved as TT_F32. */
typedef struct tt_flight_course {
    float from[2], to[2];
} tt_flight_course;

enum { TT_NEXT, TT_REST };

typedef struct tt_waypoint {
    const char *name;
    const tt_control_point *params;
    float place[3];
    int links[2];
    char at_key[TT_KEY_MAX], link_keys[2][TT_KEY_MAX];
} tt_waypoint;

typedef struct tt_guidance {
    int point_count;
    tt_waypoint *points;
    int first_points[TT_MAX_CASTES];
    char first_keys[TT_MAX_CASTES][TT_KEY_MAX];

    int group_end; /* no group from here on is in use */
    tt_leg legs[TT_GROUPS];
    tt_flight_course courses[TT_GROUPS];
    float orders[TT_GROUPS][TT_ORDERS];
    tt_flock flocks[TT_GROUPS];
} tt_guidance;

/* Moves each sub-swarm on through the graph, and tells its members what they sense of it. */
void tt_guidance_advance(tt_sim *sim, tt_guidance *guidance);

#endif

#include "sim/models/flyers/points.h"

#include <string.h>

#define S tt_control_point
#define ORDER(field, most, unit)                                                                   \
    TT_REAL(S, field, "-1", -1, most, unit, TT_LIVE,                                               \
            "A sub-swarm takes this on arrival; below 0 it keeps what it has.")

static const tt_param rows[] = {
    TT_POINT(S, at, "none", TT_LIVE, "Where it is."),
    TT_REAL(
        S, radius, "2", 0.1, 1e4, "cells", TT_ADVANCED | TT_LIVE,
        "A sub-swarm has arrived once its centre is this near, seen from above, or has passed it."),
    TT_INT(S, gather, "1", 1, 255, "sub-swarms", TT_LIVE,
           "Those that are here together merge, and wait until so many have come."),
    TT_INT(S, stay, "0", 0, 1e9, "steps", TT_LIVE, "How long a sub-swarm stays after that."),
    TT_NAME(S, next, "", TT_LIVE, "The point to which it goes on; without one it stays."),
    TT_REAL(S, share, "1", 0, 1, "", TT_LIVE, "The share of its agents that go to `next`."),
    TT_NAME(S, rest, "", TT_LIVE, "The point to which the others go; without one they stay."),
    ORDER(cohesion_urge, 1000, ""),
    ORDER(alignment_urge, 1000, ""),
    ORDER(separation_urge, 1000, ""),
    ORDER(target_urge, 1000, ""),
    ORDER(random_urge, 1000, ""),
    ORDER(drop_interval, 1e6, "steps"),
    ORDER(drop_size, TT_DROP_SIZE_MAX, "cells"),
    TT_CHOICE(S, snap, "keep", "keep off on", TT_LIVE, "A sub-swarm takes this on arrival."),
};
const tt_table tt_control_point_table = TT_TABLE(S, rows);

tt_status tt_points_declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    return tt_config_add_named(config, settings, "point", &tt_control_point_table,
                               TT_MAX_CONTROL_POINTS, error);
}

int tt_points_find(const tt_config *config, const char *name)
{
    int number = 0;
    for (const tt_block *block = NULL;
         name[0] && (block = tt_config_next(config, &tt_control_point_table, block)); number++)
        if (strcmp(tt_block_name(block), name) == 0)
            return number;
    return -1;
}

static tt_status check_link(const tt_config *config, const tt_block *block, const char *key,
                            const char *name, tt_error *error)
{
    if (name[0] && tt_points_find(config, name) < 0)
        return TT_FAIL_KEY(error, block->section, key, "there is no section [point.%s]", name);
    if (block->table == &tt_control_point_table && strcmp(name, tt_block_name(block)) == 0)
        return TT_FAIL_KEY(error, block->section, key, "a point cannot lead to itself");
    return TT_OK;
}

static tt_status check_point(const tt_config *config, const tt_block *block, tt_error *error)
{
    const tt_control_point *point = block->values;
    if (!point->at.given)
        return TT_FAIL_KEY(error, block->section, "at", "give the point's place, x y z");
    TT_TRY(tt_check_points(config, block, error));
    TT_TRY(check_link(config, block, "next", point->next, error));
    return check_link(config, block, "rest", point->rest, error);
}

tt_status tt_points_check(const tt_config *config, tt_error *error)
{
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        if (block->table == &tt_control_point_table)
            TT_TRY(check_point(config, block, error));
        else if (block->table == &tt_flyer.params)
            TT_TRY(check_link(config, block, "first_point",
                              ((const tt_flyer_params *)block->values)->first_point, error));
    }
    return TT_OK;
}

void tt_points_order(const tt_control_point *point, float orders[TT_ORDERS])
{
    const double given[TT_ORDERS] = {
        point->cohesion_urge, point->alignment_urge, point->separation_urge, point->target_urge,
        point->random_urge,   point->drop_interval,  point->drop_size,       point->snap - 1};
    for (int i = 0; i < TT_ORDERS; i++)
        if (given[i] >= 0)
            orders[i] = (float)given[i];
}

/* The mechanisms from which rules are grown. They follow from the goal's world and sources alone,
 * never from its scores. Each is a few keys of the strategy `builder`. */
#ifndef TT_STUDY_DESIGN_CATALOGUE_H
#define TT_STUDY_DESIGN_CATALOGUE_H

#include "study/design/brief.h"

enum { TT_MAX_SCENTS = 10, TT_MAX_MECHANISMS = 192, TT_MECHANISM_GENES = 5, TT_LEVELS = 64 };

/* Where a pheromone comes from. */
typedef enum tt_scent_origin {
    TT_FROM_SOURCES,  /* the goal's own */
    TT_FROM_BEACONS,  /* that the design adds */
    TT_FROM_PIONEERS, /* the lasting marks of a caste that goes first */
    TT_FROM_PELLETS,
    TT_FROM_DIGS,
    TT_FROM_WALKING,
} tt_scent_origin;

typedef struct tt_scent {
    const char *name;
    tt_scent_origin origin;
    bool given;                   /* the goal says how it spreads */
    int maker;                    /* the mechanism that emits it, or -1 */
    int reach;                    /* for sources: the distances that have a level */
    double log_levels[TT_LEVELS]; /* what is sensed so many cells from the nearest source */
} tt_scent;

typedef enum tt_verb {
    /* Of a caste. */
    TT_WORK,
    TT_CLIMB_LOADED,
    TT_CLIMB_EMPTY,
    TT_BUILD_BY_CURVE,
    TT_DIG_BY_CURVE,
    TT_BUILD_BY_TOUCH,
    TT_DIG_IN_COMPANY,
    TT_WANDER,
    TT_SIZE_PELLETS,
    TT_BUILD_LOW,
    TT_DIG_SHALLOW,
    /* Of a caste and a pheromone. */
    TT_BUILD_WITHIN,
    TT_BUILD_ABOVE,
    TT_BUILD_BELOW,
    TT_DIG_BELOW,
    TT_DIG_ABOVE,
    TT_FOLLOW_LOADED,
    TT_FOLLOW_EMPTY,
    /* Of a pheromone. */
    TT_EMIT,
    TT_ADD_BEACON,
} tt_verb;

typedef struct tt_mechanism {
    tt_verb verb;
    int caste, scent; /* -1 where it has none */
    int genes;
    double weight; /* how often it is tried; 0 for one that only comes with another */
} tt_mechanism;

typedef struct tt_catalogue {
    const tt_design_brief *brief;
    int size[3], ground, steps, warmup;
    int scent_count, count;
    tt_scent scents[TT_MAX_SCENTS];
    tt_mechanism mechanisms[TT_MAX_MECHANISMS]; /* the first is the first caste's TT_WORK */
    const char *beacons[4];
    int beacon_count;
} tt_catalogue;

/* A set of rules. Every gene lies in [0, 1]. */
typedef struct tt_rule_set {
    bool has[TT_MAX_MECHANISMS];
    float genes[TT_MAX_MECHANISMS][TT_MECHANISM_GENES];
} tt_rule_set;

extern const char *const tt_caste_names[2];

/* Its names are kept in the scratch. */
tt_status tt_catalogue_make(const tt_design_brief *brief, tt_scratch *scratch,
                            tt_catalogue *catalogue, tt_error *error);

/* Every section that a set may use, doing nothing. */
void tt_catalogue_blank(const tt_catalogue *catalogue, tt_draft *draft);

/* Adds a mechanism with the caste and the pheromone that it needs, in place of any that sets the
 * same keys. */
void tt_rule_set_add(const tt_catalogue *catalogue, tt_rule_set *set, int mechanism);

/* Takes one away, with all that needs it and all that is of no use without it. */
void tt_rule_set_remove(const tt_catalogue *catalogue, tt_rule_set *set, int mechanism);

int tt_rule_set_size(const tt_catalogue *catalogue, const tt_rule_set *set);

void tt_rule_set_draft(const tt_catalogue *catalogue, const tt_rule_set *set, tt_draft *draft);

#endif

/** @file
 * What a search is after: the numbers that an evaluation gives, the scenarios to try, the limits to
 * keep, and how all that becomes one outcome for an algorithm.
 */
#ifndef TT_OPTIMIZER_PROBLEM_H
#define TT_OPTIMIZER_PROBLEM_H

#include "optimizer/job.h"
#include "optimizer/options.h"
#include "termitune/optimizer/algorithm.h"

/** Seeds of a search lie below TT_RACE_SEEDS, those of its race below TT_VALIDATION_SEEDS. Every
 * search is validated on TT_VALIDATION_SEEDS + 1, + 2 and so on. */
enum { TT_RACE_SEEDS = 1000000000, TT_VALIDATION_SEEDS = 2000000000 };

typedef struct tt_scenario {
    const char *name;
    size_t count;
    const char **keys, **values;
} tt_scenario;

typedef struct tt_limit {
    const char *name;
    size_t number; /**< Its place in tt_problem::numbers. */
    double at_least, at_most;
} tt_limit;

/** It points into the config, settings and space that it was made from. */
typedef struct tt_problem {
    const tt_space *space;
    const tt_optimizer_params *options;
    const tt_algorithm *algorithm;
    const void *algorithm_params;
    bool external; /**< It has an [objective], which may be free of noise as no swarm is. */
    double sign;   /**< 1 if a larger fitness is better, else -1. */

    char **numbers; /**< The names of a result's numbers: `fitness`, each score and detail. */
    size_t number_count;
    /** At least one: without [scenario.NAME], one with an empty name that changes nothing. */
    tt_scenario scenarios[TT_SCENARIOS_MAX];
    size_t scenario_count;
    tt_limit limits[TT_LIMITS_MAX];
    size_t limit_count;
    size_t objectives[TT_OBJECTIVES_MAX], objective_count; /**< Of a front. */
    double objective_signs[TT_OBJECTIVES_MAX];
    size_t descriptors[2]; /**< Of a map. */
} tt_problem;

typedef struct tt_problem_def {
    const tt_config *config; /**< With the blocks of tt_optimizer_declare. */
    const tt_settings *settings;
    const tt_space *space;
    const char *const *numbers; /**< `fitness` first. Copied. */
    const bool *counted;        /**< For each, whether a front has it unless the user says. */
    size_t number_count;
} tt_problem_def;

/** Refuses, with the key at fault, a name that refers to nothing or collides with a column. */
tt_status tt_problem_create(const tt_problem_def *def, tt_problem **problem, tt_error *error);
void tt_problem_destroy(tt_problem *problem);

/** Joins the numbers of one parameter set and seed, given scenario after scenario, into `joined`:
 * their means, or those of the scenario with the worst fitness. A failure makes them all NaN. */
void tt_problem_join(const tt_problem *problem, const double *numbers, double *joined);

/** The same for the fitness alone, given one a scenario. */
double tt_problem_join_fitness(const tt_problem *problem, const double *fitness);

/** How far one evaluation's numbers lie outside a limit, relative to the limit; 0 if within. */
double tt_limit_violation(const tt_limit *limit, const double *numbers);

/** Its sum over the limits and over the numbers of every scenario. */
double tt_problem_violation(const tt_problem *problem, const double *numbers);

/** The numbers of every scenario as an algorithm wants them. `joined` gets tt_problem_join's. */
tt_outcome tt_problem_outcome(const tt_problem *problem, const double *numbers, double *joined);

#endif

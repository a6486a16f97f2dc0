/** @file
 * The sections that steer a search: [optimizer], [objective], [limit.NAME] and [scenario.NAME].
 */
#ifndef TT_OPTIMIZER_OPTIONS_H
#define TT_OPTIMIZER_OPTIONS_H

#include "termitune/common/config.h"

enum {
    TT_BUDGET_MAX = 100000000,
    TT_ISLANDS_MAX = 1000,
    TT_LIMITS_MAX = 64,
    TT_SCENARIOS_MAX = 2048,
};

enum { TT_SETTLE_AUTO, TT_SETTLE_ON, TT_SETTLE_OFF };
enum { TT_SCENARIOS_MEAN, TT_SCENARIOS_WORST };

typedef struct tt_optimizer_params {
    char algorithm[TT_TEXT_MAX];
    int budget, seed;
    int validation;
    int workers, asynchronous;
    int population, islands, migration;
    double target; /**< Infinite for none. */
    int stagnation, settle, idle_steps;
    double wall_time;
    char start[TT_TEXT_MAX], start_score[TT_TEXT_MAX];
    int scenarios;
    char objectives[TT_TEXT_MAX];
} tt_optimizer_params;

enum { TT_MODE_ONCE, TT_MODE_STREAM, TT_MODE_TAGGED };
enum { TT_RUN_IN_AUTO, TT_RUN_IN_FOLDER, TT_RUN_IN_DIRECTORY };
enum { TT_KEEP_FAILED, TT_KEEP_ALL, TT_KEEP_NONE };
enum { TT_GOAL_MAXIMISE, TT_GOAL_MINIMISE };

typedef struct tt_objective_params {
    char command[TT_TEXT_MAX];
    int mode;
    double timeout;
    int goal;
    char scores[TT_TEXT_MAX];
    char directory[TT_TEXT_MAX];
    char template[TT_TEXT_MAX], output[TT_TEXT_MAX], pattern[TT_TEXT_MAX];
    int run_in, keep;
    char scratch[TT_TEXT_MAX];
} tt_objective_params;

typedef struct tt_limit_params {
    char of[TT_TEXT_MAX];
    double at_least, at_most;
} tt_limit_params;

/** The experiment holds that file as a grid of one row: its bytes and a zero. */
#define TT_TEMPLATE_KEY "objective.template"

extern const tt_table tt_optimizer_table, tt_objective_table, tt_limit_table;

/** Adds [optimizer] with the keys of the algorithm that the settings name (that block's record is
 * the tt_algorithm), each [limit.NAME], and [objective] if the settings have that section. */
tt_status tt_optimizer_declare(tt_config *config, const tt_settings *settings, tt_error *error);

/** Whether a name may stand for a value of an [objective]: a small letter, then those, digits or
 * any of `_.-?`. */
bool tt_objective_name_valid(const char *name);
enum { TT_OBJECTIVE_NAME_MAX = 128 };

/** Whether a section is [scenario.NAME]. Like [search] it has no table: its lines are full keys of
 * the experiment, or names for an objective, with the values that they take in that scenario. */
bool tt_is_scenario_section(const char *section);

#endif

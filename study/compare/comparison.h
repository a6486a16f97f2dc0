/* A comparison: several experiments, each searched several times. Its folder holds the plan in its
 * notes, a search's folder as searches/LABEL/REPEAT, and the tests of every recommendation in
 * robustness.csv. */
#ifndef TT_STUDY_COMPARE_COMPARISON_H
#define TT_STUDY_COMPARE_COMPARISON_H

#include "common/file.h"
#include "optimizer/problem.h"
#include "study/assignment.h"
#include "study/folder.h"

enum {
    TT_ARMS_MAX = 16,
    TT_REPEATS_MAX = 1000,
    TT_ROBUSTNESS_MAX = 1000,
    TT_CONDITIONS_MAX = 16,
    TT_TESTS_MAX = 64,
};

/* One of the experiments. */
typedef struct tt_arm {
    const char *label, *file;
    tt_experiment *experiment; /* as it is searched */
    tt_experiment *tested;     /* with the plan's `tests` set */
    tt_problem *problem;       /* of `tested` */
} tt_arm;

/* Its texts lie in the folder's notes, or in its study's state. */
typedef struct tt_comparison {
    tt_arm arms[TT_ARMS_MAX];
    size_t arm_count;
    int seed, repeats, budget;
    int robustness; /* runs of each recommendation in each test of robustness */
    double margin;  /* of equivalence, or NaN */
    double target;  /* the fitness that counts as working, or NaN to derive one */
    const char *conditions[TT_CONDITIONS_MAX]; /* see conditions.h */
    size_t condition_count;
    const char *tests[TT_TESTS_MAX]; /* KEY=VALUE, under which all recommendations are measured */
    size_t test_count;
    tt_folder *folder;
} tt_comparison;

/* Makes `tested` and `problem` of every arm. */
tt_status tt_comparison_prepare(tt_comparison *comparison, tt_error *error);

/* Puts the plan in the folder's notes, and saves them. */
tt_status tt_comparison_save(tt_comparison *comparison, const tt_cluster *cluster, tt_error *error);

/* Fills in a zeroed comparison that has its folder, and prepares it. */
tt_status tt_comparison_load(tt_comparison *comparison, tt_error *error);

/* Frees the experiments and closes the folder. */
void tt_comparison_clear(tt_comparison *comparison);

/* The folder of a search; repeats count from 1. */
tt_status tt_comparison_path(const tt_comparison *comparison, size_t arm, int repeat,
                             char path[TT_PATH_MAX], tt_error *error);

/* Makes what is missing of the searches' folders, and runs them. */
tt_status tt_comparison_search(tt_comparison *comparison, tt_cluster *cluster, tt_error *error);

/* Removes the searches that an earlier start left in a new comparison's folder. */
tt_status tt_comparison_start_afresh(const tt_comparison *comparison, tt_error *error);

/* Tests the recommendations of the finished searches, into robustness.csv. */
tt_status tt_comparison_test(const tt_comparison *comparison, tt_cluster *cluster, tt_error *error);

/* Refuses a changed condition that does not suit every experiment. */
tt_status tt_comparison_check_condition(const tt_comparison *comparison, const char *condition,
                                        tt_error *error);

/* The values with which a search's recommendation is measured in the first scenario. */
tt_status tt_comparison_recommendation(const tt_comparison *comparison, size_t arm, int repeat,
                                       tt_assignment *assignment, tt_error *error);

/* Whether there are enough repeats for any result to count as a difference. */
bool tt_comparison_can_show(const tt_comparison *comparison);

/* Writes searches.csv and comparison.csv. */
tt_status tt_comparison_summarise(const tt_comparison *comparison, const tt_callbacks *callbacks,
                                  tt_error *error);

#endif

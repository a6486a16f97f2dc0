/** @file
 * A study is work that fills a folder with results: a search, a sweep or a comparison. Rank 0 of a
 * cluster creates or opens it, runs it and destroys it, one study at a time. The folder is the same
 * as the program's, and tt_report_write makes its report.
 *
 * In each definition set `.size` to its `sizeof`; a field left zero has its default. What a
 * definition points to is not needed once the study is created.
 */
#ifndef TT_STUDY_STUDY_H
#define TT_STUDY_STUDY_H

#include "cluster.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct tt_study tt_study;

/** A search with its race and validation. The seed and budget are the experiment's
 * `optimizer.seed` and `optimizer.budget`. */
typedef struct tt_evolve_def {
    size_t size;
    const tt_experiment *experiment;
    const char *out; /**< The folder; by default a new one under runs/. */
    bool no_report;  /**< Leave out the runs that only the report needs. */
} tt_evolve_def;

/** Every parameter set on every seed. Give one of `grids`, `table`, `sample` and `sensitivity`. */
typedef struct tt_sweep_def {
    size_t size;
    const tt_experiment *experiment;
    const char *out;
    uint32_t first_seed, last_seed;
    const char *const *grids; /**< Texts `KEY=V1,V2,...`, ending in NULL. */
    const char *table;        /**< A file with a row a set, whose header names the keys. */
    int sample;               /**< So many sets, spread evenly over the `[search]` ranges. */
    int sensitivity;          /**< So many base samples for Sobol indices. */
} tt_sweep_def;

/** Several searches of each experiment, and tests of their differences. */
typedef struct tt_compare_def {
    size_t size;
    const tt_experiment *const *experiments; /**< Two or more, ending in NULL. */
    const char *out;
    uint32_t seed;
    int repeats;    /**< Searches of each experiment; by default 8. */
    int budget;     /**< Of each search; by default the largest that an experiment has. */
    int robustness; /**< Runs in each test of robustness; by default 5, and -1 for no such tests. */
    double margin;  /**< Differences within it count as equivalence; by default there is none. */
    const double *target; /**< The fitness that counts as working; by default it is derived. */
    /** Texts `KEY=VALUE,...`, ending in NULL; by default wind, swarm size and sensor noise. */
    const char *const *conditions;
    const char *const
        *tests; /**< Texts `KEY=VALUE` under which all are measured, ending in NULL. */
    /** The `sets` with which the experiments were loaded, for the command in the report. */
    const char *const *sets;
} tt_compare_def;

/** What to change when a study goes on. */
typedef struct tt_resume_def {
    size_t size;
    int budget;  /**< Raises that of a search, or of a comparison's searches. */
    int repeats; /**< Raises those of a comparison. */
    bool no_report;
} tt_resume_def;

/** Each checks everything first, and then makes and locks the folder. */
tt_status tt_evolve_create(tt_cluster *cluster, const tt_evolve_def *def, tt_study **study,
                           tt_error *error);
tt_status tt_sweep_create(tt_cluster *cluster, const tt_sweep_def *def, tt_study **study,
                          tt_error *error);
tt_status tt_compare_create(tt_cluster *cluster, const tt_compare_def *def, tt_study **study,
                            tt_error *error);

/** Locks the folder of any study, finished or not, to go on with it. `def` may be NULL. */
tt_status tt_study_open(tt_cluster *cluster, const char *path, const tt_resume_def *def,
                        tt_study **study, tt_error *error);

/** Runs what the folder lacks. After TT_STOPPED or a failure it keeps every row; destroy the study
 * and open it again to go on. A study runs once. */
tt_status tt_study_run(tt_study *study, tt_error *error);

void tt_study_destroy(tt_study *study);

/** Its folder. */
const char *tt_study_path(const tt_study *study);

/** After a run: the name of the folder's CSV file that holds the answer, such as `best.csv`, or
 * NULL if there is none yet. */
const char *tt_study_answer(const tt_study *study);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

/** @file
 * The ranks that evaluate a study's experiments: all of an MPI job, forked copies of this process,
 * or this process alone. Every rank of MPI makes one. Rank 0 runs studies on it, and the others
 * serve:
 *
 *     tt_cluster_create(NULL, &cluster, &error);
 *     if (tt_cluster_rank(cluster) == 0) ... else tt_cluster_serve(cluster, &error);
 *     tt_cluster_destroy(cluster);
 */
#ifndef TT_STUDY_CLUSTER_H
#define TT_STUDY_CLUSTER_H

#include "../common/callbacks.h"
#include "../formats/experiment.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct tt_cluster tt_cluster;

/** One parameter set on one seed. The library fills it in, and it lasts for the call. */
typedef struct tt_evaluation {
    size_t size;
    const tt_experiment *experiment;
    uint32_t seed;
    size_t count; /**< Of the values that replace the experiment's own. */
    const char *const *keys;
    const char *const *values; /**< Empty for a key that does not count in this set. */
    tt_trial *trial;           /**< Run to its last step. NULL for an `[objective]`. */
    /** A slow function may ask this now and then, on the thread that it was called on. Once it is
     * true the result is of no use, and the function returns TT_STOPPED. */
    bool (*unwanted)(void *unwanted_context);
    void *unwanted_context;
} tt_evaluation;

/** Gives the fitness in place of the scores' weighted mean, or of an `[objective]`'s program. A
 * fitness that is not finite fails this evaluation alone. Any status but TT_OK ends the study,
 * which keeps the rows that it has. It may be called on another thread than the study's. */
typedef tt_status tt_fitness_function(void *context, const tt_evaluation *evaluation,
                                      double *fitness, tt_error *error);

/** Set `.size = sizeof(tt_cluster_def)`; the rest may be zero. */
typedef struct tt_cluster_def {
    size_t size;
    const tt_callbacks *callbacks; /**< Copied. */
    tt_kernel_set kernels;
    /** What the user typed, for a folder's notes and its report. It must outlive the cluster. */
    const char *command_line;
    /** Every rank must give the same. A folder made with one is resumed only with one. */
    tt_fitness_function *fitness;
    void *fitness_context; /**< Also for `fork` and `check`. */
    /** 0 uses the ranks of MPI, if a launcher started several. 1 uses this process alone. More
     * forks so many ranks in tt_cluster_create; they know the plug-ins and strategies that exist by
     * then, and what `fitness` changes in their memory stays there. The results are the same. */
    int jobs;
    /** Stands in for fork(), for a language that must do the forking itself. */
    int (*fork)(void *context);
    /** Asked on the evaluating rank during a simulation, and before its result is kept. Any status
     * but TT_OK ends the study with that message, and without this result. */
    tt_status (*check)(void *context, tt_error *error);
} tt_cluster_def;

/** Starts MPI if a launcher is there and the caller has not. `def` may be NULL. */
tt_status tt_cluster_create(const tt_cluster_def *def, tt_cluster **cluster, tt_error *error);

/** On rank 0 it also dismisses the others. Destroy its studies first. */
void tt_cluster_destroy(tt_cluster *cluster);

int tt_cluster_rank(const tt_cluster *cluster);
int tt_cluster_ranks(const tt_cluster *cluster);

/** On every rank but 0: evaluates until dismissed. */
tt_status tt_cluster_serve(tt_cluster *cluster, tt_error *error);

/** On rank 0: a last word for the ranks that serve, such as where the results are. It is copied. */
tt_status tt_cluster_set_farewell(tt_cluster *cluster, const char *text, tt_error *error);

/** After tt_cluster_serve: that word, or "". It lasts as long as the cluster. */
const char *tt_cluster_farewell(const tt_cluster *cluster);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

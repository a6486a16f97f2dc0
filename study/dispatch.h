/* What a study does with its cluster, on rank 0. */
#ifndef TT_STUDY_DISPATCH_H
#define TT_STUDY_DISPATCH_H

#include "formats/experiment/experiment.h"
#include "optimizer/search/job_list.h"
#include "termitune/study/cluster.h"

/* Fills in the title, `done`, `total` and `best`, about ten times a second. Any status but TT_OK
 * ends the run. */
typedef struct tt_progress_source {
    tt_status (*measure)(void *context, tt_progress *progress, tt_error *error);
    void *context;
} tt_progress_source;

/* The ranks that `setup` asks for. Its callbacks must outlive them. */
tt_status tt_cluster_make_pool(const tt_cluster_def *setup, tt_evaluator evaluator, tt_pool **pool,
                               tt_error *error);

/* As the cluster was made, with every field of this release. */
const tt_cluster_def *tt_cluster_setup(const tt_cluster *cluster);
const tt_callbacks *tt_cluster_callbacks(const tt_cluster *cluster);

/* Counts cost and wall time anew. The first study's time includes the start of MPI. */
void tt_cluster_begin_study(tt_cluster *cluster);

/* Since the study began. */
tt_pool_usage tt_cluster_usage(const tt_cluster *cluster);

/* Refuses an [objective] whose program is missing, unless a function stands in for it. */
tt_status tt_cluster_check_program(const tt_cluster *cluster, const tt_experiment *experiment,
                                   tt_error *error);

/* Gives the number by which jobs name the experiment. A result's numbers are those that
 * tt_problem::numbers names (study/problem.h). A simulation adds two more after them, the high
 * and the low 32 bits of its state's hash. */
tt_status tt_cluster_share(tt_cluster *cluster, const tt_experiment *experiment, uint32_t *number,
                           tt_error *error);

/* Runs end with TT_STOPPED once this many seconds have passed since the study began. Only the
 * first call counts. */
void tt_cluster_limit_time(tt_cluster *cluster, double seconds);

/* Runs the producers' jobs and tells their progress, unless `source` is NULL. The caller's
 * `cancelled` ends it with TT_STOPPED. */
tt_status tt_cluster_run(tt_cluster *cluster, const tt_producer *producers, size_t count,
                         const tt_progress_source *source, tt_error *error);

/* Runs a job list through `producer`, which is the list's own or passes its calls on to that. */
tt_status tt_cluster_run_list(tt_cluster *cluster, const char *title, tt_job_list *list,
                              tt_producer producer, tt_error *error);

/* Makes, runs and destroys a job list. `title`, such as `sweep`, is for the progress; NULL shows
 * none.
 */
tt_status tt_cluster_run_jobs(tt_cluster *cluster, const char *title, const tt_job_list_def *def,
                              tt_error *error);

#endif

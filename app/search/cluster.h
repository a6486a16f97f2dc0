/* The ranks of this job, ready to evaluate experiments: simulations and objectives alike. */
#ifndef TT_APP_SEARCH_CLUSTER_H
#define TT_APP_SEARCH_CLUSTER_H

#include "app/command.h"
#include "app/experiment/experiment.h"
#include "app/search/progress.h"
#include "optimizer/batch.h"

typedef struct tt_cluster tt_cluster;

typedef tt_status tt_cluster_lead(tt_cluster *cluster, const tt_arguments *arguments,
                                  tt_error *error);

/* The whole of a command's `run` or `resume`: rank 0 calls `lead`, and the others evaluate until it
 * returns. Within another `lead`, as under the command `resume`, it only calls `lead`. */
tt_status tt_cluster_main(tt_cluster_lead *lead, const tt_arguments *arguments, tt_error *error);

int tt_cluster_ranks(const tt_cluster *cluster);
tt_pool_usage tt_cluster_usage(const tt_cluster *cluster);

/* Gives the number by which jobs name the experiment. A result's numbers are those that
 * tt_problem::numbers names (app/search/problem.h). A simulation adds two more after them, the high
 * and the low 32 bits of its state's hash. */
tt_status tt_cluster_share(tt_cluster *cluster, const tt_experiment *experiment, uint32_t *number,
                           tt_error *error);

/* Runs end with TT_STOPPED once this many seconds have passed since the program started. Only the
 * first call counts. */
void tt_cluster_limit_time(tt_cluster *cluster, double seconds);

/* Takes a progress bar off the screen, before a message. */
void tt_cluster_clear_line(tt_cluster *cluster);

/* Runs the producers' jobs and shows their progress, unless `source` is NULL. SIGINT, SIGTERM and
 * SIGUSR1 end it with TT_STOPPED. */
tt_status tt_cluster_run(tt_cluster *cluster, const tt_producer *producers, size_t count,
                         const tt_progress_source *source, tt_error *error);

/* Makes, runs and destroys a batch. `title`, such as `sweep`, is for the progress; NULL shows none.
 */
tt_status tt_cluster_run_batch(tt_cluster *cluster, const char *title, const tt_batch_def *def,
                               tt_error *error);

#endif

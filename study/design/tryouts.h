/* Runs of whole designs, whose keys differ from one to the next, in batches on one journal. Work
 * that asks for the same batches again gets the stored results, which is how it resumes. */
#ifndef TT_STUDY_DESIGN_TRYOUTS_H
#define TT_STUDY_DESIGN_TRYOUTS_H

#include "common/scratch.h"
#include "study/folder.h"
#include "study/problem.h"

/* The merit of a run that failed. */
#define TT_NO_MERIT (-1e30)

typedef struct tt_tryout {
    uint32_t experiment; /* from tt_cluster_share */
    const tt_override *settings;
    size_t count;
    uint32_t seed;
    const char *stage;
    /* The outcome, joined over the scenarios. */
    double fitness, iou; /* NaN if there is none */
    double merit;        /* the fitness, less a penalty for each broken limit */
} tt_tryout;

typedef struct tt_tryouts {
    tt_cluster *cluster;
    const tt_problem *problem;
    tt_journal *journal;
    const char *title;  /* for the progress */
    size_t rows, total; /* so far, and expected */
    size_t evaluated;
    double started, best;
} tt_tryouts;

/* Every experiment that is tried must have the problem's scores. Close it after a failure too. */
tt_status tt_tryouts_open(tt_cluster *cluster, const tt_folder *folder, const char *file,
                          const tt_problem *problem, tt_tryouts *tryouts, tt_error *error);
tt_status tt_tryouts_run(tt_tryouts *tryouts, tt_tryout *batch, size_t count, tt_error *error);
void tt_tryouts_close(tt_tryouts *tryouts);

/* A seed that no race or validation has, and which differs for each search seed and `number`. */
uint32_t tt_tryout_seed(const tt_problem *problem, size_t number);

#endif

/* The known parameter sets that optimizer.start names. */
#ifndef TT_STUDY_EVOLVE_STARTS_H
#define TT_STUDY_EVOLVE_STARTS_H

#include "study/problem.h"
#include "termitune/common/callbacks.h"

#define TT_STORED_STARTS "inputs/start.csv"

typedef struct tt_starts {
    double *points;
    double *values; /* as written, one a coordinate; NaN for a word or a gap */
    size_t count;
} tt_starts;

/* Gives different sets only, and none if there is no such file. Clear them after a failure too. */
tt_status tt_starts_read(const tt_experiment *experiment, const tt_problem *problem,
                         tt_starts *starts, tt_error *error);

void tt_starts_clear(tt_starts *starts);

/* Copies the file to TT_STORED_STARTS in the folder, and tells of the columns, rows and values that
 * it lacks or that go unused. */
tt_status tt_starts_store(const tt_experiment *experiment, const tt_problem *problem,
                          const char *folder, const tt_callbacks *callbacks, tt_error *error);

#endif

/** @file
 * One evaluation: what is asked, and what comes of it.
 */
#ifndef TT_OPTIMIZER_JOB_H
#define TT_OPTIMIZER_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Whoever makes a job owns its texts. */
typedef struct tt_job {
    uint64_t id;         /**< The producer's own; it comes back with the result. */
    uint32_t experiment; /**< From tt_pool_share. */
    uint32_t seed;
    size_t count; /**< Of the values that replace the experiment's own, in this order. */
    const char *const *keys;
    const char *const *values;
    int idle_steps; /**< If not 0, the run may end once it has been idle for so long. */
} tt_job;

/** The `status` column. */
typedef enum tt_ending {
    TT_ENDED_OK,
    TT_ENDED_INVALID,    /**< The experiment refuses these values together. */
    TT_ENDED_NAN,        /**< A score is not a finite number. */
    TT_ENDED_UNREADABLE, /**< The objective printed something else than its scores. */
    TT_ENDED_CRASHED,
    TT_ENDED_TIMEOUT,
    TT_ENDED_FORBIDDEN, /**< A limit rules these values out, so they were not simulated. */
    TT_ENDINGS,
} tt_ending;

typedef struct tt_result {
    tt_ending ending;
    /** The fitness, then each score and detail; NaN where there is none. A failure may have fewer,
     * or none, except in a result from a journal or a batch, which always has them all. */
    const double *numbers;
    size_t count;
    const char *message; /**< Why it failed; empty if it did not, or if it is from a journal. */
} tt_result;

/** `ok`, `invalid`, `nan`, `unreadable`, `crashed`, `timeout` or `forbidden`. */
const char *tt_ending_name(tt_ending ending);
bool tt_ending_find(const char *name, tt_ending *ending);

#endif

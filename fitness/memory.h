/* The arrays that a score took, so that the trial can store and free them. */
#ifndef TT_FITNESS_MEMORY_H
#define TT_FITNESS_MEMORY_H

#include "common/arena.h"
#include "termitune/fitness/score.h"

typedef struct tt_memory {
    tt_arena arena;
    struct tt_array *kept; /* those that world files store */
} tt_memory;

/* Passes the kept arrays to the archive as `scores/SCORE/NAME`. */
tt_status tt_memory_transfer(tt_memory *memory, const char *score, tt_archive *archive,
                             tt_error *error);

#endif

/* The arrays that a score took, so that the trial can store and free them. */
#ifndef TT_FITNESS_MEMORY_H
#define TT_FITNESS_MEMORY_H

#include "fitness/score.h"

typedef struct tt_memory {
    struct tt_array *arrays;
    bool exhausted;
} tt_memory;

/* Passes the kept arrays to the archive as `scores/SCORE/NAME`. */
tt_status tt_memory_transfer(tt_memory *memory, const char *score, tt_archive *archive,
                             tt_error *error);
void tt_memory_free(tt_memory *memory);

#endif

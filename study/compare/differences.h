/* How the experiments of a comparison differ. */
#ifndef TT_STUDY_COMPARE_DIFFERENCES_H
#define TT_STUDY_COMPARE_DIFFERENCES_H

#include "common/scratch.h"
#include "study/compare/comparison.h"

typedef struct tt_difference {
    const char *key;
    const char *values[TT_ARMS_MAX]; /* NULL where an experiment lacks the key */
    const char *unfair; /* `worlds`, `scores`, `steps` or `scenarios`; NULL if it is fair game */
} tt_difference;

enum { TT_DIFFERENCES_MAX = 4096 };

/* Lists the keys that differ between the experiments as searched, or as `tested`. A searched key's
 * value is its range. Memory is the scratch's. */
size_t tt_differences_find(tt_scratch *scratch, const tt_comparison *comparison, bool tested,
                           tt_difference **differences);

/* A sentence for each way in which the experiments are not tested alike; it ends in NULL. */
const char *const *tt_differences_warnings(tt_scratch *scratch, const tt_comparison *comparison);

#endif

/* The values of one --grid key: a list, in which a word may be a range. */
#ifndef TT_STUDY_SWEEP_RANGES_H
#define TT_STUDY_SWEEP_RANGES_H

#include <stddef.h>

#include "termitune/common/error.h"

/* Spells out each `LOW..HIGH`, `LOW..HIGH:STEP` and `LOW..HIGH:xFACTOR`, to `most` values in all.
 * The caller frees `*values`, which is one allocation. */
tt_status tt_grid_values(const char *list, size_t most, char ***values, size_t *count,
                         tt_error *error);

#endif

/* The values that a sweep gave one key, grouped into the places of a plot's axis. */
#ifndef TT_REPORT_SWEEP_LEVELS_H
#define TT_REPORT_SWEEP_LEVELS_H

#include "report/columns.h"
#include "study/sweep/sweep.h"

enum { TT_LEVELS_MAX = 100 };

typedef struct tt_levels {
    size_t key, count;
    bool numeric;
    bool binned; /* a level is a range of values, with as many sets as each of the others */
    double positions[TT_LEVELS_MAX]; /* on `axis`; of a bin, its median */
    const char *words[TT_LEVELS_MAX];
    tt_axis axis;
    double *values; /* each set's own position; NaN where its cell is empty */
    int *of_set;    /* each set's level, or -1 */
} tt_levels;

/* Covers the sets that have results. NULL means that the page has failed. */
tt_levels *tt_levels_make(tt_page *page, const tt_sweep_results *results, size_t key);

/* The last digit that a key's values need, to be told apart and to stay within their range. */
double tt_sweep_key_unit(const tt_sweep *sweep, size_t key);

/* The axis with the levels at 0, 1, 2 and so on. */
tt_axis tt_levels_as_words(const tt_levels *levels);

#endif

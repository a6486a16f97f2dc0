/* What one generation of all islands together came to. */
#ifndef TT_OPTIMIZER_SEARCH_CHAPTER_H
#define TT_OPTIMIZER_SEARCH_CHAPTER_H

#include <stddef.h>

/* Fitness is as the algorithms see it, larger being better; NaN if every point failed. */
typedef struct tt_chapter {
    size_t evaluations, failed;
    double best, median, lower_quartile, upper_quartile, spread, mean, diversity;
} tt_chapter;

#endif

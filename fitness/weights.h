/* The section [fitness]: how scores combine, and each score's weight. */
#ifndef TT_FITNESS_WEIGHTS_H
#define TT_FITNESS_WEIGHTS_H

#include "termitune/fitness/fitness.h"

enum { TT_COMBINE_MEAN, TT_COMBINE_PRODUCT };

typedef struct tt_fitness_params {
    int combine;
} tt_fitness_params;

extern const tt_table tt_fitness_table;

/* Writes the heading of the score's own keys, and returns `section`. */
const char *tt_score_section(const tt_score *score, char section[TT_KEY_MAX]);

#endif

/* A space of a few discrete sets is run through once before any search. If the race that follows
 * shows no noise, the best set is known, and the rest of the budget would only repeat it. */
#ifndef TT_OPTIMIZER_SEARCH_CENSUS_H
#define TT_OPTIMIZER_SEARCH_CENSUS_H

#include "optimizer/problem.h"

typedef struct tt_census {
    const tt_space *space;
    double *points; /* every set, the starts first */
    size_t count;   /* 0 if there is no census */
    struct tt_census_entry *entries;
    size_t places, measured;
    bool noisy;
} tt_census;

/* Lists the sets if there are at most `most`. After a failure too, call tt_census_clear. */
tt_status tt_census_init(tt_census *census, const tt_space *space, size_t most,
                         const double *starts, size_t start_count, tt_error *error);
void tt_census_clear(tt_census *census);

void tt_census_note(tt_census *census, const double *point, const tt_outcome *outcome);

/* The repeats that it takes to trust that there is no noise. */
size_t tt_census_repeats(const tt_census *census, const tt_outcome *best);
enum { TT_CENSUS_REPEATS_MAX = 20 };

/* Whether every set has run, and each repeat gave the same. */
bool tt_census_conclusive(const tt_census *census);

#endif

/* Picks the best of a few candidates by successive halving: those still in run on the same fresh
 * seeds, and after each round the worse half drops out. Candidates come in the order of the
 * algorithm's trust, so one passes an earlier one only by a lead that is unlikely to be luck, and
 * the first reaches the last round unless it fails or breaks a limit. */
#ifndef TT_OPTIMIZER_SEARCH_RACE_H
#define TT_OPTIMIZER_SEARCH_RACE_H

#include "optimizer/problem.h"

enum {
    TT_RACERS_MAX = 16,
    TT_RACE_MIN = 2,    /* with fewer tasks to spend there is no race */
    TT_RACE_SMALL = 6,  /* the tasks that even a small budget should spare */
    TT_RACE_LANES = 128 /* beyond so many seeds, several share a lane and count by their mean */
};

/* Its means are of the runs that did not fail. */
typedef struct tt_racer {
    size_t runs, failures;
    double *means; /* of each scenario's numbers */
    double fitness[TT_RACE_LANES];
    size_t successes[TT_RACE_LANES];
} tt_racer;

typedef struct tt_race {
    const tt_problem *problem;
    tt_racer racers[TT_RACERS_MAX];
    size_t count;
    size_t in[TT_RACERS_MAX], in_count; /* best first after a round; those out follow */
    size_t left;                        /* tasks that no round has yet */
    size_t seeds;                       /* used by earlier rounds and races */
    size_t round;                       /* tasks in this round */
    double *memory;
} tt_race;

tt_status tt_race_init(tt_race *race, const tt_problem *problem, tt_error *error);
void tt_race_clear(tt_race *race);

/* The most candidates that this many tasks can tell apart. */
size_t tt_race_entries(size_t tasks);

void tt_race_begin(tt_race *race, size_t candidates, size_t tasks);

/* Ends a round, if one is on, and gives the tasks of the next; 0 when in[0] has won. */
size_t tt_race_advance(tt_race *race);

/* Whether in[0] has had a run that did not fail. */
bool tt_race_winner_works(const tt_race *race);

/* Who runs in a task of this round, and on which of the race's seeds. */
size_t tt_race_candidate(const tt_race *race, size_t task);
size_t tt_race_seed(const tt_race *race, size_t task);

/* `numbers` are those of every scenario. */
void tt_race_record(tt_race *race, size_t task, const tt_outcome *outcome, const double *numbers);

#endif

/* Simulating an experiment on a range of seeds, with a row for each and perhaps their files. */
#ifndef TT_STUDY_RUN_RUN_H
#define TT_STUDY_RUN_RUN_H

#include <stdio.h>

#include "study/run/recorder.h"
#include "termitune/study/cluster.h"

typedef struct tt_run_def {
    const tt_cluster_def *setup;
    const char *experiment;  /* a file or a shipped name; only rank 0 reads it */
    const char *const *sets; /* KEY=VALUE; ends in NULL */
    uint32_t first_seed, last_seed;
    bool seed_given; /* else a stored world's own seed is welcome */
    int steps;
    bool steps_given;
    int threads; /* 0 for one */
    const char *from, *scenario;
    const char *out; /* NULL for no files */
    tt_recording recording;
    const char *movie;  /* a path, or NULL */
    bool check_drawing; /* its options are not the usual ones, which suit any trial */
    FILE *rows;
} tt_run_def;

/* Every rank calls it. Rank 0 hands out the seeds and writes the rows. */
tt_status tt_run_seeds(const tt_run_def *run, tt_error *error);

#endif

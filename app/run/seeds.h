/* Rank 0's part of `run`: it hands out the seeds and prints a row for each. */
#ifndef TT_APP_RUN_SEEDS_H
#define TT_APP_RUN_SEEDS_H

#include "app/command.h"

/* Every rank calls it. `arguments->own` is a tt_run_options. */
tt_status tt_run_seeds(const tt_arguments *arguments, tt_error *error);

#endif

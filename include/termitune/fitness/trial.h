/** @file
 * A trial is a simulation with its scores.
 */
#ifndef TT_FITNESS_TRIAL_H
#define TT_FITNESS_TRIAL_H

#include "fitness.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct tt_trial tt_trial;

/** Checks the config as tt_sim_check and tt_fitness_check do, and sets up step 0. */
tt_status tt_trial_create(const tt_sim_def *def, tt_trial **trial, tt_error *error);
void tt_trial_destroy(tt_trial *trial);

/** For looking, tt_sim_set and writing a world in. Step and transfer it through the trial only. */
tt_sim *tt_trial_sim(tt_trial *trial);

/** Takes one step and lets the scores observe. It allocates nothing and cannot fail. */
void tt_trial_step(tt_trial *trial);

/** Steps until tt_sim_now is at least `step`; a whole run goes to tt_sim_last_step. */
void tt_trial_run(tt_trial *trial, int step);

/** The value of every column (tt_fitness_column) as it stands now; the first is the fitness. NaN
 * stands for an empty cell. The array is the trial's and is valid until the next call. Reading
 * never changes the run or any later value. */
const double *tt_trial_read(tt_trial *trial);

/** How far the structure has come, in [0, 1]: the counted scores without the terms that only a
 * finished structure earns. It is cheap, and serves to give up on hopeless runs. */
double tt_trial_progress(tt_trial *trial);

/** tt_sim_export, and the tables of the scores. */
void tt_trial_export(tt_trial *trial, tt_export *out);

/** What score number `score` (tt_fitness_score) says of the present state. `words` is empty if it
 * says nothing. */
tt_attainment tt_trial_verdict(tt_trial *trial, size_t score, char words[TT_VERDICT_MAX]);

/** The scalars of the trial's models, then those of its scores. */
size_t tt_trial_scalar_count(const tt_trial *trial);
tt_scalar tt_trial_scalar(const tt_trial *trial, size_t scalar);
/** Fills `values` with a number for each lattice point. Reading never changes the run. */
void tt_trial_scalar_read(tt_trial *trial, size_t scalar, float *values);

/** tt_sim_transfer, and the scores' memory under `scores/`. A score that a loaded file knows
 * nothing of has no history until the trial steps again. */
tt_status tt_trial_transfer(tt_trial *trial, tt_archive *archive, tt_error *error);

/** To score a structure that was made elsewhere: write it into a new trial's simulation, say here
 * what else was written (0, or TT_KNOWN_AGENTS), and read. What cannot be known is NaN. */
void tt_trial_set_known(tt_trial *trial, unsigned known);

/** Whether every score has its history. If not, tell the user why cells are empty. */
bool tt_trial_has_history(const tt_trial *trial);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

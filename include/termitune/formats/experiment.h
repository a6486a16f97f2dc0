/** @file
 * An experiment, read and checked. It never changes, so threads may share it. A message about it
 * starts with the file and line at fault.
 */
#ifndef TT_FORMATS_EXPERIMENT_H
#define TT_FORMATS_EXPERIMENT_H

#include "../fitness/trial.h"
#include "../optimizer/space.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct tt_experiment tt_experiment;

/** A full key and a value as a user would write it. */
typedef struct tt_override {
    const char *key, *value;
} tt_override;

/** Reads a file, or else the shipped experiment of that name. `sets` holds texts KEY=VALUE, ends in
 * NULL and may be NULL. */
tt_status tt_experiment_load(const char *name, const char *const *sets, tt_experiment **experiment,
                             tt_error *error);

/** The same from `size` bytes of text; `origin` stands for the file's name. */
tt_status tt_experiment_parse(const char *text, size_t size, const char *origin, const char *folder,
                              const char *const *sets, tt_experiment **experiment, tt_error *error);

/** A new experiment: `from` as if the overrides had been further --set options, so they may add
 * sections or change a strategy. Their messages start with `origin`, such as `--budget`. */
tt_status tt_experiment_derive(const tt_experiment *from, const tt_override *overrides,
                               size_t count, const char *origin, tt_experiment **experiment,
                               tt_error *error);

void tt_experiment_destroy(tt_experiment *experiment);

/** The file's name without its folder and `.ini`. */
const char *tt_experiment_name(const tt_experiment *experiment);

/** The value of every key outside `[search]`. */
const tt_config *tt_experiment_config(const tt_experiment *experiment);

/** The ranges of `[search]`; there may be none. */
const tt_space *tt_experiment_space(const tt_experiment *experiment);

/** Gives INI text with every default filled in, which the caller frees. */
tt_status tt_experiment_text(const tt_experiment *experiment, char **text, tt_error *error);

/** tt_sim_def_default with the experiment's config and input files, for a caller who chooses the
 * kernels or threads. */
tt_sim_def tt_experiment_sim_def(const tt_experiment *experiment);

/** A trial at step 0. Refuses an experiment that has an `[objective]` in place of a world. The
 * experiment must outlive the trial. */
tt_status tt_experiment_trial(const tt_experiment *experiment, uint32_t seed, tt_trial **trial,
                              tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

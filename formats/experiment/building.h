/* What the files of this folder share. */
#ifndef TT_FORMATS_EXPERIMENT_BUILDING_H
#define TT_FORMATS_EXPERIMENT_BUILDING_H

#include <limits.h>

#include "formats/experiment/experiment.h"

/* An experiment without settings. */
tt_status tt_experiment_start(const char *name, const char *origin, const char *folder,
                              tt_experiment **experiment, tt_error *error);

/* Makes the config and the space from the settings, and reads the inputs and plug-ins that the
 * experiment does not hold yet. */
tt_status tt_experiment_build(tt_experiment *experiment, tt_error *error);

/* Builds it if `status` is TT_OK. After any failure `*experiment` is destroyed and NULL. */
tt_status tt_experiment_finish(tt_status status, tt_experiment **experiment, tt_error *error);

/* Makes the space, once the config is there. */
tt_status tt_experiment_build_space(tt_experiment *experiment, tt_error *error);

/* Appends the overrides to the settings. */
tt_status tt_settings_override(tt_settings *settings, const tt_override *overrides, size_t count,
                               const char *origin, tt_error *error);

/* Whether `text` is `first` or starts with it and a dot. */
bool tt_key_within(const char *text, const char *first);

/* A TT_PARAM_PATH parameter that is set. Start with a zeroed one. */
typedef struct tt_named_file {
    char key[TT_KEY_MAX];
    char path[PATH_MAX + TT_TEXT_MAX]; /* absolute */
    char stored[2 * TT_KEY_MAX];       /* its place in a folder of results */
    bool is_plugin;
    size_t block, row; /* where the search goes on */
} tt_named_file;

bool tt_experiment_next_file(const tt_experiment *experiment, tt_named_file *file);

/* Gives the experiment a copy of a grid. */
tt_status tt_experiment_add_input(tt_experiment *experiment, const char *key, const int size[3],
                                  const void *values, tt_error *error);

size_t tt_grid_bytes(const int size[3]);

/* Reads the plug-ins, or else the grids, that the config names and the experiment lacks. */
tt_status tt_experiment_read_files(tt_experiment *experiment, bool plugins, tt_error *error);

#endif

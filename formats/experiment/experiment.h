/* What the library itself sees of an experiment. */
#ifndef TT_FORMATS_EXPERIMENT_EXPERIMENT_H
#define TT_FORMATS_EXPERIMENT_EXPERIMENT_H

#include <stdio.h>

#include "termitune/formats/experiment.h"

/* Rises when a stored experiment could be misread by an older program. */
enum { TT_FORMAT_VERSION = 1 };

/* Beyond these an experiment file is refused. */
enum { TT_MAX_LINE_BYTES = 1 << 16, TT_MAX_FILE_BYTES = 1 << 22, TT_MAX_SETTINGS = 1 << 17 };

enum { TT_MAX_FREE_KEYS = 1000 };

struct tt_experiment {
    char *name;            /* the file's name without folder and `.ini`, for titles */
    char *origin;          /* the file or shipped name as the user typed it, for messages */
    char *folder;          /* absolute; paths in the experiment are relative to it */
    tt_settings settings;  /* as written, overrides last */
    tt_config *config;     /* every key outside [search], checked */
    tt_space *space;       /* [search] with each * expanded; it may have no genes */
    tt_inputs inputs;      /* the grids of the files that it names */
    bool external;         /* it has [objective] in place of a world */
    bool callback_fitness; /* it is stored in a folder whose fitness a caller's function gave */
    struct tt_plugins *plugins;
};

/* Replaces `*experiment` by one derived with a single whole number, for an option such as --budget.
 * A failure leaves it as it was. */
tt_status tt_experiment_set_int(tt_experiment **experiment, const char *key, long value,
                                const char *origin, tt_error *error);

/* For a worker that sees no files. The bytes include the inputs; the caller frees them. */
tt_status tt_experiment_pack(const tt_experiment *experiment, void **bytes, size_t *size,
                             tt_error *error);
tt_status tt_experiment_unpack(const void *bytes, size_t size, tt_experiment **experiment,
                               tt_error *error);

/* A copy of the config with the overrides set in order, for one evaluation. Each value is checked
 * by itself; tt_sim_create checks that they go together. */
tt_status tt_experiment_configure(const tt_experiment *experiment, const tt_override *overrides,
                                  size_t count, tt_config **config, tt_error *error);

/* Whether `key` may vary between evaluations: it exists, is a number or a choice, and is no key of
 * the scores or the search. For [search], and for the keys of a sweep. */
tt_status tt_experiment_check_variable(const tt_experiment *experiment, const char *key,
                                       tt_error *error);

/* Whether its fitness always lies between 0 and 1. */
bool tt_experiment_fitness_is_share(const tt_experiment *experiment);

/* Refuses an experiment with an [objective]. */
tt_status tt_experiment_need_world(const tt_experiment *experiment, tt_error *error);

/* The last value of each key in [values] or a [scenario.NAME]. They point into the experiment. */
tt_status tt_experiment_section(const tt_experiment *experiment, const char *section,
                                tt_override lines[TT_MAX_FREE_KEYS], size_t *count,
                                tt_error *error);

/* Puts the file and line of `error->key`, or else the file, before the message. */
void tt_experiment_locate(const tt_experiment *experiment, tt_error *error);

typedef struct tt_write_options {
    const tt_override
        *overrides; /* as for tt_experiment_configure; an objective's go in [values] */
    size_t override_count;
    bool stored;        /* for a results folder: adds [version], and names input files in inputs/ */
    bool plain_heights; /* writes `ground+1` as a number where the ground is flat */
    bool brief;         /* leaves out what has its default */
    /* Gives a remark for the end of a key's line, or NULL. May be NULL. */
    const char *(*remark)(const void *context, const char *key);
    const void *context;
} tt_write_options;

/* Writes INI with every default filled in, which reads back as the same experiment. `options` may
 * be NULL. The caller checks the stream for errors. */
tt_status tt_experiment_write(const tt_experiment *experiment, const tt_write_options *options,
                              FILE *out, tt_error *error);

/* Copies the input files, if any, to `folder`/inputs/, where a stored experiment names them. */
tt_status tt_experiment_store_inputs(const tt_experiment *experiment, const char *folder,
                                     tt_error *error);

#endif

/* [version]: what made the results of a stored experiment, against what this program would use. */
#ifndef TT_FORMATS_EXPERIMENT_VERSIONS_H
#define TT_FORMATS_EXPERIMENT_VERSIONS_H

#include "formats/experiment/experiment.h"

typedef struct tt_versions {
    int format, model, algorithm;
    char scores[TT_TEXT_MAX];
} tt_versions;

/* The keys of [version], and their values for this program and the experiment's own parts. */
extern const tt_table tt_version_table;
tt_versions tt_versions_now(const tt_config *config);

/* The parts that have a version. A row's numbers depend on the first two, and which rows a search
 * has on the third as well. */
enum {
    TT_PART_MODEL = 1,
    TT_PART_SCORES = 2,
    TT_PART_ALGORITHM = 4,
    TT_PARTS_MEASURING = TT_PART_MODEL | TT_PART_SCORES,
    TT_PARTS_ALL = TT_PARTS_MEASURING | TT_PART_ALGORITHM,
};

typedef struct tt_revisions {
    unsigned parts;             /* those that differ */
    bool newer;                 /* some are of a later version than this program's */
    char words[TT_KEY_MAX * 2]; /* "the score shade (version 1, now 2) and ..." */
} tt_revisions;

/* Which of `parts` differ from those that made the results. */
tt_revisions tt_experiment_revisions(const tt_experiment *experiment, unsigned parts);

/* Refuses an experiment in which any does, since its results could not be continued exactly. */
tt_status tt_experiment_check_parts(const tt_experiment *experiment, unsigned parts,
                                    tt_error *error);

static inline tt_status tt_experiment_check_versions(const tt_experiment *experiment,
                                                     tt_error *error)
{
    return tt_experiment_check_parts(experiment, TT_PARTS_ALL, error);
}

#endif

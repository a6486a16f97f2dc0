/* The one path from a job's values to what an [objective] is given, whichever command asks. */
#ifndef TT_STUDY_OBJECTIVE_VALUES_H
#define TT_STUDY_OBJECTIVE_VALUES_H

#include "formats/experiment/experiment.h"
#include "optimizer/job.h"
#include "termitune/common/number.h"

enum { TT_OBJECTIVE_VALUES_MAX = 1 + 2 * TT_GENES_MAX + TT_MAX_FREE_KEYS };

/* It is large, so keep it on the heap. */
typedef struct tt_objective_values {
    /* `seed`, every searched name as in [search], then the other names by the alphabet. So all
     * commands and scenarios give the same columns. A name that does not count is empty. */
    const char *keys[TT_OBJECTIVE_VALUES_MAX], *values[TT_OBJECTIVE_VALUES_MAX];
    size_t count;

    const tt_space *space;
    tt_override defaults[TT_MAX_FREE_KEYS];
    size_t default_count;
    char seed[TT_NUMBER_MAX], plain[TT_GENES_MAX][TT_NUMBER_MAX];
} tt_objective_values;

/* The experiment must outlive it. */
tt_status tt_objective_values_init(tt_objective_values *values, const tt_experiment *experiment,
                                   tt_error *error);

/* Takes the job's values, and those of [values] that it lacks; the texts must outlive their use.
 * Refuses what tt_gene_plain refuses, and a searched name that counts but has no value. */
tt_status tt_objective_values_fill(tt_objective_values *values, const tt_job *job, tt_error *error);

/* A searched name's value as a search would write it: `7.0` of an int is `7`, and `FAST` of a
 * choice is its `fast`. A number may lie outside the range, but an unlisted word or a fraction for
 * an int is refused. `*plain` is `text`, `room` or a word of the gene. */
tt_status tt_gene_plain(const tt_gene *gene, const char *text, char room[TT_NUMBER_MAX],
                        const char **plain, tt_error *error);

/* Whether a gene counts, given a plain text for each gene. */
bool tt_gene_counts(const tt_space *space, const char *const *texts, size_t index);

#endif

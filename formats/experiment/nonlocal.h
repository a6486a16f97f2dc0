/* The senses that an experiment gives its agents and that are not local (TT_NONLOCAL). What a swarm
 * builds with them is no evidence that local rules would do. */
#ifndef TT_FORMATS_EXPERIMENT_NONLOCAL_H
#define TT_FORMATS_EXPERIMENT_NONLOCAL_H

#include "common/csv.h"
#include "formats/experiment/experiment.h"

typedef struct tt_nonlocal {
    const char *section, *name; /* of the key that switches it on */
    const char *sense;          /* the word in that key's value; NULL if the key is the sense */
    const char *help;           /* a sentence on the key or the word */
} tt_nonlocal;

typedef void tt_nonlocal_visitor(const tt_nonlocal *use, void *context);

/* Visits each that some run may use: by the key's own value, a [change], a [scenario], a gene of
 * [search], or a column of `sets`, which may be NULL. */
void tt_experiment_visit_nonlocal(const tt_experiment *experiment, const tt_csv *sets,
                                  tt_nonlocal_visitor *visit, void *context);

#endif

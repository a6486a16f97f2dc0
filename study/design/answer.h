/* A design whose search has an answer: its values, and its rules in words. */
#ifndef TT_STUDY_DESIGN_ANSWER_H
#define TT_STUDY_DESIGN_ANSWER_H

#include "study/design/brief.h"
#include "termitune/common/csv.h"

typedef struct tt_answer {
    const tt_folder *folder;
    const tt_experiment *swarm;
    tt_csv *rules, *best, *templates;
    tt_config *config; /* with the values found */
    tt_draft *values;  /* those values */
    const char **sentences;
    tt_scratch scratch;
} tt_answer;

/* Fills in all but the folder and the swarm, which must be set, and the templates. */
tt_status tt_answer_read(tt_answer *answer, tt_error *error);

tt_status tt_answer_read_table(const tt_answer *answer, const char *name, tt_csv **csv,
                               tt_error *error);

/* Frees it, and returns `status` or the failure of its scratch. */
tt_status tt_answer_release(tt_answer *answer, tt_status status, tt_error *error);

#endif

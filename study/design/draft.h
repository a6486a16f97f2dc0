/* A design while it is drawn up: the settings that turn the goal into a swarm, the ranges in which
 * they are to be tuned, and its rules in words. */
#ifndef TT_STUDY_DESIGN_DRAFT_H
#define TT_STUDY_DESIGN_DRAFT_H

#include "common/scratch.h"
#include "formats/experiment/experiment.h"

enum { TT_DRAFT_SETTINGS = 768, TT_DRAFT_RULES = 192 };

/* What a rule answers to. */
#define TT_RULE_BASIC "basic"            /* nothing: every swarm has it */
#define TT_RULE_TEMPLATE "template"      /* a pheromone from sources, or the height */
#define TT_RULE_SELF "self-organisation" /* what agents have laid, built or are doing */
#define TT_RULE_MOVEMENT "movement"      /* it only brings agents to their work */

typedef struct tt_draft_rule {
    const char *name, *kind;
    const char *sentence; /* {KEY} is that key's final value, and {?KEY:A:B} is B if it is below 0,
                             else A */
    const char *off;      /* the settings that take it away, as tt_settings_line writes them */
} tt_draft_rule;

/* Zero it to start, and release its scratch. */
typedef struct tt_draft {
    tt_scratch scratch;
    size_t count, range_count, rule_count;
    size_t most_tuning; /* the runs that the final search is worth; 0 for all that are left */
    tt_override settings[TT_DRAFT_SETTINGS];
    tt_override ranges[TT_DRAFT_SETTINGS]; /* a key of `settings`, and its gene */
    tt_draft_rule rules[TT_DRAFT_RULES];
} tt_draft;

#define tt_draft_text(draft, ...) tt_scratch_text(&(draft)->scratch, __VA_ARGS__)

/* The texts are not copied. A later value of a key replaces the earlier. */
void tt_draft_set(tt_draft *draft, const char *key, const char *value);

/* To four significant digits, in any locale. */
const char *tt_draft_number(tt_draft *draft, double value);

/* Sets a number that the final search may move within a range. `scale` is `real` or `log`. */
void tt_draft_tune(tt_draft *draft, const char *key, double value, const char *scale, double low,
                   double high);

/* Any other line of [search]. */
void tt_draft_range(tt_draft *draft, const char *key, const char *gene);

void tt_draft_rule_add(tt_draft *draft, tt_draft_rule rule);

/* `wanted`, or with a number after it if the goal has such a [KIND.NAME] already. */
const char *tt_name_unused(tt_scratch *scratch, const tt_experiment *goal, const char *kind,
                           const char *wanted);

/* The goal with the settings. */
tt_status tt_draft_apply(const tt_draft *draft, const tt_experiment *goal, tt_experiment **swarm,
                         tt_error *error);

/* Settings as one text, `KEY=VALUE; KEY=VALUE`, and back. */
const char *tt_settings_line(tt_scratch *scratch, const tt_override *settings, size_t count);
void tt_draft_read_line(tt_draft *draft, const char *line);

#endif

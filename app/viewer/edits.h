/* What an edit from the page does to an experiment. An edit is a JSON object with its `step` and
 * one of these:
 *     "set": {KEY: VALUE, ...}
 *     "add": "KIND.NAME", "at": "X Y Z"    a section, where a marker says that one may follow
 *     "seed": N                            a reset
 */
#ifndef TT_APP_VIEWER_EDITS_H
#define TT_APP_VIEWER_EDITS_H

#include "app/viewer/json.h"
#include "formats/experiment/experiment.h"

/* A browser holds several copies of the world. */
enum { TT_MAX_VIEWED_POINTS = 1 << 24 };

/* An experiment after some edits. */
typedef struct tt_edit_plan {
    tt_experiment *seen; /* What the run follows, with a [change.viewer_N] for each later edit. */
    tt_experiment *next; /* What a reset starts from: every edit is a plain value here. */
    uint32_t seed;
} tt_edit_plan;

/* Whether the settings panel shows a block: it describes the world or its scores. */
bool tt_edit_shows(const tt_block *block);

/* Whether a request may set a parameter. None may name a file, a plug-in or a command. */
bool tt_edit_allows(const tt_block *block, const tt_param *param);

/* Whether a section is a change that was made in the viewer, now or before the file was saved. */
bool tt_edit_made(const char *section);

/* Whether one key is the other, or a part of it such as its x. */
bool tt_keys_overlap(const char *a, const char *b);

/* Gives typed values as an edit holds them: whole, and as the experiment's writer would put them,
 * so that nothing else reaches a file. A live key's other parts come from `running`. */
tt_status tt_edit_tidy(const tt_edit_plan *plan, const tt_config *running, json_t *typed,
                       json_t **values, tt_error *error);

/* Refuses an objective, and a world that is too large to view. The caller clears the plan, also
 * after a failure. */
tt_status tt_edit_plan_start(const tt_experiment *experiment, uint32_t seed, tt_edit_plan *plan,
                             tt_error *error);
void tt_edit_plan_clear(tt_edit_plan *plan);

/* After a failure the plan is fit only to be cleared. `*overruled` is set if the edit takes the
 * place of a change in `seen`. */
tt_status tt_edit_plan_apply(tt_edit_plan *plan, json_t *edit, bool *overruled, tt_error *error);

#endif

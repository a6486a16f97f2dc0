/* Changing parameters from the page, and saving the experiment that replays them. */
#ifndef TT_APP_VIEWER_EDITS_H
#define TT_APP_VIEWER_EDITS_H

#include "app/viewer/session.h"

/* Whether the settings panel shows a block: it describes the world or its scores. */
bool tt_edit_shows(const tt_block *block);

/* Whether a request may set a parameter. None may name a file, a plug-in or a command. */
bool tt_edit_allows(const tt_block *block, const tt_param *param);

/* At step 0 the run starts again with the value. Later a live parameter changes at once, and any
 * other at the next reset. A failure changes nothing. */
tt_status tt_edit_set(tt_session *session, const char *key, const char *value, tt_error *error);

/* Writes the experiment whose run ends in the present state. */
tt_status tt_edit_write_experiment(const tt_session *session, FILE *out, tt_error *error);

#endif

/* Making edits, taking them back and making them again. A failure changes nothing. */
#ifndef TT_APP_VIEWER_EDITOR_H
#define TT_APP_VIEWER_EDITOR_H

#include "app/viewer/session.h"

/* `typed` maps keys to texts. At step 0 the run starts again with them. Later a live parameter
 * changes at once, and any other at the next reset. */
tt_status tt_editor_set(tt_session *session, json_t *typed, tt_error *error);

/* Adds a section of a kind that some marker leads to, with its `at`, and gives its new name. */
tt_status tt_editor_add(tt_session *session, const char *kind, const double at[3],
                        char name[TT_NAME_MAX], tt_error *error);

/* Starts again, with every edit as a starting value. */
tt_status tt_editor_reset(tt_session *session, uint32_t seed, tt_error *error);

/* The run stays at its step, as if the edit had never been made. Undoing a reset goes back to the
 * step at which it came. */
tt_status tt_editor_undo(tt_session *session, tt_error *error);
tt_status tt_editor_redo(tt_session *session, tt_error *error);

/* Keeps the first `kept` edits, appends those that a page has stored, and starts again. */
tt_status tt_editor_restore(tt_session *session, size_t kept, json_t *edits, tt_error *error);

#endif

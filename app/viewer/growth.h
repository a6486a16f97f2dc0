/* Adding a section to the experiment while it runs, where a marker says that one may follow. */
#ifndef TT_APP_VIEWER_GROWTH_H
#define TT_APP_VIEWER_GROWTH_H

#include "app/viewer/session.h"

/* Adds a section of a kind that some marker leads to, with its `at`, and gives its new name.
 * Nothing leads to it yet, so the run is the same as if it had been there from the start. A failure
 * changes nothing. */
tt_status tt_growth_add(tt_session *session, const char *kind, const double at[3],
                        char name[TT_NAME_MAX], tt_error *error);

#endif

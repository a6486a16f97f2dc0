/* Names for what is drawn, as JSON. */
#ifndef TT_APP_VIEWER_LEGEND_H
#define TT_APP_VIEWER_LEGEND_H

#include "app/viewer/json.h"
#include "app/viewer/run.h"

/* Every source and marker, each with its place, its label, and the key of its point or of a link
 * that it may get, if the user can drag it. */
json_t *tt_legend_things(const tt_sim *sim);

/* A row for each colour that is on the screen now, and for each layer that can be switched off. */
json_t *tt_legend_rows(const tt_run *run);

#endif

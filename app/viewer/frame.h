/* One moment of a run, less what the page has already: a line of JSON, then binary parts in the
 * order and of the lengths that its `parts` lists. Numbers are in the server's byte order, which
 * is little-endian wherever browsers run. */
#ifndef TT_APP_VIEWER_FRAME_H
#define TT_APP_VIEWER_FRAME_H

#include "app/viewer/session.h"

/* What the page holds, from its last frame, and what it wants. */
typedef struct tt_frame_request {
    int run, terrain, timeline;
    uint32_t pheromones;
    int scalar; /* From 1; 0 for none. */
} tt_frame_request;

tt_status tt_frame_write(tt_session *session, tt_frame_request request, FILE *out, tt_error *error);

#endif

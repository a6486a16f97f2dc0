/* A session as JSON. The page knows no parameter, pheromone, body or score but through these. */
#ifndef TT_APP_VIEWER_DESCRIBE_H
#define TT_APP_VIEWER_DESCRIBE_H

#include "app/viewer/json.h"
#include "app/viewer/session.h"

/* Playing or paused, the step, and the like. */
json_t *tt_describe_state(const tt_session *session);

/* The world's size, castes, pheromones, figurines, colours and the columns of the scores. */
json_t *tt_describe_world(const tt_session *session);

/* Each parameter's row of its table and its value. */
json_t *tt_describe_settings(const tt_session *session);

#endif

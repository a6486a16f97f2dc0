/* A session as JSON. The page knows no parameter, pheromone, body or score but through these. */
#ifndef TT_APP_VIEWER_DESCRIBE_H
#define TT_APP_VIEWER_DESCRIBE_H

#include "app/viewer/json.h"
#include "app/viewer/session.h"

/* Playing or paused, the step, and the like. */
json_t *tt_describe_state(tt_session *session);

/* What is open, the edits to it, and what happens at fixed steps. */
json_t *tt_describe_work(const tt_session *session);

/* The names of the shipped experiments. */
json_t *tt_describe_shipped(void);

/* The world's size, castes, pheromones, figurines, colours and the columns of the scores. */
json_t *tt_describe_world(const tt_session *session);

/* Each parameter's row of its table, its value, and the one that it was opened with. */
json_t *tt_describe_settings(const tt_session *session);

#endif

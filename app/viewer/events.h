/* What an experiment does at fixed steps, in words: the stages of its run. */
#ifndef TT_APP_VIEWER_EVENTS_H
#define TT_APP_VIEWER_EVENTS_H

#include "app/viewer/json.h"
#include "termitune/common/config.h"

/* Each has a `step` and `words`. A change has its `key` too, and `edit` if a user made it here. */
json_t *tt_describe_events(const tt_config *config);

#endif

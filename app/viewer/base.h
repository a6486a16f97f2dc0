/* What the viewer has opened, before any edit. */
#ifndef TT_APP_VIEWER_BASE_H
#define TT_APP_VIEWER_BASE_H

#include "formats/experiment/experiment.h"

typedef struct tt_base {
    tt_experiment *experiment;
    uint32_t seed;
    char *description; /* The comment with which its file starts; may be NULL. */
} tt_base;

/* Reads a file or a shipped experiment. The seed is that of a file which the viewer saved, else 1.
 * The caller clears the base, also after a failure. */
tt_status tt_base_load(const char *name, const char *const *sets, tt_base *base, tt_error *error);

/* The same for a shipped name alone, whatever files there are. */
tt_status tt_base_load_shipped(const char *name, tt_base *base, tt_error *error);

tt_status tt_base_copy(const tt_base *from, tt_base *to, tt_error *error);
void tt_base_clear(tt_base *base);

/* Writes the comment with which a saved experiment starts, so that tt_base_load finds its seed and
 * description again. */
void tt_base_write_heading(const tt_base *base, const tt_sim *sim, FILE *out);

#endif

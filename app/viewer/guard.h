/* Keeps the pages of other sites, open in the same browser, away from the viewer. */
#ifndef TT_APP_VIEWER_GUARD_H
#define TT_APP_VIEWER_GUARD_H

#include <stdbool.h>

/* The values of a request's headers; NULL for one that it lacks. */
typedef struct tt_provenance {
    const char *host, *origin, *fetch_site;
} tt_provenance;

/* Any page may link to ours, so `is_entry` asks less of a request for `/`. */
bool tt_guard_admits(tt_provenance request, bool is_entry);

#endif

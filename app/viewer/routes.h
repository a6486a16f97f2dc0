/* What the server answers. A path is only ever a key in a table, never a file's name. */
#ifndef TT_APP_VIEWER_ROUTES_H
#define TT_APP_VIEWER_ROUTES_H

#include "app/viewer/search.h"

typedef struct tt_viewer {
    int number;               /* It differs from that of the last viewer on this port. */
    tt_base own;              /* What the command line named, unless that was a search. */
    char shipped[TT_KEY_MAX]; /* The name of what is open in its place, or empty. */
    tt_session session;
    tt_watch watch; /* Its `results` are NULL unless it shows a search. */
} tt_viewer;

typedef struct tt_request {
    const char *path;
    json_t *values; /* An object: a POST's body, or a GET's whole-number arguments. */
    FILE *out;      /* For the answer. */
} tt_request;

typedef struct tt_http_route {
    const char *method, *path, *content_type;
    tt_status (*answer)(tt_viewer *viewer, const tt_request *request, tt_error *error);
} tt_http_route;

/* False if there is none. */
bool tt_route_find(const char *path, tt_http_route *route);

#endif

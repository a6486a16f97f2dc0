/* HTTP on 127.0.0.1. Requests and steps take turns on one thread, so nothing needs a lock. */
#ifndef TT_APP_VIEWER_SERVER_H
#define TT_APP_VIEWER_SERVER_H

#include "app/viewer/routes.h"

struct MHD_Daemon;

/* Port 0 takes a free one; `*port` becomes the one in use. */
tt_status tt_server_start(tt_viewer *viewer, int *port, struct MHD_Daemon **server,
                          tt_error *error);
void tt_server_stop(struct MHD_Daemon *server);

/* Answers what has come in, after waiting for that up to `milliseconds`. */
void tt_server_turn(struct MHD_Daemon *server, int milliseconds);

#endif

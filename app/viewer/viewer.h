/* The live viewer. Only this header is free of the libraries that it needs. */
#ifndef TT_APP_VIEWER_VIEWER_H
#define TT_APP_VIEWER_VIEWER_H

#include "app/command.h"

/* In place of a port: TT_VIEWER_USUAL_PORT, or a free one if that is taken. */
enum { TT_VIEWER_ANY_PORT = -1, TT_VIEWER_USUAL_PORT = 8642 };

/* Prints the URL, and serves the experiment or search folder until it is interrupted. */
tt_status tt_viewer_run(const tt_arguments *arguments, int port, tt_error *error);

#endif

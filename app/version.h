#ifndef TT_APP_VERSION_H
#define TT_APP_VERSION_H

/* The Makefile reads the release from this line. */
#define TT_VERSION "1.0.0"

#endif

/* Writing a file whole or not at all. */
#ifndef TT_APP_WORLD_SAVE_H
#define TT_APP_WORLD_SAVE_H

#include <stddef.h>

#include "common/error.h"

/* A failure leaves `path` as it was. */
tt_status tt_bytes_save(const char *path, const void *bytes, size_t size, tt_error *error);

#endif

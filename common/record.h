/* Public records that begin with their own size, so that a release can add fields at their end. A
 * field's zero must mean what the releases without it did. */
#ifndef TT_COMMON_RECORD_H
#define TT_COMMON_RECORD_H

#include <stddef.h>

#include "termitune/common/error.h"

/* Copies a caller's record into one of `size` bytes, with zeros for the fields that it lacks; NULL
 * lacks them all. Refuses one that has no size, or that uses a later release's fields. */
tt_status tt_record_copy(void *to, size_t size, const void *from, const char *type,
                         tt_error *error);

#define TT_RECORD_COPY(type, to, from, error)                                                      \
    tt_record_copy((type *){to}, sizeof(type), (const type *){from}, #type, (error))

#endif

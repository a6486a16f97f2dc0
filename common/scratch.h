/* Memory for a long computation over tables. Like a stream it remembers its first failure, so the
 * steps of the computation need no error handling of their own. */
#ifndef TT_COMMON_SCRATCH_H
#define TT_COMMON_SCRATCH_H

#include "common/arena.h"
#include "termitune/common/error.h"

/* Zero it to start. */
typedef struct tt_scratch {
    tt_arena arena;
    tt_status status;
    tt_error error;
} tt_scratch;

/* Whether `status`, of a call that was given `scratch->error`, is TT_OK. If not, it is kept. */
bool tt_scratch_ok(tt_scratch *scratch, tt_status status);

/* Zeroed memory. NULL means that the scratch has failed. */
void *tt_scratch_take(tt_scratch *scratch, size_t count, size_t size);

/* Text formatted as by printf. Never NULL. */
const char *tt_scratch_text(tt_scratch *scratch, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Frees the memory and returns the first failure. */
tt_status tt_scratch_release(tt_scratch *scratch, tt_error *error);

#endif

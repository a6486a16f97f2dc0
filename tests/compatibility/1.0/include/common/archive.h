/** @file
 * Saving and loading without I/O. Whatever has state lists its arrays by name to an archive, in one
 * function that serves both directions; the program's world files implement the other side.
 */
#ifndef TT_COMMON_ARCHIVE_H
#define TT_COMMON_ARCHIVE_H

#include <stdbool.h>
#include <stddef.h>

#include "common/error.h"

typedef enum tt_element { TT_U8, TT_I32, TT_U32, TT_I64, TT_F32, TT_F64 } tt_element;

typedef struct tt_archive {
    bool loading;
    /** Writes `data` under `name`, a path such as `agents/x`, or on loading fills it. An array
     * that the file lacks leaves `data` as it is, so older files still load; one of another length
     * is refused. */
    tt_status (*array)(struct tt_archive *archive, const char *name, tt_element element,
                       size_t count, void *data, tt_error *error);
    void *context;
} tt_archive;

#endif

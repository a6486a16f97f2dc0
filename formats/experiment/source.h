/* Where the text of an experiment comes from: a file, or the program's own copy of a shipped one.
 */
#ifndef TT_FORMATS_EXPERIMENT_SOURCE_H
#define TT_FORMATS_EXPERIMENT_SOURCE_H

#include <stdbool.h>

#include "common/assets.h"
#include "termitune/common/error.h"

typedef struct tt_experiment_source {
    char *text;
    size_t size;
    char *folder; /* absolute; for a shipped experiment, the working folder */
} tt_experiment_source;

/* The caller frees `text` and `folder`, also after a failure. */
tt_status tt_experiment_source_read(const char *name, tt_experiment_source *source,
                                    tt_error *error);

/* Whether the asset is a shipped experiment, and if so its bare name, such as `thesis/trails`. */
bool tt_shipped_name(const tt_asset *asset, char name[TT_KEY_MAX]);

#endif

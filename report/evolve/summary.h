/* What a search says when it ends or stops. */
#ifndef TT_REPORT_EVOLVE_SUMMARY_H
#define TT_REPORT_EVOLVE_SUMMARY_H

#include "common/file.h"

/* `folder` is its path. */
tt_status tt_summary_write(const void *folder, FILE *out, tt_error *error);

#endif

/* What a search says when it ends or stops. */
#ifndef TT_APP_SEARCH_SUMMARY_H
#define TT_APP_SEARCH_SUMMARY_H

#include "common/error.h"

/* Prints the recommendation as CSV on standard output, and the rest on standard error. */
tt_status tt_summary_print(const char *folder, tt_error *error);

#endif

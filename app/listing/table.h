/* The rows of a listing, as CSV, as text for a terminal, or as a Markdown table. */
#ifndef TT_APP_LISTING_TABLE_H
#define TT_APP_LISTING_TABLE_H

#include <stddef.h>

typedef enum tt_listing_format {
    TT_LISTING_CSV,
    TT_LISTING_TEXT,
    TT_LISTING_MARKDOWN
} tt_listing_format;

/* The first column names a row, and the last describes it. It goes to standard output. */
typedef struct tt_listing {
    tt_listing_format format;
    const char *const *columns; /* ends in NULL */
} tt_listing;

tt_listing tt_listing_start(tt_listing_format format, const char *const *columns);
void tt_listing_put(const tt_listing *listing, const char *const *cells);

#endif

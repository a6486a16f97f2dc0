/* What the readers of our own and of users' CSV files share. */
#ifndef TT_COMMON_CSV_TABLE_H
#define TT_COMMON_CSV_TABLE_H

#include "common/csv.h"

typedef struct tt_csv_record {
    size_t first, count; /* of its fields */
    size_t line;
} tt_csv_record;

/* Record 0 is the header. */
struct tt_csv {
    char *text; /* every field, each ending in a zero */
    char **fields;
    size_t field_count;
    tt_csv_record *records;
    size_t record_count;
    size_t size;
};

/* Splits all the bytes into records of any length. On failure `*csv` is NULL. */
tt_status tt_csv_split(const char *name, const char *bytes, size_t size, char delimiter,
                       tt_csv **csv, tt_error *error);

tt_status tt_csv_parse_user(const char *name, const char *bytes, size_t size,
                            const char *const *expected, size_t count, tt_csv **csv,
                            tt_error *error);

#endif

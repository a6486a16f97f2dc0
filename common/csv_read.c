/* Reads a file as one of our own tables, or as a user's. */
#include "common/csv_table.h"

#include <stdint.h>
#include <stdlib.h>

#include "common/file.h"

tt_status tt_csv_parse(const char *name, const char *bytes, size_t size,
                       const char *const *expected, size_t count, tt_csv **csv, tt_error *error)
{
    if (expected)
        return tt_csv_parse_user(name, bytes, size, expected, count, csv, error);
    while (size && bytes[size - 1] != '\n')
        size--;
    TT_TRY(tt_csv_split(name, bytes, size, ',', csv, error));
    for (size_t i = 1; i < (*csv)->record_count; i++) {
        const tt_csv_record *record = &(*csv)->records[i];
        if (record->count == tt_csv_columns(*csv))
            continue;
        tt_error_set(error, "%s:%zu: the row is damaged: it has %zu fields, and the header %zu",
                     name, record->line, record->count, tt_csv_columns(*csv));
        tt_csv_destroy(*csv);
        *csv = NULL;
        return TT_BAD_INPUT;
    }
    return TT_OK;
}

tt_status tt_csv_read_user(const char *path, const char *const *expected, size_t count,
                           tt_csv **csv, tt_error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    *csv = NULL;
    TT_TRY(tt_file_read(path, expected ? TT_CSV_USER_MAX : SIZE_MAX, &bytes, &size, error));
    tt_status status = tt_csv_parse(path, bytes, size, expected, count, csv, error);
    free(bytes);
    return status;
}

tt_status tt_csv_read(const char *path, tt_csv **csv, tt_error *error)
{
    return tt_csv_read_user(path, NULL, 0, csv, error);
}

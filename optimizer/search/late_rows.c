#include "optimizer/search/late_rows.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/csv.h"
#include "common/whole_number.h"
#include "optimizer/options.h"

/* Of the first row that is not below this one. */
static size_t place_of(const tt_late_rows *late, size_t row)
{
    size_t low = 0;
    for (size_t high = late->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (late->rows[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool tt_late_rows_has(const tt_late_rows *late, size_t row)
{
    size_t place = place_of(late, row);
    return place < late->count && late->rows[place] == row;
}

tt_status tt_late_rows_add(tt_late_rows *late, size_t row, tt_error *error)
{
    size_t place = place_of(late, row);
    if (tt_late_rows_has(late, row))
        return TT_OK;
    if (late->count == late->capacity) {
        size_t *more = reallocarray(late->rows, 2 * late->capacity + 64, sizeof *more);
        if (!more)
            return TT_FAIL_MEMORY(error);
        late->rows = more;
        late->capacity = 2 * late->capacity + 64;
    }
    memmove(late->rows + place + 1, late->rows + place, (late->count++ - place) * sizeof row);
    late->rows[place] = row;
    /* Only a search that makes lost rows again adds one before others. The file starts anew. */
    if (place < late->saved)
        late->saved = late->saved_bytes = 0;
    return TT_OK;
}

static tt_status take_rows(tt_late_rows *late, const tt_csv *csv, tt_error *error)
{
    for (size_t i = 0; i < tt_csv_rows(csv); i++) {
        int row = 0;
        if (tt_whole_number_parse(tt_csv_text(csv, i, 0), 0, TT_BUDGET_MAX, &row, error) != TT_OK) {
            tt_error_prefix(error, "%s:%zu: ", late->path, tt_csv_line(csv, i));
            return TT_BAD_INPUT;
        }
        TT_TRY(tt_late_rows_add(late, (size_t)row, error));
    }
    late->saved = late->count;
    late->saved_bytes = tt_csv_size(csv);
    return TT_OK;
}

tt_status tt_late_rows_open(tt_late_rows *late, const char *path, tt_error *error)
{
    if (path && !(late->path = strdup(path)))
        return TT_FAIL_MEMORY(error);
    if (!path || access(path, F_OK) != 0)
        return TT_OK;
    tt_csv *csv = NULL;
    TT_TRY(tt_csv_read(path, &csv, error));
    tt_status status = take_rows(late, csv, error);
    tt_csv_destroy(csv);
    return status;
}

void tt_late_rows_clear(tt_late_rows *late)
{
    free(late->path);
    free(late->rows);
    *late = (tt_late_rows){0};
}

static bool append(tt_late_rows *late, FILE *file)
{
    /* This takes off a row that was cut short. */
    if (ftruncate(fileno(file), (off_t)late->saved_bytes) != 0)
        return false;
    if (late->saved_bytes == 0)
        fputs("id\n", file);
    for (size_t i = late->saved; i < late->count; i++)
        fprintf(file, "%zu\n", late->rows[i]);
    if (fflush(file) != 0 || ferror(file) || fdatasync(fileno(file)) != 0)
        return false;
    late->saved = late->count;
    late->saved_bytes = (size_t)ftell(file);
    return true;
}

tt_status tt_late_rows_save(tt_late_rows *late, tt_error *error)
{
    if (!late->path || late->saved == late->count)
        return TT_OK;
    FILE *file = fopen(late->path, "ae");
    tt_status status = file && append(late, file) ? TT_OK
                                                  : TT_FAIL(error, TT_FAILED, "cannot write %s: %s",
                                                            late->path, strerror(errno));
    if (file)
        fclose(file);
    return status;
}

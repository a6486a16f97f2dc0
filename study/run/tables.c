#include "study/run/tables.h"

#include <errno.h>
#include <string.h>

#include "common/csv.h"
#include "common/file.h"

typedef struct writer {
    const char *folder;
    char path[TT_PATH_MAX];
    tt_csv_writer csv; /* without a file after a failure */
    size_t columns;
    tt_status status;
    tt_error *error;
} writer;

static void close_table(writer *w)
{
    if (!w->csv.file)
        return;
    bool failed = ferror(w->csv.file);
    if (fclose(w->csv.file) != 0 || failed)
        w->status = TT_FAIL(w->error, TT_FAILED, "%s: %s", w->path, strerror(errno));
    w->csv.file = NULL;
}

static tt_status open_table(writer *w, const char *name)
{
    if (!tt_name_valid(name))
        return TT_FAIL(w->error, TT_FAILED, "a table cannot be called '%s'", name);
    char file[2 * TT_NAME_MAX];
    snprintf(file, sizeof file, "%s.csv", name);
    TT_TRY(tt_path_join(w->folder, file, w->path, w->error));
    w->csv = (tt_csv_writer){.file = fopen(w->path, "wxe")};
    return w->csv.file ? TT_OK : TT_FAIL(w->error, TT_FAILED, "%s: %s", w->path, strerror(errno));
}

static void start_table(tt_export *out, const char *name, const char *const *columns)
{
    writer *w = out->context;
    close_table(w);
    if (w->status == TT_OK)
        w->status = open_table(w, name);
    if (!w->csv.file)
        return;
    for (w->columns = 0; columns[w->columns]; w->columns++)
        tt_csv_put_text(&w->csv, columns[w->columns]);
    tt_csv_end_row(&w->csv);
}

static void put_row(tt_export *out, const double *values)
{
    writer *w = out->context;
    if (!w->csv.file)
        return;
    for (size_t i = 0; i < w->columns; i++)
        tt_csv_put_number(&w->csv, values[i]);
    tt_csv_end_row(&w->csv);
}

tt_status tt_tables_write(const char *folder, tt_trial *trial, tt_error *error)
{
    writer w = {.folder = folder, .error = error};
    tt_trial_export(trial, &(tt_export){start_table, put_row, &w});
    close_table(&w);
    return w.status;
}

#include "study/evolve/starts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/notice.h"
#include "study/folder.h"
#include "termitune/common/maths.h"

/* Of a file with a fitness column, such as evaluations.csv, the best rows get one in so many of the
 * budget's evaluations. */
enum { BUDGET_A_RANKED_START = 20 };

typedef struct start_file {
    char path[TT_PATH_MAX];
    tt_csv *csv;
    size_t columns[TT_GENES_MAX]; /* SIZE_MAX where a gene has none */
} start_file;

typedef struct ranked_row {
    size_t row;
    double merit;
} ranked_row;

static tt_status open_file(const tt_experiment *experiment, const tt_problem *problem,
                           start_file *file, tt_error *error)
{
    char given[TT_PATH_MAX];
    TT_TRY(tt_path_join(experiment->folder, problem->options->start, given, error));
    TT_TRY(tt_path_join(given, tt_folder_exists(given) ? "best.csv" : given, file->path, error));
    size_t genes = tt_space_count(problem->space);
    const char *keys[TT_GENES_MAX];
    for (size_t i = 0; i < genes; i++)
        keys[i] = tt_space_gene(problem->space, i)->key;
    TT_TRY(tt_csv_read_user(file->path, keys, genes, &file->csv, error));
    for (size_t i = 0; i < genes; i++)
        if (!tt_csv_find(file->csv, keys[i], &file->columns[i]))
            file->columns[i] = SIZE_MAX;
    return TT_OK;
}

static int compare_merits(const void *left, const void *right)
{
    const ranked_row *a = left;
    const ranked_row *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

/* Puts the rows to use first, and returns how many they are. */
static size_t choose_rows(const tt_problem *problem, const tt_csv *csv, ranked_row *rows)
{
    size_t column = 0;
    size_t count = tt_csv_rows(csv);
    size_t most =
        (size_t)problem->options->budget / problem->scenario_count / BUDGET_A_RANKED_START;
    bool ranked = tt_csv_find(csv, "fitness", &column) && count > most;
    for (size_t i = 0; i < count; i++) {
        double merit = ranked ? problem->sign * tt_csv_number(csv, i, column) : 0;
        rows[i] = (ranked_row){i, isnan(merit) ? -INFINITY : merit};
    }
    qsort(rows, count, sizeof *rows, compare_merits);
    return ranked ? TT_MAX(most, 1) : count;
}

/* A value that the row lacks is the experiment's own if that is within the range, or else the
 * middle. */
static tt_status encode(const tt_experiment *experiment, const start_file *file, size_t row,
                        char (*own)[TT_TEXT_MAX], double *point, tt_error *error)
{
    const tt_space *space = experiment->space;
    size_t genes = tt_space_count(space);
    const char *texts[TT_GENES_MAX];
    for (size_t i = 0; i < genes; i++)
        texts[i] =
            file->columns[i] == SIZE_MAX ? "" : tt_csv_text(file->csv, row, file->columns[i]);
    for (size_t i = 0; i < genes; i++) {
        if (texts[i][0] || !own[i][0])
            continue;
        texts[i] = own[i];
        if (tt_space_encode(space, texts, point, error) != TT_OK)
            texts[i] = "";
    }
    tt_status status = tt_space_encode(space, texts, point, error);
    if (status != TT_OK)
        tt_error_prefix(error, "%s:%zu: ", file->path, tt_csv_line(file->csv, row));
    return status;
}

static tt_status encode_rows(const tt_experiment *experiment, const start_file *file,
                             const ranked_row *rows, tt_starts *starts, tt_error *error)
{
    size_t genes = tt_space_count(experiment->space);
    char(*own)[TT_TEXT_MAX] = calloc(genes, sizeof *own);
    starts->points = calloc(starts->count * genes, sizeof *starts->points);
    tt_status status = own && starts->points ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < genes && status == TT_OK && !experiment->external; i++)
        status = tt_config_get(experiment->config, tt_space_gene(experiment->space, i)->key, own[i],
                               error);
    for (size_t i = 0; i < starts->count && status == TT_OK; i++)
        status = encode(experiment, file, rows[i].row, own, starts->points + i * genes, error);
    free(own);
    return status;
}

static tt_status read_rows(const tt_experiment *experiment, const tt_problem *problem,
                           const start_file *file, tt_starts *starts, tt_error *error)
{
    if (tt_csv_rows(file->csv) == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no rows below its header", file->path);
    ranked_row *rows = calloc(tt_csv_rows(file->csv), sizeof *rows);
    if (!rows)
        return TT_FAIL_MEMORY(error);
    starts->count = choose_rows(problem, file->csv, rows);
    tt_status status =
        starts->count > (size_t)problem->options->budget / problem->scenario_count
            ? TT_FAIL(error, TT_BAD_INPUT, "%s has %zu parameter sets, more than the budget allows",
                      file->path, starts->count)
            : encode_rows(experiment, file, rows, starts, error);
    free(rows);
    return status;
}

tt_status tt_starts_read(const tt_experiment *experiment, const tt_problem *problem,
                         tt_starts *starts, tt_error *error)
{
    *starts = (tt_starts){0};
    if (!problem->options->start[0] || tt_space_count(problem->space) == 0)
        return TT_OK;
    start_file file = {.csv = NULL};
    tt_status status = open_file(experiment, problem, &file, error);
    if (status == TT_OK)
        status = read_rows(experiment, problem, &file, starts, error);
    tt_csv_destroy(file.csv);
    if (status != TT_OK)
        snprintf(error->key, sizeof error->key, "optimizer.start");
    return status;
}

tt_status tt_starts_store(const tt_experiment *experiment, const tt_problem *problem,
                          const char *folder, const tt_callbacks *callbacks, tt_error *error)
{
    start_file file = {.csv = NULL};
    TT_TRY(open_file(experiment, problem, &file, error));
    size_t column = 0;
    bool has_results = tt_csv_find(file.csv, "fitness", &column);
    for (size_t i = 0; i < tt_csv_columns(file.csv) && !has_results; i++)
        if (tt_space_find(problem->space, tt_csv_name(file.csv, i)) < 0)
            tt_warn(callbacks, "%s: the column '%s' is not in [search], so it is not used",
                    file.path, tt_csv_name(file.csv, i));
    tt_csv_destroy(file.csv);
    TT_TRY(tt_directory_make(folder, "inputs", error));
    return tt_file_copy(file.path, TT_CSV_USER_MAX, folder, TT_STORED_STARTS, error);
}

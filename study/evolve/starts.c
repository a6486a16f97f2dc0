#include "study/evolve/starts.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/notice.h"
#include "optimizer/search/row_layout.h"
#include "optimizer/standing.h"
#include "study/assignment.h"
#include "study/folder.h"
#include "study/objective/values.h"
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
    tt_standing standing;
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

static int compare_rows(const void *left, const void *right, void *problem)
{
    const ranked_row *a = left;
    const ranked_row *b = right;
    int order = tt_standing_compare(problem, a->standing, b->standing);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

/* Puts the rows in the order in which to take them, and returns the most sets to take. */
static size_t order_rows(const tt_problem *problem, const tt_csv *csv, ranked_row *rows)
{
    size_t column = 0;
    size_t count = tt_csv_rows(csv);
    size_t most =
        (size_t)problem->options->budget / problem->scenario_count / BUDGET_A_RANKED_START;
    bool ranked = tt_csv_find(csv, "fitness", &column) && count > most;
    /* The file need not have our scenarios, so each row stands for itself. */
    tt_problem by_row = *problem;
    by_row.scenario_count = 1;
    for (size_t i = 0; i < count; i++)
        rows[i] = (ranked_row){i, ranked ? tt_run_standing(&by_row, csv, i) : (tt_standing){0}};
    qsort_r(rows, count, sizeof *rows, compare_rows, &by_row);
    return ranked ? TT_MAX(most, 1) : count;
}

static tt_status read_own(const tt_experiment *experiment, const char *key, char own[TT_TEXT_MAX],
                          tt_error *error)
{
    if (!experiment->external)
        return tt_config_get(experiment->config, key, own, error);
    const char *text = tt_objective_default(experiment, key);
    snprintf(own, TT_TEXT_MAX, "%s", text ? text : "");
    return TT_OK;
}

/* Writes a row's set after the others. A value that the row lacks is the experiment's own if that
 * is within the range, or else the middle. */
static tt_status encode(const tt_experiment *experiment, const start_file *file, size_t row,
                        char (*own)[TT_TEXT_MAX], tt_starts *starts, tt_error *error)
{
    const tt_space *space = experiment->space;
    size_t genes = tt_space_count(space);
    const char *texts[TT_GENES_MAX];
    double *point = starts->points + starts->count * genes;
    double *values = starts->values + starts->count * genes;
    for (size_t i = 0; i < genes; i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        const char *word = NULL;
        char room[TT_NUMBER_MAX];
        texts[i] =
            file->columns[i] == SIZE_MAX ? "" : tt_csv_text(file->csv, row, file->columns[i]);
        if (gene->choices && tt_gene_plain(gene, texts[i], room, &word, error) == TT_OK)
            texts[i] = word;
    }
    for (size_t i = 0; i < genes; i++) {
        if (texts[i][0] || !own[i][0])
            continue;
        texts[i] = own[i];
        if (tt_space_encode(space, texts, point, error) != TT_OK)
            texts[i] = "";
    }
    for (size_t i = 0; i < genes; i++)
        if (tt_space_gene(space, i)->levels || !tt_number_parse(texts[i], &values[i]))
            values[i] = NAN;
    tt_status status = tt_space_encode(space, texts, point, error);
    if (status != TT_OK)
        tt_error_prefix(error, "%s:%zu: ", file->path, tt_csv_line(file->csv, row));
    return status;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Adds the set that follows the others to the tree `seen`, and counts it unless it was there. */
static tt_status keep_if_new(const tt_space *space, tt_starts *starts, void **seen, tt_error *error)
{
    size_t genes = tt_space_count(space), size = 0;
    char *name = NULL, text[TT_GENE_TEXT_MAX];
    FILE *out = open_memstream(&name, &size);
    if (!out)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < genes; i++)
        fprintf(out, "%s\n", tt_gene_cell(space, starts->points + starts->count * genes, i, text));
    char **found = fclose(out) == 0 ? tsearch(name, seen, compare_texts) : NULL;
    if (found && *found == name)
        starts->count++;
    else
        free(name);
    return found ? TT_OK : TT_FAIL_MEMORY(error);
}

static tt_status encode_rows(const tt_experiment *experiment, const start_file *file,
                             const ranked_row *rows, size_t most, tt_starts *starts,
                             tt_error *error)
{
    size_t genes = tt_space_count(experiment->space);
    char(*own)[TT_TEXT_MAX] = calloc(genes, sizeof *own);
    starts->points = calloc(most * genes, sizeof *starts->points);
    starts->values = calloc(most * genes, sizeof *starts->values);
    tt_status status = own && starts->points && starts->values ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < genes && status == TT_OK; i++)
        status = read_own(experiment, tt_space_gene(experiment->space, i)->key, own[i], error);
    void *seen = NULL;
    for (size_t i = 0; i < tt_csv_rows(file->csv) && starts->count < most && status == TT_OK; i++) {
        status = encode(experiment, file, rows[i].row, own, starts, error);
        if (status == TT_OK)
            status = keep_if_new(experiment->space, starts, &seen, error);
    }
    tdestroy(seen, free);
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
    size_t allowed = (size_t)problem->options->budget / problem->scenario_count;
    size_t most = order_rows(problem, file->csv, rows);
    tt_status status =
        encode_rows(experiment, file, rows, TT_MIN(most, allowed + 1), starts, error);
    free(rows);
    if (status == TT_OK && starts->count > allowed)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has %zu parameter sets, more than the budget allows", file->path, most);
    return status;
}

void tt_starts_clear(tt_starts *starts)
{
    free(starts->points);
    free(starts->values);
    *starts = (tt_starts){0};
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
    for (size_t i = 0; i < tt_space_count(problem->space); i++)
        if (file.columns[i] == SIZE_MAX)
            tt_inform(callbacks,
                      "%s has no column '%s', so that key starts at its own value, or in the "
                      "middle of its range",
                      file.path, tt_space_gene(problem->space, i)->key);
    tt_csv_destroy(file.csv);
    TT_TRY(tt_directory_make(folder, "inputs", error));
    return tt_file_copy(file.path, TT_CSV_USER_MAX, folder, TT_STORED_STARTS, error);
}

#include "study/evolve/starts.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/foreign_number.h"
#include "common/nearest.h"
#include "common/notice.h"
#include "optimizer/search/row_layout.h"
#include "optimizer/standing.h"
#include "optimizer/steps.h"
#include "study/assignment.h"
#include "study/folder.h"
#include "study/objective/values.h"
#include "study/set_table.h"
#include "termitune/common/maths.h"

/* Of a file with a fitness column, such as evaluations.csv, the best rows get one in so many of the
 * budget's evaluations. */
enum { BUDGET_A_RANKED_START = 20 };

typedef struct start_file {
    char path[TT_PATH_MAX];
    const tt_callbacks *callbacks;
    tt_set_table table;
    size_t columns[TT_GENES_MAX]; /* SIZE_MAX where a gene has none */
    char (*own)[TT_TEXT_MAX];     /* each gene's value in the experiment */
    char cells[TT_GENES_MAX][TT_GENE_TEXT_MAX];
    size_t middles[TT_GENES_MAX]; /* of each gene: the sets in which it had no value at all */
    bool lacking[TT_GENES_MAX];   /* in the last row */
    size_t skipped;
    tt_error first_skipped;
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
    TT_TRY(tt_set_table_read(file->path, experiment, keys, genes, file->callbacks, &file->table,
                             error));
    for (size_t i = 0; i < genes; i++)
        if (!tt_csv_find(file->table.csv, keys[i], &file->columns[i]))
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

/* `column` is SIZE_MAX if the table has no score. */
static tt_status find_score(const tt_problem *problem, const start_file *file, size_t *column,
                            double *sign, tt_error *error)
{
    const tt_csv *csv = file->table.csv;
    const char *name = problem->options->start_score;
    *sign = *name == '-' ? -1 : 1;
    name = *name ? name + (*name == '-') : tt_set_table_score(&file->table);
    tt_nearest nearest = {.typed = name};
    for (*column = 0; name && *column < tt_csv_columns(csv); ++*column) {
        if (strcasecmp(tt_csv_name(csv, *column), name) == 0)
            return TT_OK;
        tt_nearest_offer(&nearest, tt_csv_name(csv, *column));
    }
    *column = SIZE_MAX;
    return !name ? TT_OK
                 : TT_FAIL(error, TT_BAD_INPUT,
                           "%s has no column '%s' for optimizer.start_score; the nearest is '%s'",
                           file->path, name, nearest.best);
}

static tt_standing standing_by(const tt_csv *csv, size_t row, size_t column, double sign)
{
    double score = NAN;
    bool known = tt_foreign_number_parse(tt_csv_text(csv, row, column), &score) && isfinite(score);
    return (tt_standing){.runs = 1, .failures = !known, .fitness = sign * score};
}

/* Puts the rows in the order in which to take them, and gives the most sets to take. */
static tt_status order_rows(const tt_problem *problem, const start_file *file, ranked_row *rows,
                            size_t *most, tt_error *error)
{
    const tt_csv *csv = file->table.csv;
    size_t column = 0, count = file->table.count;
    double sign = 1;
    TT_TRY(find_score(problem, file, &column, &sign, error));
    *most = (size_t)problem->options->budget / problem->scenario_count / BUDGET_A_RANKED_START;
    bool ranked = column != SIZE_MAX && count > *most;
    /* Our own tables say which rows keep the limits too. */
    bool ours = ranked && sign > 0 && strcmp(tt_csv_name(csv, column), "fitness") == 0;
    /* The file need not have our scenarios, so each row stands for itself. */
    tt_problem by_row = *problem;
    by_row.scenario_count = 1;
    for (size_t i = 0; i < count; i++) {
        rows[i] = (ranked_row){.row = file->table.rows[i]};
        if (ranked)
            rows[i].standing = ours ? tt_run_standing(&by_row, csv, rows[i].row)
                                    : standing_by(csv, rows[i].row, column, sign);
    }
    *most = ranked ? TT_MAX(*most, 1) : count;
    if (!ranked)
        return TT_OK;
    qsort_r(rows, count, sizeof *rows, compare_rows, &by_row);
    tt_inform(file->callbacks,
              "Starting from up to %zu of the %zu rows of %s: those with the %s '%s'", *most, count,
              file->path, sign * problem->sign > 0 ? "highest" : "lowest",
              tt_csv_name(csv, column));
    return TT_OK;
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

/* Copies a row's cells, and refuses one that is no value of its kind in any range. */
static tt_status read_cells(const tt_experiment *experiment, start_file *file, size_t row,
                            tt_error *error)
{
    for (size_t i = 0; i < tt_space_count(experiment->space); i++) {
        const tt_gene *gene = tt_space_gene(experiment->space, i);
        const char *text =
            file->columns[i] == SIZE_MAX
                ? ""
                : tt_set_table_value(&file->table, experiment, row, file->columns[i]);
        const char *plain = text;
        char room[TT_NUMBER_MAX];
        tt_status status = tt_gene_plain(gene, text, room, &plain, error);
        if (status != TT_OK && !gene->choices) {
            tt_error_prefix(error, "%s:%zu: ", file->path, tt_csv_line(file->table.csv, row));
            return status;
        }
        snprintf(file->cells[i], TT_GENE_TEXT_MAX, "%s", status == TT_OK ? plain : text);
    }
    return TT_OK;
}

/* Writes the cells' set after the others, and fails if it lies outside the ranges. A value that the
 * row lacks is the experiment's own if that is within the range, or else the middle. */
static tt_status encode(const tt_space *space, start_file *file, tt_starts *starts, tt_error *error)
{
    size_t genes = tt_space_count(space);
    const char *texts[TT_GENES_MAX];
    double *point = starts->points + starts->count * genes;
    double *values = starts->values + starts->count * genes;
    for (size_t i = 0; i < genes; i++)
        texts[i] = file->cells[i];
    for (size_t i = 0; i < genes; i++) {
        if (texts[i][0] || !file->own[i][0])
            continue;
        texts[i] = file->own[i];
        if (tt_space_encode(space, texts, point, error) != TT_OK)
            texts[i] = "";
    }
    TT_TRY(tt_space_encode(space, texts, point, error));
    for (size_t i = 0; i < genes; i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        file->lacking[i] =
            !texts[i][0] && tt_space_active(space, point, i) && gene->low < gene->high;
        if (isfinite(tt_gene_value_count(gene)) || !tt_number_parse(texts[i], &values[i]))
            values[i] = NAN;
    }
    return TT_OK;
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

/* Rows beyond the `most` sets are looked at too, so that the count of those skipped is the file's.
 */
static tt_status take_row(const tt_experiment *experiment, start_file *file, size_t row,
                          size_t most, void **seen, tt_starts *starts, tt_error *error)
{
    size_t before = starts->count;
    TT_TRY(read_cells(experiment, file, row, error));
    if (encode(experiment->space, file, starts, error) != TT_OK) {
        tt_error_prefix(error, "%s:%zu: ", file->path, tt_csv_line(file->table.csv, row));
        if (file->skipped++ == 0)
            file->first_skipped = *error;
        return TT_OK;
    }
    if (before < most)
        TT_TRY(keep_if_new(experiment->space, starts, seen, error));
    for (size_t i = 0; starts->count > before && i < tt_space_count(experiment->space); i++)
        file->middles[i] += file->lacking[i];
    return TT_OK;
}

static tt_status encode_rows(const tt_experiment *experiment, start_file *file,
                             const ranked_row *rows, size_t most, tt_starts *starts,
                             tt_error *error)
{
    size_t genes = tt_space_count(experiment->space);
    file->own = calloc(genes, sizeof *file->own);
    starts->points = calloc((most + 1) * genes, sizeof *starts->points);
    starts->values = calloc((most + 1) * genes, sizeof *starts->values);
    tt_status status =
        file->own && starts->points && starts->values ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < genes && status == TT_OK; i++)
        status =
            read_own(experiment, tt_space_gene(experiment->space, i)->key, file->own[i], error);
    void *seen = NULL;
    for (size_t i = 0; i < file->table.count && status == TT_OK; i++)
        status = take_row(experiment, file, rows[i].row, most, &seen, starts, error);
    tdestroy(seen, free);
    return status;
}

static tt_status read_rows(const tt_experiment *experiment, const tt_problem *problem,
                           start_file *file, tt_starts *starts, tt_error *error)
{
    if (file->table.count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no rows below its header", file->path);
    ranked_row *rows = calloc(file->table.count, sizeof *rows);
    if (!rows)
        return TT_FAIL_MEMORY(error);
    size_t allowed = (size_t)problem->options->budget / problem->scenario_count, most = 0;
    tt_status status = order_rows(problem, file, rows, &most, error);
    if (status == TT_OK)
        status = encode_rows(experiment, file, rows, TT_MIN(most, allowed + 1), starts, error);
    free(rows);
    TT_TRY(status);
    if (starts->count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "no row is within the ranges; %s",
                       file->first_skipped.message);
    if (starts->count > allowed)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has %zu parameter sets, more than the budget allows; to take the best, "
                       "name their score's column in optimizer.start_score",
                       file->path, most);
    return TT_OK;
}

/* A table with scores has many columns of results, which need no word. */
static void tell_of_columns(const tt_problem *problem, const start_file *file)
{
    const tt_csv *csv = file->table.csv;
    bool has_results = problem->options->start_score[0] || tt_set_table_score(&file->table);
    for (size_t column = 0; column < tt_csv_columns(csv); column++) {
        const char *name = tt_csv_name(csv, column);
        if (tt_space_find(problem->space, name) >= 0 || tt_is_bookkeeping(name))
            continue;
        for (size_t i = 0; i < tt_space_count(problem->space); i++) {
            const char *key = tt_space_gene(problem->space, i)->key;
            if (file->columns[i] == SIZE_MAX && tt_is_slip_for(name, key))
                tt_warn(file->callbacks, "%s: is the column '%s' meant to be '%s'?", file->path,
                        name, key);
        }
        if (!has_results)
            tt_warn(file->callbacks, "%s: the column '%s' is not in [search], so it is not used",
                    file->path, name);
    }
}

static void tell_of_gaps(const tt_space *space, const start_file *file, size_t sets)
{
    if (file->skipped)
        tt_warn(file->callbacks, "%zu of %zu rows are outside the ranges, and are skipped; %s",
                file->skipped, file->table.count, file->first_skipped.message);
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const char *key = tt_space_gene(space, i)->key;
        if (file->middles[i])
            tt_warn(
                file->callbacks,
                "%s has no %s '%s', so in %zu of %zu starts that key is in the middle of its range",
                file->path, file->columns[i] == SIZE_MAX ? "column" : "value in some cells of", key,
                file->middles[i], sets);
        else if (file->columns[i] == SIZE_MAX && file->own[i][0])
            tt_inform(file->callbacks,
                      "%s has no column '%s', so that key starts at its own value, %s", file->path,
                      key, file->own[i]);
    }
}

void tt_starts_clear(tt_starts *starts)
{
    free(starts->points);
    free(starts->values);
    *starts = (tt_starts){0};
}

static tt_status load(const tt_experiment *experiment, const tt_problem *problem,
                      const tt_callbacks *callbacks, tt_starts *starts, char path[TT_PATH_MAX],
                      tt_error *error)
{
    start_file *file = calloc(1, sizeof *file);
    if (!file)
        return TT_FAIL_MEMORY(error);
    file->callbacks = callbacks;
    tt_status status = open_file(experiment, problem, file, error);
    if (status == TT_OK)
        status = read_rows(experiment, problem, file, starts, error);
    if (status == TT_OK) {
        tell_of_columns(problem, file);
        tell_of_gaps(problem->space, file, starts->count);
    } else {
        snprintf(error->key, sizeof error->key, "optimizer.start");
    }
    memcpy(path, file->path, TT_PATH_MAX);
    tt_set_table_clear(&file->table);
    free(file->own);
    free(file);
    return status;
}

tt_status tt_starts_read(const tt_experiment *experiment, const tt_problem *problem,
                         tt_starts *starts, tt_error *error)
{
    char path[TT_PATH_MAX];
    *starts = (tt_starts){0};
    if (!problem->options->start[0] || tt_space_count(problem->space) == 0)
        return TT_OK;
    return load(experiment, problem, NULL, starts, path, error);
}

tt_status tt_starts_store(const tt_experiment *experiment, const tt_problem *problem,
                          const char *folder, const tt_callbacks *callbacks, tt_error *error)
{
    char path[TT_PATH_MAX];
    tt_starts starts = {0};
    tt_status status = load(experiment, problem, callbacks, &starts, path, error);
    tt_starts_clear(&starts);
    TT_TRY(status);
    TT_TRY(tt_directory_make(folder, "inputs", error));
    return tt_file_copy(path, TT_CSV_USER_MAX, folder, TT_STORED_STARTS, error);
}

#include "study/set_table.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/file.h"
#include "common/foreign_number.h"
#include "common/notice.h"
#include "common/text.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

static const char RUN_NUMBER[] = "[run number]"; /* of NetLogo's BehaviorSpace */

static bool is_listed(const char *word, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, word, FNM_CASEFOLD) != 0)
        patterns++;
    return *patterns != NULL;
}

bool tt_is_bookkeeping(const char *column)
{
    /* clang-format off */
    static const char *const patterns[] = {
        /* ours */
        "id", "generation", "status", "phase", "island", "scenario", "evaluations", "cell_[xy]",
        "ci_low", "ci_high",
        /* Optuna */
        "number", "value", "values_*", "datetime_*", "duration", "state", "*_attrs_*",
        /* the same, where they gave their name to a parameter */
        "params_number", "params_value", "params_duration", "params_state",
        /* BehaviorSpace and BehaviorSearch */
        "\\[*\\]", "search-number", "evaluation", "num-replicates", "best-fitness-*",
        "recheck-replications", "random-seed", "*-result",
        /* Dakota and irace */
        "eval_id", "interface", "obj_fn*", "response_fn_*", "nln_*_con_*", ".*.", NULL};
    /* clang-format on */
    return is_listed(column, patterns);
}

const char *tt_set_table_score(const tt_set_table *table)
{
    /* Each score, and a column that tells whose table it is. */
    static const char *const scores[][2] = {{"fitness", "fitness"},
                                            {"value", "number"},
                                            {"best-fitness-rechecked", "search-number"},
                                            {"best-fitness-so-far", "search-number"},
                                            {"obj_fn", "eval_id"}};
    size_t column = 0;
    for (size_t i = 0; i < TT_COUNT(scores); i++)
        if (tt_csv_find(table->csv, scores[i][0], &column) &&
            tt_csv_find(table->csv, scores[i][1], &column))
            return scores[i][0];
    return NULL;
}

/* The numbers on the first line that is no comment, and what parts them; 0 if it has a word. */
static size_t count_first_numbers(const char *text, char *delimiter)
{
    while (*(text += strspn(text, " \t\r\n")) == '#')
        text += strcspn(text, "\r\n");
    char *line = strndup(text, strcspn(text, "\r\n"));
    size_t count = 0;
    char **words = line ? tt_text_list_split(line, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (!tt_foreign_number_parse(words[i], &(double){0}))
            count = 0;
    *delimiter = line && strchr(line, ',') ? ',' : ' ';
    free(words);
    free(line);
    return count;
}

/* SALib and NumPy write no header unless they are asked to. */
static tt_status parse_without_header(const char *path, const char *text, size_t size,
                                      const tt_space *space, tt_csv **csv, tt_error *error)
{
    char delimiter = ' ', *headed = NULL;
    size_t genes = tt_space_count(space), columns = count_first_numbers(text, &delimiter),
           length = 0;
    if (columns == 0)
        return TT_BAD_INPUT;
    if (columns != genes)
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "%s has %zu columns and no header that names a key, but [search] has %zu keys; "
            "add a first line with the columns' names",
            path, columns, genes);
    FILE *out = open_memstream(&headed, &length);
    if (!out)
        return TT_FAIL_MEMORY(error);
    const char *keys[TT_GENES_MAX];
    for (size_t i = 0; i < genes; i++)
        fprintf(out, "%s%c", keys[i] = tt_space_gene(space, i)->key,
                i + 1 < genes ? delimiter : '\n');
    fwrite(text, 1, size, out);
    tt_status status = fclose(out) == 0
                           ? tt_csv_parse(path, headed, length, keys, genes, csv, error)
                           : TT_FAIL_MEMORY(error);
    free(headed);
    if (status == TT_OK)
        tt_csv_forget_first_line(*csv);
    return status;
}

static tt_status parse(const char *path, const char *text, size_t size, const tt_space *space,
                       const char *const *keys, size_t count, const tt_callbacks *callbacks,
                       tt_csv **csv, tt_error *error)
{
    if (strstr(text, "\"[run number]\",\"1\""))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s is BehaviorSpace's spreadsheet output, with a column a run; give its "
                       "table output",
                       path);
    tt_status status = tt_csv_parse(path, text, size, keys, count, csv, error);
    if (status != TT_BAD_INPUT || !strstr(error->message, TT_CSV_NO_HEADER))
        return status;
    /* A header of other names, though behind a #, says that the columns are something else. */
    size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (text[mark] == '#')
        return status;
    TT_TRY(parse_without_header(path, text + mark, size - mark, space, csv, error));
    tt_warn(callbacks,
            "%s has no header, so its columns are taken in the order of [search], from %s on", path,
            tt_space_gene(space, 0)->key);
    return TT_OK;
}

typedef struct run_row {
    double run;
    size_t row;
} run_row;

static int compare_runs(const void *left, const void *right)
{
    const run_row *a = left, *b = right;
    return a->run != b->run ? (a->run > b->run) - (a->run < b->run)
                            : (a->row > b->row) - (a->row < b->row);
}

/* BehaviorSpace may write a row for each step, and mixes the rows of runs that go on at once. */
static tt_status choose_rows(tt_set_table *table, tt_error *error)
{
    size_t count = tt_csv_rows(table->csv), column = 0, longest = TT_GENE_TEXT_MAX;
    bool has_runs = tt_csv_find(table->csv, RUN_NUMBER, &column);
    run_row *runs = calloc(count + 1, sizeof *runs);
    table->rows = calloc(count + 1, sizeof *table->rows);
    for (size_t i = 0; runs && i < count; i++) {
        double run = has_runs ? tt_csv_number(table->csv, i, column) : NAN;
        runs[i] = (run_row){isnan(run) ? (double)i - (double)count : run, i};
        for (size_t j = 0; j < tt_csv_columns(table->csv); j++)
            longest = TT_MAX(longest, strlen(tt_csv_text(table->csv, i, j)));
    }
    table->cell = malloc(longest + 1);
    bool allocated = runs && table->rows && table->cell;
    if (allocated)
        qsort(runs, count, sizeof *runs, compare_runs);
    for (size_t i = 0; allocated && i < count; i++)
        if (i + 1 == count || runs[i + 1].run != runs[i].run)
            table->rows[table->count++] = runs[i].row;
    free(runs);
    return allocated ? TT_OK : TT_FAIL_MEMORY(error);
}

static bool has_a_value(const tt_csv *csv, size_t row, const size_t *columns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (tt_csv_text(csv, row, columns[i])[0])
            return true;
    return false;
}

/* In a tool's log of runs, a row without any value is a run that had not begun. In a table that a
 * user wrote it asks for the experiment's own values. */
static tt_status drop_unbegun(const char *path, const char *const *keys, size_t count,
                              const tt_callbacks *callbacks, tt_set_table *table, tt_error *error)
{
    size_t column = 0, found = 0, kept = 0;
    if (!tt_csv_find(table->csv, RUN_NUMBER, &column) &&
        !tt_csv_find(table->csv, "datetime_start", &column))
        return TT_OK;
    size_t *columns = calloc(count, sizeof *columns);
    if (!columns)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        found += tt_csv_find(table->csv, keys[i], &columns[found]);
    for (size_t i = 0; i < table->count; i++)
        if (has_a_value(table->csv, table->rows[i], columns, found))
            table->rows[kept++] = table->rows[i];
    free(columns);
    if (kept == 0 && table->count)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: no row has a value for any key", path);
    if (kept < table->count)
        tt_warn(callbacks, "%s: %zu of %zu rows have no value for any key, and are skipped", path,
                table->count - kept, table->count);
    table->count = kept;
    return TT_OK;
}

tt_status tt_set_table_read(const char *path, const tt_experiment *experiment,
                            const char *const *keys, size_t count, const tt_callbacks *callbacks,
                            tt_set_table *table, tt_error *error)
{
    char *text = NULL;
    size_t size = 0;
    *table = (tt_set_table){0};
    TT_TRY(tt_file_read(path, TT_CSV_USER_MAX, &text, &size, error));
    tt_status status =
        parse(path, text, size, experiment->space, keys, count, callbacks, &table->csv, error);
    free(text);
    TT_TRY(status);
    TT_TRY(choose_rows(table, error));
    return drop_unbegun(path, keys, count, callbacks, table, error);
}

void tt_set_table_clear(tt_set_table *table)
{
    tt_csv_destroy(table->csv);
    free(table->rows);
    free(table->cell);
    *table = (tt_set_table){0};
}

/* NetLogo writes a string with quotes of its own. */
static const char *without_quotes(const char *text, char *room)
{
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    room[length - 2] = '\0';
    return memcpy(room, text + 1, length - 2);
}

/* The key's own way to say true or false, or `text` if it has none. */
static const char *truth_for(const tt_experiment *experiment, const tt_gene *gene, const char *key,
                             const char *text)
{
    static const char *const yes[] = {"true", "on", "yes", "t", "1", NULL};
    static const char *const no[] = {"false", "off", "no", "f", "0", NULL};
    bool truth = strcasecmp(text, "true") == 0;
    for (size_t i = 0; gene && gene->choices && i < gene->levels; i++)
        if (is_listed(gene->choices[i], truth ? yes : no))
            return gene->choices[i];
    if (gene && gene->kind == TT_GENE_INT)
        return truth ? "1" : "0";
    tt_slot slot = {0};
    tt_error ignored;
    bool is_switch = !experiment->external &&
                     tt_config_find(experiment->config, key, &slot, &ignored) == TT_OK &&
                     strcmp(slot.param->choices, "off on") == 0;
    return !is_switch ? text : truth ? "on" : "off";
}

const char *tt_set_table_value(tt_set_table *table, const tt_experiment *experiment, size_t row,
                               size_t column)
{
    static const char *const gaps[] = {"NA", "<NA>", "N/A", "#N/A", "NaN", NULL};
    static const char *const truths[] = {"true", "false", NULL};
    const char *key = tt_csv_name(table->csv, column), *text = tt_csv_text(table->csv, row, column);
    int index = tt_space_find(experiment->space, key);
    const tt_gene *gene = index < 0 ? NULL : tt_space_gene(experiment->space, (size_t)index);
    bool worded = gene && gene->choices;
    for (size_t i = 0; worded && i < gene->levels; i++)
        if (strcmp(gene->choices[i], text) == 0)
            return text;
    if (is_listed(text, gaps))
        return "";
    if (is_listed(text, truths))
        return truth_for(experiment, gene, key, text);
    double number = 0;
    /* A name that is not searched may hold any text. */
    bool numeric = gene ? !worded : !experiment->external;
    if (numeric && !tt_number_parse(text, &number) && tt_foreign_number_parse(text, &number))
        return tt_number_format(number, table->cell);
    return without_quotes(text, table->cell);
}

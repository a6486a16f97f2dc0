#include "study/sweep/sets.h"

#include <stdlib.h>
#include <string.h>

#include "common/csv.h"
#include "common/nearest.h"
#include "common/notice.h"
#include "optimizer/search/row_layout.h"
#include "study/assignment.h"
#include "study/objective/values.h"
#include "study/set_table.h"
#include "study/sweep/ranges.h"
#include "study/sweep/sensitivity.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

const char *const tt_sweep_kind_names[TT_SWEEP_KINDS] = {"grid", "design", "sample", "sensitivity"};

typedef struct designer {
    const tt_experiment *experiment;
    const tt_problem *problem;
    const tt_callbacks *callbacks;
    tt_config *config; /* to try values on */
    tt_csv_writer out;
    size_t sets, key_count;
    char keys[TT_GENES_MAX][TT_KEY_MAX];
    const char *cells[TT_GENES_MAX];
    char texts[TT_GENES_MAX][TT_GENE_TEXT_MAX];
    size_t places[TT_GENES_MAX]; /* of each gene among the keys, or `key_count` */
    char middles[TT_GENES_MAX][TT_GENE_TEXT_MAX], plain[TT_GENES_MAX][TT_NUMBER_MAX];
    size_t gaps[TT_GENES_MAX]; /* of each gene: empty cells that got its middle */
    char **known;              /* the keys that a user may name, the searched ones first */
    size_t known_count;
} designer;

static size_t place_of(const designer *d, const char *key)
{
    size_t place = 0;
    while (place < d->key_count && strcmp(d->keys[place], key) != 0)
        place++;
    return place;
}

static bool has_key(const designer *d, const char *key)
{
    return place_of(d, key) < d->key_count;
}

static tt_status check_key(const designer *d, const char *key, tt_error *error)
{
    TT_TRY(tt_keys_check(d->experiment, key, error));
    const tt_scenario *scenarios = d->problem->scenarios;
    for (const tt_scenario *s = scenarios; s < scenarios + d->problem->scenario_count; s++)
        for (size_t i = 0; i < s->count; i++)
            if (strcmp(s->keys[i], key) == 0)
                return TT_FAIL(error, TT_BAD_INPUT, "[scenario.%s] sets %s, so it cannot be swept",
                               s->name, key);
    return has_key(d, key) ? TT_FAIL(error, TT_BAD_INPUT, "%s is given twice", key) : TT_OK;
}

static tt_status add_key(designer *d, const char *key, tt_error *error)
{
    if (d->key_count == TT_GENES_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "a sweep has at most %d keys", TT_GENES_MAX);
    d->cells[d->key_count] = "";
    snprintf(d->keys[d->key_count++], TT_KEY_MAX, "%s", key);
    return TT_OK;
}

static tt_status check_value(designer *d, const char *key, const char *value, tt_error *error)
{
    if (strlen(value) >= TT_GENE_TEXT_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: the value is too long", key);
    if (!d->experiment->external)
        return tt_config_set(d->config, key, value, error);
    int gene = tt_space_find(d->experiment->space, key);
    char room[TT_NUMBER_MAX];
    return gene < 0 ? TT_OK
                    : tt_gene_plain(tt_space_gene(d->experiment->space, (size_t)gene), value, room,
                                    &value, error);
}

/* Another program has no values of its own but those in [values], so a searched name that the
 * design leaves out needs one. */
static bool needs_value(const designer *d, const char *key)
{
    const char *own = d->experiment->external ? tt_objective_default(d->experiment, key) : NULL;
    return d->experiment->external && !(own && *own);
}

static const char *middle_value(const tt_space *space, const char *key, char text[TT_GENE_TEXT_MAX])
{
    double point[TT_GENES_MAX];
    for (size_t i = 0; i < tt_space_count(space); i++)
        point[i] = 0.5;
    return tt_space_decode(space, point, (size_t)tt_space_find(space, key), text);
}

static tt_status start_table(designer *d, double sets, tt_error *error)
{
    const tt_space *space = d->experiment->space;
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const char *key = tt_space_gene(space, i)->key;
        if (!needs_value(d, key) || has_key(d, key))
            continue;
        TT_TRY(add_key(d, key, error));
        tt_warn(d->callbacks,
                "%s is not swept and not in [values], so it takes the middle of its range, %s", key,
                middle_value(space, key, d->middles[i]));
    }
    for (size_t i = 0; i < tt_space_count(space); i++)
        d->places[i] = place_of(d, tt_space_gene(space, i)->key);
    if (sets > TT_SWEEP_SETS_MAX || sets * (double)d->key_count > TT_SWEEP_CELLS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%.0f parameter sets of %zu keys are too many: a sweep "
                       "takes %d sets and %d values",
                       sets, d->key_count, TT_SWEEP_SETS_MAX, TT_SWEEP_CELLS_MAX);
    tt_csv_put_text(&d->out, "id");
    for (size_t i = 0; i < d->key_count; i++)
        tt_csv_put_text(&d->out, d->keys[i]);
    tt_csv_end_row(&d->out);
    return TT_OK;
}

/* Fills in and rewrites an objective's cells, so that the table says what the program will get. */
static void settle_cells(designer *d, const char **cells)
{
    const tt_space *space = d->experiment->space;
    const char *texts[TT_GENES_MAX];
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        const char *text = d->places[i] < d->key_count ? cells[d->places[i]] : "";
        if (!*text)
            text = needs_value(d, gene->key) ? middle_value(space, gene->key, d->middles[i])
                                             : tt_objective_default(d->experiment, gene->key);
        tt_error checked_before;
        tt_gene_plain(gene, text, d->plain[i], &texts[i], &checked_before);
    }
    for (size_t i = 0; i < tt_space_count(space); i++) {
        if (d->places[i] == d->key_count)
            continue;
        bool counts = tt_gene_counts(space, texts, i);
        d->gaps[i] +=
            counts && !*cells[d->places[i]] && needs_value(d, tt_space_gene(space, i)->key);
        cells[d->places[i]] = counts ? texts[i] : "";
    }
}

static void put_row(designer *d)
{
    const char *cells[TT_GENES_MAX];
    size_t count = d->key_count;
    memcpy(cells, d->cells, count * sizeof *cells);
    if (d->experiment->external)
        settle_cells(d, cells);
    tt_csv_put_integer(&d->out, (long long)d->sets++);
    for (size_t i = 0; i < count; i++)
        tt_csv_put_text(&d->out, cells[i]);
    tt_csv_end_row(&d->out);
}

typedef struct grid_line {
    char **values;
    size_t count;
} grid_line;

static tt_status read_line(designer *d, const char *text, grid_line *line, tt_error *error)
{
    char key[TT_KEY_MAX];
    const char *list = NULL;
    TT_TRY(tt_setting_split(text, key, &list, error));
    TT_TRY(check_key(d, key, error));
    TT_TRY(add_key(d, key, error));
    TT_TRY(tt_grid_values(list, TT_SWEEP_SETS_MAX, &line->values, &line->count, error));
    if (line->count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no values", key);
    for (size_t i = 0; i < line->count; i++)
        TT_TRY(check_value(d, key, line->values[i], error));
    return TT_OK;
}

static tt_status fill_grid(designer *d, const tt_sweep_sets_def *request, grid_line *lines,
                           tt_error *error)
{
    double sets = 1;
    for (size_t i = 0; i < request->grid_count; i++) {
        TT_TRY(read_line(d, request->grids[i], &lines[i], error));
        sets *= (double)lines[i].count;
    }
    TT_TRY(start_table(d, sets, error));
    for (size_t set = 0; set < (size_t)sets; set++) {
        for (size_t i = request->grid_count, rest = set; i-- > 0; rest /= lines[i].count)
            d->cells[i] = lines[i].values[rest % lines[i].count];
        put_row(d);
    }
    return TT_OK;
}

static tt_status write_grid(designer *d, const tt_sweep_sets_def *request, tt_error *error)
{
    grid_line lines[TT_GRID_KEYS_MAX] = {0};
    tt_status status = fill_grid(d, request, lines, error);
    for (size_t i = 0; i < request->grid_count; i++)
        free(lines[i].values);
    return status;
}

static void put_point(designer *d, const double *point)
{
    for (size_t i = 0; i < d->key_count; i++)
        d->cells[i] = tt_gene_cell(d->experiment->space, point, i, d->texts[i]);
    put_row(d);
}

static tt_status write_sample(designer *d, size_t count, bool saltelli, tt_error *error)
{
    const tt_space *space = d->experiment->space;
    size_t genes = tt_space_count(space);
    if (genes == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no [search] to take the ranges from",
                       d->experiment->origin);
    for (size_t i = 0; i < genes; i++)
        TT_TRY(add_key(d, tt_space_gene(space, i)->key, error));
    size_t each = saltelli ? genes + 2 : 1;
    size_t dimensions = saltelli ? 2 * genes : genes;
    TT_TRY(start_table(d, (double)count * (double)each, error));
    double *samples = calloc(count * dimensions, sizeof *samples);
    tt_status status =
        samples ? tt_points_spread(count, dimensions, samples, error) : TT_FAIL_MEMORY(error);
    for (size_t set = 0; set < count * each && status == TT_OK; set++) {
        double point[TT_GENES_MAX];
        tt_saltelli_point(samples + set / each * dimensions, genes, set % each, point);
        put_point(d, point);
    }
    free(samples);
    return status;
}

static tt_status remember(void *context, const char *key, tt_error *error)
{
    designer *d = context;
    char **known = reallocarray(d->known, d->known_count + 1, sizeof *known);
    if (!known)
        return TT_FAIL_MEMORY(error);
    d->known = known;
    return (known[d->known_count++] = strdup(key)) ? TT_OK : TT_FAIL_MEMORY(error);
}

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

/* So that our own tables, such as pareto.csv, serve as designs. */
static bool is_result(const designer *d, const char *name)
{
    return tt_is_bookkeeping(name) ||
           is_among(name, (const char *const *)d->problem->numbers, d->problem->number_count);
}

/* A column of remarks is no key, but a mistyped key must not pass for one. */
static bool looks_like_key(const designer *d, const tt_csv *table, const char *name)
{
    if (!d->experiment->external)
        return strchr(name, '.') && !strchr(name, ' ');
    for (size_t i = 0, column = 0; i < d->known_count; i++)
        if (!tt_csv_find(table, d->known[i], &column) && tt_is_slip_for(name, d->known[i]))
            return true;
    return false;
}

static tt_status choose_columns(designer *d, const tt_csv *table, size_t *columns, tt_error *error)
{
    for (size_t column = 0; column < tt_csv_columns(table); column++) {
        const char *name = tt_csv_name(table, column);
        if (is_result(d, name))
            continue;
        if (!is_among(name, (const char *const *)d->known, d->known_count) &&
            !looks_like_key(d, table, name)) {
            tt_warn(d->callbacks, "the design's column '%.200s' is no parameter, and is left out",
                    name);
            continue;
        }
        TT_TRY(check_key(d, name, error));
    }
    /* In the experiment's order, so that the file's order changes nothing. */
    for (size_t i = 0, column = 0; i < d->known_count; i++) {
        if (tt_csv_find(table, d->known[i], &column) && !has_key(d, d->known[i])) {
            TT_TRY(add_key(d, d->known[i], error));
            columns[d->key_count - 1] = column;
        }
    }
    if (tt_csv_rows(table) == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "there is no parameter set below the header");
    return TT_OK;
}

/* A value is kept as we would write it, so that `12.0` and `12`, or `Range` and `range`, are one.
 */
static tt_status take_cell(designer *d, size_t key, const char *text, tt_error *error)
{
    d->cells[key] = "";
    if (!*text)
        return TT_OK;
    TT_TRY(check_value(d, d->keys[key], text, error));
    char plain[TT_TEXT_MAX];
    if (!d->experiment->external)
        TT_TRY(tt_config_get(d->config, d->keys[key], plain, error));
    snprintf(d->texts[key], TT_GENE_TEXT_MAX, "%.*s", TT_GENE_TEXT_MAX - 1,
             d->experiment->external ? text : plain);
    d->cells[key] = d->texts[key];
    return TT_OK;
}

static bool is_outside_ranges(const designer *d)
{
    const tt_space *space = d->experiment->space;
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        double value = 0;
        if (!gene->choices && d->places[i] < d->key_count &&
            tt_number_parse(d->cells[d->places[i]], &value) &&
            (value < gene->least || value > gene->most))
            return true;
    }
    return false;
}

static tt_status copy_table(designer *d, const char *path, tt_set_table *table, tt_error *error)
{
    size_t columns[TT_GENES_MAX] = {0};
    tt_status status = choose_columns(d, table->csv, columns, error);
    if (status != TT_OK) {
        tt_error_prefix(error, "%s: ", path);
        return status;
    }
    size_t given = d->key_count, outside = 0;
    TT_TRY(start_table(d, (double)table->count, error));
    for (const size_t *row = table->rows; row < table->rows + table->count; row++) {
        for (size_t i = 0; i < given; i++) {
            const char *text = tt_set_table_value(table, d->experiment, *row, columns[i]);
            if ((status = take_cell(d, i, text, error)) != TT_OK) {
                tt_error_prefix(error, "%s:%zu: ", path, tt_csv_line(table->csv, *row));
                return status;
            }
        }
        outside += is_outside_ranges(d);
        put_row(d);
    }
    if (outside)
        tt_inform(
            d->callbacks,
            "%zu of %zu rows of %s are outside the ranges of [search]; a design runs them too",
            outside, table->count, path);
    for (size_t i = 0; i < tt_space_count(d->experiment->space); i++)
        if (d->gaps[i] && d->places[i] < given)
            tt_warn(d->callbacks,
                    "%s: %s has no value in %zu of %zu rows and none in [values], so there it "
                    "takes the middle of its range, %s",
                    path, d->keys[d->places[i]], d->gaps[i], table->count, d->middles[i]);
    return TT_OK;
}

static tt_status write_file(designer *d, const char *path, tt_error *error)
{
    tt_set_table table = {0};
    const tt_space *space = d->experiment->space;
    tt_status status = TT_OK;
    for (size_t i = 0; i < tt_space_count(space) && status == TT_OK; i++)
        status = remember(d, tt_space_gene(space, i)->key, error);
    if (status == TT_OK)
        status = tt_keys_visit(d->experiment, remember, d, error);
    if (status == TT_OK && d->known_count == 0)
        status = TT_FAIL(error, TT_BAD_INPUT, "%s has neither [search] nor [values]",
                         d->experiment->origin);
    if (status == TT_OK)
        status = tt_set_table_read(path, d->experiment, (const char *const *)d->known,
                                   d->known_count, d->callbacks, &table, error);
    if (status == TT_OK)
        status = copy_table(d, path, &table, error);
    tt_set_table_clear(&table);
    for (size_t i = 0; i < d->known_count; i++)
        free(d->known[i]);
    free(d->known);
    return status;
}

static tt_status write_design(designer *d, const tt_sweep_sets_def *request, tt_error *error)
{
    TT_TRY(tt_config_copy(d->experiment->config, &d->config, error));
    if (request->kind == TT_SWEEP_FILE)
        return write_file(d, request->file, error);
    tt_status status =
        request->kind == TT_SWEEP_GRID
            ? write_grid(d, request, error)
            : write_sample(d, (size_t)request->count, request->kind == TT_SWEEP_SENSITIVITY, error);
    if (status != TT_OK)
        tt_error_prefix(error, "--%s: ", tt_sweep_kind_names[request->kind]);
    return status;
}

tt_status tt_sweep_sets_write(const tt_sweep_sets_def *request, const tt_experiment *experiment,
                              const tt_problem *problem, FILE *out, size_t *sets, tt_error *error)
{
    designer *d = calloc(1, sizeof *d);
    if (!d)
        return TT_FAIL_MEMORY(error);
    d->experiment = experiment;
    d->problem = problem;
    d->callbacks = request->callbacks;
    d->out.file = out;
    tt_status status = write_design(d, request, error);
    *sets = d->sets;
    tt_config_destroy(d->config);
    free(d);
    return status;
}

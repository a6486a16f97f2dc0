#include "fitness/data/entries.h"

#include <math.h>
#include <string.h>

#include "common/csv.h"
#include "fitness/data/heading.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

typedef struct reader {
    const tt_data_def *def;
    tt_scratch *scratch;
    tt_data *data;
    tt_entries *entries;
    const tt_csv *csv;
    tt_heading *headings;
    bool has[TT_HEADING_KINDS];     /* a column of this kind that names no measure */
    size_t place[TT_HEADING_KINDS]; /* the first such */
    size_t row;
} reader;

/* A cell such as `12`, `12 mm` or `12 +- 0.5`. What it does not give is NaN or empty. */
typedef struct quantity {
    double value, sd;
    char unit[TT_UNIT_MAX];
} quantity;

void tt_data_note(tt_data *data, const char *text)
{
    for (size_t i = 0; i < data->note_count; i++)
        if (strcmp(data->notes[i], text) == 0)
            return;
    if (data->note_count < TT_DATA_NOTES_MAX)
        data->notes[data->note_count++] = text;
}

static bool is_gap(const char *text)
{
    return !text[0] || tt_word_among(text, " na n/a n.a. nan #n/a null none nd n.d. - -- ? . "
                                           "\u2013 \u2014 ");
}

/* A number, and any unit after it. */
static bool read_number(const char *text, size_t length, double *value, char unit[TT_UNIT_MAX])
{
    char number[TT_KEY_MAX];
    tt_copy_tidily(number, sizeof number, text, length);
    size_t digits = strspn(number, "0123456789+-.,e");
    if (number[digits])
        tt_copy_tidily(unit, TT_UNIT_MAX, number + digits, strlen(number + digits));
    number[digits] = '\0';
    /* Three digits after a comma may be thousands. */
    char *comma = strchr(number, ',');
    if (comma && (strspn(comma + 1, "0123456789") != 3 || number[0] == '0'))
        *comma = '.';
    return tt_number_parse(number, value) && fabs(*value) < 1e100 &&
           !(*unit >= '0' && *unit <= '9');
}

static tt_status read_cell(const reader *r, size_t column, quantity *cell, tt_error *error)
{
    static const char *const signs[] = {"\u00b1", "+/-", "+-"};
    const char *given = tt_csv_text(r->csv, r->row, column), *sign = NULL;
    char text[TT_KEY_MAX];
    tt_copy_tidily(text, sizeof text, given, strlen(given));
    *cell = (quantity){NAN, NAN, ""};
    if (is_gap(text))
        return TT_OK;
    bool readable = true;
    for (size_t i = 0; i < TT_COUNT(signs) && !sign; i++)
        if ((sign = strstr(text, signs[i])))
            readable = read_number(sign + strlen(signs[i]), strlen(sign + strlen(signs[i])),
                                   &cell->sd, cell->unit);
    if (readable &&
        read_number(text, sign ? (size_t)(sign - text) : strlen(text), &cell->value, cell->unit))
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT, "'%.40s' in the column '%.60s' is not a number%s", given,
                   tt_csv_name(r->csv, column),
                   *text >= '0' && *text <= '9' ? "; write no mark between thousands" : "");
}

static const char *kind_text(const reader *r, tt_heading_kind kind)
{
    return r->has[kind] ? tt_csv_text(r->csv, r->row, r->place[kind]) : "";
}

static tt_status read_time(reader *r, tt_entry *entry, tt_error *error)
{
    const tt_data_def *def = r->def;
    quantity cell = {NAN, NAN, ""};
    if (r->has[TT_HEADING_TIME])
        TT_TRY(read_cell(r, r->place[TT_HEADING_TIME], &cell, error));
    if (def->timeless && !isnan(cell.value))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "an [objective] has no steps; let it print a score for each time, and name "
                       "those as the measures");
    if (def->timeless || !r->has[TT_HEADING_TIME]) {
        entry->time = entry->observable.step = def->last_step;
        return TT_OK;
    }
    const char *unit = cell.unit[0] ? cell.unit : r->headings[r->place[TT_HEADING_TIME]].unit;
    tt_conversion conversion;
    if (!(cell.value >= 0))
        return TT_FAIL(error, TT_BAD_INPUT, "this row has a value, and needs a time of 0 or more");
    if (!tt_unit_convert(unit, "steps", def->scale, &conversion))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the time needs a unit: head its column 'step', 'time (s)', 'time (min)' or "
                       "'time (h)'");
    if (!r->data->time_unit.unit[0])
        r->data->time_unit = conversion;
    r->data->needs |= conversion.needs;
    entry->time = cell.value * conversion.factor;
    double step = floor(entry->time + 0.5);
    if (!conversion.needs && step != entry->time)
        return TT_FAIL(error, TT_BAD_INPUT, "the step %g is not a whole number", cell.value);
    if (step > def->last_step)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "this is measured at step %.0f, but the run ends at step %d; raise "
                       "world.steps%s",
                       step, def->last_step,
                       conversion.needs ? ", or check world.seconds_per_step" : "");
    if (fabs(step - entry->time) > 0.02 * entry->time)
        tt_data_note(r->data, "Some times lie between two steps, and are taken at the nearer one.");
    entry->observable.step = (int)step;
    return TT_OK;
}

static tt_status find_factor(reader *r, size_t measure, const char *unit, double *factor,
                             tt_error *error)
{
    const tt_column *column = &r->def->columns[measure];
    tt_conversion *first = &r->data->units[measure], conversion;
    /* Another program's unit is not known, so the table's own is taken for it. */
    const char *wanted = !r->def->timeless ? column->unit : first->factor > 0 ? first->unit : unit;
    if (!tt_unit_convert(unit[0] ? unit : wanted, wanted, r->def->scale, &conversion))
        return TT_FAIL(error, TT_BAD_INPUT, "%s cannot be in '%s'; it %s%s", column->name, unit,
                       wanted[0] ? "is in " : "has no unit", wanted);
    if (first->factor == 0)
        *first = conversion;
    r->data->needs |= conversion.needs;
    *factor = conversion.factor;
    return TT_OK;
}

/* The built-in score that a name belongs to, if the experiment does not measure that. */
static const char *unmeasured_score(const tt_data_def *def, const char *typed)
{
    size_t length = strcspn(typed, ".");
    const char *name = NULL;
    for (const tt_score *const *score = tt_scores(); *score && !def->timeless; score++)
        if (strlen((*score)->name) == length && strncmp((*score)->name, typed, length) == 0)
            name = (*score)->name;
    for (size_t i = 0; name && i < def->column_count; i++)
        if (strcmp(def->columns[i].name, name) == 0)
            return NULL;
    return name && strcmp(name, "data_fit") != 0 ? name : NULL;
}

static tt_status fail_unknown(const reader *r, const char *typed, tt_error *error)
{
    const char *score = unmeasured_score(r->def, typed);
    if (score)
        return TT_FAIL(error, TT_BAD_INPUT, "'%.60s' is not measured; add `%s = 0` to [fitness]",
                       typed, score);
    const char *owners = "";
    size_t count = 0;
    for (const tt_column *it = r->def->columns; it < r->def->columns + r->def->column_count; it++)
        if (strchr(it->name, '.') && strcmp(strchr(it->name, '.') + 1, typed) == 0)
            owners =
                tt_scratch_text(r->scratch, "%s%s'%s'", owners, count++ ? " or " : "", it->name);
    if (count > 1)
        return TT_FAIL(error, TT_BAD_INPUT, "several scores have a detail '%.60s'; write %s", typed,
                       owners);
    return TT_FAIL(error, TT_BAD_INPUT, "'%.60s' is no %s; the nearest is '%s'", typed,
                   r->def->timeless ? "score of the [objective]" : "score or detail",
                   tt_measure_nearest(r->def, typed));
}

/* The measure of a value, with the unit that its row or column gives it. */
static tt_status find_measure(const reader *r, size_t column, tt_heading *measure, tt_error *error)
{
    *measure = r->headings[column];
    if (!measure->measured) {
        if (!kind_text(r, TT_HEADING_MEASURE)[0])
            return TT_FAIL(error, TT_BAD_INPUT, "this row has a value but names no measure");
        *measure = tt_heading_read(r->def, kind_text(r, TT_HEADING_MEASURE));
        if (!measure->measured || measure->kind != TT_HEADING_VALUE)
            return fail_unknown(
                r, measure->measured ? kind_text(r, TT_HEADING_MEASURE) : measure->name, error);
    }
    const char *unit = kind_text(r, TT_HEADING_UNIT);
    if (!measure->unit[0])
        tt_copy_tidily(measure->unit, TT_UNIT_MAX, unit, strlen(unit));
    if (is_gap(measure->unit))
        memcpy(measure->unit, r->headings[column].unit, TT_UNIT_MAX);
    return TT_OK;
}

static tt_status read_sd(reader *r, size_t column, const char *unit, tt_entry *entry,
                         tt_error *error)
{
    const tt_heading *own = &r->headings[column];
    for (size_t i = 0; i < tt_csv_columns(r->csv) && isnan(entry->sd); i++) {
        const tt_heading *it = &r->headings[i];
        if (it->kind != TT_HEADING_SD || it->measured != own->measured || it->column != own->column)
            continue;
        quantity cell;
        double factor = 1;
        TT_TRY(read_cell(r, i, &cell, error));
        const char *own_unit = cell.unit[0] ? cell.unit : it->unit[0] ? it->unit : unit;
        /* A percentage beside a plain value is a share of that value. */
        if (strcmp(own_unit, "%") == 0 && strcmp(unit, "%") != 0)
            factor = fabs(entry->value) / 100;
        else
            TT_TRY(find_factor(r, entry->observable.column, own_unit, &factor, error));
        entry->sd = cell.value * factor;
    }
    return entry->sd < 0 ? TT_FAIL(error, TT_BAD_INPUT, "an sd cannot be negative") : TT_OK;
}

static tt_status read_entry(reader *r, size_t column, tt_error *error)
{
    quantity cell;
    TT_TRY(read_cell(r, column, &cell, error));
    if (isnan(cell.value))
        return TT_OK;
    tt_heading measure;
    double factor = 1;
    TT_TRY(find_measure(r, column, &measure, error));
    const char *unit = cell.unit[0] ? cell.unit : measure.unit;
    TT_TRY(find_factor(r, measure.column, unit, &factor, error));
    char scenario[TT_KEY_MAX];
    const char *given = kind_text(r, TT_HEADING_SCENARIO);
    tt_copy_tidily(scenario, sizeof scenario, given, strlen(given));
    tt_entry entry = {.scenario = scenario[0] ? tt_scratch_text(r->scratch, "%s", scenario) : "",
                      .observable.column = measure.column,
                      .value = cell.value * factor,
                      .sd = cell.sd * factor,
                      .line = tt_csv_line(r->csv, r->row)};
    TT_TRY(read_time(r, &entry, error));
    TT_TRY(read_sd(r, column, unit, &entry, error));
    r->entries->items[r->entries->count++] = entry;
    return TT_OK;
}

static bool holds_numbers(const tt_csv *csv, size_t column)
{
    for (size_t row = 0; row < tt_csv_rows(csv); row++) {
        const char *text = tt_csv_text(csv, row, column);
        if (!isnan(tt_csv_number(csv, row, column)) || (text[0] >= '0' && text[0] <= '9'))
            return true;
    }
    return false;
}

/* Where each measure has its own column, a bare `sd` belongs to the one on its left. */
static void attach_sd(reader *r, size_t column)
{
    tt_heading *it = &r->headings[column];
    if (column > 0 && it[-1].measured && it[-1].kind == TT_HEADING_VALUE) {
        it->measured = true;
        it->column = it[-1].column;
    }
}

/* With `sd` beside `se`, either choice would be a guess. */
static tt_status check_one_error(const reader *r, size_t column, tt_error *error)
{
    const tt_heading *it = &r->headings[column];
    for (const tt_heading *other = r->headings; other < it && it->kind == TT_HEADING_SD; other++)
        if (other->kind == TT_HEADING_SD && other->measured == it->measured &&
            other->column == it->column)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "the columns '%.60s' and '%.60s' give the error of the same values; "
                           "keep the standard error of the mean",
                           tt_csv_name(r->csv, (size_t)(other - r->headings)),
                           tt_csv_name(r->csv, column));
    return TT_OK;
}

static tt_status check_heading(reader *r, size_t column, tt_error *error)
{
    const tt_heading *it = &r->headings[column];
    const char *name = tt_csv_name(r->csv, column);
    bool wide = !r->has[TT_HEADING_MEASURE];
    if (wide && it->kind == TT_HEADING_SD && !it->measured)
        attach_sd(r, column);
    if (wide && it->kind == TT_HEADING_UNKNOWN && holds_numbers(r->csv, column))
        return fail_unknown(r, it->name, error);
    if (wide && it->kind >= TT_HEADING_SD && !it->measured)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the column '%.60s' belongs to no measure; add a column 'measure', or name "
                       "the measure in its heading",
                       name);
    if (it->kind > TT_HEADING_IGNORED && it->kind < TT_HEADING_SD && r->place[it->kind] != column)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the columns '%.60s' and '%.60s' mean the same; keep one",
                       tt_csv_name(r->csv, r->place[it->kind]), name);
    /* Else all its times would be taken for replicates. */
    if (it->kind == TT_HEADING_UNKNOWN && !r->has[TT_HEADING_TIME] && !r->def->timeless &&
        holds_numbers(r->csv, column))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the column '%.60s' is not understood; if it has the times, head it 'step', "
                       "'time (s)', 'time (min)' or 'time (h)', and else 'notes'",
                       name);
    if (it->kind == TT_HEADING_UNKNOWN)
        tt_data_note(r->data, tt_scratch_text(r->scratch, "The column '%.60s' is not used.", name));
    if (it->kind == TT_HEADING_COUNT)
        tt_data_note(r->data, "The number of replicates is not used: an sd is taken as the error "
                              "of its mean. If yours is the spread among replicates, divide it by "
                              "the root of their number.");
    return check_one_error(r, column, error);
}

static tt_status read_headings(reader *r, tt_error *error)
{
    for (size_t i = tt_csv_columns(r->csv); i-- > 0;) {
        const tt_heading *it = &r->headings[i];
        r->headings[i] = tt_heading_read(r->def, tt_csv_name(r->csv, i));
        if (!it->measured) {
            r->has[it->kind] = true;
            r->place[it->kind] = i;
        }
    }
    for (size_t i = 0; i < tt_csv_columns(r->csv); i++)
        TT_TRY(check_heading(r, i, error));
    if (r->has[TT_HEADING_MEASURE] && !r->has[TT_HEADING_VALUE])
        return TT_FAIL(error, TT_BAD_INPUT, "it needs a column 'mean', or 'value' for replicates");
    if (!r->has[TT_HEADING_TIME] && !r->def->timeless)
        tt_data_note(r->data, "The table has no column 'step' or 'time', so all is taken as "
                              "measured at the run's last step.");
    return TT_OK;
}

/* Such as a row with `Mean` in the column `arena`, which must not count as one more replicate. */
static bool sums_up_others(const reader *r)
{
    for (size_t i = 0; i < tt_csv_columns(r->csv); i++) {
        char word[TT_KEY_MAX];
        const char *text = tt_csv_text(r->csv, r->row, i);
        tt_copy_tidily(word, sizeof word, text, strlen(text));
        if (r->headings[i].kind <= TT_HEADING_TIME &&
            tt_word_among(word, " total sum mean average avg median sd se sem stdev "))
            return true;
    }
    return false;
}

static tt_status read_table(reader *r, tt_error *error)
{
    size_t columns = tt_csv_columns(r->csv);
    r->headings = tt_scratch_take(r->scratch, columns, sizeof *r->headings);
    /* A value takes two bytes at least. */
    size_t most = TT_MIN(columns * tt_csv_rows(r->csv), r->def->size / 2 + 1);
    r->entries->items = tt_scratch_take(r->scratch, most, sizeof(tt_entry));
    if (!r->headings || !r->entries->items)
        return TT_FAIL_MEMORY(error);
    if (read_headings(r, error) != TT_OK) {
        tt_error_prefix(error, "%s: ", r->def->name);
        return TT_BAD_INPUT;
    }
    for (r->row = 0; r->row < tt_csv_rows(r->csv); r->row++) {
        if (tt_csv_text(r->csv, r->row, 0)[0] == '#')
            continue;
        if (sums_up_others(r))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s:%zu: this row sums up others; take it out, or start it with #",
                           r->def->name, tt_csv_line(r->csv, r->row));
        for (size_t i = 0; i < columns; i++) {
            if (r->headings[i].kind != TT_HEADING_VALUE || read_entry(r, i, error) == TT_OK)
                continue;
            tt_error_prefix(error, "%s:%zu: ", r->def->name, tt_csv_line(r->csv, r->row));
            return TT_BAD_INPUT;
        }
    }
    return TT_OK;
}

tt_status tt_entries_read(const tt_data_def *def, tt_scratch *scratch, tt_data *data,
                          tt_entries *entries, tt_error *error)
{
    size_t count = 0;
    const char **expected = tt_headings_expected(def, scratch, &count);
    if (!expected)
        return TT_FAIL_MEMORY(error);
    tt_csv *csv = NULL;
    TT_TRY(tt_csv_parse(def->name, def->bytes, def->size, expected, count, &csv, error));
    reader r = {.def = def, .scratch = scratch, .data = data, .entries = entries, .csv = csv};
    tt_status status = read_table(&r, error);
    tt_csv_destroy(csv);
    return status;
}

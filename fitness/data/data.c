/* From single values to means with their errors. */
#include "fitness/data/data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fitness/data/entries.h"
#include "termitune/common/maths.h"

/* The error of a measure that has none at all, as a share of its largest value. */
static const double ASSUMED_ERROR = 0.05;

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int by_step(const void *first, const void *second)
{
    const tt_observable *a = first, *b = second;
    return a->step != b->step ? ORDER(a->step, b->step) : ORDER(a->column, b->column);
}

static int by_point(const tt_entry *a, const tt_entry *b)
{
    int order = strcmp(a->scenario, b->scenario);
    return order ? order : by_step(&a->observable, &b->observable);
}

/* Replicates are summed in the order of their values, so the rows' order cannot change a bit. */
static int by_point_and_value(const void *first, const void *second)
{
    const tt_entry *a = first, *b = second;
    int order = by_point(a, b);
    return order                  ? order
           : a->value != b->value ? ORDER(a->value, b->value)
                                  : ORDER(a->line, b->line);
}

static tt_status summarise(const tt_data_def *def, const tt_entry *group, size_t count,
                           tt_datum *point, tt_error *error)
{
    double sum = 0, stated = 0, scatter = 0, number = (double)count;
    size_t line = group->line;
    for (const tt_entry *it = group; it < group + count; it++) {
        if (fabs(it->time - group->time) > 1e-9 * group->time)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s:%zu: this time and that of line %zu fall in the same step; lower "
                           "world.seconds_per_step, or give both one time",
                           def->name, it->line, group->line);
        sum += it->value;
        stated += it->sd > 0 ? it->sd * it->sd : 0;
        line = TT_MIN(line, it->line);
    }
    for (const tt_entry *it = group; it < group + count && group->value < group[count - 1].value;
         it++)
        scatter += (it->value - sum / number) * (it->value - sum / number) / (number - 1);
    /* The scatter of replicates includes their own errors, unless it is small by chance. */
    double variance = TT_MAX(stated / number, scatter) / number;
    *point = (tt_datum){0, group->scenario, sum / number, sqrt(variance), count, line};
    return TT_OK;
}

static tt_status group_entries(const tt_data_def *def, const tt_entries *entries, tt_data *data,
                               tt_error *error)
{
    tt_observable own[TT_DATA_POINTS_MAX];
    qsort(entries->items, entries->count, sizeof *entries->items, by_point_and_value);
    for (size_t first = 0, end = 0; first < entries->count; first = end) {
        const tt_entry *group = &entries->items[first];
        while (end < entries->count && by_point(group, &entries->items[end]) == 0)
            end++;
        if (data->count == TT_DATA_POINTS_MAX)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s has more than %d means; keep fewer times, since close ones say much "
                           "the same",
                           def->name, TT_DATA_POINTS_MAX);
        own[data->count] = group->observable;
        TT_TRY(summarise(def, group, end - first, &data->points[data->count++], error));
    }
    tt_observable *all = data->observables;
    memcpy(all, own, data->count * sizeof *own);
    qsort(all, data->count, sizeof *all, by_step);
    for (size_t i = 0; i < data->count; i++)
        if (i == 0 || by_step(&all[i], &all[data->observable_count - 1]) != 0)
            all[data->observable_count++] = all[i];
    for (size_t i = 0; i < data->count; i++)
        while (by_step(&all[data->points[i].observable], &own[i]) != 0)
            data->points[i].observable++;
    return TT_OK;
}

/* No measurement is exact, and a weight needs an error. Returns the one that it gave to those of
 * the column's values that had none, or 0. */
static double supply_error(tt_data *data, size_t column)
{
    double squares = 0, known = 0, largest = 0, supplied = 0;
    for (const tt_datum *it = data->points; it < data->points + data->count; it++) {
        if (data->observables[it->observable].column != column)
            continue;
        squares += it->sd * it->sd;
        known += it->sd > 0;
        largest = TT_MAX(largest, fabs(it->mean));
    }
    double sd = known > 0 ? sqrt(squares / known) : ASSUMED_ERROR * (largest > 0 ? largest : 1);
    for (tt_datum *it = data->points; it < data->points + data->count; it++)
        if (data->observables[it->observable].column == column && it->sd == 0)
            supplied = it->sd = sd;
    return supplied;
}

static void supply_errors(const tt_data_def *def, tt_scratch *scratch, tt_data *data)
{
    const char *list = "";
    for (size_t column = 0; column < def->column_count; column++) {
        double sd = supply_error(data, column);
        if (sd > 0)
            list = tt_scratch_text(scratch, "%s%s%.3g for %s", list, *list ? ", " : "",
                                   sd / data->units[column].factor, def->columns[column].name);
    }
    if (*list)
        tt_data_note(data, tt_scratch_text(scratch,
                                           "Some values have no sd above 0 and no replicates that "
                                           "differ. They are given the usual "
                                           "error of their measure, or else a twentieth of its "
                                           "size: %s. The fit rests on that.",
                                           list));
}

tt_status tt_data_read(const tt_data_def *def, tt_scratch *scratch, tt_data *data, tt_error *error)
{
    *data = (tt_data){
        .observables = tt_scratch_take(scratch, TT_DATA_POINTS_MAX, sizeof *data->observables),
        .points = tt_scratch_take(scratch, TT_DATA_POINTS_MAX, sizeof *data->points),
        .columns = def->columns,
        .units = tt_scratch_take(scratch, def->column_count, sizeof *data->units),
        .time_unit.factor = 1,
    };
    if (!data->observables || !data->points || !data->units)
        return TT_FAIL_MEMORY(error);
    tt_entries entries = {0};
    TT_TRY(tt_entries_read(def, scratch, data, &entries, error));
    if (entries.count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s holds no measurements", def->name);
    TT_TRY(group_entries(def, &entries, data, error));
    supply_errors(def, scratch, data);
    return scratch->status == TT_OK ? TT_OK : TT_FAIL_MEMORY(error);
}

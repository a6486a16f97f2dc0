#include "report/sweep/levels.h"

#include <math.h>
#include <string.h>

#include "common/digits.h"

/* Outside a grid, a key with more values than this is drawn in bins. */
enum { MOST_UNBINNED = 12, FEWEST_BINS = 3, MOST_BINS = 10 };

/* A value of so few digits was typed, and is shown as it is. */
enum { TYPED_DIGITS = 8 };

static void group_words(const tt_sweep_results *results, tt_levels *levels)
{
    for (size_t set = 0; set < results->means.count; set++) {
        const char *text = tt_sweep_cell(results->sweep, set, levels->key);
        size_t level = 0;
        while (level < levels->count && strcmp(levels->words[level], text) != 0)
            level++;
        bool placed = *text && level < TT_LEVELS_MAX;
        if (placed && level == levels->count) {
            levels->words[levels->count++] = text;
            levels->positions[level] = (double)level;
        }
        levels->of_set[set] = placed ? (int)level : -1;
        levels->values[set] = placed ? (double)level : NAN;
    }
    levels->axis.words = levels->words;
    levels->axis.word_count = levels->count;
}

/* Ends a level at every change of value once it has `share` of the sorted values. */
static void cut_levels(tt_page *page, tt_values sorted, double share, tt_levels *levels,
                       double *greatest)
{
    for (size_t first = 0, end = 1; end <= sorted.count; end++) {
        if (end < sorted.count &&
            (sorted.items[end] == sorted.items[end - 1] ||
             (double)end < share * (double)((levels->count + 1) * sorted.count)))
            continue;
        double position = sorted.items[(first + end) / 2];
        levels->positions[levels->count] = position;
        greatest[levels->count++] = sorted.items[end - 1];
        first = end;
    }
    double unit = NAN;
    for (size_t i = 1; i < levels->count; i++)
        unit = tt_unit_between(levels->positions[i - 1], levels->positions[i], unit);
    for (size_t i = 0; i < levels->count; i++) {
        char text[TT_NUMBER_MAX];
        bool typed = !levels->binned &&
                     tt_rounded(levels->positions[i], TYPED_DIGITS) == levels->positions[i];
        levels->words[i] =
            typed ? tt_page_text(page, "%s", tt_number_format(levels->positions[i], text))
                  : tt_fine(page, levels->positions[i], unit);
    }
}

static void group_numbers(tt_page *page, const tt_sweep_results *results, tt_levels *levels)
{
    size_t sets = results->means.count;
    tt_values sorted = tt_values_sorted(&page->scratch, (tt_values){levels->values, sets});
    size_t distinct = 0;
    levels->axis.whole = true;
    for (size_t i = 0; i < sorted.count; i++) {
        distinct += i == 0 || sorted.items[i] != sorted.items[i - 1];
        levels->axis.whole = levels->axis.whole && sorted.items[i] == floor(sorted.items[i]);
    }
    levels->binned =
        distinct > (results->sweep->kind == TT_SWEEP_GRID ? TT_LEVELS_MAX : MOST_UNBINNED);
    double bins = TT_CLAMP(floor(sqrt((double)sorted.count) / 2), FEWEST_BINS, MOST_BINS);
    double greatest[TT_LEVELS_MAX];
    cut_levels(page, sorted, levels->binned ? 1 / bins : 0, levels, greatest);
    for (size_t set = 0; set < sets; set++) {
        size_t level = 0;
        while (level < levels->count && !(levels->values[set] <= greatest[level]))
            level++;
        levels->of_set[set] = level < levels->count ? (int)level : -1;
    }
    /* Values that were spaced by factors have their median far below the middle of their range. */
    double least = tt_quantile(sorted.items, sorted.count, 0);
    double most = tt_quantile(sorted.items, sorted.count, 1);
    levels->axis.log = tt_quantile(sorted.items, sorted.count, 0.5) < least + 0.3 * (most - least);
}

tt_levels *tt_levels_make(tt_page *page, const tt_sweep_results *results, size_t key)
{
    size_t sets = results->means.count;
    tt_levels *levels = tt_page_scratch(page, 1, sizeof *levels);
    double *values = tt_page_scratch(page, sets, sizeof *values);
    int *of_set = tt_page_scratch(page, sets, sizeof *of_set);
    if (!levels || !values || !of_set)
        return NULL;
    const char *name = tt_sweep_key(results->sweep, key);
    *levels = (tt_levels){
        .key = key,
        .numeric = true,
        .values = values,
        .of_set = of_set,
        .axis.label = tt_with_unit(page, name, tt_key_unit(results->sweep->experiment, name))};
    for (size_t set = 0; set < sets; set++) {
        values[set] = tt_csv_number(results->sweep->design, set, key + 1);
        if (!isfinite(values[set]) && *tt_sweep_cell(results->sweep, set, key))
            levels->numeric = false;
    }
    if (levels->numeric)
        group_numbers(page, results, levels);
    else
        group_words(results, levels);
    return levels;
}

double tt_sweep_key_unit(const tt_sweep *sweep, size_t key)
{
    double least = NAN, most = NAN;
    for (size_t set = 0; set < sweep->sets; set++) {
        least = fmin(least, tt_csv_number(sweep->design, set, key + 1));
        most = fmax(most, tt_csv_number(sweep->design, set, key + 1));
    }
    return tt_unit_between(least, most, NAN) / 250;
}

tt_axis tt_levels_as_words(const tt_levels *levels)
{
    return (tt_axis){levels->axis.label, .words = levels->words, .word_count = levels->count};
}

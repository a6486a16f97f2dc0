/* Maps points of the unit cube to the genes' values, and back. */
#include "termitune/optimizer/space.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/space_pins.h"
#include "optimizer/steps.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

size_t tt_gene_level(const tt_gene *gene, double coordinate)
{
    double levels = (double)gene->levels;
    return (size_t)TT_CLAMP(coordinate * levels, 0, levels - 1);
}

bool tt_space_active(const tt_space *space, const double *point, size_t index)
{
    const tt_gene *gene = tt_space_gene(space, index);
    while (gene->condition >= 0) {
        const tt_gene *choice = tt_space_gene(space, (size_t)gene->condition);
        if (!gene->when[tt_gene_level(choice, point[gene->condition])])
            return false;
        gene = choice;
    }
    return true;
}

/* Each value of a gene with steps gets the coordinates from itself up to the next. */
static double place_at(const tt_gene *gene, double coordinate)
{
    double count = tt_gene_value_count(gene), step = tt_gene_step(gene);
    double place = coordinate * count;
    if (gene->kind == TT_GENE_LOG)
        place = gene->low * (tt_pow((gene->high + step) / gene->low, coordinate) - 1) / step;
    return floor(TT_CLAMP(place, 0, count - 1));
}

/* The value between the gene's own bounds: for a ratio, the ratio. */
static double scale(const tt_gene *gene, double coordinate)
{
    if (tt_gene_step(gene) > 0)
        return tt_step_value(gene->low, tt_gene_step(gene), place_at(gene, coordinate));
    if (coordinate >= 1)
        return gene->high;
    double value = gene->kind == TT_GENE_REAL
                       ? gene->low + coordinate * (gene->high - gene->low)
                       : gene->low * tt_pow(gene->high / gene->low, coordinate);
    return TT_CLAMP(value, gene->low, gene->high);
}

static double computed_value(const tt_space *space, const double *point, size_t index)
{
    const tt_gene *gene = tt_space_gene(space, index);
    double value = scale(gene, point[index]);
    /* In the order in which `least` and `most` were multiplied, so rounding cannot pass them. */
    while (gene->base >= 0) {
        index = (size_t)gene->base;
        gene = tt_space_gene(space, index);
        value *= scale(gene, point[index]);
    }
    return value;
}

static int compare_pins(const void *left, const void *right)
{
    const tt_pin *a = left, *b = right;
    if (a->gene != b->gene)
        return a->gene < b->gene ? -1 : 1;
    return (a->computed > b->computed) - (a->computed < b->computed);
}

tt_status tt_space_pin(tt_space *space, const double *points, const double *values, size_t count,
                       tt_error *error)
{
    size_t genes = tt_space_count(space), kept = 0;
    tt_pin *pins = calloc(count * genes + 1, sizeof *pins);
    if (!pins)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count * genes; i++) {
        double computed = computed_value(space, points + i / genes * genes, i % genes);
        if (!isnan(values[i]) && values[i] != computed)
            pins[kept++] = (tt_pin){i % genes, computed, values[i]};
    }
    qsort(pins, kept, sizeof *pins, compare_pins);
    /* Of two values that no coordinate tells apart, the smaller stands for both on every host. */
    size_t different = 0;
    for (size_t i = 0; i < kept; i++) {
        if (different && compare_pins(&pins[different - 1], &pins[i]) == 0)
            pins[different - 1].written = TT_MIN(pins[different - 1].written, pins[i].written);
        else
            pins[different++] = pins[i];
    }
    tt_space_keep_pins(space, (tt_pins){pins, different});
    return TT_OK;
}

double tt_space_value(const tt_space *space, const double *point, size_t index)
{
    const tt_pins *pins = tt_space_pins(space);
    tt_pin key = {index, computed_value(space, point, index), 0};
    if (!pins->count)
        return key.computed;
    const tt_pin *pin = bsearch(&key, pins->items, pins->count, sizeof key, compare_pins);
    if (pin)
        return pin->written;
    /* A ratio of 1 stays equal to its base. */
    int base = tt_space_gene(space, index)->base;
    return base >= 0 && key.computed == computed_value(space, point, (size_t)base)
               ? tt_space_value(space, point, (size_t)base)
               : key.computed;
}

char *tt_space_decode(const tt_space *space, const double *point, size_t index,
                      char text[TT_GENE_TEXT_MAX])
{
    const tt_gene *gene = tt_space_gene(space, index);
    double value = tt_space_value(space, point, index);
    if (gene->kind != TT_GENE_CHOICE)
        return tt_number_format(value, text);
    snprintf(text, TT_GENE_TEXT_MAX, "%s", gene->choices[(size_t)value]);
    return text;
}

static tt_status encode_choice(const tt_gene *gene, const char *text, double *coordinate,
                               tt_error *error)
{
    for (size_t i = 0; i < gene->levels; i++)
        if (strcmp(gene->choices[i], text) == 0) {
            *coordinate = ((double)i + 0.5) / (double)gene->levels;
            return TT_OK;
        }
    return TT_FAIL(error, TT_BAD_INPUT, "%s: '%s' is not in '%s'", gene->key, text, gene->text);
}

/* `base` is 1 unless the gene is a ratio. */
static tt_status encode_number(const tt_gene *gene, const char *text, double base,
                               double *coordinate, tt_error *error)
{
    double value = 0;
    if (!tt_number_parse(text, &value))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: '%s' is not a number", gene->key, text);
    double step = tt_gene_step(gene), steps = step > 0 ? round((value - gene->low) / step) : 0;
    /* Another program may have added its steps up to 0.30000000000000004. */
    bool on_step = step > 0 && fabs(value - tt_step_value(gene->low, step, steps)) <= 1e-9 * step;
    if (on_step)
        value = tt_step_value(gene->low, step, steps);
    double slack = gene->kind == TT_GENE_RATIO ? 1e-9 : 0;
    if (!(value >= gene->low * base * (1 - slack) && value <= gene->high * base * (1 + slack)))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %s is outside '%s'", gene->key, text, gene->text);
    if (tt_gene_is_whole(gene) && value != floor(value))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %s is not a whole number", gene->key, text);
    if (step > 0 && !on_step)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %s is no step of '%s'", gene->key, text,
                       gene->text);
    double place = 0.5;
    if (step > 0 || gene->low == gene->high)
        place = tt_gene_coordinate(gene, steps);
    else if (gene->kind == TT_GENE_REAL)
        place = (value - gene->low) / (gene->high - gene->low);
    else if (base > 0)
        place = tt_log(value / base / gene->low) / tt_log(gene->high / gene->low);
    *coordinate = TT_CLAMP(place, 0, 1);
    return TT_OK;
}

static tt_status encode_gene(const tt_space *space, size_t index, const char *text, double *point,
                             tt_error *error)
{
    const tt_gene *gene = tt_space_gene(space, index);
    point[index] = 0.5;
    if (!text || !*text)
        return TT_OK;
    if (gene->kind == TT_GENE_CHOICE)
        return encode_choice(gene, text, &point[index], error);
    double base = gene->base < 0 ? 1 : tt_space_value(space, point, (size_t)gene->base);
    return encode_number(gene, text, base, &point[index], error);
}

tt_status tt_space_encode(const tt_space *space, const char *const *texts, double *point,
                          tt_error *error)
{
    size_t count = tt_space_count(space);
    bool done[TT_GENES_MAX] = {false};
    /* A ratio waits for its base, which may come later. */
    for (size_t left = count; left > 0;)
        for (size_t i = 0; i < count; i++) {
            int base = tt_space_gene(space, i)->base;
            if (done[i] || (base >= 0 && !done[base]))
                continue;
            TT_TRY(encode_gene(space, i, texts[i], point, error));
            done[i] = true;
            left--;
        }
    return TT_OK;
}

bool tt_gene_is_whole(const tt_gene *gene)
{
    double step = tt_gene_step(gene);
    return !gene->choices && step >= 1 && step == floor(step) && gene->low == floor(gene->low);
}

double tt_gene_value_count(const tt_gene *gene)
{
    if (gene->levels)
        return (double)gene->levels;
    if (gene->low == gene->high)
        return 1;
    double step = tt_gene_step(gene);
    return step > 0 ? round((gene->high - gene->low) / step) + 1 : INFINITY;
}

double tt_gene_coordinate(const tt_gene *gene, double place)
{
    double step = tt_gene_step(gene);
    if (gene->kind != TT_GENE_LOG || gene->low == gene->high)
        return (place + 0.5) / tt_gene_value_count(gene);
    double from = 1 + place * step / gene->low, to = from + step / gene->low;
    return tt_log(from * to) / 2 / tt_log((gene->high + step) / gene->low);
}

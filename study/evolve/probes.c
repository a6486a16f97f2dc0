#include "study/evolve/probes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum { FEWEST_STEPS = 3, MOST_STEPS = 16, BUDGET_DIVISOR = 6, MOST_BASELINE_SEEDS = 100 };

/* How many places to try on each side of a gene; none if that would cost more than the search. */
static size_t steps_a_side(const tt_probes_def *def)
{
    size_t affordable = def->budget / (2 * tt_space_count(def->space));
    if (affordable < FEWEST_STEPS)
        return 0;
    return TT_CLAMP(affordable / BUDGET_DIVISOR, FEWEST_STEPS, MOST_STEPS);
}

/* Appends a copy of the recommendation, for the caller to change. */
static double *add(const tt_probes_def *def, tt_probes *probes, const char *phase)
{
    size_t genes = tt_space_count(def->space);
    double *point = probes->points + probes->count * genes;
    memcpy(point, def->best, genes * sizeof *point);
    probes->items[probes->count] = (tt_probe_run){phase, point, probes->count % def->seed_count};
    probes->count++;
    return point;
}

static double middle_of_level(const tt_gene *gene, double level)
{
    return (level + 0.5) / (double)gene->levels;
}

static void add_other_words(const tt_probes_def *def, size_t index, size_t count, tt_probes *probes)
{
    const tt_gene *gene = tt_space_gene(def->space, index);
    size_t chosen = tt_gene_level(gene, def->best[index]);
    for (size_t i = 0; i < count && gene->levels > 1; i++) {
        size_t level = (chosen + 1 + i % (gene->levels - 1)) % gene->levels;
        add(def, probes, TT_PROBE_MOVED)[index] = middle_of_level(gene, (double)level);
    }
}

/* The steps grow towards the bound, 0 or 1, because a narrow tolerance needs the finer ones. */
static void add_steps(const tt_probes_def *def, size_t index, double bound, size_t steps,
                      tt_probes *probes)
{
    const tt_gene *gene = tt_space_gene(def->space, index);
    double start = def->best[index];
    double level = gene->levels ? (double)tt_gene_level(gene, start) : 0;
    double room = gene->levels ? bound * (double)(gene->levels - 1) - level : bound - start;
    for (size_t step = 1; step <= steps && room != 0; step++) {
        double way = room * (double)(step * step) / (double)(steps * steps);
        add(def, probes, TT_PROBE_MOVED)[index] =
            gene->levels ? middle_of_level(gene, level + copysign(ceil(fabs(way)), way))
                         : TT_CLAMP(start + way, 0, 1);
    }
}

static void add_baselines(const tt_probes_def *def, tt_probes *probes)
{
    size_t count = TT_MIN(def->seed_count, MOST_BASELINE_SEEDS);
    for (size_t i = 0; i < count && def->own_values; i++)
        probes->items[probes->count++] = (tt_probe_run){TT_PROBE_OWN, NULL, i};
    tt_random random = tt_random_make(def->seed, TT_PURPOSE('p', 'r', 'o', 'b'), 0, 0);
    for (size_t i = 0; i < count; i++) {
        double *point = add(def, probes, TT_PROBE_RANDOM);
        for (size_t gene = 0; gene < tt_space_count(def->space); gene++)
            point[gene] = tt_random_uniform(&random);
    }
}

tt_status tt_probes_plan(const tt_probes_def *def, tt_probes *probes, tt_error *error)
{
    *probes = (tt_probes){0};
    size_t genes = tt_space_count(def->space);
    if (genes == 0 || def->seed_count == 0)
        return TT_OK;
    size_t steps = steps_a_side(def);
    size_t most = 2 * (size_t)MOST_BASELINE_SEEDS + 2 * steps * genes;
    probes->items = calloc(most, sizeof *probes->items);
    probes->points = calloc(most * genes, sizeof *probes->points);
    if (!probes->items || !probes->points) {
        tt_probes_clear(probes);
        return TT_FAIL_MEMORY(error);
    }
    add_baselines(def, probes);
    for (size_t gene = 0; gene < genes; gene++) {
        if (!tt_space_active(def->space, def->best, gene))
            continue;
        if (tt_space_gene(def->space, gene)->kind == TT_GENE_CHOICE) {
            add_other_words(def, gene, 2 * steps, probes);
        } else {
            add_steps(def, gene, 0, steps, probes);
            add_steps(def, gene, 1, steps, probes);
        }
    }
    return TT_OK;
}

void tt_probes_clear(tt_probes *probes)
{
    free(probes->items);
    free(probes->points);
    *probes = (tt_probes){0};
}

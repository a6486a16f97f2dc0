#include "study/evolve/probes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/digits.h"
#include "common/file.h"
#include "optimizer/search/row_layout.h"
#include "optimizer/steps.h"
#include "study/evolve/drift.h"
#include "study/objective/values.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

/* Each side of a gene gets fixed steps towards its bound, and then rounds that find its edge. */
enum { FEWEST_STEPS = 3, MOST_STEPS = 8, FEWEST_ROUNDS = 4, MOST_ROUNDS = 8, BUDGET_DIVISOR = 10 };
enum { MOST_BASELINE_SEEDS = 100 };

/* An edge is found once the first unsafe value lies only this much farther out. Noise blurs it. */
static const double CLOSE_ENOUGH = 0.02, CLOSE_ENOUGH_IN_NOISE = 0.1;

/* A folder without this note was probed by version 1.0, in a way that this cannot go on with. */
static const char METHOD_NOTE[] = "probes";

typedef struct probe {
    const char *phase;
    size_t seed_index;
    size_t gene;  /* for a random set, its number */
    double value; /* as tt_move::value */
} probe;

typedef struct prober {
    const tt_probes_def *def;
    const tt_space *space;
    char path[TT_PATH_MAX];
    tt_csv *best, *validation;
    tt_row_layout *layout;
    tt_job_list *list;
    probe *probes;
    size_t count, room;
    bool out_of_memory;
    size_t steps, rounds; /* the rounds that are left */
    double point[TT_GENES_MAX];
    const char *texts[TT_GENES_MAX];
    char cells[TT_GENES_MAX][TT_GENE_TEXT_MAX];
} prober;

static void add(prober *p, probe item)
{
    if (p->count == p->room) {
        probe *more = reallocarray(p->probes, 2 * p->room + 64, sizeof *more);
        p->out_of_memory |= !more;
        if (!more)
            return;
        p->probes = more;
        p->room = 2 * p->room + 64;
    }
    p->probes[p->count++] = item;
}

/* From this seed on, the first on which the recommendation itself worked. */
static size_t working_seed(const tt_drift *drift, size_t index)
{
    while (isnan(drift->validated.items[index % drift->validated.count]))
        index++;
    return index % drift->validated.count;
}

static void add_move(prober *p, const tt_drift *drift, const char *phase, size_t gene, double value)
{
    add(p, (probe){phase, working_seed(drift, p->count), gene, value});
}

static double step_of(const tt_gene *gene)
{
    return fmax(tt_gene_step(gene), tt_gene_is_whole(gene) ? 1 : 0);
}

/* A short number between two values, or NaN. It is run as it will be printed. */
static double value_between(const tt_gene *gene, double from, double to, double share)
{
    double value = tt_gene_between(gene, from, to, share);
    double room = fmin(fabs(value - from), fabs(value - to));
    double step = step_of(gene);
    if (step > 0)
        value = tt_step_value(gene->low, step,
                              round((from - gene->low) / step) +
                                  copysign(ceil(fabs(value - from) / step), to - from));
    else
        value = tt_rounded(value, tt_digit_count(value, room / 4));
    return (value - from) * (to - value) > 0 ? value : NAN;
}

/* The steps grow towards the bound, because a narrow tolerance needs the finer ones. */
static void add_steps(prober *p, const tt_drift *drift, size_t index, double bound)
{
    const tt_gene *gene = tt_space_gene(p->space, index);
    double start = drift->genes[index].value, last = start;
    bool written =
        step_of(gene) > 0 || (gene->base < 0 && (bound == gene->low || bound == gene->high));
    for (size_t step = 1; step <= p->steps && bound != start; step++) {
        double share =
            fmin((double)(step * step) / (double)(p->steps * p->steps), 1 - CLOSE_ENOUGH);
        double value =
            step == p->steps && written ? bound : value_between(gene, start, bound, share);
        if (!isnan(value) && value != last)
            add_move(p, drift, TT_PROBE_MOVED, index, last = value);
    }
}

static void add_other_words(prober *p, const tt_drift *drift, size_t index)
{
    size_t words = tt_space_gene(p->space, index)->levels;
    size_t chosen = (size_t)drift->genes[index].value;
    for (size_t i = 1; i < words && i <= 2 * (p->steps + p->rounds); i++)
        add_move(p, drift, TT_PROBE_MOVED, index, (double)((chosen + i) % words));
}

static void plan_first_round(prober *p, const tt_drift *drift)
{
    size_t seeds = TT_MIN(drift->validated.count, MOST_BASELINE_SEEDS);
    for (size_t i = 0; i < seeds && !p->def->experiment->external; i++)
        add(p, (probe){TT_PROBE_OWN, i, i, NAN});
    for (size_t i = 0; i < seeds; i++)
        add(p, (probe){TT_PROBE_RANDOM, i, i, NAN});
    /* Nothing is moved if that would cost more than the search did. */
    size_t affordable = p->def->budget / (2 * tt_space_count(p->space));
    if (affordable < FEWEST_STEPS || isnan(drift->fitness))
        return;
    p->steps = TT_CLAMP(affordable / BUDGET_DIVISOR, FEWEST_STEPS, MOST_STEPS);
    p->rounds = TT_CLAMP(affordable / BUDGET_DIVISOR, FEWEST_ROUNDS, MOST_ROUNDS);
    p->rounds = TT_MIN(p->rounds, affordable - p->steps);
    for (size_t i = 0; i < tt_space_count(p->space); i++) {
        if (isnan(drift->genes[i].value))
            continue;
        if (tt_space_gene(p->space, i)->choices)
            add_other_words(p, drift, i);
        for (int side = 0; side < 2 && !tt_space_gene(p->space, i)->choices; side++)
            add_steps(p, drift, i, drift->genes[i].sides[side].bound);
    }
}

/* Runs it on further seeds until it has enough runs; false if it has them. */
static bool repeat(prober *p, const tt_drift *drift, size_t gene, const tt_move *move)
{
    size_t seed = tt_drift_seed_index(drift, move->runs.places[move->runs.count - 1]);
    for (size_t runs = move->runs.count; runs < drift->repeats; runs++)
        add(p, (probe){TT_PROBE_EDGE, seed = working_seed(drift, seed + 1), gene, move->value});
    return move->runs.count < drift->repeats;
}

/* Makes sure of the farthest hopeful value, or else halves the gap beyond it. */
static void close_in(prober *p, const tt_drift *drift, size_t index, const tt_drift_side *side)
{
    const tt_gene *gene = tt_space_gene(p->space, index);
    if (!side->moves)
        return;
    const tt_move *hoped = side->hoped ? &side->moves[side->hoped - 1] : NULL;
    if ((hoped && repeat(p, drift, index, hoped)) || side->hoped == side->count)
        return;
    double start = drift->genes[index].value, beyond = side->moves[side->hoped].value;
    double safe = hoped ? hoped->value : start;
    /* With nothing safe so far, the edge may be nearer by any factor. */
    double value = value_between(gene, safe, beyond, hoped ? 0.5 : 0.2);
    double reach = fmin(fabs(safe - start), gene->kind == TT_GENE_LOG ? safe : INFINITY);
    if (isnan(value) ||
        fabs(beyond - safe) <= (drift->repeats > 1 ? CLOSE_ENOUGH_IN_NOISE : CLOSE_ENOUGH) * reach)
        return;
    for (size_t runs = 0, seed = p->count; runs < drift->repeats; runs++)
        add(p, (probe){TT_PROBE_EDGE, seed = working_seed(drift, seed + 1), index, value});
}

static void plan_next_round(prober *p, const tt_drift *drift)
{
    if (drift->state != TT_DRIFT_MEASURED && drift->state != TT_DRIFT_UNMEASURED)
        return;
    for (size_t i = 0; i < tt_space_count(p->space); i++) {
        const tt_drift_side *sides = drift->genes[i].sides;
        bool words = tt_space_gene(p->space, i)->choices;
        for (size_t j = 0; words && j < sides[1].count; j++)
            if (tt_move_passes(drift, &sides[1].moves[j]))
                repeat(p, drift, i, &sides[1].moves[j]);
        for (int side = 0; side < 2 && !words; side++)
            close_in(p, drift, i, &sides[side]);
    }
}

/* A resumed journal has more rows than the probes planned so far, and only those count. */
static tt_status plan_round(prober *p, tt_error *error)
{
    tt_csv *journal = NULL;
    size_t before = p->count;
    if (before)
        TT_TRY(tt_csv_read(p->path, &journal, error));
    tt_scratch scratch = {0};
    tt_drift drift = {p->def->experiment, p->best, p->validation,
                      .probes = {p->def->problem, journal, .count = before}, .planning = true};
    if (tt_drift_read(&scratch, &drift))
        (before ? plan_next_round : plan_first_round)(p, &drift);
    tt_csv_destroy(journal);
    TT_TRY(tt_scratch_release(&scratch, error));
    tt_job_list_extend(p->list, (p->count - before) * p->def->problem->scenario_count);
    return p->out_of_memory ? TT_FAIL_MEMORY(error) : TT_OK;
}

static tt_status done(void *context, size_t row, const tt_result *result, tt_error *error)
{
    (void)result;
    prober *p = context;
    if (row + 1 < tt_job_list_count(p->list) || p->rounds == 0)
        return TT_OK;
    p->rounds--;
    return plan_round(p, error);
}

/* As `run best.ini --set KEY=VALUE` would have them. Only another program needs a value for a key
 * that the new word brings into play, and none for one that it takes out. */
static void move_one_value(prober *p, const probe *item)
{
    bool external = p->def->experiment->external;
    size_t genes = tt_space_count(p->space);
    for (size_t i = 0; i < genes; i++)
        p->texts[i] = external ? tt_space_decode(p->space, p->def->best, i, p->cells[i])
                               : tt_gene_cell(p->space, p->def->best, i, p->cells[i]);
    const tt_gene *gene = tt_space_gene(p->space, item->gene);
    p->texts[item->gene] = gene->choices
                               ? gene->choices[(size_t)item->value]
                               : tt_number_format(item->value + 0.0, p->cells[item->gene]);
    for (size_t i = 0; i < genes && external; i++)
        if (!tt_gene_counts(p->space, p->texts, i))
            p->texts[i] = "";
}

static tt_status describe(void *context, size_t row, tt_job *job, const char **labels,
                          tt_error *error)
{
    (void)error;
    prober *p = context;
    const probe *item = &p->probes[row / p->def->problem->scenario_count];
    tt_task task = {.seed = TT_VALIDATION_SEEDS + 1 + (uint32_t)item->seed_index,
                    .phase = item->phase};
    if (strcmp(item->phase, TT_PROBE_RANDOM) == 0) {
        tt_random random = tt_random_make((uint32_t)p->def->problem->options->seed,
                                          TT_PURPOSE('p', 'r', 'o', 'b'), (uint32_t)item->gene, 0);
        for (size_t i = 0; i < tt_space_count(p->space); i++)
            p->point[i] = tt_random_uniform(&random);
        task.point = p->point;
    } else if (strcmp(item->phase, TT_PROBE_OWN) != 0) {
        move_one_value(p, item);
        task.texts = p->texts;
    }
    tt_row_layout_describe(p->layout, row, &task, job, labels);
    return TT_OK;
}

static tt_status read_table(const prober *p, const char *name, tt_csv **table, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(p->def->folder), name, path, error));
    return tt_csv_read(path, table, error);
}

static tt_status run(prober *p, tt_error *error)
{
    const tt_probes_def *def = p->def;
    TT_TRY(tt_path_join(tt_folder_path(def->folder), "probes.csv", p->path, error));
    if (access(p->path, F_OK) == 0 && !*tt_folder_get(def->folder, METHOD_NOTE))
        return TT_OK;
    TT_TRY(tt_folder_set(def->folder, METHOD_NOTE, "edges", error));
    TT_TRY(tt_folder_save(def->folder, NULL, error));
    TT_TRY(read_table(p, "best.csv", &p->best, error));
    TT_TRY(read_table(p, "validation.csv", &p->validation, error));
    TT_TRY(tt_row_layout_create(def->problem, def->number, &p->layout, error));
    tt_job_list_def jobs = {tt_row_layout_journal(p->layout, p->path), 0, describe, done, p};
    jobs.journal.first_id = def->first_id;
    TT_TRY(tt_job_list_create(&jobs, &p->list, error));
    TT_TRY(plan_round(p, error));
    TT_TRY(tt_cluster_run_list(def->cluster, "probes for the report", p->list,
                               tt_job_list_producer(p->list), error));
    return tt_folder_save(def->folder, def->cluster, error);
}

tt_status tt_probes_run(const tt_probes_def *def, tt_error *error)
{
    prober *p = calloc(1, sizeof *p);
    if (!p)
        return TT_FAIL_MEMORY(error);
    p->def = def;
    p->space = def->problem->space;
    tt_status status = run(p, error);
    tt_job_list_destroy(p->list);
    tt_row_layout_destroy(p->layout);
    tt_csv_destroy(p->best);
    tt_csv_destroy(p->validation);
    free(p->probes);
    free(p);
    return status;
}

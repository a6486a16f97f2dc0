#include "study/evolve/drift.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/steps.h"
#include "termitune/common/maths.h"

enum { NOISY_REPEATS = 3, MOST_REPEATS = 4 };

static const double TOLERABLE_SHARE = 0.1;
/* A value gets enough runs for the tolerable loss to be so many standard errors. */
static const double WANTED_ERRORS = 2.5;
/* Runs vary far more at an edge than at the recommendation, so only less noise than this share of
 * the tolerable loss counts as none. */
static const double NEGLIGIBLE_NOISE = 0.01;
/* The standard deviation of a normal distribution over its median distance from the middle. */
static const double DEVIATION_A_MEDIAN = 1.4826;

/* One run that moved a gene. */
typedef struct probe {
    size_t gene, run;
    int side;
    double value;
} probe;

typedef struct reader {
    tt_scratch *scratch;
    tt_drift *drift;
    const tt_problem *problem;
    tt_values fitness; /* of each run of the probes */
    bool paired;       /* a loss is taken against the recommendation's run on the same seed */
    bool has_edges;
} reader;

static const char *probe_cell(const tt_drift *drift, size_t run, const char *name)
{
    return tt_cell_text(drift->probes.table, run * drift->probes.problem->scenario_count, name);
}

size_t tt_drift_seed_index(const tt_drift *drift, size_t run)
{
    return strtoul(probe_cell(drift, run, "seed"), NULL, 10) - (TT_VALIDATION_SEEDS + 1);
}

tt_runs tt_runs_of_phase(tt_scratch *scratch, tt_runs runs, const char *phase)
{
    size_t *places = tt_scratch_take(scratch, runs.count, sizeof *places);
    tt_runs chosen = {runs.problem, runs.table, .places = places};
    for (size_t run = 0; places && run < runs.count; run++)
        if (!strcmp(tt_cell_text(runs.table, run * runs.problem->scenario_count, "phase"), phase))
            places[chosen.count++] = run;
    return chosen;
}

static bool is_logarithmic(const tt_gene *gene, double a, double b)
{
    return (gene->kind == TT_GENE_LOG || gene->kind == TT_GENE_RATIO) && a > 0 && b > 0;
}

double tt_gene_between(const tt_gene *gene, double from, double to, double share)
{
    return is_logarithmic(gene, from, to) ? from * tt_pow(to / from, share)
                                          : from + share * (to - from);
}

static double distance(const tt_gene *gene, double a, double b)
{
    return fabs(is_logarithmic(gene, a, b) ? tt_log(a / b) : a - b);
}

/* A ratio's range lies around its base. A base may go only so far that its ratios, whose values
 * stay, are still within theirs. */
static void set_bounds(const tt_space *space, tt_drift_gene *genes, size_t index)
{
    const tt_gene *gene = tt_space_gene(space, index);
    double base = gene->base < 0 ? NAN : genes[gene->base].value;
    double low = isnan(base) ? gene->least : base * gene->low;
    double high = isnan(base) ? gene->most : base * gene->high;
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const tt_gene *ratio = tt_space_gene(space, i);
        if (ratio->base == (int)index && !isnan(genes[i].value)) {
            low = fmax(low, genes[i].value / ratio->high);
            high = fmin(high, genes[i].value / ratio->low);
        }
    }
    double value = genes[index].value;
    double step = fmax(tt_gene_step(gene), tt_gene_is_whole(gene) ? 1 : 0);
    if (step > 0) {
        low = tt_step_value(value, -step, tt_step_count(fmin(low, value), value, step));
        high = tt_step_value(value, step, tt_step_count(value, fmax(high, value), step));
    }
    genes[index].sides[0] = (tt_drift_side){.bound = fmin(low, value), .edge = value};
    genes[index].sides[1] = (tt_drift_side){.bound = fmax(high, value), .edge = value};
}

/* False unless just one value differs. Version 1.0 also moved a ratio along with its base. */
static bool find_move(const reader *r, size_t run, probe *found)
{
    size_t moved = 0;
    for (size_t i = 0; i < tt_space_count(r->problem->space); i++) {
        const tt_gene *gene = tt_space_gene(r->problem->space, i);
        double value = tt_gene_position(gene, probe_cell(r->drift, run, gene->key));
        double start = r->drift->genes[i].value;
        if (isnan(value) || isnan(start) || value == start)
            continue;
        *found = (probe){i, run, gene->choices || value > start, value};
        moved++;
    }
    return moved == 1;
}

static int compare_probes(const void *left, const void *right)
{
    const probe *a = left, *b = right;
    if (a->gene != b->gene)
        return a->gene < b->gene ? -1 : 1;
    if (a->side != b->side)
        return a->side - b->side;
    if (a->value != b->value)
        return (a->value < b->value) == a->side ? -1 : 1;
    return (a->run > b->run) - (a->run < b->run);
}

static void gather_moves(reader *r)
{
    tt_drift *drift = r->drift;
    size_t count = 0, runs = drift->probes.count;
    probe *probes = tt_scratch_take(r->scratch, runs, sizeof *probes);
    size_t *places = tt_scratch_take(r->scratch, runs, sizeof *places);
    tt_move *next = tt_scratch_take(r->scratch, runs, sizeof *next);
    if (!probes || !places || !next)
        return;
    for (size_t run = 0; run < runs; run++) {
        bool edge = strcmp(probe_cell(drift, run, "phase"), TT_PROBE_EDGE) == 0;
        r->has_edges |= edge;
        if (edge || strcmp(probe_cell(drift, run, "phase"), TT_PROBE_MOVED) == 0)
            count += find_move(r, run, &probes[count]);
    }
    qsort(probes, count, sizeof *probes, compare_probes);
    for (size_t i = 0; i < count; i++) {
        tt_drift_side *side = &drift->genes[probes[i].gene].sides[probes[i].side];
        if (!side->count)
            side->moves = next;
        if (!side->count || probes[i].value != probes[i - 1].value) {
            *next++ = (tt_move){probes[i].value,
                                .runs = {r->problem, drift->probes.table, .places = places + i}};
            side->count++;
        }
        places[i] = probes[i].run;
        next[-1].runs.count++;
    }
}

static double loss_of_run(const reader *r, size_t run, bool paired)
{
    size_t seed = tt_drift_seed_index(r->drift, run);
    tt_values validated = r->drift->validated;
    double kept = paired && seed < validated.count ? validated.items[seed] : NAN;
    return r->problem->sign * ((isnan(kept) ? r->drift->fitness : kept) - r->fitness.items[run]);
}

/* Not GSL's, whose long doubles would let the next probes differ between hosts. */
static double deviation_of(tt_values finite, double mean)
{
    double squares = 0;
    for (size_t i = 0; i < finite.count; i++)
        squares += (finite.items[i] - mean) * (finite.items[i] - mean);
    return finite.count > 1 ? sqrt(squares / (double)(finite.count - 1)) : 0;
}

static double mean_of(tt_values finite)
{
    double mean = 0;
    for (size_t i = 0; i < finite.count; i++)
        mean += (finite.items[i] - mean) / (double)(i + 1);
    return mean;
}

/* Where a seed brings the same luck to all values, the smallest first steps lose next to nothing
 * against the recommendation on their own seeds. In a chaotic world that only adds noise. */
static void choose_pairing(reader *r)
{
    size_t genes = tt_space_count(r->problem->space);
    tt_values losses = tt_values_make(r->scratch, 2 * genes);
    for (size_t i = 0; losses.items && i < 2 * genes; i++) {
        const tt_drift_side *side = &r->drift->genes[i / 2].sides[i % 2];
        for (const tt_move *move = side->moves; move && move < side->moves + side->count; move++) {
            if (!strcmp(probe_cell(r->drift, move->runs.places[0], "phase"), TT_PROBE_MOVED)) {
                losses.items[losses.count++] = fabs(loss_of_run(r, move->runs.places[0], true));
                break;
            }
        }
    }
    losses = tt_values_sorted(r->scratch, losses);
    double noise = losses.count > 1 ? DEVIATION_A_MEDIAN * losses.items[losses.count / 2] : NAN;
    if ((r->paired = noise < r->drift->noise / 3))
        r->drift->noise = noise;
}

static bool limits_vary(const reader *r)
{
    for (size_t i = 0; i < r->problem->limit_count; i++) {
        const char *name = r->problem->numbers[r->problem->limits[i].number];
        tt_values values = tt_values_sorted(
            r->scratch, tt_column_joined(r->scratch, r->problem, r->drift->validation, name));
        if (values.count && values.items[0] != values.items[values.count - 1])
            return true;
    }
    return false;
}

static double lead_over_random(const reader *r)
{
    tt_runs random =
        tt_runs_sound(r->scratch, tt_runs_of_phase(r->scratch, r->drift->probes, TT_PROBE_RANDOM));
    tt_values sorted =
        tt_values_sorted(r->scratch, tt_values_of_runs(r->scratch, random, "fitness"));
    return sorted.count ? r->problem->sign * (r->drift->fitness - sorted.items[sorted.count / 2])
                        : NAN;
}

static void set_yardstick(reader *r)
{
    tt_drift *drift = r->drift;
    tt_values worked = tt_values_sorted(r->scratch, drift->validated);
    drift->noise = deviation_of(worked, drift->fitness);
    double size = fabs(drift->fitness), lead = lead_over_random(r);
    bool about_zero = size <= 2 * drift->noise / sqrt((double)worked.count);
    choose_pairing(r);
    /* Far from zero, even random values may lose less than a tenth. */
    bool far_from_zero = lead < TOLERABLE_SHARE * size && TOLERABLE_SHARE * lead > drift->noise;
    drift->of_lead =
        !tt_experiment_fitness_is_share(drift->experiment) && (about_zero || far_from_zero);
    drift->tolerable = TOLERABLE_SHARE * (drift->of_lead ? lead : size);
    double errors = drift->tolerable > 0 ? WANTED_ERRORS * drift->noise / drift->tolerable : 0;
    /* Version 1.0 ran each value once, and its ranges rest on that. */
    bool repeatable = drift->planning || r->has_edges;
    double fewest =
        repeatable && drift->noise > NEGLIGIBLE_NOISE * drift->tolerable ? NOISY_REPEATS : 1;
    size_t wanted = limits_vary(r) ? MOST_REPEATS
                                   : (size_t)TT_CLAMP(ceil(errors * errors), fewest, MOST_REPEATS);
    drift->repeats = TT_MAX(TT_MIN(wanted, worked.count), 1);
}

/* Below 0 within the limit. */
static double excess(const tt_limit *limit, double value)
{
    return fmax(limit->at_least - value, value - limit->at_most);
}

/* A recommendation often lies right at a limit, where a few runs would keep or break it by luck.
 * So they are set against its own runs on the same seeds, unless that only adds noise. */
static void hold_to_limit(const reader *r, const tt_limit *limit, size_t scenario, tt_move *move)
{
    const tt_drift *drift = r->drift;
    const char *name = r->problem->numbers[limit->number];
    size_t scenarios = r->problem->scenario_count, count = move->runs.count;
    tt_values own = tt_values_make(r->scratch, drift->validated.count);
    tt_values moved = tt_values_make(r->scratch, count), shifts = tt_values_make(r->scratch, count);
    if (!own.items || !moved.items || !shifts.items)
        return;
    for (; own.count < drift->validated.count; own.count++)
        own.items[own.count] =
            tt_cell_number(drift->validation, own.count * scenarios + scenario, name);
    for (size_t i = 0; i < count; i++) {
        size_t run = move->runs.places[i], seed = tt_drift_seed_index(drift, run);
        moved.items[i] = tt_cell_number(drift->probes.table, run * scenarios + scenario, name);
        shifts.items[i] = moved.items[i] - (seed < own.count ? own.items[seed] : NAN);
    }
    own.count = tt_sort_finite(own.items, own.count);
    moved.count = tt_sort_finite(moved.items, count);
    shifts.count = tt_sort_finite(shifts.items, count);
    double noise = deviation_of(own, mean_of(own)), paired = deviation_of(shifts, mean_of(shifts));
    double mean = paired < noise ? mean_of(own) + mean_of(shifts) : mean_of(moved);
    double error = fmin(noise, paired) / sqrt((double)count);
    /* The recommendation's own mean is uncertain too, which matters as far as the move shifts it.
     */
    if (paired < noise)
        error += fmin(noise / sqrt((double)own.count), fabs(mean_of(shifts)));
    move->clears_limits &= excess(limit, mean) + error <= 0;
    move->useless |=
        excess(limit, mean_of(moved)) >
        fmax(excess(limit, mean_of(own)), 0) + WANTED_ERRORS * noise / sqrt((double)count);
}

static void measure_move(const reader *r, double of_failure, tt_move *move)
{
    move->standing = tt_runs_standing(move->runs);
    tt_values losses = tt_values_make(r->scratch, move->runs.count);
    for (; losses.items && losses.count < move->runs.count; losses.count++)
        losses.items[losses.count] = loss_of_run(r, move->runs.places[losses.count], r->paired);
    losses = tt_values_sorted(r->scratch, losses);
    double mean = mean_of(losses);
    move->clears_limits = true;
    move->useless = losses.count == 0;
    for (size_t i = 0; i < r->problem->limit_count && !move->useless; i++)
        for (size_t scenario = 0; scenario < r->problem->scenario_count; scenario++)
            hold_to_limit(r, &r->problem->limits[i], scenario, move);
    move->loss = move->useless ? of_failure : mean;
    move->error =
        fmax(r->drift->noise, deviation_of(losses, mean)) / sqrt((double)move->runs.count);
    move->trend = fmax(move->loss, 0);
}

bool tt_move_passes(const tt_drift *drift, const tt_move *move)
{
    if (move->standing.failures || move->useless || !move->clears_limits)
        return false;
    return move->loss + (move->runs.count >= drift->repeats ? move->error : 0) <= drift->tolerable;
}

static bool ends_the_range(const tt_drift *drift, const tt_move *move)
{
    return move->standing.failures || move->useless ||
           (!move->clears_limits && move->runs.count >= drift->repeats) ||
           move->trend > drift->tolerable || move->loss - 2 * move->error > drift->tolerable;
}

/* Returns the integral of the trend over the distance. */
static double fit_side(const reader *r, const tt_gene *gene, double start, tt_drift_side *side)
{
    double *losses = tt_scratch_take(r->scratch, side->count, sizeof *losses);
    for (size_t i = 0; losses && i < side->count; i++)
        losses[i] = side->moves[i].loss;
    if (!losses)
        return NAN;
    tt_fit_rising(losses, side->count);
    double area = 0;
    bool open = true;
    tt_move last = {.value = start};
    for (size_t i = 0; i < side->count; last = side->moves[i++]) {
        tt_move *move = &side->moves[i];
        move->trend = fmax(losses[i], 0);
        area += distance(gene, last.value, move->value) * (last.trend + move->trend) / 2;
        open = open && !ends_the_range(r->drift, move);
        if (!open || !tt_move_passes(r->drift, move))
            continue;
        side->hoped = i + 1;
        if (move->runs.count >= r->drift->repeats)
            side->edge = move->value;
    }
    return area;
}

static void fit_gene(const reader *r, double of_failure, size_t index)
{
    const tt_gene *gene = tt_space_gene(r->problem->space, index);
    tt_drift_gene *own = &r->drift->genes[index];
    double sum = 0;
    for (tt_drift_side *side = own->sides; side < own->sides + 2; side++) {
        for (size_t i = 0; i < side->count; i++) {
            measure_move(r, of_failure, &side->moves[i]);
            sum += gene->choices ? side->moves[i].trend : 0;
        }
        sum += gene->choices ? 0 : fit_side(r, gene, own->value, side);
    }
    size_t count = own->sides[0].count + own->sides[1].count;
    double extent = gene->choices ? (double)count + 1
                                  : distance(gene, own->sides[0].bound, own->sides[1].bound);
    own->importance = count && extent > 0 ? sum / extent : NAN;
}

static double loss_of_failure(const reader *r)
{
    double worst = tt_experiment_fitness_is_share(r->drift->experiment) ? r->drift->fitness : 0;
    for (size_t run = 0; run < r->drift->probes.count; run++)
        worst = fmax(worst, loss_of_run(r, run, false));
    return worst;
}

static tt_drift_state state_of(const reader *r, tt_standing standing)
{
    const tt_drift *drift = r->drift;
    bool moved = false;
    for (size_t i = 0; i < tt_space_count(r->problem->space); i++)
        moved = moved || !isnan(drift->genes[i].importance);
    if (!moved)
        return TT_DRIFT_UNMEASURED;
    if (standing.violation > 0)
        return TT_DRIFT_BREAKS_LIMIT;
    if (!(drift->tolerable > 0))
        return TT_DRIFT_NO_LEAD;
    if (drift->noise / sqrt((double)drift->repeats) > drift->tolerable)
        return TT_DRIFT_TOO_NOISY;
    return drift->repeats > 1 && !r->has_edges ? TT_DRIFT_UNMEASURED : TT_DRIFT_MEASURED;
}

bool tt_drift_read(tt_scratch *scratch, tt_drift *drift)
{
    const tt_problem *problem = drift->probes.problem;
    size_t genes = tt_space_count(problem->space);
    reader r = {scratch, drift, problem,
                .fitness = tt_column_joined(scratch, problem, drift->probes.table, "fitness")};
    tt_standing standing = tt_runs_standing(tt_runs_all(problem, drift->validation));
    drift->state = TT_DRIFT_UNMEASURED;
    drift->fitness = standing.fitness;
    drift->validated = tt_column_joined(scratch, problem, drift->validation, "fitness");
    drift->probes.count = TT_MIN(drift->probes.count, r.fitness.count);
    if (!(drift->genes = tt_scratch_take(scratch, genes, sizeof *drift->genes)))
        return false;
    for (size_t i = 0; i < genes; i++) {
        const tt_gene *gene = tt_space_gene(problem->space, i);
        drift->genes[i].value = tt_gene_position(gene, tt_cell_text(drift->best, 0, gene->key));
        drift->genes[i].importance = NAN;
    }
    for (size_t i = 0; i < genes; i++)
        set_bounds(problem->space, drift->genes, i);
    if (isnan(drift->fitness))
        return scratch->status == TT_OK;
    gather_moves(&r);
    set_yardstick(&r);
    double of_failure = loss_of_failure(&r);
    for (size_t i = 0; i < genes; i++)
        fit_gene(&r, of_failure, i);
    drift->state = state_of(&r, standing);
    return scratch->status == TT_OK;
}

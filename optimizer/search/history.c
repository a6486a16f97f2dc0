#include "optimizer/search/history.h"

#include <gsl/gsl_sort.h>
#include <math.h>
#include <stdlib.h>

#include "common/csv.h"
#include "optimizer/search/settling.h"
#include "termitune/common/maths.h"

/* A rise is progress if it is this share of all that was gained before. */
static const double LEAST_PROGRESS = 1e-3;

tt_status tt_history_init(tt_history *history, const tt_islands *islands, tt_error *error)
{
    size_t points = 1;
    for (size_t i = 0; i < islands->count; i++)
        points += tt_solver_capacity(islands->items[i].solver);
    *history = (tt_history){.problem = islands->problem,
                            .mean = {NAN, NAN},
                            .median = {NAN, NAN},
                            .violation = {NAN, NAN},
                            .fitness = calloc(points, sizeof(double)),
                            .sums = calloc(islands->genes, sizeof(double)),
                            .squares = calloc(islands->genes, sizeof(double))};
    return history->fitness && history->sums && history->squares ? TT_OK : TT_FAIL_MEMORY(error);
}

void tt_history_clear(tt_history *history)
{
    free(history->chapters);
    free(history->fitness);
    free(history->sums);
    free(history->squares);
    *history = (tt_history){0};
}

void tt_history_add(tt_history *h, const tt_island *island)
{
    size_t genes = tt_space_count(h->problem->space);
    double target = h->problem->options->target;
    for (size_t i = 0; i < island->asked.count; i++) {
        const tt_outcome *outcome = &island->outcomes[i];
        if (island->late[i])
            continue;
        h->points++;
        for (size_t j = 0; j < genes; j++) {
            double coordinate = island->asked.points[i * genes + j];
            h->sums[j] += coordinate;
            h->squares[j] += coordinate * coordinate;
        }
        if (outcome->failed)
            continue;
        h->fitness[h->succeeded++] = outcome->fitness;
        if (outcome->violation == 0 && (h->kept++ == 0 || outcome->fitness > h->best))
            h->best = outcome->fitness;
        h->violation_sum += outcome->violation;
        h->on_target += isfinite(target) && outcome->violation == 0 &&
                        outcome->fitness >= h->problem->sign * target;
    }
}

static double quantile(const double *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    size_t above = TT_MIN(below + 1, count - 1);
    return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}

/* Not GSL's statistics: they use long double, and these figures decide when a search ends. */
static tt_chapter summarise(const tt_history *h)
{
    size_t count = h->succeeded;
    tt_chapter c = {0, h->points - count, NAN, NAN, NAN, NAN, NAN, NAN, 0};
    size_t genes = tt_space_count(h->problem->space);
    for (size_t j = 0; j < genes; j++) {
        double mean = h->sums[j] / (double)h->points;
        double variance = h->squares[j] / (double)h->points - mean * mean;
        /* A uniform coordinate has the variance 1/12, so random points score about 1. */
        c.diversity += sqrt(12 * TT_MAX(variance, 0)) / (double)genes;
    }
    if (count == 0)
        return c;
    gsl_sort(h->fitness, 1, count);
    c.best = h->kept ? h->best : NAN;
    c.median = quantile(h->fitness, count, 0.5);
    c.lower_quartile = quantile(h->fitness, count, 0.25);
    c.upper_quartile = quantile(h->fitness, count, 0.75);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += h->fitness[i];
    c.mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (h->fitness[i] - c.mean) * (h->fitness[i] - c.mean);
    c.spread = count > 1 ? sqrt(squares / (double)(count - 1)) : 0;
    return c;
}

static bool raise_mark(tt_mark *mark, double level)
{
    if (isnan(mark->first)) {
        *mark = (tt_mark){level, level};
        return !isnan(level);
    }
    bool rose = level > mark->highest + LEAST_PROGRESS * (mark->highest - mark->first);
    if (rose)
        mark->highest = level;
    return rose;
}

/* A generation's best is mostly luck, so the rules look at its bulk. */
static void judge(tt_history *h, const tt_chapter *c)
{
    bool progress = raise_mark(&h->mean, c->mean);
    progress = raise_mark(&h->median, c->median) || progress;
    if (h->succeeded)
        progress = raise_mark(&h->violation, -h->violation_sum / (double)h->succeeded) || progress;
    h->stagnant = progress ? 0 : h->stagnant + 1;
    size_t patience = (size_t)h->problem->options->stagnation;
    if (h->reason != TT_REASON_BUDGET)
        return;
    if (2 * h->on_target > h->points)
        h->reason = TT_REASON_TARGET;
    else if (patience && h->stagnant >= patience)
        h->reason = TT_REASON_STAGNATION;
    else if (h->may_settle && 2 * h->kept > h->points &&
             tt_has_settled(h->chapters, h->count, (size_t)h->problem->options->validation))
        h->reason = TT_REASON_SETTLED;
}

tt_status tt_history_close(tt_history *h, size_t evaluations, tt_error *error)
{
    if (h->count == h->capacity) {
        tt_chapter *more = reallocarray(h->chapters, 2 * h->capacity + 64, sizeof *more);
        if (!more)
            return TT_FAIL_MEMORY(error);
        h->chapters = more;
        h->capacity = 2 * h->capacity + 64;
    }
    tt_chapter *c = &h->chapters[h->count++];
    *c = summarise(h);
    c->evaluations = evaluations;
    judge(h, c);
    h->points = h->succeeded = h->kept = h->on_target = 0;
    h->violation_sum = 0;
    for (size_t j = 0; j < tt_space_count(h->problem->space); j++)
        h->sums[j] = h->squares[j] = 0;
    return TT_OK;
}

void tt_history_write(const tt_history *history, FILE *file)
{
    tt_csv_writer out = {.file = file};
    double sign = history->problem->sign;
    fputs("generation,evaluations,best,median,lower_quartile,upper_quartile,spread,mean,failed,"
          "diversity\n",
          file);
    for (size_t i = 0; i < history->count; i++) {
        const tt_chapter *c = &history->chapters[i];
        double lower = sign > 0 ? c->lower_quartile : c->upper_quartile;
        double upper = sign > 0 ? c->upper_quartile : c->lower_quartile;
        double row[] = {(double)i,        (double)c->evaluations, sign * c->best,
                        sign * c->median, sign * lower,           sign * upper,
                        c->spread,        sign * c->mean,         (double)c->failed,
                        c->diversity};
        /* Adding zero turns a negated zero into a plain one. */
        for (size_t j = 0; j < TT_COUNT(row); j++)
            tt_csv_put_number(&out, row[j] + 0.0);
        tt_csv_end_row(&out);
    }
}

#include "optimizer/standing.h"

#include <math.h>

#include "termitune/common/maths.h"

int tt_standing_compare(const tt_problem *problem, tt_standing a, tt_standing b)
{
    if (!a.runs || !b.runs)
        return !a.runs - !b.runs;
    size_t a_share = a.failures * b.runs, b_share = b.failures * a.runs;
    if (a_share != b_share)
        return a_share < b_share ? -1 : 1;
    tt_outcome first = {a.failures == a.runs, a.violation, .fitness = problem->sign * a.fitness};
    tt_outcome second = {b.failures == b.runs, b.violation, .fitness = problem->sign * b.fitness};
    return tt_outcome_compare(&first, &second);
}

bool tt_standing_is_sound(tt_standing standing)
{
    return standing.runs && !standing.failures && standing.violation == 0;
}

tt_runs tt_runs_all(const tt_problem *problem, const tt_csv *table)
{
    return (tt_runs){problem, table,
                     .count = table ? tt_csv_rows(table) / problem->scenario_count : 0};
}

size_t tt_runs_at(tt_runs runs, size_t index)
{
    return runs.places ? runs.places[index] : runs.first + index;
}

static size_t first_row(const tt_runs *runs, size_t index)
{
    return runs->skipped_rows + tt_runs_at(*runs, index) * runs->problem->scenario_count;
}

/* Joined over the scenarios; NaN if any failed. */
static double run_fitness(const tt_runs *runs, size_t column, size_t index)
{
    double fitness[TT_SCENARIOS_MAX];
    for (size_t s = 0; s < runs->problem->scenario_count; s++)
        fitness[s] = tt_csv_number(runs->table, first_row(runs, index) + s, column);
    return tt_problem_join_fitness(runs->problem, fitness);
}

double tt_runs_limited(tt_runs runs, const tt_limit *limit, double *violation)
{
    size_t scenarios = runs.problem->scenario_count, fitness = 0, column = 0, worked = 0;
    double sums[TT_SCENARIOS_MAX] = {0};
    *violation = 0;
    /* A table without the column, such as a user's own, cannot be held to the limit. */
    if (!runs.count || !tt_csv_find(runs.table, "fitness", &fitness) ||
        !tt_csv_find(runs.table, runs.problem->numbers[limit->number], &column))
        return NAN;
    /* Sums of differences from the first run, so that equal values on a limit do not pass it. */
    double firsts[TT_SCENARIOS_MAX] = {0};
    for (size_t i = 0; i < runs.count; i++) {
        if (isnan(run_fitness(&runs, fitness, i)))
            continue;
        for (size_t s = 0; s < scenarios; s++) {
            double value = tt_csv_number(runs.table, first_row(&runs, i) + s, column);
            firsts[s] = worked ? firsts[s] : value;
            sums[s] += value - firsts[s];
        }
        worked++;
    }
    tt_limit alone = {.at_least = limit->at_least, .at_most = limit->at_most};
    double worst = NAN, least_room = INFINITY;
    for (size_t s = 0; s < scenarios && worked; s++) {
        double mean = firsts[s] + sums[s] / (double)worked;
        double room = TT_MIN(mean - limit->at_least, limit->at_most - mean);
        *violation += tt_limit_violation(&alone, &mean);
        if (room < least_room) {
            least_room = room;
            worst = mean;
        }
    }
    return worst;
}

tt_standing tt_runs_standing(tt_runs runs)
{
    tt_standing standing = {runs.count, runs.count, 0, NAN};
    size_t column = 0;
    if (!runs.count || !tt_csv_find(runs.table, "fitness", &column))
        return standing;
    double sum = 0;
    for (size_t i = 0; i < runs.count; i++) {
        double fitness = run_fitness(&runs, column, i);
        standing.failures -= isnan(fitness) ? 0 : 1;
        sum += isnan(fitness) ? 0 : fitness;
    }
    if (standing.failures < runs.count)
        standing.fitness = sum / (double)(runs.count - standing.failures);
    for (size_t i = 0; i < runs.problem->limit_count; i++) {
        double violation = 0;
        tt_runs_limited(runs, &runs.problem->limits[i], &violation);
        standing.violation += violation;
    }
    return standing;
}

tt_standing tt_run_standing(const tt_problem *problem, const tt_csv *table, size_t run)
{
    return tt_runs_standing((tt_runs){problem, table, .first = run, .count = 1});
}

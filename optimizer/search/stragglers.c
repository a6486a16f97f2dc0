#include "optimizer/search/stragglers.h"

#include <math.h>

/* Counting only successes keeps quick crashes from crowding out slow runs that work. */
enum { SUCCESSES_A_STRAGGLER = 7 };

enum { NEIGHBOURS = 3 };

void tt_turnout_add(tt_turnout *turnout, double fitness, bool late)
{
    turnout->late += late;
    if (late || isnan(fitness))
        return;
    if (turnout->successes++ == 0)
        turnout->first = fitness;
    turnout->varied = turnout->varied || fitness != turnout->first;
}

/* False if a row is still out. Else `fitness` is the sum of the rows', or NaN if one failed. */
static bool look_at(const tt_wait *wait, size_t task, double *fitness)
{
    size_t next = tt_job_list_delivered(wait->rows);
    size_t first = next - next % wait->scenarios + (task - wait->told) * wait->scenarios;
    *fitness = 0;
    for (size_t row = first; row < first + wait->scenarios; row++) {
        tt_result result;
        if (!tt_job_list_peek(wait->rows, row, &result))
            return false;
        *fitness +=
            result.ending == TT_ENDED_OK ? result.numbers[0] / (double)wait->scenarios : NAN;
    }
    return true;
}

bool tt_stragglers_dispensable(const tt_wait *wait)
{
    tt_turnout turnout = wait->turnout;
    size_t missed[TT_RACERS_MAX] = {0};
    /* From the end, where most of the jobs that are out lie. */
    for (size_t task = wait->tasks; task-- > wait->told;) {
        double fitness = NAN;
        bool late = !look_at(wait, task, &fitness);
        tt_turnout_add(&turnout, fitness, late);
        if (late && (task < wait->starts || turnout.late * SUCCESSES_A_STRAGGLER > wait->tasks))
            return false;
        /* A candidate does not lose a race for being slow: it needs half of its runs. */
        const tt_race *race = wait->race;
        if (late && race &&
            2 * ++missed[tt_race_candidate(race, task)] > race->round / race->in_count)
            return false;
    }
    /* Where all else scores alike, the slow runs may be the only ones in which something happens.
     */
    return turnout.late * SUCCESSES_A_STRAGGLER <= turnout.successes &&
           (turnout.varied || wait->race);
}

static double distance(const double *a, const double *b, size_t genes)
{
    double sum = 0;
    for (size_t j = 0; j < genes; j++)
        sum += (a[j] - b[j]) * (a[j] - b[j]);
    return sum;
}

static tt_outcome middle_neighbour(const tt_island *island, size_t genes, size_t index)
{
    const double *points = island->asked.points;
    tt_outcome nearest[NEIGHBOURS] = {{.failed = true}, {.failed = true}, {.failed = true}};
    double distances[NEIGHBOURS] = {INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < island->asked.count; i++) {
        double apart = distance(points + i * genes, points + index * genes, genes);
        size_t furthest = 0;
        for (size_t k = 1; k < NEIGHBOURS; k++)
            furthest = distances[k] > distances[furthest] ? k : furthest;
        if (!island->late[i] && apart < distances[furthest]) {
            distances[furthest] = apart;
            nearest[furthest] = island->outcomes[i];
        }
    }
    size_t better = tt_outcome_compare(&nearest[1], &nearest[0]) < 0;
    if (tt_outcome_compare(&nearest[2], &nearest[better]) < 0)
        return nearest[better];
    return tt_outcome_compare(&nearest[2], &nearest[!better]) < 0 ? nearest[2] : nearest[!better];
}

/* Ranking them last would drive the search away from slow regions, however good. The middle one of
 * three neighbours follows the landscape, and is never alone the best. A front or a map must hold
 * nothing but measurements, so there they stay failures. */
void tt_stragglers_guess(const tt_problem *problem, tt_island *island)
{
    if (problem->algorithm->keeps != TT_KEEPS_NOTHING)
        return;
    for (size_t i = 0; i < island->asked.count; i++)
        if (island->late[i])
            island->outcomes[i] = middle_neighbour(island, tt_space_count(problem->space), i);
}

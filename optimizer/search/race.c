#include "optimizer/search/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"

static size_t width(const tt_race *race)
{
    return race->problem->scenario_count * race->problem->number_count;
}

tt_status tt_race_init(tt_race *race, const tt_problem *problem, tt_error *error)
{
    *race = (tt_race){.problem = problem};
    race->memory = calloc((TT_RACERS_MAX + 1) * width(race), sizeof *race->memory);
    return race->memory ? TT_OK : TT_FAIL_MEMORY(error);
}

void tt_race_clear(tt_race *race)
{
    free(race->memory);
    *race = (tt_race){0};
}

static size_t rounds_for(size_t candidates)
{
    size_t rounds = 0;
    for (; candidates > 1; candidates = (candidates + 1) / 2)
        rounds++;
    return rounds;
}

size_t tt_race_entries(size_t tasks)
{
    size_t entries = TT_RACERS_MAX;
    while (entries > 1 && entries * rounds_for(entries) > tasks)
        entries--;
    return entries;
}

void tt_race_begin(tt_race *race, size_t candidates, size_t tasks)
{
    memset(race->memory, 0, TT_RACERS_MAX * width(race) * sizeof *race->memory);
    for (size_t i = 0; i < candidates; i++) {
        race->racers[i] = (tt_racer){.sums = race->memory + i * width(race)};
        race->in[i] = i;
    }
    race->in_count = candidates;
    race->left = tasks;
    race->round = 0;
    race->worst = INFINITY;
}

/* A failure counts as the worst fitness of the race. That may be close to the best, so one who
 * fails a quarter more of the time loses outright. Limits apply to the means, as in the summary. */
typedef struct standing {
    size_t failing_quarters;
    tt_outcome mean;
} standing;

static standing stand(const tt_race *race, size_t candidate)
{
    const tt_problem *problem = race->problem;
    const tt_racer *racer = &race->racers[candidate];
    if (racer->failures == racer->runs)
        return (standing){4, {.failed = true}};
    double *means = race->memory + TT_RACERS_MAX * width(race);
    for (size_t i = 0; i < width(race); i++)
        means[i] = racer->sums[i] / (double)(racer->runs - racer->failures);
    tt_outcome mean = {.fitness = (racer->fitness + (double)racer->failures * race->worst) /
                                  (double)racer->runs};
    mean.violation = tt_problem_violation(problem, means);
    return (standing){4 * racer->failures / racer->runs, mean};
}

static bool is_ahead(const tt_race *race, size_t a, size_t b)
{
    standing x = stand(race, a);
    standing y = stand(race, b);
    if (x.failing_quarters != y.failing_quarters)
        return x.failing_quarters < y.failing_quarters;
    int order = tt_outcome_compare(&x.mean, &y.mean);
    return order ? order < 0 : a < b;
}

static void halve(tt_race *race)
{
    size_t *in = race->in;
    for (size_t i = 1; i < race->in_count; i++) {
        size_t candidate = in[i];
        size_t place = i;
        for (; place > 0 && is_ahead(race, candidate, in[place - 1]); place--)
            in[place] = in[place - 1];
        in[place] = candidate;
    }
    size_t kept = (race->in_count + 1) / 2;
    for (size_t i = kept; i < race->in_count && kept > 1; i++)
        if (in[i] == 0)
            in[kept - 1] = 0;
    race->in_count = kept;
}

size_t tt_race_advance(tt_race *race)
{
    if (race->round) {
        race->seeds = tt_race_seed(race, race->round - 1) + 1;
        halve(race);
    }
    size_t rounds = rounds_for(race->in_count);
    if (rounds <= 1)
        race->round = rounds * race->left;
    else
        race->round = race->left / rounds / race->in_count * race->in_count;
    race->left -= race->round;
    return race->round;
}

size_t tt_race_candidate(const tt_race *race, size_t task)
{
    return race->in[task % race->in_count];
}

size_t tt_race_seed(const tt_race *race, size_t task)
{
    return race->seeds + task / race->in_count;
}

void tt_race_record(tt_race *race, size_t task, const tt_outcome *outcome, const double *numbers)
{
    tt_racer *racer = &race->racers[tt_race_candidate(race, task)];
    racer->runs++;
    racer->failures += outcome->failed;
    if (outcome->failed)
        return;
    racer->fitness += outcome->fitness;
    race->worst = TT_MIN(race->worst, outcome->fitness);
    for (size_t i = 0; i < width(race); i++)
        racer->sums[i] += numbers[i];
}

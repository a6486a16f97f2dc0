#include "optimizer/search/race.h"

#include <gsl/gsl_sort.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/standing.h"
#include "termitune/common/maths.h"

/* One lead in this many, and at least one, is set aside at each end as a possible outlier. */
enum { LEADS_AN_OUTLIER = 10 };

static size_t width(const tt_race *race)
{
    return race->problem->scenario_count * race->problem->number_count;
}

tt_status tt_race_init(tt_race *race, const tt_problem *problem, tt_error *error)
{
    *race = (tt_race){.problem = problem};
    race->memory = calloc(TT_RACERS_MAX * width(race), sizeof *race->memory);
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
        race->racers[i] = (tt_racer){.means = race->memory + i * width(race)};
        race->in[i] = i;
    }
    race->count = race->in_count = candidates;
    race->left = tasks;
    race->round = 0;
}

/* Its failures and limits, without the fitness, which is compared seed by seed. */
static tt_standing flaws_of(const tt_race *race, size_t candidate)
{
    const tt_racer *racer = &race->racers[candidate];
    return (tt_standing){racer->runs, racer->failures,
                         tt_problem_violation(race->problem, racer->means), 0};
}

static int compare_flaws(const tt_race *race, size_t a, size_t b)
{
    return tt_standing_compare(race->problem, flaws_of(race, a), flaws_of(race, b));
}

/* Whether the trimmed mean of the leads exceeds its standard error (Tukey and McLaughlin, 1963).
 * Trimming keeps one wild run from deciding, and without noise any lead will do. */
static bool is_clear_lead(double *leads, size_t count)
{
    gsl_sort(leads, 1, count);
    /* Too few to trim: all must agree, and two must also be alike, as chance seldom has them. */
    if (count <= 3)
        return count && leads[0] > (count == 2 ? 0.75 * fmax(leads[1], 0) : 0);
    size_t cut = TT_MAX(count / LEADS_AN_OUTLIER, 1), kept = count - 2 * cut;
    double trimmed = 0, mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        leads[i] = TT_CLAMP(leads[i], leads[cut], leads[count - 1 - cut]);
        trimmed += i >= cut && i < count - cut ? leads[i] / (double)kept : 0;
        mean += leads[i] / (double)count;
    }
    for (size_t i = 0; i < count; i++)
        squares += (leads[i] - mean) * (leads[i] - mean);
    return trimmed > sqrt(squares / (double)(kept * (kept - 1)));
}

static bool overtakes(const tt_race *race, size_t later, size_t earlier)
{
    const tt_racer *a = &race->racers[later], *b = &race->racers[earlier];
    double leads[TT_RACE_LANES];
    size_t count = 0;
    for (size_t lane = 0; lane < TT_RACE_LANES; lane++)
        if (a->successes[lane] && b->successes[lane])
            leads[count++] = a->fitness[lane] - b->fitness[lane];
    return is_clear_lead(leads, count);
}

static bool is_ahead(const tt_race *race, size_t a, size_t b)
{
    int order = compare_flaws(race, a, b);
    if (order)
        return order < 0;
    return a > b ? overtakes(race, a, b) : !overtakes(race, b, a);
}

static void move_up(size_t *in, size_t from, size_t to)
{
    size_t candidate = in[from];
    memmove(in + to + 1, in + to, (from - to) * sizeof *in);
    in[to] = candidate;
}

static void halve(tt_race *race)
{
    size_t *in = race->in;
    for (size_t i = 1; i < race->in_count; i++) {
        size_t place = i;
        while (place > 0 && is_ahead(race, in[i], in[place - 1]))
            place--;
        move_up(in, i, place);
    }
    size_t kept = (race->in_count + 1) / 2;
    for (size_t i = kept; i < race->in_count && kept > 1; i++)
        if (in[i] == 0 && compare_flaws(race, 0, in[kept - 1]) <= 0)
            move_up(in, i, kept - 1);
    race->in_count = kept;
}

/* The last rounds may show that the winner fails or breaks a limit. Then the best of those who
 * dropped out without a flaw wins, if it ran often enough to have shown as many failures. */
static void recall(tt_race *race)
{
    tt_standing winner = flaws_of(race, race->in[0]);
    for (size_t i = 1; i < race->count; i++) {
        tt_standing other = flaws_of(race, race->in[i]);
        if (tt_standing_is_sound(other) &&
            (winner.violation > 0 || winner.failures * other.runs >= winner.runs)) {
            move_up(race->in, i, 0);
            return;
        }
    }
}

size_t tt_race_advance(tt_race *race)
{
    if (race->round) {
        race->seeds = tt_race_seed(race, race->round - 1) + 1;
        halve(race);
        if (race->in_count == 1)
            recall(race);
    }
    size_t rounds = rounds_for(race->in_count);
    if (rounds <= 1)
        race->round = rounds * race->left;
    else
        race->round = race->left / rounds / race->in_count * race->in_count;
    race->left -= race->round;
    return race->round;
}

bool tt_race_winner_works(const tt_race *race)
{
    const tt_racer *winner = &race->racers[race->in[0]];
    return winner->failures < winner->runs;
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
    /* Running means are exact for equal values, so one that lies on a limit stays within it. */
    size_t lane = tt_race_seed(race, task) % TT_RACE_LANES;
    double successes = (double)++racer->successes[lane];
    racer->fitness[lane] += (outcome->fitness - racer->fitness[lane]) / successes;
    for (size_t i = 0; i < width(race); i++)
        racer->means[i] += (numbers[i] - racer->means[i]) / (double)(racer->runs - racer->failures);
}

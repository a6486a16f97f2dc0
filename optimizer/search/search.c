#include "optimizer/search/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/search/state.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

/* Few enough to stop soon on a broken objective; enough that one which works on a fifth of the
 * space is stopped less than once in a thousand searches. */
enum { OPENING_ROWS = 32 };

/* A small search gives its race one task in this many, up to TT_RACE_SMALL. */
enum { BUDGET_A_SMALL_RACE = 8 };

const char *tt_phase_name(tt_phase phase)
{
    static const char *const names[] = {"search", "race", "validation", "finished"};
    return names[phase];
}

/* Seeds follow on from a random start, so none comes twice. */
static uint32_t seed_of(const tt_search *s, size_t index)
{
    tt_random random = tt_random_make((uint32_t)s->problem->options->seed,
                                      TT_PURPOSE('s', 'e', 'e', 'd'), s->phase, 0);
    size_t seed = (tt_random_below(&random, TT_RACE_SEEDS) + index) % TT_RACE_SEEDS;
    return (uint32_t)seed + (s->phase == TT_PHASE_RACE ? TT_RACE_SEEDS : 0);
}

static void plan(tt_search *s, size_t tasks)
{
    s->planned += tasks;
    tt_job_list_extend(s->batch, tasks * s->problem->scenario_count);
}

static size_t island_at(const tt_search *s, size_t turn)
{
    return s->order[turn % TT_ISLANDS_MAX];
}

static void ask(tt_search *s, size_t index, size_t generation)
{
    if (s->islands.items[index].room == 0 || s->history.reason != TT_REASON_BUDGET)
        return;
    tt_islands_ask(&s->islands, index, generation);
    s->order[s->turns++ % TT_ISLANDS_MAX] = index;
    plan(s, s->islands.items[index].asked.count);
}

static size_t race_tasks(const tt_search *s)
{
    size_t budget = s->budgets[s->stage];
    size_t tasks = (size_t)(s->problem->algorithm->race_share * (double)budget);
    size_t least = s->def.start_count ? TT_RACE_SMALL : budget / BUDGET_A_SMALL_RACE;
    tasks = TT_MAX(tasks, TT_MIN(least, (size_t)TT_RACE_SMALL));
    tasks = TT_MIN(tasks, (budget - s->planned) / 2);
    return tasks >= TT_RACE_MIN ? tasks : 0;
}

static void begin_stage(tt_search *s)
{
    s->phase = TT_PHASE_SEARCH;
    s->history.reason = TT_REASON_BUDGET;
    s->history.stagnant = 0;
    /* Whoever raises a budget has stated it. */
    s->history.may_settle = s->problem->options->settle == TT_SETTLE_ON && s->stage == 0;
    s->race_tasks = race_tasks(s);
    size_t points = s->budgets[s->stage] - s->planned - s->race_tasks;
    tt_islands_allow(&s->islands, s->census.count ? s->census.count : points);
    for (size_t i = 0; i < s->islands.count; i++)
        ask(s, i, s->history.count);
}

static void advance_race(tt_search *s)
{
    s->describing.task = s->telling.task = 0;
    s->turnout = (tt_turnout){0};
    if (tt_race_advance(&s->race)) {
        plan(s, s->race.round);
        return;
    }
    size_t genes = s->islands.genes;
    bool won = tt_race_winner_works(&s->race) || s->champion_outcome.failed;
    memcpy(s->best, won ? s->candidates + s->race.in[0] * genes : s->champion,
           genes * sizeof *s->best);
    bool counting = s->census.count > 0, exhausted = counting && tt_census_conclusive(&s->census);
    tt_census_clear(&s->census);
    if (exhausted)
        s->history.reason = TT_REASON_EXHAUSTED;
    if (exhausted || (!counting && s->stage + 1 == s->budget_count)) {
        s->phase = TT_PHASE_VALIDATION;
        return;
    }
    s->stage += !counting;
    begin_stage(s);
}

static bool champion_is_among(const tt_search *s, size_t count)
{
    size_t genes = s->islands.genes;
    for (size_t i = 0; i < count; i++)
        if (memcmp(s->champion, s->candidates + i * genes, genes * sizeof *s->champion) == 0)
            return true;
    return false;
}

static size_t choose_racers(tt_search *s, size_t most)
{
    size_t count = tt_islands_racers(&s->islands, most, s->candidates, s->homes);
    if (s->champion_outcome.failed || champion_is_among(s, count))
        return count;
    if (count == most)
        count = tt_islands_racers(&s->islands, most - 1, s->candidates, s->homes);
    memcpy(s->candidates + count * s->islands.genes, s->champion,
           s->islands.genes * sizeof *s->champion);
    s->homes[count] = s->champion_home;
    return count + 1;
}

static void begin_race(tt_search *s)
{
    if (s->census.count)
        s->race_tasks = tt_census_repeats(&s->census, &s->champion_outcome);
    size_t most = tt_race_entries(s->race_tasks);
    most = TT_MIN(most, TT_MAX(TT_CANDIDATES_MAX, s->islands.count));
    s->phase = TT_PHASE_RACE;
    tt_race_begin(&s->race, choose_racers(s, most), s->race_tasks);
    advance_race(s);
}

static tt_task race_task(const tt_search *s, size_t place)
{
    size_t candidate = tt_race_candidate(&s->race, place);
    return (tt_task){s->candidates + candidate * s->islands.genes,
                     seed_of(s, tt_race_seed(&s->race, place)),
                     s->history.count - 1,
                     s->homes[candidate],
                     tt_phase_name(s->phase),
                     NULL};
}

static tt_task search_task(const tt_search *s, tt_cursor at)
{
    size_t index = island_at(s, at.turn);
    const tt_island *island = &s->islands.items[index];
    return (tt_task){island->asked.points + at.task * s->islands.genes,
                     seed_of(s, island->asked.seeds[at.task] * s->islands.count + index),
                     island->generation,
                     index,
                     tt_phase_name(s->phase),
                     NULL};
}

static tt_status describe(void *context, size_t row, tt_job *job, const char **labels,
                          tt_error *error)
{
    (void)error;
    tt_search *s = context;
    tt_cursor *at = &s->describing;
    bool racing = s->phase == TT_PHASE_RACE;
    tt_task task = racing ? race_task(s, at->task) : search_task(s, *at);
    tt_row_layout_describe(s->layout, row, &task, job, labels);
    job->idle_steps = racing ? 0 : s->problem->options->idle_steps;
    at->task += (row + 1) % s->problem->scenario_count == 0;
    if (!racing && at->task == s->islands.items[task.island].asked.count)
        *at = (tt_cursor){at->turn + 1, 0};
    return TT_OK;
}

static tt_status tell(tt_search *s, size_t rows, const tt_outcome *outcome, tt_error *error)
{
    size_t index = island_at(s, s->telling.turn);
    tt_island *island = &s->islands.items[index];
    island->late[s->telling.task] = s->late;
    island->outcomes[s->telling.task++] = *outcome;
    if (s->telling.task < island->asked.count)
        return TT_OK;
    s->telling = (tt_cursor){s->telling.turn + 1, 0};
    s->turnout = (tt_turnout){0};
    tt_history_add(&s->history, island);
    tt_stragglers_guess(s->problem, island);
    tt_islands_tell(&s->islands, index);
    if (s->telling.turn == s->turns ||
        s->islands.items[island_at(s, s->telling.turn)].generation != island->generation)
        TT_TRY(tt_history_close(&s->history, rows, error));
    ask(s, index, island->generation + 1);
    if (s->telling.turn == s->turns)
        begin_race(s);
    return TT_OK;
}

static tt_status watch_opening(tt_search *s, size_t row, const tt_result *result, tt_error *error)
{
    s->any_success = s->any_success || result->ending == TT_ENDED_OK;
    if (s->any_success)
        return TT_OK;
    if (!s->first_failure.message[0] && (result->message[0] || row + 1 == s->opening_rows))
        tt_error_set(&s->first_failure, "row %zu, %s: %s", row, tt_ending_name(result->ending),
                     result->message);
    s->hopeless = row + 1 == s->opening_rows;
    if (!s->hopeless)
        return TT_OK;
    return TT_FAIL(error, TT_FAILED, "the first %zu evaluations all failed; %s", s->opening_rows,
                   s->first_failure.message);
}

static tt_task task_being_told(const tt_search *s)
{
    return s->phase == TT_PHASE_RACE ? race_task(s, s->telling.task) : search_task(s, s->telling);
}

/* Of two equal tasks the later counts, since it comes from a search that knows more. */
static void crown_if_best(tt_search *s, const tt_outcome *outcome)
{
    if (outcome->failed || tt_outcome_compare(outcome, &s->champion_outcome) > 0)
        return;
    tt_task task = task_being_told(s);
    memcpy(s->champion, task.point, s->islands.genes * sizeof *s->champion);
    s->champion_outcome = *outcome;
    s->champion_home = task.island;
}

static tt_status done(void *context, size_t row, const tt_result *result, tt_error *error)
{
    tt_search *s = context;
    const tt_problem *problem = s->problem;
    /* The search moves on only from a generation that has successes. */
    s->any_success = s->any_success || !result;
    s->late = (s->late && row % problem->scenario_count) || !result;
    if (result)
        TT_TRY(watch_opening(s, row, result, error));
    double *numbers = s->numbers + row % problem->scenario_count * problem->number_count;
    for (size_t i = 0; i < problem->number_count; i++)
        numbers[i] = result && result->ending == TT_ENDED_OK ? result->numbers[i] : NAN;
    if ((row + 1) % problem->scenario_count)
        return TT_OK;
    tt_outcome outcome = tt_problem_outcome(problem, s->numbers, s->joined);
    tt_turnout_add(&s->turnout, s->joined[0], s->late);
    crown_if_best(s, &outcome);
    if (s->census.count)
        tt_census_note(&s->census, task_being_told(s).point, &outcome);
    if (s->phase == TT_PHASE_SEARCH)
        return tell(s, row + 1, &outcome, error);
    if (!s->late)
        tt_race_record(&s->race, s->telling.task, &outcome, s->numbers);
    if (++s->telling.task == s->race.round)
        advance_race(s);
    return TT_OK;
}

static tt_status read_budgets(tt_search *s, tt_error *error)
{
    const tt_optimizer_params *options = s->problem->options;
    size_t scenarios = s->problem->scenario_count;
    s->budgets[s->budget_count++] = (size_t)options->budget / scenarios;
    if (s->budgets[0] - race_tasks(s) < (size_t)options->islands)
        return TT_FAIL_KEY(error, "optimizer", "budget",
                           "%d is too little for %d islands and %zu scenarios", options->budget,
                           options->islands, scenarios);
    for (size_t i = 0; i < s->def.raised_count; i++) {
        size_t tasks = s->def.raised[i] / scenarios;
        if (s->budget_count == TT_BUDGETS_MAX || s->def.raised[i] > TT_BUDGET_MAX)
            return TT_FAIL(error, TT_BAD_INPUT, "a budget can be raised %d times, and to %d",
                           TT_BUDGETS_MAX - 1, TT_BUDGET_MAX);
        if (tasks > s->budgets[s->budget_count - 1])
            s->budgets[s->budget_count++] = tasks;
    }
    return TT_OK;
}

/* The sets of a census are the solvers' starts, so a search that must go on has learnt from them.
 */
static tt_status make_islands(tt_search *s, size_t tasks, tt_error *error)
{
    const tt_problem *problem = s->problem;
    size_t budget = s->budgets[0],
           spare = TT_CENSUS_REPEATS_MAX + (size_t)problem->options->islands;
    if (problem->external && problem->algorithm->keeps == TT_KEEPS_NOTHING && budget > spare)
        TT_TRY(tt_census_init(&s->census, problem->space, TT_MIN(budget / 2, budget - spare),
                              s->def.starts, s->def.start_count, error));
    if (s->census.count)
        return tt_islands_init(&s->islands, problem, tasks, s->census.points, s->census.count,
                               error);
    return tt_islands_init(&s->islands, problem, tasks, s->def.starts, s->def.start_count, error);
}

static tt_status make_parts(tt_search *s, tt_error *error)
{
    const tt_problem *problem = s->problem;
    size_t genes = tt_space_count(problem->space);
    if (genes == 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "there is nothing to search: add a [search] section with lines such as "
                       "`KEY = real 0 1`");
    TT_TRY(read_budgets(s, error));
    size_t tasks = s->budgets[0] - race_tasks(s);
    s->opening_rows = TT_MIN(tasks * problem->scenario_count, OPENING_ROWS);
    s->numbers = calloc(problem->scenario_count * problem->number_count, sizeof *s->numbers);
    s->joined = calloc(problem->number_count, sizeof *s->joined);
    s->candidates = calloc(TT_RACERS_MAX * genes, sizeof *s->candidates);
    s->best = calloc(genes, sizeof *s->best);
    s->champion = calloc(genes, sizeof *s->champion);
    if (!s->numbers || !s->joined || !s->candidates || !s->best || !s->champion)
        return TT_FAIL_MEMORY(error);
    TT_TRY(make_islands(s, tasks, error));
    TT_TRY(tt_history_init(&s->history, &s->islands, error));
    TT_TRY(tt_race_init(&s->race, problem, error));
    return tt_row_layout_create(problem, s->def.experiment, &s->layout, error);
}

static tt_status start(tt_search *s, tt_error *error)
{
    char room[TT_PATH_MAX];
    const char *path = NULL;
    if (s->def.folder)
        snprintf(s->folder, sizeof s->folder, "%s", s->def.folder);
    TT_TRY(tt_search_path(s, "evaluations.csv", room, &path, error));
    TT_TRY(make_parts(s, error));
    tt_job_list_def def = {tt_row_layout_journal(s->layout, path), 0, describe, done, s};
    TT_TRY(tt_job_list_create(&def, &s->batch, error));
    if (s->problem->options->asynchronous) {
        TT_TRY(tt_search_path(s, "late.csv", room, &path, error));
        TT_TRY(tt_job_list_allow_late(s->batch, path, error));
    }
    begin_stage(s);
    tt_producer batch = tt_job_list_producer(s->batch);
    tt_status status = batch.next(batch.context, &s->first_job, &s->has_first_job, error);
    /* The caller needs the search to learn that it is hopeless. */
    return s->hopeless ? TT_OK : status;
}

tt_status tt_search_create(const tt_search_def *def, tt_search **search, tt_error *error)
{
    tt_search *s = *search = calloc(1, sizeof *s);
    if (!s)
        return TT_FAIL_MEMORY(error);
    s->def = *def;
    s->champion_outcome.failed = true;
    s->problem = def->problem;
    tt_status status = start(s, error);
    if (status != TT_OK) {
        tt_search_destroy(s);
        *search = NULL;
    }
    return status;
}

void tt_search_destroy(tt_search *s)
{
    if (!s)
        return;
    tt_job_list_destroy(s->batch);
    tt_job_list_destroy(s->validation);
    tt_row_layout_destroy(s->layout);
    tt_race_clear(&s->race);
    tt_history_clear(&s->history);
    tt_islands_clear(&s->islands);
    tt_census_clear(&s->census);
    free(s->numbers);
    free(s->joined);
    free(s->candidates);
    free(s->best);
    free(s->champion);
    free(s);
}

/* Goes on without the stragglers of the oldest generation or of the race's round, if it may. */
static tt_status hurry(tt_search *s, bool *moved, tt_error *error)
{
    const tt_island *island = &s->islands.items[island_at(s, s->telling.turn)];
    bool racing = s->phase == TT_PHASE_RACE;
    size_t scenarios = s->problem->scenario_count;
    tt_wait wait = {.rows = s->batch,
                    .scenarios = scenarios,
                    .told = s->telling.task,
                    .tasks = racing ? s->race.round : island->asked.count,
                    .turnout = s->turnout,
                    .starts = racing || island->told ? 0 : s->def.start_count,
                    .race = racing ? &s->race : NULL};
    *moved = !s->census.count && tt_stragglers_dispensable(&wait);
    size_t rows =
        (wait.tasks - wait.told) * scenarios - tt_job_list_delivered(s->batch) % scenarios;
    return *moved ? tt_job_list_move_on(s->batch, rows, error) : TT_OK;
}

static tt_status next(void *context, tt_job *job, bool *given, tt_error *error)
{
    tt_search *s = context;
    if (s->hopeless)
        return TT_FAIL(error, TT_FAILED, "the first %zu evaluations all failed", s->opening_rows);
    *given = s->has_first_job;
    *job = s->first_job;
    s->has_first_job = false;
    tt_producer batch = tt_job_list_producer(s->batch);
    if (!*given)
        TT_TRY(batch.next(batch.context, job, given, error));
    for (bool moved = s->problem->options->asynchronous;
         moved && !*given && s->phase <= TT_PHASE_RACE;) {
        TT_TRY(hurry(s, &moved, error));
        TT_TRY(batch.next(batch.context, job, given, error));
    }
    if (*given || s->phase != TT_PHASE_VALIDATION)
        return TT_OK;
    if (!s->validation)
        TT_TRY(tt_search_validate(s, error));
    batch = tt_job_list_producer(s->validation);
    return batch.next(batch.context, job, given, error);
}

static tt_status take(void *context, uint64_t id, const tt_result *result, tt_error *error)
{
    tt_search *s = context;
    size_t rows = tt_job_list_count(s->batch);
    bool validating = id >= rows;
    if (result->ending != TT_ENDED_OK && s->def.failed)
        s->def.failed(s->def.context, validating ? "validation.csv" : "evaluations.csv",
                      validating ? id - rows : id, result);
    tt_producer batch = tt_job_list_producer(validating ? s->validation : s->batch);
    return batch.take(batch.context, id, result, error);
}

tt_producer tt_search_producer(tt_search *search)
{
    return (tt_producer){next, take, search};
}

tt_search_state tt_search_state_get(const tt_search *s)
{
    static const char *const reasons[] = {"budget", "target", "stagnation", "exhausted", "settled"};
    size_t scenarios = s->problem->scenario_count;
    size_t tasks = s->phase >= TT_PHASE_VALIDATION ? s->planned : s->budgets[s->budget_count - 1];
    bool straggling = s->phase == TT_PHASE_FINISHED &&
                      tt_job_list_finished(s->batch) < tt_job_list_count(s->batch);
    return (tt_search_state){.phase = straggling ? TT_PHASE_VALIDATION : s->phase,
                             .done = tt_job_list_finished(s->batch) +
                                     (s->validation ? tt_job_list_finished(s->validation) : 0),
                             .total = (tasks + (size_t)s->problem->options->validation) * scenarios,
                             .generations = s->history.count,
                             .width = tt_solver_population(s->islands.items[0].solver) *
                                      s->islands.count * scenarios,
                             .best = s->champion_outcome.failed || s->champion_outcome.violation > 0
                                         ? NAN
                                         : s->problem->sign * s->champion_outcome.fitness,
                             .ended_by = reasons[s->history.reason],
                             .hopeless = s->hopeless};
}

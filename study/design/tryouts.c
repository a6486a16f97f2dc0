#include "study/design/tryouts.h"

#include <math.h>
#include <string.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/notice.h"
#include "study/design/draft.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

typedef struct batch_run {
    tt_tryouts *tryouts;
    const tt_tryout *batch;
    size_t first, count, next; /* rows of the journal */
    bool *known;
    tt_scratch scratch;
} batch_run;

tt_status tt_tryouts_open(tt_cluster *cluster, const tt_folder *folder, const char *file,
                          const tt_problem *problem, tt_tryouts *tryouts, tt_error *error)
{
    static const char *const labels[] = {"id", "stage", "seed", "scenario", "settings"};
    *tryouts = (tt_tryouts){cluster, problem, .title = "", .started = tt_clock(), .best = NAN};
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(folder), file, path, error));
    tt_journal_def def = {.path = path,
                          .labels = labels,
                          .label_count = TT_COUNT(labels),
                          .labels_before = 3,
                          .numbers = (const char *const *)problem->numbers,
                          .number_count = problem->number_count,
                          .status_first = true};
    return tt_journal_open(&def, &tryouts->journal, error);
}

static void tell_progress(const tt_tryouts *t, size_t done, bool ended)
{
    const tt_callbacks *callbacks = tt_cluster_callbacks(t->cluster);
    tt_progress progress = {sizeof progress,        t->title, done,
                            TT_MAX(t->total, done), t->best,  tt_clock() - t->started,
                            t->evaluated,           ended};
    if (callbacks->progress)
        callbacks->progress(callbacks->context, &progress);
}

void tt_tryouts_close(tt_tryouts *tryouts)
{
    if (tryouts->journal)
        tell_progress(tryouts, tryouts->rows, true);
    tt_journal_close(tryouts->journal);
    tryouts->journal = NULL;
}

uint32_t tt_tryout_seed(const tt_problem *problem, size_t number)
{
    tt_random random = tt_random_make((uint32_t)problem->options->seed,
                                      TT_PURPOSE('t', 'r', 'y', 's'), (uint32_t)number, 0);
    return tt_random_below(&random, TT_RACE_SEEDS);
}

static tt_status next_job(void *context, tt_job *job, bool *given, tt_error *error)
{
    batch_run *run = context;
    while (run->next < run->count && run->known[run->next])
        run->next++;
    if (!(*given = run->next < run->count))
        return TT_OK;
    const tt_problem *problem = run->tryouts->problem;
    const tt_tryout *it = &run->batch[run->next / problem->scenario_count];
    const tt_scenario *scenario = &problem->scenarios[run->next % problem->scenario_count];
    size_t count = it->count + scenario->count;
    const char **texts = tt_scratch_take(&run->scratch, 2 * count + 1, sizeof *texts);
    if (!texts)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        texts[i] = i < it->count ? it->settings[i].key : scenario->keys[i - it->count];
        texts[count + i] = i < it->count ? it->settings[i].value : scenario->values[i - it->count];
    }
    *job = (tt_job){.id = run->first + run->next++,
                    .experiment = it->experiment,
                    .seed = it->seed,
                    .count = count,
                    .keys = texts,
                    .values = texts + count};
    return TT_OK;
}

static tt_status take_result(void *context, uint64_t id, const tt_result *result, tt_error *error)
{
    tt_tryouts *tryouts = ((batch_run *)context)->tryouts;
    tryouts->evaluated++;
    tell_progress(tryouts, (size_t)id, false);
    return tt_journal_record(tryouts->journal, (size_t)id, result, error);
}

static tt_status announce(batch_run *run, tt_error *error)
{
    const tt_problem *problem = run->tryouts->problem;
    for (size_t row = 0; row < run->count; row++) {
        const tt_tryout *it = &run->batch[row / problem->scenario_count];
        const char *labels[] = {tt_scratch_text(&run->scratch, "%zu", run->first + row), it->stage,
                                tt_scratch_text(&run->scratch, "%u", it->seed),
                                problem->scenarios[row % problem->scenario_count].name,
                                tt_settings_line(&run->scratch, it->settings, it->count)};
        TT_TRY(tt_journal_announce(run->tryouts->journal, labels, &run->known[row], error));
    }
    return TT_OK;
}

/* `numbers` has room for each scenario's, and then for their join. */
static tt_status judge(const tt_tryouts *t, tt_tryout *it, double *numbers, tt_error *error)
{
    const tt_problem *problem = t->problem;
    size_t width = problem->number_count;
    for (size_t s = 0; s < problem->scenario_count; s++) {
        tt_result result;
        bool given = false;
        TT_TRY(tt_journal_take(t->journal, &result, &given, error));
        if (!given)
            return TT_FAIL(error, TT_FAILED, "a run of the design gave no result");
        memcpy(numbers + s * width, result.numbers, width * sizeof *numbers);
    }
    double *joined = numbers + problem->scenario_count * width;
    tt_outcome outcome = tt_problem_outcome(problem, numbers, joined);
    it->merit = it->fitness = joined[0];
    it->iou = NAN;
    for (size_t i = 0; i < width; i++)
        it->iou = strcmp(problem->numbers[i], "shape_match.iou") == 0 ? joined[i] : it->iou;
    if (outcome.violation > 0)
        it->merit -= (0.5 + TT_MIN(outcome.violation, 1e3)) * TT_MAX(fabs(it->fitness), 1);
    if (outcome.failed || !isfinite(it->merit))
        it->merit = TT_NO_MERIT;
    return TT_OK;
}

static tt_status run_batch(batch_run *run, tt_tryout *batch, size_t count, tt_error *error)
{
    tt_tryouts *t = run->tryouts;
    double *numbers = tt_scratch_take(&run->scratch, t->problem->scenario_count + 1,
                                      t->problem->number_count * sizeof *numbers);
    run->known = tt_scratch_take(&run->scratch, run->count + 1, sizeof *run->known);
    if (!numbers || !run->known)
        return TT_FAIL_MEMORY(error);
    t->total = TT_MAX(t->total, t->rows + run->count);
    TT_TRY(announce(run, error));
    if (memchr(run->known, false, run->count))
        TT_TRY(tt_cluster_run(t->cluster,
                              &(tt_producer){.next = next_job, .take = take_result, .context = run},
                              1, NULL, error));
    for (size_t i = 0; i < count; i++)
        TT_TRY(judge(t, &batch[i], numbers, error));
    t->rows += run->count;
    return TT_OK;
}

tt_status tt_tryouts_run(tt_tryouts *tryouts, tt_tryout *batch, size_t count, tt_error *error)
{
    batch_run run = {tryouts, batch, tryouts->rows,    count * tryouts->problem->scenario_count,
                     0,       NULL,  {.status = TT_OK}};
    tt_status status = run_batch(&run, batch, count, error);
    tt_error cause;
    if (tt_scratch_release(&run.scratch, &cause) != TT_OK && status == TT_OK)
        return TT_FAIL_MEMORY(error);
    return status;
}

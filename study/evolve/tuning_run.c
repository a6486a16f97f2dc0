/* Running searches, and keeping their folders up to date meanwhile. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/notice.h"
#include "optimizer/search/row_layout.h"
#include "optimizer/search/sizing.h"
#include "study/evolve/probes.h"
#include "study/evolve/tuning.h"
#include "study/evolve/tuning_state.h"
#include "termitune/common/maths.h"

enum {
    LOGGED_FAILURES = 100, /* of each kind, in one run */
    LARGE_JOB_RANKS = 8,
};

static const double SAVE_SECONDS = 5;

typedef struct campaign {
    tt_tuning *const *tunings;
    size_t count;
    size_t turn; /* they are saved one at a time, so that no rank waits long for its next job */
    double next_save;
} campaign;

void tt_tuning_log_failure(void *tuning, const char *file, size_t row, const tt_result *result)
{
    tt_tuning *t = tuning;
    const char *status = tt_ending_name(result->ending);
    size_t earlier = t->failures[result->ending]++;
    if (earlier == 0)
        tt_warn(tt_cluster_callbacks(t->cluster), "an evaluation failed (%s): %s", status,
                result->message);
    char path[TT_PATH_MAX];
    tt_error ignored;
    if (earlier >= LOGGED_FAILURES ||
        tt_path_join(tt_folder_path(t->folder), "failures.log", path, &ignored) != TT_OK)
        return;
    FILE *log = fopen(path, "ae");
    if (log) {
        fprintf(log, "%s, row %zu, %s: %s\n\n", file, row, status, result->message);
        fclose(log);
    }
}

static tt_status fill_best(const void *context, FILE *file, tt_error *error)
{
    const tt_tuning *t = context;
    const tt_space *space = t->problem->space;
    const double *point = tt_search_best(t->search);
    char(*cells)[TT_GENE_TEXT_MAX] = calloc(tt_space_count(space), sizeof *cells);
    if (!cells)
        return TT_FAIL_MEMORY(error);
    tt_override values[TT_GENES_MAX];
    tt_write_options options = {.overrides = values, .stored = true};
    for (size_t i = 0; i < tt_space_count(space); i++)
        if (tt_gene_cell(space, point, i, cells[i])[0] || t->experiment->external)
            values[options.override_count++] =
                (tt_override){tt_space_gene(space, i)->key, cells[i]};
    tt_status status = tt_experiment_write(t->experiment, &options, file, error);
    free(cells);
    return status;
}

static tt_status save(tt_tuning *t, tt_error *error)
{
    tt_search_state state = tt_search_state_get(t->search);
    bool finished = state.phase == TT_PHASE_FINISHED;
    t->saved_done = state.done;
    TT_TRY(tt_search_write(t->search, error));
    if (tt_search_best(t->search))
        TT_TRY(tt_file_replace(tt_folder_path(t->folder), "best.ini", fill_best, t, error));
    TT_TRY(tt_folder_set(t->folder, "state", finished ? "finished" : "unfinished", error));
    const char *reason = finished ? state.ended_by : "";
    TT_TRY(tt_folder_set(t->folder, "ended_by", state.hopeless ? "failures" : reason, error));
    return tt_folder_save(t->folder, t->cluster, error);
}

static tt_status measure(void *context, tt_progress *progress, tt_error *error)
{
    campaign *c = context;
    for (size_t i = 0; i < c->count; i++) {
        tt_search_state state = tt_search_state_get(c->tunings[i]->search);
        progress->done += state.done;
        progress->total += state.total;
        progress->title = c->count == 1 ? tt_phase_name(state.phase) : "searches";
        progress->best = c->count == 1 ? state.best : NAN;
    }
    if (progress->ended || tt_clock() < c->next_save)
        return TT_OK;
    c->next_save = tt_clock() + SAVE_SECONDS;
    tt_tuning *t = c->tunings[c->turn];
    c->turn = c->turn + 1 < c->count ? c->turn + 1 : 0;
    return tt_search_state_get(t->search).done == t->saved_done ? TT_OK : save(t, error);
}

static void warn_of_idle_ranks(const tt_cluster *cluster, const campaign *c)
{
    size_t ranks = (size_t)tt_cluster_ranks(cluster);
    size_t width = 0;
    for (size_t i = 0; i < c->count; i++)
        width += tt_search_state_get(c->tunings[i]->search).width;
    if (ranks < LARGE_JOB_RANKS || width >= 2 * ranks)
        return;
    const tt_tuning *first = c->tunings[0];
    size_t each = (ranks + c->count - 1) / c->count;
    char budget[TT_KEY_MAX] = "";
    if ((size_t)first->problem->options->budget < tt_budget_for_ranks(each))
        snprintf(budget, sizeof budget, " and --budget %zu or more", tt_budget_for_ranks(each));
    tt_warn(tt_cluster_callbacks(cluster),
            "a generation has %zu evaluations for %zu ranks, so many ranks will idle; start "
            "the search with --set optimizer.workers=%zu%s, or use at most %zu ranks",
            width, ranks, each, budget, TT_MAX(width / 2, 1));
}

tt_status tt_tunings_run(tt_cluster *cluster, tt_tuning *const *tunings, size_t count,
                         tt_error *error)
{
    if (count == 0)
        return TT_OK;
    tt_producer *producers = calloc(count, sizeof *producers);
    if (!producers)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        producers[i] = tt_search_producer(tunings[i]->search);
    campaign c = {tunings, count, 0, tt_clock() + 1};
    warn_of_idle_ranks(cluster, &c);
    tt_cluster_limit_time(cluster, tunings[0]->problem->options->wall_time);
    tt_status status =
        tt_cluster_run(cluster, producers, count, &(tt_progress_source){measure, &c}, error);
    free(producers);
    for (size_t i = 0; i < count && status != TT_BAD_INPUT; i++) {
        tt_error cause;
        if (save(tunings[i], &cause) != TT_OK && status != TT_FAILED) {
            *error = cause;
            status = TT_FAILED;
        }
    }
    return status;
}

tt_status tt_tuning_probe(tt_tuning *t, tt_error *error)
{
    tt_probes_def def = {.cluster = t->cluster,
                         .folder = t->folder,
                         .experiment = t->experiment,
                         .problem = t->problem,
                         .number = t->number,
                         .best = tt_search_best(t->search),
                         .budget = tt_tuning_budget(t) / t->problem->scenario_count,
                         .first_id = tt_search_state_get(t->search).done};
    return tt_probes_run(&def, error);
}

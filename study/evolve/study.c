/* One search as a study. */
#include <string.h>

#include "common/file.h"
#include "common/notice.h"
#include "common/record.h"
#include "formats/experiment/versions.h"
#include "optimizer/options.h"
#include "study/evolve/inherit.h"
#include "study/evolve/tuning.h"
#include "study/kind.h"

/* An asynchronous search depends on its ranks anyway, so it may as well be sized for them. */
static tt_status create_tuning(tt_cluster *cluster, const tt_evolve_def *def, tt_tuning **tuning,
                               tt_error *error)
{
    const tt_optimizer_params *options =
        tt_config_values(def->experiment->config, "optimizer", &tt_optimizer_table);
    tt_experiment *sized = NULL;
    char ranks[TT_NAME_MAX];
    snprintf(ranks, sizeof ranks, "%d", tt_cluster_ranks(cluster));
    if (options->asynchronous && !options->workers)
        TT_TRY(tt_experiment_derive(def->experiment, &(tt_override){"optimizer.workers", ranks}, 1,
                                    def->experiment->origin, &sized, error));
    tt_status status =
        tt_tuning_create(cluster, sized ? sized : def->experiment, def->out, tuning, error);
    tt_experiment_destroy(sized);
    return status;
}

static tt_status start(tt_study *study, const void *given, tt_error *error)
{
    tt_evolve_def def;
    tt_tuning **tuning = study->state;
    const tt_callbacks *callbacks = tt_cluster_callbacks(study->cluster);
    TT_TRY(TT_RECORD_COPY(tt_evolve_def, &def, given, error));
    if (!def.experiment)
        return TT_FAIL(error, TT_BAD_INPUT, "a search needs an experiment");
    TT_TRY(create_tuning(study->cluster, &def, tuning, error));
    tt_tuning_warn(study->cluster, def.experiment);
    tt_folder *folder = study->folder = tt_tuning_folder(*tuning);
    if ((study->no_report = def.no_report)) {
        TT_TRY(tt_folder_set(folder, "report", "no", error));
        TT_TRY(tt_folder_save(folder, NULL, error));
    }
    int ranks = tt_cluster_ranks(study->cluster);
    tt_inform(callbacks, "Searching %s with %s evaluations on %d rank%s, into %s",
              tt_folder_get(folder, "name"), tt_folder_get(folder, "budget"), ranks,
              ranks == 1 ? "" : "s", tt_folder_path(folder));
    return TT_OK;
}

/* A comparison keeps its searches in searches/LABEL/REPEAT. */
static bool is_in_comparison(const char *path)
{
    char above[TT_PATH_MAX];
    const tt_study_kind *kind = NULL;
    tt_error ignored;
    return tt_path_join(path, "../../..", above, &ignored) == TT_OK &&
           tt_study_kind_of(above, &kind, &ignored) == TT_OK && kind == &tt_study_compare;
}

static tt_status resume(tt_study *study, const char *path, const tt_resume_def *def,
                        tt_error *error)
{
    if (def->repeats)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "--repeats is for a comparison, and %s holds one search", path);
    if (def->budget && is_in_comparison(path))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s is part of a comparison, whose searches share one budget; give --budget "
                       "to `resume` of the comparison's folder",
                       path);
    tt_tuning **tuning = study->state;
    TT_TRY(tt_tuning_open(study->cluster, path, def->budget, tuning, error));
    const tt_folder *folder = study->folder = tt_tuning_folder(*tuning);
    /* --no-report holds until the search is finished; after that only the report is left to do. */
    study->no_report |= strcmp(tt_folder_get(folder, "report"), "no") == 0 &&
                        strcmp(tt_folder_get(folder, "state"), "finished") != 0;
    return TT_OK;
}

static tt_status conclude(tt_study *study, tt_error *error)
{
    tt_tuning **tuning = study->state;
    tt_status status = tt_tunings_run(study->cluster, tuning, 1, error);
    if (status == TT_OK && !study->no_report)
        status = tt_tuning_probe(*tuning, error);
    if ((status == TT_OK || status == TT_STOPPED) && tt_tuning_has_answer(*tuning))
        study->answer = "best.csv";
    return status;
}

static void clear(void *state)
{
    tt_tuning_destroy(*(tt_tuning **)state);
}

static const char *answer_of(const tt_folder *folder)
{
    (void)folder;
    return "best.csv";
}

static const tt_renewal renewal = {
    .parts = TT_PARTS_ALL,
    .answer = answer_of,
    .is_part_of_more = is_in_comparison,
    .inherit = tt_search_inherit,
};

const tt_study_kind tt_study_evolve = {
    .name = "evolve",
    .state_size = sizeof(tt_tuning *),
    .start = start,
    .resume = resume,
    .conclude = conclude,
    .clear = clear,
    .renewal = &renewal,
};

tt_status tt_evolve_create(tt_cluster *cluster, const tt_evolve_def *def, tt_study **study,
                           tt_error *error)
{
    return tt_study_start(&tt_study_evolve, cluster, def, study, error);
}

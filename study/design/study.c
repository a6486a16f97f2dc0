/* A design as a study. It drafts a swarm, tunes that with the usual search, and then measures what
 * each part adds. The note `drafted` says that the first stage is over. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/notice.h"
#include "common/record.h"
#include "fitness/target.h"
#include "sim/params.h"
#include "study/design/brief.h"
#include "study/design/loads.h"
#include "study/design/site.h"
#include "study/evolve/starts.h"
#include "study/evolve/tuning.h"
#include "study/evolve/tuning_state.h"
#include "study/kind.h"
#include "study/notes.h"
#include "termitune/common/maths.h"
#include "termitune/study/design.h"

enum {
    USUAL_BEACONS = 16,
    SHAPE_BUDGET = 300,
    LEAST_BUDGET = 30, /* tryouts, each a run in every scenario */
    LEAST_TUNING = 10,
};

typedef struct designing {
    tt_folder *folder;
    tt_experiment *goal;
    tt_tuning *tuning;
    tt_draft draft;
} designing;

static bool is_set(const tt_experiment *goal, const char *key)
{
    return tt_settings_find(&goal->settings, key) != NULL;
}

static bool wants_shape(const tt_experiment *goal)
{
    char weight[TT_TEXT_MAX];
    tt_error ignored;
    return tt_targets_ask(goal->config, TT_TARGET_SOLID) &&
           tt_config_get(goal->config, "fitness.shape_match", weight, &ignored) == TT_OK &&
           strcmp(weight, "0") != 0;
}

/* What the user left open of a source's pheromone becomes a steady template, which reaches about
 * four cells, passes through soil and costs nothing to keep up. */
static void complete_pheromone(const tt_experiment *goal, const char *name, tt_draft *d)
{
    static const tt_override usual[] = {{"diffusion", "0.125"},
                                        {"decay", "0.008"},
                                        {"permeability", "1"},
                                        {"interval", "0"},
                                        {"settled", "on"}};
    const char *section = tt_draft_text(d, "pheromone.%s", name);
    tt_pheromone_params *params = tt_config_values(goal->config, section, &tt_pheromone_table);
    bool spread_given = is_set(goal, tt_draft_text(d, "%s.diffusion", section)) ||
                        is_set(goal, tt_draft_text(d, "%s.decay", section));
    bool can_settle = params->phase == TT_PHASE_GAS && params->decay >= 1e-4;
    for (size_t i = spread_given ? 2 : 0; i < TT_COUNT(usual) - !can_settle; i++) {
        const char *key = tt_draft_text(d, "%s.%s", section, usual[i].key);
        if (!is_set(goal, key))
            tt_draft_set(d, key, usual[i].value);
    }
}

static tt_status complete_goal(const tt_experiment *given, int beacons, bool own_fitness,
                               tt_draft *d, tt_experiment **goal, tt_error *error)
{
    bool counts = own_fitness || tt_fitness_counts(given->config);
    if (!counts && !tt_targets_ask(given->config, TT_TARGET_SOLID))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s: there is nothing to aim for: add a [target.NAME], or give a score a "
                       "weight in [fitness]",
                       given->origin);
    if (!counts)
        tt_draft_set(d, "fitness.shape_match", "1");
    bool shape = beacons >= 0 && (!counts || wants_shape(given));
    if (!is_set(given, "optimizer.budget"))
        tt_draft_set(d, "optimizer.budget",
                     tt_draft_number(d, shape ? SHAPE_BUDGET : tt_design_growing_budget(given)));
    for (const tt_block *block = NULL;
         (block = tt_config_next(given->config, &tt_source_table, block));)
        complete_pheromone(given, ((const tt_source_params *)block->values)->pheromone, d);
    return tt_draft_apply(d, given, goal, error);
}

static tt_status check_def(const tt_design_def *def, tt_error *error)
{
    if (!def->experiment)
        return TT_FAIL(error, TT_BAD_INPUT, "a design needs a goal");
    TT_TRY(tt_experiment_need_world(def->experiment, error));
    const tt_block *caste = tt_config_next(def->experiment->config, &tt_caste_table, NULL);
    if (caste)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has a swarm already, [%s]: `design` invents one for a file with no "
                       "caste, and `evolve` tunes yours",
                       def->experiment->origin, caste->section);
    if (def->beacons < -1 || def->beacons > TT_MAX_BEACONS)
        return TT_FAIL(error, TT_BAD_INPUT, "there may be at most %d beacons", TT_MAX_BEACONS);
    if (def->beacon_height && !(*def->beacon_height >= 0))
        return TT_FAIL(error, TT_BAD_INPUT, "the height of beacons cannot be below 0");
    return TT_OK;
}

static tt_status check_goal(const tt_experiment *goal, bool shape, const tt_callbacks *callbacks,
                            tt_error *error)
{
    tt_problem *problem = NULL;
    TT_TRY(tt_experiment_problem(goal, &problem, error));
    size_t least = LEAST_BUDGET * problem->scenario_count,
           budget = (size_t)problem->options->budget;
    tt_problem_destroy(problem);
    if (budget < least)
        return TT_FAIL(error, TT_BAD_INPUT, "a design needs a budget of at least %zu runs", least);
    if (!shape)
        return TT_OK;
    size_t standing = 0;
    TT_TRY(tt_design_check_names(goal, error));
    TT_TRY(tt_site_advise(goal, callbacks, &standing, error));
    if (standing == 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s: no part of the target stands on the ground, so nothing can be built",
                       goal->origin);
    return TT_OK;
}

static tt_status take_notes(tt_folder *folder, const tt_design_def *def, bool shape,
                            tt_error *error)
{
    int beacons = def->beacons ? TT_MAX(def->beacons, 0) : shape ? USUAL_BEACONS : 0;
    TT_TRY(tt_folder_set(folder, "method", shape ? "shape" : "goal", error));
    char loads[TT_LOADS_WORDS_MAX];
    TT_TRY(tt_loads_judge(def->experiment, loads, error));
    if (loads[0])
        TT_TRY(tt_folder_set(folder, "overloaded", loads, error));
    TT_TRY(tt_note_set_number(folder, "beacons", beacons, error));
    TT_TRY(tt_note_set_number(folder, "beacon_height",
                              def->beacon_height ? *def->beacon_height : NAN, error));
    TT_TRY(tt_folder_set(folder, "senses", def->any_sense ? "any" : "local", error));
    TT_TRY(tt_folder_set(folder, "steps", is_set(def->experiment, "world.steps") ? "given" : "free",
                         error));
    return tt_folder_set(folder, "report", def->no_report ? "no" : "", error);
}

/* As stored, so that a resumed design has the very same. */
static tt_status load_goal(designing *s, tt_error *error)
{
    char path[TT_PATH_MAX];
    tt_experiment_destroy(s->goal);
    s->goal = NULL;
    TT_TRY(tt_path_join(tt_folder_path(s->folder), TT_GOAL_FILE, path, error));
    TT_TRY(tt_experiment_load(path, NULL, &s->goal, error));
    s->goal->callback_fitness = tt_folder_get(s->folder, "fitness_from")[0] != '\0';
    char *name = strdup(tt_folder_get(s->folder, "name"));
    if (!name)
        return TT_FAIL_MEMORY(error);
    free(s->goal->name);
    s->goal->name = name;
    return TT_OK;
}

static tt_status fill_goal(const void *goal, FILE *file, tt_error *error)
{
    return tt_experiment_write(goal, &(tt_write_options){.stored = true, .brief = true}, file,
                               error);
}

static tt_status start(tt_study *study, const void *given, tt_error *error)
{
    tt_design_def def;
    designing *s = study->state;
    const tt_cluster_def *setup = tt_cluster_setup(study->cluster);
    TT_TRY(TT_RECORD_COPY(tt_design_def, &def, given, error));
    TT_TRY(check_def(&def, error));
    TT_TRY(complete_goal(def.experiment, def.beacons, setup->fitness, &s->draft, &s->goal, error));
    s->draft.count = 0;
    bool shape = def.beacons >= 0 && wants_shape(s->goal);
    TT_TRY(check_goal(s->goal, shape, setup->callbacks, error));
    TT_TRY(tt_folder_create(setup, def.out, s->goal->name, "design", &s->folder, error));
    study->folder = s->folder;
    study->no_report = def.no_report;
    TT_TRY(tt_folder_store_experiment(s->folder, s->goal, error));
    TT_TRY(tt_file_replace(tt_folder_path(s->folder), TT_GOAL_FILE, fill_goal, s->goal, error));
    TT_TRY(take_notes(s->folder, &def, shape, error));
    TT_TRY(load_goal(s, error));
    TT_TRY(tt_folder_save(s->folder, study->cluster, error));
    const tt_optimizer_params *options =
        tt_config_values(s->goal->config, "optimizer", &tt_optimizer_table);
    int ranks = tt_cluster_ranks(study->cluster);
    tt_inform(setup->callbacks,
              "Designing a swarm for %s with %d evaluations on %d rank%s, into %s", s->goal->name,
              options->budget, ranks, ranks == 1 ? "" : "s", tt_folder_path(s->folder));
    return TT_OK;
}

static tt_status fill_rules(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const tt_draft *d = context;
    tt_csv_writer out = {.file = file};
    fputs("mechanism,kind,sentence,off\n", file);
    for (const tt_draft_rule *rule = d->rules; rule < d->rules + d->rule_count; rule++) {
        const char *cells[] = {rule->name, rule->kind, rule->sentence, rule->off};
        for (size_t i = 0; i < TT_COUNT(cells); i++)
            tt_csv_put_text(&out, cells[i]);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

/* The search starts from the draft's own values. */
static tt_status fill_start(const void *context, FILE *file, tt_error *error)
{
    const tt_experiment *swarm = context;
    tt_csv_writer out = {.file = file};
    for (int row = 0; row < 2; row++) {
        for (size_t i = 0; i < tt_space_count(swarm->space); i++) {
            char value[TT_TEXT_MAX];
            const char *key = tt_space_gene(swarm->space, i)->key;
            TT_TRY(tt_config_get(swarm->config, key, value, error));
            tt_csv_put_text(&out, row ? value : key);
        }
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status store_draft(tt_study *study, size_t spent, size_t left, tt_error *error)
{
    designing *s = study->state;
    tt_draft *d = &s->draft;
    const char *folder = tt_folder_path(s->folder);
    for (size_t i = 0; i < d->range_count; i++)
        tt_draft_set(d, tt_draft_text(d, "search.%s", d->ranges[i].key), d->ranges[i].value);
    tt_draft_set(d, "optimizer.budget", tt_draft_text(d, "%zu", left));
    tt_draft_set(d, "optimizer.start", TT_STORED_STARTS);
    tt_experiment *swarm = NULL;
    TT_TRY(tt_directory_make(folder, "inputs", error));
    TT_TRY(tt_draft_apply(d, s->goal, &swarm, error));
    tt_status status = tt_file_replace(folder, TT_STORED_STARTS, fill_start, swarm, error);
    if (status == TT_OK)
        status = tt_folder_store_experiment(s->folder, swarm, error);
    tt_experiment_destroy(swarm);
    TT_TRY(status);
    TT_TRY(tt_file_replace(folder, TT_RULES_FILE, fill_rules, d, error));
    TT_TRY(tt_note_set_number(s->folder, "drafted", (double)spent, error));
    return tt_folder_save(s->folder, study->cluster, error);
}

static tt_status draft_with(tt_study *study, tt_tryouts *tryouts, tt_error *error)
{
    designing *s = study->state;
    const tt_problem *problem = tryouts->problem;
    size_t budget = (size_t)problem->options->budget;
    double height = tt_note_number(s->folder, "beacon_height");
    tt_design_brief brief = {.goal = s->goal,
                             .folder = s->folder,
                             .tryouts = tryouts,
                             .budget = budget / problem->scenario_count,
                             .beacon_height = isnan(height) ? INFINITY : height,
                             .any_sense = strcmp(tt_folder_get(s->folder, "senses"), "any") == 0,
                             .free_steps = strcmp(tt_folder_get(s->folder, "steps"), "free") == 0};
    TT_TRY(tt_note_int(s->folder, "beacons", 0, TT_MAX_BEACONS, &brief.beacons, error));
    bool shape = strcmp(tt_folder_get(s->folder, "method"), "shape") == 0;
    tt_cluster_limit_time(study->cluster, problem->options->wall_time);
    tryouts->title = "drafting";
    TT_TRY((shape ? tt_design_from_shape : tt_design_from_goal)(&brief, &s->draft, error));
    size_t left = budget - TT_MIN(tryouts->rows, budget);
    if (s->draft.most_tuning)
        left = TT_MIN(left, s->draft.most_tuning * problem->scenario_count);
    left = TT_MAX(left, LEAST_TUNING * problem->scenario_count);
    return store_draft(study, tryouts->rows, left, error);
}

static tt_status draft(tt_study *study, tt_error *error)
{
    designing *s = study->state;
    tt_problem *problem = NULL;
    tt_tryouts tryouts;
    TT_TRY(tt_experiment_problem(s->goal, &problem, error));
    tt_status status =
        tt_tryouts_open(study->cluster, s->folder, TT_TRYOUTS_FILE, problem, &tryouts, error);
    if (status == TT_OK)
        status = draft_with(study, &tryouts, error);
    if (status == TT_OK)
        status = tt_journal_finish(tryouts.journal, error);
    tt_tryouts_close(&tryouts);
    tt_problem_destroy(problem);
    return status;
}

static bool is_drafted(const designing *s)
{
    return tt_folder_get(s->folder, "drafted")[0] != '\0';
}

/* The rules stay, and their tuning gets the runs that are added. */
static tt_status raise_budget(tt_study *study, int budget, tt_error *error)
{
    static const char *const outdated[] = {TT_ABLATIONS_FILE ".waiting", TT_ABLATIONS_FILE,
                                           "mechanisms.csv", "beacons.csv"};
    designing *s = study->state;
    if (!is_drafted(s))
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no rules yet; resume it without --budget first",
                       tt_folder_path(s->folder));
    int spent = 0;
    TT_TRY(tt_note_int(s->folder, "drafted", 0, INT_MAX, &spent, error));
    double now = spent + tt_note_number(s->folder, "budget");
    if (budget < now)
        return TT_FAIL(error, TT_BAD_INPUT, "the budget of %s is %.0f, and can only be raised",
                       tt_folder_path(s->folder), now);
    for (size_t i = 0; i < TT_COUNT(outdated) && budget > now; i++)
        TT_TRY(tt_file_remove(tt_folder_path(s->folder), outdated[i], error));
    return tt_tuning_open_within(study->cluster, s->folder, budget - spent, &s->tuning, error);
}

static tt_status resume(tt_study *study, const char *path, const tt_resume_def *def,
                        tt_error *error)
{
    designing *s = study->state;
    if (def->repeats)
        return TT_FAIL(error, TT_BAD_INPUT, "--repeats is for a comparison, and %s holds a design",
                       path);
    TT_TRY(tt_folder_open(tt_cluster_setup(study->cluster), path, &s->folder, error));
    study->folder = s->folder;
    study->no_report |= strcmp(tt_folder_get(s->folder, "report"), "no") == 0 &&
                        strcmp(tt_folder_get(s->folder, "state"), "finished") != 0;
    TT_TRY(load_goal(s, error));
    if (!is_drafted(s))
        TT_TRY(tt_experiment_check_versions(s->goal, error));
    return def->budget ? raise_budget(study, def->budget, error) : TT_OK;
}

static tt_status work(tt_study *study, tt_error *error)
{
    designing *s = study->state;
    if (!is_drafted(s))
        TT_TRY(draft(study, error));
    if (!s->tuning)
        TT_TRY(tt_tuning_open_within(study->cluster, s->folder, 0, &s->tuning, error));
    tt_status status = tt_tunings_run(study->cluster, &s->tuning, 1, error);
    if ((status != TT_OK && status != TT_STOPPED) || !tt_tuning_has_answer(s->tuning))
        return status;
    study->answer = "best.csv";
    TT_TRY(tt_design_write_answer(s->folder, s->tuning->experiment, error));
    TT_TRY(status);
    TT_TRY(tt_folder_set(s->folder, "state", "unfinished", error));
    TT_TRY(tt_folder_save(s->folder, study->cluster, error));
    return tt_design_assess(study->cluster, s->folder, s->goal, s->tuning->experiment, error);
}

static tt_status conclude(tt_study *study, tt_error *error)
{
    return tt_note_ending(study->folder, study->cluster, work(study, error), error);
}

static void clear(void *state)
{
    designing *s = state;
    tt_tuning_destroy(s->tuning);
    tt_experiment_destroy(s->goal);
    tt_arena_free(&s->draft.scratch.arena);
    tt_folder_close(s->folder);
}

static const char *answer_of(const tt_folder *folder)
{
    (void)folder;
    return "best.csv";
}

/* The rules were chosen by runs that no longer hold, so the design starts again from its goal. */
static tt_status inherit(const tt_legacy *legacy, tt_folder *folder, tt_experiment **experiment,
                         tt_error *error)
{
    static const char *const of_the_draft[] = {"drafted", "beacons_used", "budget"};
    char path[TT_PATH_MAX];
    tt_experiment_destroy(*experiment);
    *experiment = NULL;
    TT_TRY(tt_path_join(tt_folder_path(legacy->earlier), TT_GOAL_FILE, path, error));
    TT_TRY(tt_experiment_load(path, NULL, experiment, error));
    if (legacy->budget)
        TT_TRY(tt_experiment_set_int(experiment, "optimizer.budget", legacy->budget, "--budget",
                                     error));
    for (size_t i = 0; i < TT_COUNT(of_the_draft); i++)
        TT_TRY(tt_folder_set(folder, of_the_draft[i], "", error));
    return tt_file_replace(tt_folder_path(folder), TT_GOAL_FILE, fill_goal, *experiment, error);
}

static const tt_renewal renewal = {.parts = TT_PARTS_ALL, .answer = answer_of, .inherit = inherit};

const tt_study_kind tt_study_design = {
    .name = "design",
    .state_size = sizeof(designing),
    .start = start,
    .resume = resume,
    .conclude = conclude,
    .clear = clear,
    .renewal = &renewal,
};

tt_status tt_design_create(tt_cluster *cluster, const tt_design_def *def, tt_study **study,
                           tt_error *error)
{
    return tt_study_start(&tt_study_design, cluster, def, study, error);
}

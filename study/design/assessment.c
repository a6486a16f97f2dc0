/* What each part of a finished design is worth: its mechanisms, and the number of its beacons. */
#include <string.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/statistics.h"
#include "study/columns.h"
#include "study/design/answer.h"
#include "termitune/common/maths.h"

enum { ABLATION_SEEDS = 10, LADDER_SEEDS = 5 };

static const char *const groups[][2] = {{TT_ALL_TEMPLATES, TT_RULE_TEMPLATE},
                                        {TT_ALL_SELF, TT_RULE_SELF}};

/* A changed design, and its runs on the first of the validation's seeds. */
typedef struct variant {
    const char *name, *kind, *sentence;
    tt_tryout *runs;
} variant;

typedef struct assessment {
    tt_answer *answer;
    tt_tryouts tryouts;
    uint32_t shared;
    size_t seeds, count;
    variant variants[TT_DRAFT_RULES + 3];
} assessment;

static tt_status run_variant(assessment *s, variant it, uint32_t experiment, const tt_draft *d,
                             tt_error *error)
{
    if (s->count == TT_COUNT(s->variants) ||
        !(it.runs = tt_scratch_take(&s->answer->scratch, s->seeds, sizeof *it.runs)))
        return TT_FAIL_MEMORY(error);
    for (size_t k = 0; k < s->seeds; k++)
        it.runs[k] = (tt_tryout){experiment, d->settings, d->count,
                                 TT_VALIDATION_SEEDS + 1 + (uint32_t)k, .stage = it.name};
    s->variants[s->count++] = it;
    return tt_tryouts_run(&s->tryouts, it.runs, s->seeds, error);
}

static tt_status run_without(assessment *s, variant it, const char *off, tt_error *error)
{
    tt_draft *d = tt_scratch_take(&s->answer->scratch, 1, sizeof *d);
    if (!d)
        return TT_FAIL_MEMORY(error);
    *d = *s->answer->values;
    tt_draft_read_line(d, off);
    tt_status status = run_variant(s, it, s->shared, d, error);
    tt_arena_free(&d->scratch.arena);
    return status;
}

static tt_estimate estimate(const assessment *s, const variant *it, const variant *from, bool iou)
{
    double values[ABLATION_SEEDS];
    for (size_t k = 0; k < s->seeds; k++)
        values[k] =
            iou ? it->runs[k].iou : it->runs[k].fitness - (from ? from->runs[k].fitness : 0);
    return tt_estimate_mean(values, s->seeds);
}

/* The runs that failed or broke a limit. */
static int count_flawed(const assessment *s, const variant *it)
{
    int count = 0;
    for (size_t k = 0; k < s->seeds; k++)
        count += it->runs[k].merit != it->runs[k].fitness;
    return count;
}

static void put_estimate(tt_csv_writer *out, tt_estimate estimate)
{
    tt_csv_put_number(out, estimate.value);
    tt_csv_put_number(out, estimate.low);
    tt_csv_put_number(out, estimate.high);
}

static tt_status fill_mechanisms(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const assessment *s = context;
    tt_csv_writer out = {.file = file};
    fputs("mechanism,kind,seeds,fitness_with,fitness_without,adds,adds_low,adds_high,"
          "flawed_with,flawed_without,rule\n",
          file);
    for (const variant *it = s->variants + 1; it < s->variants + s->count; it++) {
        tt_csv_put_text(&out, it->name);
        tt_csv_put_text(&out, it->kind);
        tt_csv_put_integer(&out, (long long)s->seeds);
        tt_csv_put_number(&out, estimate(s, s->variants, NULL, false).value);
        tt_csv_put_number(&out, estimate(s, it, NULL, false).value);
        put_estimate(&out, estimate(s, s->variants, it, false));
        tt_csv_put_integer(&out, count_flawed(s, s->variants));
        tt_csv_put_integer(&out, count_flawed(s, it));
        tt_csv_put_text(&out, it->sentence);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status assess_mechanisms(assessment *s, tt_error *error)
{
    tt_answer *a = s->answer;
    TT_TRY(run_without(s, (variant){.name = "as designed"}, "", error));
    for (size_t i = 0; i < tt_csv_rows(a->rules); i++) {
        const char *off = tt_cell_text(a->rules, i, "off");
        variant it = {tt_cell_text(a->rules, i, "mechanism"), tt_cell_text(a->rules, i, "kind"),
                      a->sentences[i], NULL};
        if (off[0])
            TT_TRY(run_without(s, it, off, error));
    }
    for (size_t g = 0; g < TT_COUNT(groups); g++) {
        const char *off = "";
        for (size_t i = 0; i < tt_csv_rows(a->rules); i++)
            if (strcmp(tt_cell_text(a->rules, i, "kind"), groups[g][1]) == 0)
                off = tt_scratch_text(&a->scratch, "%s; %s", off, tt_cell_text(a->rules, i, "off"));
        if (off[0])
            TT_TRY(run_without(s, (variant){groups[g][0], "group", "", NULL}, off, error));
    }
    return tt_file_replace(tt_folder_path(a->folder), "mechanisms.csv", fill_mechanisms, s, error);
}

static tt_status fill_beacons(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const assessment *s = context;
    tt_csv_writer out = {.file = file};
    fputs("beacons,iou,iou_low,iou_high,fitness,template_iou,seeds\n", file);
    for (size_t i = 0; i < s->count; i++) {
        tt_csv_put_text(&out, tt_cell_text(s->answer->templates, i, "beacons"));
        put_estimate(&out, tt_estimate_within(estimate(s, &s->variants[i], NULL, true), 0, 1));
        tt_csv_put_number(&out, estimate(s, &s->variants[i], NULL, false).value);
        tt_csv_put_text(&out, tt_cell_text(s->answer->templates, i, "template_iou"));
        tt_csv_put_integer(&out, (long long)s->seeds);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

/* Another template, with the steps and the behaviour that were found for the chosen one. */
static tt_status run_template(assessment *s, const tt_experiment *goal, size_t row, tt_draft *d,
                              tt_error *error)
{
    tt_answer *a = s->answer;
    char steps[TT_TEXT_MAX];
    tt_experiment *swarm = NULL;
    uint32_t shared = 0;
    tt_draft_read_line(d, tt_cell_text(a->templates, row, "settings"));
    TT_TRY(tt_config_get(a->config, "world.steps", steps, error));
    TT_TRY(tt_draft_apply(d, goal, &swarm, error));
    d->count = 0;
    tt_draft_set(d, "world.steps", steps);
    for (const tt_override *value = a->values->settings;
         value < a->values->settings + a->values->count; value++)
        if (strcmp(value->key, TT_QUARRY_KEY) != 0 &&
            tt_config_find(swarm->config, value->key, &(tt_slot){0}, error) == TT_OK)
            tt_draft_set(d, value->key, value->value);
    tt_status status = tt_cluster_share(s->tryouts.cluster, swarm, &shared, error);
    tt_experiment_destroy(swarm);
    TT_TRY(status);
    const char *name = tt_draft_text(d, "%s beacons", tt_cell_text(a->templates, row, "beacons"));
    return run_variant(s, (variant){.name = name}, shared, d, error);
}

static tt_status assess_beacons(assessment *s, const tt_experiment *goal, tt_error *error)
{
    tt_answer *a = s->answer;
    s->count = 0;
    s->seeds = TT_MIN(s->seeds, LADDER_SEEDS);
    for (size_t row = 0; row < tt_csv_rows(a->templates); row++) {
        tt_draft *d = tt_scratch_take(&a->scratch, 1, sizeof *d);
        if (!d)
            return TT_FAIL_MEMORY(error);
        tt_status status = run_template(s, goal, row, d, error);
        tt_arena_free(&d->scratch.arena);
        TT_TRY(status);
    }
    return tt_file_replace(tt_folder_path(a->folder), "beacons.csv", fill_beacons, s, error);
}

static tt_status assess(assessment *s, tt_cluster *cluster, const tt_problem *problem,
                        const tt_experiment *goal, tt_error *error)
{
    tt_answer *a = s->answer;
    TT_TRY(tt_answer_read(a, error));
    if (tt_folder_get(a->folder, "beacons_used")[0])
        TT_TRY(tt_answer_read_table(a, TT_TEMPLATES_FILE, &a->templates, error));
    TT_TRY(tt_cluster_share(cluster, a->swarm, &s->shared, error));
    TT_TRY(tt_tryouts_open(cluster, a->folder, TT_ABLATIONS_FILE, problem, &s->tryouts, error));
    s->seeds = (size_t)TT_MIN(problem->options->validation, ABLATION_SEEDS);
    s->tryouts.title = "what each part adds";
    s->tryouts.total = problem->scenario_count * ((tt_csv_rows(a->rules) + 2) * s->seeds +
                                                  tt_table_rows(a->templates) * LADDER_SEEDS);
    TT_TRY(assess_mechanisms(s, error));
    if (a->templates)
        TT_TRY(assess_beacons(s, goal, error));
    return tt_journal_finish(s->tryouts.journal, error);
}

tt_status tt_design_assess(tt_cluster *cluster, const tt_folder *folder, const tt_experiment *goal,
                           const tt_experiment *swarm, tt_error *error)
{
    tt_answer a = {.folder = folder, .swarm = swarm};
    assessment s = {.answer = &a};
    tt_problem *problem = NULL;
    TT_TRY(tt_experiment_problem(swarm, &problem, error));
    tt_status status = assess(&s, cluster, problem, goal, error);
    tt_tryouts_close(&s.tryouts);
    tt_problem_destroy(problem);
    return tt_answer_release(&a, status, error);
}

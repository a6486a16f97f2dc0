/* What follows the search of a design: its answer in words, and what each part of it is worth. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/statistics.h"
#include "study/columns.h"
#include "study/design/brief.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { ABLATION_SEEDS = 10, LADDER_SEEDS = 5, COMMENT_WIDTH = 98 };

/* The rows of mechanisms.csv that take away every rule of one kind. */
static const char *const groups[][2] = {{"all templates", TT_RULE_TEMPLATE},
                                        {"all self-organisation", TT_RULE_SELF}};

typedef struct answer {
    const tt_folder *folder;
    const tt_experiment *swarm;
    tt_csv *rules, *best, *templates;
    tt_config *config; /* with the values found */
    tt_draft *values;  /* those values */
    const char **sentences;
    tt_scratch scratch;
} answer;

static tt_status read_table(const answer *a, const char *name, tt_csv **csv, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(a->folder), name, path, error));
    return tt_csv_read(path, csv, error);
}

/* For the text between braces. */
static const char *spell_value(answer *a, const char *field, int length)
{
    bool chooses = field[0] == '?';
    char key[TT_KEY_MAX], text[TT_TEXT_MAX] = "?";
    snprintf(key, sizeof key, "%.*s", (int)strcspn(field + chooses, ":}"), field + chooses);
    double value = 0;
    tt_error ignored;
    if (tt_config_get(a->config, key, text, &ignored) != TT_OK || !tt_number_parse(text, &value))
        return tt_scratch_text(&a->scratch, "%s", text);
    const char *words = memchr(field, ':', (size_t)length);
    if (chooses && words) {
        words += value < 0 ? 1 + strcspn(words + 1, ":}") : 0;
        return tt_scratch_text(&a->scratch, "%.*s", (int)strcspn(words + 1, ":}"), words + 1);
    }
    /* A sentence says the direction in words. */
    return tt_scratch_text(&a->scratch, fabs(value) >= 100 ? "%.0f" : "%.2g",
                           strstr(key, "_lowest") || strstr(key, "_highest") ? value : fabs(value));
}

static const char *spell_sentence(answer *a, const char *pattern)
{
    const char *text = "";
    for (const char *open; (open = strchr(pattern, '{')) && strchr(open, '}');) {
        int length = (int)strcspn(open + 1, "}");
        text = tt_scratch_text(&a->scratch, "%s%.*s%s", text, (int)(open - pattern), pattern,
                               spell_value(a, open + 1, length));
        pattern = open + length + 2;
    }
    return tt_scratch_text(&a->scratch, "%s%s", text, pattern);
}

static tt_status read_answer(answer *a, tt_error *error)
{
    TT_TRY(read_table(a, TT_RULES_FILE, &a->rules, error));
    TT_TRY(read_table(a, "best.csv", &a->best, error));
    a->values = tt_scratch_take(&a->scratch, 1, sizeof *a->values);
    a->sentences = tt_scratch_take(&a->scratch, tt_csv_rows(a->rules) + 1, sizeof *a->sentences);
    if (!a->values || !a->sentences)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; tt_csv_rows(a->best) > 0 && i < tt_csv_columns(a->best); i++)
        if (tt_csv_text(a->best, 0, i)[0])
            tt_draft_set(a->values, tt_csv_name(a->best, i), tt_csv_text(a->best, 0, i));
    TT_TRY(tt_experiment_configure(a->swarm, a->values->settings, a->values->count, &a->config,
                                   error));
    for (size_t i = 0; i < tt_csv_rows(a->rules); i++)
        a->sentences[i] = spell_sentence(a, tt_cell_text(a->rules, i, "sentence"));
    return TT_OK;
}

static tt_status release(answer *a, tt_status status, tt_error *error)
{
    tt_csv_destroy(a->rules);
    tt_csv_destroy(a->best);
    tt_csv_destroy(a->templates);
    tt_config_destroy(a->config);
    tt_error cause;
    return tt_scratch_release(&a->scratch, status == TT_OK ? error : &cause) ?: status;
}

static tt_status fill_rules(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const answer *a = context;
    for (const char **sentence = a->sentences; *sentence; sentence++)
        fprintf(file, "%s\n", *sentence);
    return TT_OK;
}

/* A rule's name stands beside each key that switches it off. */
static const char *remark_on(const void *context, const char *key)
{
    const answer *a = context;
    for (size_t i = 0; i < tt_csv_rows(a->rules); i++) {
        const char *off = tt_cell_text(a->rules, i, "off"), *found = strstr(off, key);
        if (found && found[strlen(key)] == '=')
            return tt_cell_text(a->rules, i, "mechanism");
    }
    return NULL;
}

static void put_comment(FILE *file, const char *text)
{
    for (const char *lead = "-"; *text; lead = " ") {
        int length = (int)strnlen(text, COMMENT_WIDTH - 2);
        while (text[length] && text[length] != ' ' && memchr(text, ' ', (size_t)length))
            length--;
        fprintf(file, "# %s %.*s\n", lead, length, text);
        text += length + (text[length] == ' ');
    }
}

static tt_status fill_best(const void *context, FILE *file, tt_error *error)
{
    const answer *a = context;
    fputs("# A swarm from `termitune design`. Its rules:\n", file);
    for (const char **sentence = a->sentences; *sentence; sentence++)
        put_comment(file, *sentence);
    fputs("# [search] has the ranges in which it was tuned.\n\n", file);
    /* The file then stands alone, but for its inputs. */
    tt_draft_set(a->values, "optimizer.start", "");
    tt_write_options options = {.overrides = a->values->settings,
                                .override_count = a->values->count,
                                .stored = true,
                                .brief = true,
                                .remark = remark_on,
                                .context = a};
    return tt_experiment_write(a->swarm, &options, file, error);
}

tt_status tt_design_write_answer(const tt_folder *folder, const tt_experiment *swarm,
                                 tt_error *error)
{
    answer a = {.folder = folder, .swarm = swarm};
    tt_status status = read_answer(&a, error);
    if (status == TT_OK)
        status = tt_file_replace(tt_folder_path(folder), "rules.txt", fill_rules, &a, error);
    if (status == TT_OK)
        status = tt_file_replace(tt_folder_path(folder), "best.ini", fill_best, &a, error);
    return release(&a, status, error);
}

/* A changed design, and its runs on the first of the validation's seeds. */
typedef struct variant {
    const char *name, *kind, *sentence;
    tt_tryout *runs;
} variant;

typedef struct assessment {
    answer *answer;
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
    fputs("mechanism,kind,seeds,fitness_with,fitness_without,adds,adds_low,adds_high,rule\n", file);
    for (const variant *it = s->variants + 1; it < s->variants + s->count; it++) {
        tt_csv_put_text(&out, it->name);
        tt_csv_put_text(&out, it->kind);
        tt_csv_put_integer(&out, (long long)s->seeds);
        tt_csv_put_number(&out, estimate(s, s->variants, NULL, false).value);
        tt_csv_put_number(&out, estimate(s, it, NULL, false).value);
        put_estimate(&out, estimate(s, s->variants, it, false));
        tt_csv_put_text(&out, it->sentence);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status assess_mechanisms(assessment *s, tt_error *error)
{
    answer *a = s->answer;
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
    answer *a = s->answer;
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
        if (tt_config_find(swarm->config, value->key, &(tt_slot){0}, error) == TT_OK)
            tt_draft_set(d, value->key, value->value);
    tt_status status = tt_cluster_share(s->tryouts.cluster, swarm, &shared, error);
    tt_experiment_destroy(swarm);
    TT_TRY(status);
    const char *name = tt_draft_text(d, "%s beacons", tt_cell_text(a->templates, row, "beacons"));
    return run_variant(s, (variant){.name = name}, shared, d, error);
}

static tt_status assess_beacons(assessment *s, const tt_experiment *goal, tt_error *error)
{
    answer *a = s->answer;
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
    answer *a = s->answer;
    TT_TRY(read_answer(a, error));
    if (tt_folder_get(a->folder, "beacons_used")[0])
        TT_TRY(read_table(a, TT_TEMPLATES_FILE, &a->templates, error));
    TT_TRY(tt_cluster_share(cluster, a->swarm, &s->shared, error));
    TT_TRY(tt_tryouts_open(cluster, a->folder, TT_ABLATIONS_FILE, problem, &s->tryouts, error));
    s->seeds = (size_t)TT_MIN(problem->options->validation, ABLATION_SEEDS);
    s->tryouts.title = "what each part adds";
    s->tryouts.total = problem->scenario_count * ((tt_csv_rows(a->rules) + 2) * s->seeds +
                                                  tt_table_rows(a->templates) * LADDER_SEEDS);
    TT_TRY(assess_mechanisms(s, error));
    return a->templates ? assess_beacons(s, goal, error) : TT_OK;
}

tt_status tt_design_assess(tt_cluster *cluster, const tt_folder *folder, const tt_experiment *goal,
                           const tt_experiment *swarm, tt_error *error)
{
    answer a = {.folder = folder, .swarm = swarm};
    assessment s = {.answer = &a};
    tt_problem *problem = NULL;
    TT_TRY(tt_experiment_problem(swarm, &problem, error));
    tt_status status = assess(&s, cluster, problem, goal, error);
    tt_tryouts_close(&s.tryouts);
    tt_problem_destroy(problem);
    return release(&a, status, error);
}

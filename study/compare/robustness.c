/* The tests run repeat after repeat, so that more repeats only add rows to the journal. */
#include "study/compare/robustness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "study/columns.h"
#include "study/compare/comparison.h"
#include "study/compare/conditions.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/common/random.h"

const char *const tt_test_names[TT_TEST_KINDS] = {"common", "random", "perturbed", "condition"};
const int tt_perturbations[TT_PERTURBATIONS] = {1, 2, 5, 10, 20, 50};

/* A share needs more runs than a mean does. */
enum { RANDOM_LEVELS = 5 };

static const char *const label_names[] = {"experiment", "repeat",   "test",  "level",
                                          "seed",       "scenario", "values"};
enum { EXPERIMENT, REPEAT, TEST, LEVEL, SEED, SCENARIO, VALUES };

typedef struct place {
    size_t arm, scenario, level, run;
    int repeat;
    tt_test test;
} place;

typedef struct tester {
    const tt_comparison *comparison;
    uint32_t numbers[TT_ARMS_MAX];
    tt_csv *best; /* of the search whose jobs are being described */
    tt_assignment *assignment;
    char labels[VALUES][TT_NUMBER_MAX];
    char *values;
    /* The journal's numbers: the fitness, and each measurement that any experiment limits. */
    const char *columns[1 + TT_ARMS_MAX * TT_LIMITS_MAX];
    size_t column_count;
    tt_producer jobs;
} tester;

static size_t runs_a_level(const tt_comparison *comparison, tt_test test)
{
    if (test != TT_TEST_COMMON)
        return (size_t)comparison->robustness;
    return comparison->test_count ? (size_t)comparison->arms[0].problem->options->validation : 0;
}

static size_t runs_of(const tt_comparison *comparison, tt_test test)
{
    size_t levels[] = {1, RANDOM_LEVELS, TT_PERTURBATIONS, comparison->condition_count};
    return levels[test] * runs_a_level(comparison, test);
}

static size_t jobs_of_search(const tt_comparison *comparison, size_t arm)
{
    size_t runs = 0;
    for (int test = 0; test < TT_TEST_KINDS; test++)
        runs += runs_of(comparison, (tt_test)test);
    return runs * comparison->arms[arm].problem->scenario_count;
}

static size_t jobs_of_repeat(const tt_comparison *comparison)
{
    size_t jobs = 0;
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        jobs += jobs_of_search(comparison, arm);
    return jobs;
}

static place locate(const tt_comparison *comparison, size_t index, bool *opens_search)
{
    size_t jobs = TT_MAX(jobs_of_repeat(comparison), 1);
    place place = {.repeat = (int)(index / jobs) + 1};
    for (index %= jobs; index >= jobs_of_search(comparison, place.arm); place.arm++)
        index -= jobs_of_search(comparison, place.arm);
    *opens_search = index == 0;
    size_t scenarios = comparison->arms[place.arm].problem->scenario_count;
    place.scenario = index % scenarios;
    for (index /= scenarios; index >= runs_of(comparison, place.test); place.test++)
        index -= runs_of(comparison, place.test);
    size_t runs = TT_MAX(runs_a_level(comparison, place.test), 1);
    place.level = index / runs;
    place.run = index % runs;
    return place;
}

static tt_status read_best(tester *tester, const place *place, tt_error *error)
{
    char folder[TT_PATH_MAX];
    char path[TT_PATH_MAX];
    tt_csv_destroy(tester->best);
    tester->best = NULL;
    TT_TRY(tt_comparison_path(tester->comparison, place->arm, place->repeat, folder, error));
    TT_TRY(tt_path_join(folder, "best.csv", path, error));
    return tt_csv_read(path, &tester->best, error);
}

static tt_status assign_random(tester *tester, const tt_space *space, tt_random *random,
                               tt_error *error)
{
    double point[TT_GENES_MAX];
    char text[TT_GENE_TEXT_MAX];
    for (size_t i = 0; i < tt_space_count(space); i++)
        point[i] = tt_random_uniform(random);
    for (size_t i = 0; i < tt_space_count(space); i++)
        TT_TRY(tt_assign(tester->assignment, tt_space_gene(space, i)->key,
                         tt_space_decode(space, point, i, text), error));
    return TT_OK;
}

/* A gene that does not count has an empty cell, and takes the middle of its range. */
static tt_status assign_best(tester *tester, const tt_space *space, tt_error *error)
{
    const char *texts[TT_GENES_MAX];
    double point[TT_GENES_MAX];
    char middle[TT_GENE_TEXT_MAX];
    for (size_t i = 0; i < tt_space_count(space); i++)
        texts[i] = tt_cell_text(tester->best, 0, tt_space_gene(space, i)->key);
    TT_TRY(tt_space_encode(space, texts, point, error));
    for (size_t i = 0; i < tt_space_count(space); i++)
        TT_TRY(tt_assign(tester->assignment, tt_space_gene(space, i)->key,
                         *texts[i] ? texts[i] : tt_space_decode(space, point, i, middle), error));
    return TT_OK;
}

/* Every number goes up or down by the share, and an ordered pair stays in order. Another program's
 * limits are unknown, so its values stay within the searched ranges. */
static tt_status perturb(tester *tester, const tt_experiment *experiment, double share,
                         tt_random *random, tt_error *error)
{
    const tt_space *space = experiment->space;
    double values[TT_GENES_MAX] = {0};
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        double factor = tt_random_below(random, 2) ? 1 + share : 1 - share;
        values[i] = gene->choices ? NAN : factor * tt_cell_number(tester->best, 0, gene->key);
        if (experiment->external && !isnan(values[i]))
            values[i] = TT_CLAMP(values[i], gene->least, gene->most);
    }
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        if (gene->base >= 0 && gene->low >= 1 && values[i] < values[gene->base])
            values[i] = values[gene->base];
        if (!isnan(values[i]))
            TT_TRY(tt_assign_number(tester->assignment, experiment, gene->key, values[i], error));
    }
    return TT_OK;
}

/* What --test sets is in the experiment already, but must also win over genes and scenarios. */
static tt_status assign_tests(tester *tester, tt_error *error)
{
    for (size_t i = 0; i < tester->comparison->test_count; i++) {
        char key[TT_KEY_MAX];
        const char *value = NULL;
        TT_TRY(tt_setting_split(tester->comparison->tests[i], key, &value, error));
        const char *name = strncmp(key, "values.", strlen("values.")) ? key : strchr(key, '.') + 1;
        if (tt_assigned(tester->assignment, name))
            TT_TRY(tt_assign(tester->assignment, name, value, error));
    }
    return TT_OK;
}

static tt_status assign(tester *tester, const place *place, tt_error *error)
{
    const tt_comparison *comparison = tester->comparison;
    const tt_arm *arm = &comparison->arms[place->arm];
    size_t draw = (place->run * TT_PERTURBATIONS + place->level) * TT_TEST_KINDS + place->test;
    tt_random random = tt_random_make((uint32_t)comparison->seed, TT_PURPOSE('r', 'o', 'b', 'u'),
                                      (uint32_t)((size_t)place->repeat * TT_ARMS_MAX + place->arm),
                                      (uint32_t)draw);
    tester->assignment->count = 0;
    if (place->test == TT_TEST_RANDOM)
        TT_TRY(assign_random(tester, arm->tested->space, &random, error));
    else
        TT_TRY(assign_best(tester, arm->tested->space, error));
    if (place->test == TT_TEST_PERTURBED)
        TT_TRY(
            perturb(tester, arm->tested, tt_perturbations[place->level] / 100.0, &random, error));
    TT_TRY(
        tt_assign_scenario(tester->assignment, &arm->problem->scenarios[place->scenario], error));
    TT_TRY(assign_tests(tester, error));
    if (place->test == TT_TEST_CONDITION)
        TT_TRY(tt_condition_apply(comparison->conditions[place->level], arm->tested,
                                  tester->assignment, error));
    return TT_OK;
}

static tt_status list_values(tester *tester, tt_error *error)
{
    free(tester->values);
    tester->values = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&tester->values, &size);
    if (!out)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < tester->assignment->count; i++)
        fprintf(out, "%s%s=%s", i ? " " : "", tester->assignment->keys[i],
                tester->assignment->values[i]);
    return fclose(out) == 0 ? TT_OK : TT_FAIL_MEMORY(error);
}

/* Each repeat takes seeds of its own, so that the repeats stay independent; all experiments and
 * levels share them. */
static uint32_t seed_of(const tt_comparison *comparison, const place *place)
{
    size_t skipped = (size_t)(place->repeat - 1) * (size_t)comparison->robustness;
    return (uint32_t)(TT_VALIDATION_SEEDS + 1 + place->run +
                      (place->test == TT_TEST_COMMON ? 0 : skipped));
}

static tt_status describe(void *context, size_t index, tt_job *job, const char **labels,
                          tt_error *error)
{
    tester *tester = context;
    const tt_comparison *comparison = tester->comparison;
    bool opens_search = false;
    place place = locate(comparison, index, &opens_search);
    if (opens_search)
        TT_TRY(read_best(tester, &place, error));
    TT_TRY(assign(tester, &place, error));
    TT_TRY(list_values(tester, error));
    tt_assignment_job(tester->assignment, tester->numbers[place.arm], seed_of(comparison, &place),
                      job);

    snprintf(tester->labels[REPEAT], TT_NUMBER_MAX, "%d", place.repeat);
    snprintf(tester->labels[SEED], TT_NUMBER_MAX, "%u", job->seed);
    tester->labels[LEVEL][0] = '\0';
    if (place.test == TT_TEST_PERTURBED)
        snprintf(tester->labels[LEVEL], TT_NUMBER_MAX, "%d", tt_perturbations[place.level]);
    labels[EXPERIMENT] = comparison->arms[place.arm].label;
    labels[REPEAT] = tester->labels[REPEAT];
    labels[TEST] = tt_test_names[place.test];
    labels[LEVEL] = place.test == TT_TEST_CONDITION ? comparison->conditions[place.level]
                                                    : tester->labels[LEVEL];
    labels[SEED] = tester->labels[SEED];
    labels[SCENARIO] = comparison->arms[place.arm].problem->scenarios[place.scenario].name;
    labels[VALUES] = tester->values;
    return TT_OK;
}

static tt_status write_header(const void *context, FILE *file, tt_error *error)
{
    (void)context;
    (void)error;
    fputs("experiment,repeat,test,level,seed,scenario,status,fitness,values\n", file);
    return TT_OK;
}

bool tt_robustness_has_limits(const tt_comparison *comparison, const tt_csv *table)
{
    size_t column = 0;
    for (const tt_arm *arm = comparison->arms; arm < comparison->arms + comparison->arm_count;
         arm++)
        for (size_t i = 0; i < arm->problem->limit_count; i++)
            if (!tt_csv_find(table, arm->problem->numbers[arm->problem->limits[i].number], &column))
                return false;
    return true;
}

static size_t place_among(const char *name, const char *const *names, size_t count)
{
    size_t place = 0;
    while (place < count && strcmp(names[place], name) != 0)
        place++;
    return place;
}

/* A journal of version 1.0 has only the fitness, and goes on so. */
static tt_status choose_columns(tester *tester, const char *path, tt_error *error)
{
    const tt_comparison *comparison = tester->comparison;
    tt_csv *old = NULL;
    if (access(path, F_OK) == 0)
        TT_TRY(tt_csv_read(path, &old, error));
    bool limited = !old || !tt_csv_columns(old) || tt_robustness_has_limits(comparison, old);
    tt_csv_destroy(old);
    tester->columns[tester->column_count++] = "fitness";
    for (const tt_arm *arm = comparison->arms;
         limited && arm < comparison->arms + comparison->arm_count; arm++) {
        for (size_t i = 0; i < arm->problem->limit_count; i++) {
            const char *name = arm->problem->numbers[arm->problem->limits[i].number];
            if (place_among(name, tester->columns, tester->column_count) == tester->column_count)
                tester->columns[tester->column_count++] = name;
        }
    }
    return TT_OK;
}

static tt_status next(void *context, tt_job *job, bool *given, tt_error *error)
{
    const tester *tester = context;
    return tester->jobs.next(tester->jobs.context, job, given, error);
}

/* Each experiment has its own order of numbers, so those of the journal are picked by name. */
static tt_status take(void *context, uint64_t id, const tt_result *result, tt_error *error)
{
    const tester *tester = context;
    const tt_problem *problem =
        tester->comparison->arms[locate(tester->comparison, id, &(bool){false}).arm].problem;
    double numbers[TT_COUNT(tester->columns)];
    for (size_t i = 0; i < tester->column_count; i++) {
        size_t place = place_among(tester->columns[i], (const char *const *)problem->numbers,
                                   problem->number_count);
        numbers[i] =
            place < TT_MIN(problem->number_count, result->count) ? result->numbers[place] : NAN;
    }
    tt_result picked = {result->ending, numbers, tester->column_count, result->message};
    return tester->jobs.take(tester->jobs.context, id, &picked, error);
}

static tt_status run_tests(tester *tester, tt_cluster *cluster, tt_error *error)
{
    const tt_comparison *comparison = tester->comparison;
    const char *folder = tt_folder_path(comparison->folder);
    if (jobs_of_repeat(comparison) == 0)
        return tt_file_replace(folder, "robustness.csv", write_header, NULL, error);
    for (size_t i = 0; i < comparison->arm_count; i++)
        TT_TRY(tt_cluster_share(cluster, comparison->arms[i].tested, &tester->numbers[i], error));
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(folder, "robustness.csv", path, error));
    TT_TRY(choose_columns(tester, path, error));
    tt_job_list_def def = {.journal = {.path = path,
                                       .labels = label_names,
                                       .label_count = TT_COUNT(label_names),
                                       .labels_before = VALUES,
                                       .numbers = tester->columns,
                                       .number_count = tester->column_count,
                                       .status_first = true},
                           .count = jobs_of_repeat(comparison) * (size_t)comparison->repeats,
                           .describe = describe,
                           .context = tester};
    tt_job_list *list = NULL;
    TT_TRY(tt_job_list_create(&def, &list, error));
    tester->jobs = tt_job_list_producer(list);
    tt_status status =
        tt_cluster_run_list(cluster, "robustness", list, (tt_producer){next, take, tester}, error);
    tt_job_list_destroy(list);
    return status;
}

tt_status tt_comparison_test(const tt_comparison *comparison, tt_cluster *cluster, tt_error *error)
{
    tester tester = {.comparison = comparison, .assignment = calloc(1, sizeof(tt_assignment))};
    tt_status status =
        tester.assignment ? run_tests(&tester, cluster, error) : TT_FAIL_MEMORY(error);
    tt_csv_destroy(tester.best);
    free(tester.values);
    free(tester.assignment);
    return status;
}

tt_status tt_comparison_recommendation(const tt_comparison *comparison, size_t arm, int repeat,
                                       tt_assignment *assignment, tt_error *error)
{
    tester tester = {.comparison = comparison, .assignment = assignment};
    place place = {.arm = arm, .repeat = repeat, .test = TT_TEST_COMMON};
    tt_status status = read_best(&tester, &place, error);
    if (status == TT_OK)
        status = assign(&tester, &place, error);
    tt_csv_destroy(tester.best);
    return status;
}

static tt_status try_condition(tester *tester, const tt_arm *arm, const char *condition,
                               tt_error *error)
{
    tester->assignment->count = 0;
    TT_TRY(assign_best(tester, arm->tested->space, error));
    TT_TRY(tt_condition_apply(condition, arm->tested, tester->assignment, error));
    return tt_assignment_check(tester->assignment, arm->tested, error);
}

tt_status tt_comparison_check_condition(const tt_comparison *comparison, const char *condition,
                                        tt_error *error)
{
    tester tester = {.comparison = comparison, .assignment = calloc(1, sizeof(tt_assignment))};
    tt_status status = tester.assignment ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < comparison->arm_count && status == TT_OK; i++) {
        status = try_condition(&tester, &comparison->arms[i], condition, error);
        if (status != TT_OK)
            tt_error_prefix(error, "--condition: %s: ", comparison->arms[i].file);
    }
    free(tester.assignment);
    return status;
}

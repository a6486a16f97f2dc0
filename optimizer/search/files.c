/* The files of a search besides evaluations.csv. */
#include <stdlib.h>

#include "common/csv.h"
#include "optimizer/search/search.h"
#include "optimizer/search/state.h"

tt_status tt_search_path(const tt_search *search, const char *name, char room[TT_PATH_MAX],
                         const char **path, tt_error *error)
{
    *path = search->folder[0] ? room : NULL;
    return tt_path_join(search->folder, name, room, error);
}

static tt_status describe_validation(void *context, size_t row, tt_job *job, const char **labels,
                                     tt_error *error)
{
    (void)error;
    tt_search *s = context;
    size_t scenarios = s->problem->scenario_count;
    tt_task task = {.point = s->best,
                    .seed = TT_VALIDATION_SEEDS + 1 + (uint32_t)(row / scenarios)};
    tt_row_layout_describe(s->layout, row, &task, job, NULL);
    snprintf(s->seed_text, sizeof s->seed_text, "%u", task.seed);
    labels[0] = s->seed_text;
    labels[1] = s->problem->scenarios[row % scenarios].name;
    return TT_OK;
}

static tt_status end_validation(void *context, size_t row, const tt_result *result, tt_error *error)
{
    (void)result;
    (void)error;
    tt_search *s = context;
    if (row + 1 == tt_job_list_count(s->validation))
        s->phase = TT_PHASE_FINISHED;
    return TT_OK;
}

tt_status tt_search_validate(tt_search *s, tt_error *error)
{
    static const char *const labels[] = {"seed", "scenario"};
    const tt_problem *problem = s->problem;
    tt_job_list_def def = {.journal = {.labels = labels,
                                       .label_count = 2,
                                       .labels_before = 1,
                                       .numbers = (const char *const *)problem->numbers,
                                       .number_count = problem->number_count,
                                       .first_id = tt_job_list_count(s->batch)},
                           .count = (size_t)problem->options->validation * problem->scenario_count,
                           .describe = describe_validation,
                           .done = end_validation,
                           .context = s};
    char room[TT_PATH_MAX];
    TT_TRY(tt_search_path(s, "validation.csv", room, &def.journal.path, error));
    return tt_job_list_create(&def, &s->validation, error);
}

/* Ends a row with the genes' values, or for NULL with their keys. */
static void put_genes(tt_csv_writer *out, const tt_space *space, const double *point)
{
    char text[TT_GENE_TEXT_MAX];
    for (size_t i = 0; i < tt_space_count(space); i++)
        tt_csv_put_text(out,
                        point ? tt_gene_cell(space, point, i, text) : tt_space_gene(space, i)->key);
    tt_csv_end_row(out);
}

typedef struct recommendation {
    const tt_space *space;
    const double *point;
} recommendation;

static tt_status fill_best(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const recommendation *best = context;
    tt_csv_writer out = {.file = file};
    put_genes(&out, best->space, NULL);
    put_genes(&out, best->space, best->point);
    return TT_OK;
}

static tt_status fill_generations(const void *history, FILE *file, tt_error *error)
{
    (void)error;
    tt_history_write(history, file);
    return TT_OK;
}

/* Writes one of the numbers, or its name for a header. The fitness has a column already. */
static void put_measure(tt_csv_writer *out, const tt_problem *p, size_t number, bool header,
                        double value)
{
    if (number > 0 && header)
        tt_csv_put_text(out, p->numbers[number]);
    else if (number > 0)
        tt_csv_put_number(out, value + 0.0);
}

/* Writes the header for an elite without a point. */
static void put_elite(tt_csv_writer *out, const tt_problem *p, const tt_elite *elite)
{
    bool header = !elite->point;
    bool map = p->algorithm->keeps == TT_KEEPS_MAP;
    char text[TT_NAME_MAX];
    for (int axis = 0; axis < 2 && map; axis++) {
        snprintf(text, sizeof text, "%d", elite->cell[axis]);
        tt_csv_put_text(out, header ? (axis ? "cell_y" : "cell_x") : text);
    }
    if (header)
        tt_csv_put_text(out, p->numbers[0]);
    else
        tt_csv_put_number(out, p->sign * elite->mean.fitness + 0.0);
    for (size_t i = 0; i < p->objective_count; i++)
        put_measure(out, p, p->objectives[i], header,
                    p->objective_signs[i] * elite->mean.objectives[i]);
    for (int axis = 0; axis < 2 && map; axis++)
        put_measure(out, p, p->descriptors[axis], header, elite->mean.descriptors[axis]);
    snprintf(text, sizeof text, "%zu", elite->evaluations);
    tt_csv_put_text(out, header ? "evaluations" : text);
    put_genes(out, p->space, elite->point);
}

static tt_status fill_elites(const void *context, FILE *file, tt_error *error)
{
    const tt_islands *islands = context;
    tt_elite *elites = NULL;
    size_t count = 0;
    TT_TRY(tt_islands_elites(islands, &elites, &count, error));
    tt_csv_writer out = {.file = file};
    put_elite(&out, islands->problem, &(tt_elite){0});
    for (size_t i = 0; i < count; i++)
        put_elite(&out, islands->problem, &elites[i]);
    free(elites);
    return TT_OK;
}

const double *tt_search_best(tt_search *s)
{
    if (s->phase >= TT_PHASE_VALIDATION || s->stage > 0)
        return s->best;
    return s->champion_outcome.failed ? NULL : s->champion;
}

tt_status tt_search_write(tt_search *s, tt_error *error)
{
    recommendation best = {s->problem->space, tt_search_best(s)};
    tt_keeps keeps = s->problem->algorithm->keeps;
    if (!s->folder[0] || !best.point)
        return TT_OK;
    TT_TRY(tt_file_replace(s->folder, "generations.csv", fill_generations, &s->history, error));
    if (keeps != TT_KEEPS_NOTHING)
        TT_TRY(tt_file_replace(s->folder, keeps == TT_KEEPS_MAP ? "archive.csv" : "pareto.csv",
                               fill_elites, &s->islands, error));
    return tt_file_replace(s->folder, "best.csv", fill_best, &best, error);
}

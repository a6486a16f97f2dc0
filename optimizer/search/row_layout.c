#include "optimizer/search/row_layout.h"

#include <stdio.h>
#include <stdlib.h>

#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { BEFORE = 3, AFTER = 3 };

struct tt_row_layout {
    const tt_problem *problem;
    uint32_t experiment;
    size_t genes;
    const char **names, **keys, **values;
    char (*cells)[TT_GENE_TEXT_MAX];
    char id[TT_NUMBER_MAX], generation[TT_NUMBER_MAX], seed[TT_NUMBER_MAX], island[TT_NUMBER_MAX];
};

static void name_labels(tt_row_layout *s)
{
    const char **name = s->names;
    *name++ = "id";
    *name++ = "generation";
    *name++ = "seed";
    for (size_t i = 0; i < s->genes; i++)
        *name++ = tt_space_gene(s->problem->space, i)->key;
    *name++ = "phase";
    *name++ = "island";
    *name = "scenario";
}

tt_status tt_row_layout_create(const tt_problem *problem, uint32_t experiment,
                               tt_row_layout **layout, tt_error *error)
{
    size_t genes = tt_space_count(problem->space);
    size_t most = 0;
    for (size_t i = 0; i < problem->scenario_count; i++)
        most = TT_MAX(most, problem->scenarios[i].count);
    tt_row_layout *s = *layout = malloc(sizeof *s);
    if (!s)
        return TT_FAIL_MEMORY(error);
    *s = (tt_row_layout){.problem = problem,
                         .experiment = experiment,
                         .genes = genes,
                         .names = calloc(BEFORE + genes + AFTER, sizeof *s->names),
                         .keys = calloc(genes + most + 1, sizeof *s->keys),
                         .values = calloc(genes + most + 1, sizeof *s->values),
                         .cells = calloc(genes + 1, sizeof *s->cells)};
    if (!s->names || !s->keys || !s->values || !s->cells) {
        tt_row_layout_destroy(s);
        *layout = NULL;
        return TT_FAIL_MEMORY(error);
    }
    name_labels(s);
    return TT_OK;
}

void tt_row_layout_destroy(tt_row_layout *layout)
{
    if (!layout)
        return;
    free(layout->names);
    free(layout->keys);
    free(layout->values);
    free(layout->cells);
    free(layout);
}

tt_journal_def tt_row_layout_journal(const tt_row_layout *layout, const char *path)
{
    return (tt_journal_def){.path = path,
                            .labels = layout->names,
                            .label_count = BEFORE + layout->genes + AFTER,
                            .labels_before = BEFORE,
                            .numbers = (const char *const *)layout->problem->numbers,
                            .number_count = layout->problem->number_count,
                            .status_first = true};
}

char *tt_gene_cell(const tt_space *space, const double *point, size_t gene,
                   char text[TT_GENE_TEXT_MAX])
{
    text[0] = '\0';
    return point && tt_space_active(space, point, gene) ? tt_space_decode(space, point, gene, text)
                                                        : text;
}

static const char *whole(size_t value, char text[TT_NUMBER_MAX])
{
    snprintf(text, TT_NUMBER_MAX, "%zu", value);
    return text;
}

void tt_row_layout_describe(tt_row_layout *layout, size_t row, const tt_task *task, tt_job *job,
                            const char **labels)
{
    const tt_scenario *scenario =
        &layout->problem->scenarios[row % layout->problem->scenario_count];
    /* The scenario comes first, so that its whole vector does not undo a searched part. */
    for (size_t i = 0; i < scenario->count; i++) {
        layout->keys[i] = scenario->keys[i];
        layout->values[i] = scenario->values[i];
    }
    for (size_t i = 0; i < layout->genes; i++) {
        layout->keys[scenario->count + i] = layout->names[BEFORE + i];
        layout->values[scenario->count + i] =
            task->texts ? task->texts[i]
                        : tt_gene_cell(layout->problem->space, task->point, i, layout->cells[i]);
    }
    *job = (tt_job){.id = row,
                    .experiment = layout->experiment,
                    .seed = task->seed,
                    .count = scenario->count + layout->genes,
                    .keys = layout->keys,
                    .values = layout->values};
    if (!labels)
        return;
    *labels++ = whole(row, layout->id);
    *labels++ = whole(task->generation, layout->generation);
    *labels++ = whole(task->seed, layout->seed);
    for (size_t i = 0; i < layout->genes; i++)
        *labels++ = layout->values[scenario->count + i];
    *labels++ = task->phase;
    *labels++ = whole(task->island, layout->island);
    *labels = scenario->name;
}

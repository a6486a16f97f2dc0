#include "study/evolve/inherit.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/notice.h"
#include "optimizer/search/row_layout.h"
#include "optimizer/standing.h"
#include "study/evolve/starts.h"
#include "study/notes.h"
#include "termitune/common/maths.h"

/* However little of the budget is left, there must be enough to race the inherited sets. */
enum { FEWEST_RUNS = 32 };

/* The earlier search's best sets get one in so many runs, and so do the user's own starts. */
enum { RUNS_A_START = 10 };

typedef struct ranked_run {
    size_t run;
    tt_standing standing;
} ranked_run;

typedef struct heritage {
    tt_problem *problem;
    tt_csv *best, *rows; /* NULL if the earlier folder has none */
    ranked_run *ranked;
    size_t ranked_count;
    tt_starts own;
    size_t most; /* of each sort of start */
} heritage;

static tt_status read_if_there(const tt_folder *folder, const char *name, tt_csv **csv,
                               tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(folder), name, path, error));
    return access(path, F_OK) == 0 ? tt_csv_read(path, csv, error) : TT_OK;
}

static int better_first(const void *left, const void *right, void *problem)
{
    const ranked_run *a = left, *b = right;
    int order = tt_standing_compare(problem, a->standing, b->standing);
    return order ? order : (a->run > b->run) - (a->run < b->run);
}

/* A race only repeats sets that the search has had. */
static tt_status rank_runs(heritage *h, tt_error *error)
{
    size_t scenarios = h->problem->scenario_count, phase = 0;
    size_t runs =
        h->rows && tt_csv_find(h->rows, "phase", &phase) ? tt_csv_rows(h->rows) / scenarios : 0;
    if (!(h->ranked = calloc(runs + 1, sizeof *h->ranked)))
        return TT_FAIL_MEMORY(error);
    for (size_t run = 0; run < runs; run++) {
        tt_standing standing = tt_run_standing(h->problem, h->rows, run);
        if (!standing.failures &&
            strcmp(tt_csv_text(h->rows, run * scenarios, phase), "search") == 0)
            h->ranked[h->ranked_count++] = (ranked_run){run, standing};
    }
    qsort_r(h->ranked, h->ranked_count, sizeof *h->ranked, better_first, h->problem);
    return TT_OK;
}

static void put_set(tt_csv_writer *out, const tt_space *space, const tt_csv *table, size_t row)
{
    for (size_t i = 0, column = 0; i < tt_space_count(space); i++) {
        bool has = tt_csv_find(table, tt_space_gene(space, i)->key, &column);
        tt_csv_put_text(out, has ? tt_csv_text(table, row, column) : "");
    }
    tt_csv_end_row(out);
}

static tt_status fill_starts(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const heritage *h = context;
    const tt_space *space = h->problem->space;
    size_t genes = tt_space_count(space);
    tt_csv_writer out = {.file = file};
    for (size_t i = 0; i < genes; i++)
        tt_csv_put_text(&out, tt_space_gene(space, i)->key);
    tt_csv_end_row(&out);
    if (h->best && tt_csv_rows(h->best) > 0)
        put_set(&out, space, h->best, 0);
    for (size_t i = 0; i < TT_MIN(h->ranked_count, h->most); i++)
        put_set(&out, space, h->rows, h->ranked[i].run * h->problem->scenario_count);
    for (size_t start = 0; start < TT_MIN(h->own.count, h->most); start++) {
        char text[TT_GENE_TEXT_MAX];
        for (size_t i = 0; i < genes; i++)
            tt_csv_put_text(&out, tt_gene_cell(space, h->own.points + start * genes, i, text));
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status gather(const tt_legacy *legacy, const tt_experiment *experiment, heritage *h,
                        tt_error *error)
{
    TT_TRY(tt_experiment_problem(experiment, &h->problem, error));
    TT_TRY(read_if_there(legacy->earlier, "best.csv", &h->best, error));
    TT_TRY(read_if_there(legacy->earlier, "evaluations.csv", &h->rows, error));
    TT_TRY(tt_starts_read(experiment, h->problem, &h->own, error));
    return rank_runs(h, error);
}

static tt_status choose_budget(const tt_legacy *legacy, const heritage *h, int *budget,
                               tt_error *error)
{
    int total = legacy->budget;
    if (!total)
        TT_TRY(tt_note_int(legacy->earlier, "budget", 1, TT_BUDGET_MAX, &total, error));
    int spent = legacy->rows_hold && h->ranked_count ? (int)tt_csv_rows(h->rows) : 0;
    int fewest =
        TT_MAX(FEWEST_RUNS, 4 * h->problem->options->islands) * (int)h->problem->scenario_count;
    *budget = TT_MAX(total - spent, TT_MIN(total, fewest));
    if (spent)
        tt_inform(
            legacy->callbacks,
            "Its %d evaluations still hold, so the search goes on from their best with %d more. "
            "From now on --budget counts only these.",
            spent, *budget);
    else if (h->ranked_count)
        tt_inform(legacy->callbacks,
                  "Its evaluations would come out otherwise today, so the search starts again from "
                  "their best, with all of its budget of %d.",
                  *budget);
    return TT_OK;
}

static tt_status take_over(const tt_legacy *legacy, tt_folder *folder, const tt_experiment *old,
                           heritage *h, tt_experiment **made, tt_error *error)
{
    int budget = 0;
    TT_TRY(gather(legacy, old, h, error));
    TT_TRY(choose_budget(legacy, h, &budget, error));
    size_t runs = (size_t)budget / h->problem->scenario_count;
    h->most = runs / RUNS_A_START;
    char budget_text[TT_NAME_MAX], seed_text[TT_NAME_MAX];
    snprintf(budget_text, sizeof budget_text, "%d", budget);
    /* The same seed would try the same random sets again, which the earlier rows have answered. */
    snprintf(seed_text, sizeof seed_text, "%d",
             legacy->rows_hold ? h->problem->options->seed % INT_MAX + 1
                               : h->problem->options->seed);
    const tt_override changes[] = {{"optimizer.budget", budget_text},
                                   {"optimizer.seed", seed_text},
                                   {"optimizer.start", TT_STORED_STARTS}};
    bool has_starts = h->ranked_count > 0 && h->most > 0;
    if (has_starts) {
        TT_TRY(tt_directory_make(tt_folder_path(folder), "inputs", error));
        TT_TRY(tt_file_replace(tt_folder_path(folder), TT_STORED_STARTS, fill_starts, h, error));
    }
    TT_TRY(tt_folder_set(folder, "budget", budget_text, error));
    return tt_experiment_derive(old, changes, has_starts ? 3 : 2, old->origin, made, error);
}

tt_status tt_search_inherit(const tt_legacy *legacy, tt_folder *folder, tt_experiment **experiment,
                            tt_error *error)
{
    heritage h = {0};
    tt_experiment *made = NULL;
    tt_status status = take_over(legacy, folder, *experiment, &h, &made, error);
    tt_starts_clear(&h.own);
    free(h.ranked);
    tt_csv_destroy(h.rows);
    tt_csv_destroy(h.best);
    tt_problem_destroy(h.problem);
    if (status == TT_OK) {
        tt_experiment_destroy(*experiment);
        *experiment = made;
    }
    return status;
}

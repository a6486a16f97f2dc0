#include <stdlib.h>

#include "app/search/objective.h"
#include "app/search/problem.h"
#include "app/study/notes.h"
#include "app/study/sweep.h"
#include "common/file.h"

#define KEY(kind) (TT_FIRST_OWN_OPTION + (int)(kind))

static const struct argp_option options[] = {
    {"grid", KEY(TT_DESIGN_GRID), "KEY=V1,V2,...", 0,
     "Try these values; repeat it for every combination of several keys", 0},
    {"design", KEY(TT_DESIGN_FILE), "FILE.csv", 0,
     "Try the rows of a table whose header names the keys", 0},
    {"sample", KEY(TT_DESIGN_SAMPLE), "N", 0, "Try N sets spread evenly over the [search] ranges",
     0},
    {"sensitivity", KEY(TT_DESIGN_SENSITIVITY), "N", 0,
     "Estimate Sobol indices over the [search] ranges from N base samples, which for D keys are "
     "N * (D + 2) sets",
     0},
    {0},
};

static const char *const ONE_DESIGN =
    "a sweep takes one of --grid, --design, --sample and --sensitivity";

static bool is_given(const tt_design_request *request)
{
    return request->grid_count || request->file || request->count;
}

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    tt_design_request *request = own;
    tt_design_kind kind = (tt_design_kind)(key - TT_FIRST_OWN_OPTION);
    if (is_given(request) && (kind != TT_DESIGN_GRID || request->kind != TT_DESIGN_GRID))
        return TT_FAIL(error, TT_BAD_INPUT, "%s", ONE_DESIGN);
    request->kind = kind;
    if (kind == TT_DESIGN_SAMPLE || kind == TT_DESIGN_SENSITIVITY)
        return tt_option_int(value, kind == TT_DESIGN_SAMPLE ? 1 : 2, TT_DESIGN_SETS_MAX,
                             &request->count, error);
    if (request->grid_count == TT_GRID_KEYS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "a grid has at most %d keys", TT_GRID_KEYS_MAX);
    *(kind == TT_DESIGN_FILE ? &request->file : &request->grids[request->grid_count++]) = value;
    return TT_OK;
}

/* The design stays in memory until all is checked, since bad input must write nothing. */
typedef struct draft {
    char *text;
    size_t size, sets;
} draft;

static tt_status make_design(const tt_sweep *sweep, const tt_design_request *request, draft *draft,
                             tt_error *error)
{
    FILE *out = open_memstream(&draft->text, &draft->size);
    if (!out)
        return TT_FAIL_MEMORY(error);
    tt_status status =
        tt_design_write(request, sweep->experiment, sweep->problem, out, &draft->sets, error);
    bool broken = ferror(out);
    return (fclose(out) != 0 || broken) && status == TT_OK ? TT_FAIL_MEMORY(error) : status;
}

static tt_status copy_draft(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const draft *draft = context;
    fwrite(draft->text, 1, draft->size, file);
    return TT_OK;
}

static tt_status create(tt_sweep *sweep, const tt_arguments *arguments, draft *draft,
                        tt_error *error)
{
    const tt_design_request *request = arguments->own;
    if (!is_given(request))
        return TT_FAIL(error, TT_BAD_INPUT, "%s", ONE_DESIGN);
    TT_TRY(tt_experiment_load(arguments->operands[0], arguments->sets, &sweep->experiment, error));
    TT_TRY(tt_experiment_problem(sweep->experiment, &sweep->problem, error));
    TT_TRY(tt_objective_check_program(sweep->experiment, error));
    TT_TRY(make_design(sweep, request, draft, error));
    size_t seeds = (size_t)arguments->last_seed - arguments->first_seed + 1;
    if (draft->sets * seeds * sweep->problem->scenario_count > TT_BUDGET_MAX)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%zu sets on %zu seeds are more than the %d evaluations "
                       "that a sweep may have",
                       draft->sets, seeds, TT_BUDGET_MAX);

    char name[TT_PATH_MAX];
    snprintf(name, sizeof name, "%s-sweep", sweep->experiment->name);
    TT_TRY(tt_folder_create(arguments->out, name, "sweep", &sweep->folder, error));
    tt_folder *folder = sweep->folder;
    TT_TRY(tt_folder_store_experiment(folder, sweep->experiment, error));
    TT_TRY(tt_file_replace(tt_folder_path(folder), "design.csv", copy_draft, draft, error));
    TT_TRY(tt_folder_set(folder, "design", tt_design_names[request->kind], error));
    TT_TRY(tt_note_set_number(folder, "sets", (double)draft->sets, error));
    TT_TRY(tt_note_set_number(folder, "first_seed", arguments->first_seed, error));
    TT_TRY(tt_note_set_number(folder, "last_seed", arguments->last_seed, error));
    return tt_folder_save(folder, NULL, error);
}

/* A new sweep too runs from what its folder holds, so that a resumed one cannot differ. */
static tt_status carry_out(tt_sweep *sweep, tt_cluster *cluster, const tt_arguments *arguments,
                           tt_error *error)
{
    const char *path = tt_folder_path(sweep->folder);
    TT_TRY(tt_sweep_load(sweep, error));
    TT_TRY(tt_experiment_check_versions(sweep->experiment, error));
    fprintf(stderr, "Sweeping %zu parameter sets on %zu seed%s, into %s\n", sweep->sets,
            sweep->seeds, sweep->seeds == 1 ? " (--seeds 1-5 would give intervals)" : "s", path);
    tt_status status = tt_sweep_run(sweep, cluster, error);
    if (status == TT_OK)
        status = tt_sweep_summarise(sweep, error);
    TT_TRY(tt_note_ending(sweep->folder, cluster, status, error));
    if (!arguments->no_report) {
        TT_TRY(tt_sweep_report(sweep, NULL, error));
        fprintf(stderr, "Report: %s/report.html\n", path);
    }
    return tt_study_print(sweep->folder,
                          sweep->kind == TT_DESIGN_SENSITIVITY ? "sensitivity.csv" : "summary.csv",
                          error);
}

static tt_status lead_new(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    tt_sweep planned = {0};
    draft draft = {0};
    tt_status status = create(&planned, arguments, &draft, error);
    free(draft.text);
    tt_sweep sweep = {.folder = planned.folder};
    planned.folder = NULL;
    tt_sweep_clear(&planned);
    if (status == TT_OK)
        status = carry_out(&sweep, cluster, arguments, error);
    tt_sweep_clear(&sweep);
    return status;
}

static tt_status lead_old(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    if (arguments->budget || arguments->repeats)
        return TT_FAIL(error, TT_BAD_INPUT, "%s is a sweep, which has no budget and no repeats",
                       arguments->operands[0]);
    tt_sweep sweep = {0};
    TT_TRY(tt_folder_open(arguments->operands[0], &sweep.folder, error));
    tt_status status = carry_out(&sweep, cluster, arguments, error);
    tt_sweep_clear(&sweep);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead_new, arguments, error);
}

static tt_status resume(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead_old, arguments, error);
}

const tt_command tt_command_sweep = {
    .name = "sweep",
    .summary = "Run a grid, a table or a sample of parameter sets",
    .operands = "EXP.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help =
        "Runs every parameter set of a design on every seed, and reports how fitness depends on "
        "the parameters. Prints each set's mean scores as CSV, or with --sensitivity the indices.",
    .examples =
        "  termitune sweep royal-chamber --grid caste.builders.count=100,200,400 --seeds 1-5\n"
        "  termitune sweep runs/royal-chamber/best.ini --design sets.csv --seeds 1-10\n"
        "  mpirun termitune sweep royal-chamber --sensitivity 256",
    .shared = TT_OPTION_SET | TT_OPTION_SEEDS | TT_OPTION_OUT | TT_OPTION_NO_REPORT,
    .options = options,
    .own_size = sizeof(tt_design_request),
    .option = option,
    .run = run,
    .resume = resume,
};

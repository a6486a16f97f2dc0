#include <string.h>

#include "app/report/report.h"
#include "app/search/summary.h"
#include "app/search/tuning.h"
#include "app/search/words.h"
#include "common/file.h"

static tt_status report(const char *path, tt_error *error)
{
    TT_TRY(tt_report_write(path, NULL, error));
    fprintf(stderr, "Report: %s/report.html\n", path);
    return TT_OK;
}

static tt_status conclude(tt_cluster *cluster, tt_tuning *tuning, bool reporting, tt_error *error)
{
    const char *path = tt_folder_path(tt_tuning_folder(tuning));
    tt_status status = tt_tunings_run(cluster, &tuning, 1, error);
    if (status == TT_OK && reporting)
        status = tt_tuning_probe(tuning, error);
    tt_error ignored;
    if (status == TT_OK || status == TT_STOPPED)
        TT_TRY(tt_summary_print(path, status == TT_OK ? error : &ignored));
    if (status == TT_OK)
        return reporting ? report(path, error) : TT_OK;
    if (status != TT_BAD_INPUT) {
        tt_say("%s", error->message);
        error->message[0] = '\0';
        fputs("To go on: termitune resume ", stderr);
        tt_word_quote(path, stderr);
        putc('\n', stderr);
    }
    return status;
}

static tt_status load(const tt_arguments *arguments, tt_experiment **experiment, tt_error *error)
{
    TT_TRY(tt_experiment_load(arguments->operands[0], arguments->sets, experiment, error));
    if (arguments->seed_given)
        TT_TRY(tt_experiment_set_int(experiment, "optimizer.seed", arguments->first_seed, "--seed",
                                     error));
    if (arguments->budget)
        TT_TRY(tt_experiment_set_int(experiment, "optimizer.budget", arguments->budget, "--budget",
                                     error));
    return TT_OK;
}

static tt_status begin(tt_cluster *cluster, tt_tuning *tuning, bool reporting, tt_error *error)
{
    tt_folder *folder = tt_tuning_folder(tuning);
    if (!reporting) {
        TT_TRY(tt_folder_set(folder, "report", "no", error));
        TT_TRY(tt_folder_save(folder, NULL, error));
    }
    int ranks = tt_cluster_ranks(cluster);
    fprintf(stderr, "Searching %s with %s evaluations on %d rank%s, into %s\n",
            tt_folder_get(folder, "name"), tt_folder_get(folder, "budget"), ranks,
            ranks == 1 ? "" : "s", tt_folder_path(folder));
    return conclude(cluster, tuning, reporting, error);
}

static tt_status lead(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    tt_experiment *experiment = NULL;
    tt_tuning *tuning = NULL;
    tt_status status = load(arguments, &experiment, error);
    if (status == TT_OK)
        status = tt_tuning_create(cluster, experiment, arguments->out, &tuning, error);
    if (status == TT_OK)
        tt_tuning_warn(experiment);
    tt_experiment_destroy(experiment);
    if (status == TT_OK)
        status = begin(cluster, tuning, !arguments->no_report, error);
    tt_tuning_destroy(tuning);
    return status;
}

/* A comparison keeps its searches in searches/LABEL/REPEAT. */
static bool is_in_comparison(const char *path)
{
    char above[TT_PATH_MAX];
    tt_folder *folder = NULL;
    tt_error ignored;
    bool found = tt_path_join(path, "../../..", above, &ignored) == TT_OK &&
                 tt_folder_look(above, &folder, &ignored) == TT_OK &&
                 strcmp(tt_folder_get(folder, "command"), "compare") == 0;
    tt_folder_close(folder);
    return found;
}

static tt_status lead_resumed(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    if (arguments->repeats)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "--repeats is for a comparison, and %s holds one search",
                       arguments->operands[0]);
    if (arguments->budget && is_in_comparison(arguments->operands[0]))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s is part of a comparison, whose searches share one budget; give --budget "
                       "to `resume` of the comparison's folder",
                       arguments->operands[0]);
    tt_tuning *tuning = NULL;
    TT_TRY(tt_tuning_open(cluster, arguments->operands[0], arguments->budget, &tuning, error));
    /* --no-report holds until the search is finished; after that only the report is left to do. */
    const tt_folder *folder = tt_tuning_folder(tuning);
    bool declined = strcmp(tt_folder_get(folder, "report"), "no") == 0 &&
                    strcmp(tt_folder_get(folder, "state"), "finished") != 0;
    tt_status status = conclude(cluster, tuning, !declined && !arguments->no_report, error);
    tt_tuning_destroy(tuning);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead, arguments, error);
}

static tt_status resume(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead_resumed, arguments, error);
}

const tt_command tt_command_evolve = {
    .name = "evolve",
    .summary = "search for the parameters with the best fitness",
    .operands = "EXP.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help = "Searches the ranges in [search], measures the winner on seeds that the search never "
            "saw, and writes the results and a report to a folder, by default under runs/. Under "
            "mpirun every rank evaluates, and the results are the same for any number of ranks. "
            "The recommendation goes to standard output as CSV.",
    .examples = "  mpirun termitune evolve royal-chamber\n"
                "  termitune evolve wall.ini --budget 500 --seed 2 --out wall-2\n"
                "  termitune evolve wall.ini --set optimizer.algorithm=cmaes\n",
    .shared =
        TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_BUDGET | TT_OPTION_OUT | TT_OPTION_NO_REPORT,
    .run = run,
    .resume = resume,
};

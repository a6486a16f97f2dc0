#include <string.h>

#include "app/command.h"
#include "app/report/report.h"
#include "app/study/comparison.h"
#include "app/study/sweep.h"

enum { PDF = TT_FIRST_OWN_OPTION, NO_PICTURES };

static const struct argp_option options[] = {
    {"pdf", PDF, NULL, 0, "Draw each plot as PDF too", 0},
    {"no-pictures", NO_PICTURES, NULL, 0,
     "Leave out the pictures of structures, each of which costs a simulation", 0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    (void)value;
    (void)error;
    tt_report_options *chosen = own;
    *(key == PDF ? &chosen->pdf : &chosen->no_pictures) = true;
    return TT_OK;
}

static tt_status report_comparison(tt_comparison *comparison, const tt_report_options *chosen,
                                   tt_error *error)
{
    TT_TRY(tt_comparison_load(comparison, error));
    return tt_comparison_report(comparison, chosen, error);
}

static tt_status report(const char *path, const tt_report_options *chosen, tt_error *error)
{
    tt_folder *folder = NULL;
    TT_TRY(tt_folder_look(path, &folder, error));
    const char *command = tt_folder_get(folder, "command");
    tt_status status = TT_OK;
    if (strcmp(command, "compare") == 0) {
        tt_comparison comparison = {.folder = folder};
        status = report_comparison(&comparison, chosen, error);
        tt_comparison_clear(&comparison);
        return status;
    }
    if (strcmp(command, "sweep") == 0) {
        tt_sweep sweep = {.folder = folder};
        status = tt_sweep_load(&sweep, error);
        if (status == TT_OK)
            status = tt_sweep_report(&sweep, chosen, error);
        tt_sweep_clear(&sweep);
        return status;
    }
    status = strcmp(command, "evolve") == 0
                 ? tt_report_write(path, chosen, error)
                 : TT_FAIL(error, TT_BAD_INPUT, "%s was written by `%s`, which has no report", path,
                           command);
    tt_folder_close(folder);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    const char *path = arguments->operands[0];
    TT_TRY(report(path, arguments->own, error));
    fprintf(stderr, "Report: %s/report.html\n", path);
    return TT_OK;
}

const tt_command tt_command_report = {
    .name = "report",
    .summary = "Write a folder's report again",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .help = "Writes DIR/report.html and DIR/plots/ from the results of a search, a sweep or a "
            "comparison. The work may be finished, stopped or still running.",
    .examples = "  termitune report runs/royal-chamber\n"
                "  termitune report runs/royal-chamber --pdf",
    .shared = 0,
    .options = options,
    .own_size = sizeof(tt_report_options),
    .option = option,
    .run = run,
};

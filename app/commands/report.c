#include <stdio.h>

#include "app/command.h"
#include "app/progress.h"
#include "termitune/report/report.h"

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

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    const char *path = arguments->operands[0];
    tt_terminal terminal;
    tt_callbacks callbacks = tt_terminal_callbacks(&terminal);
    tt_report_options *chosen = arguments->own;
    chosen->size = sizeof *chosen;
    chosen->callbacks = &callbacks;
    TT_TRY(tt_report_write(path, chosen, error));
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

#include <stdio.h>

#include "app/command.h"
#include "app/figure_option.h"
#include "app/progress.h"
#include "termitune/report/report.h"

enum { PDF = TT_FIRST_OWN_OPTION, NO_PICTURES, FIGURE };

typedef struct report_options {
    tt_report_options report;
    tt_figure figure; /* Its size is 0 unless an option was given. */
} report_options;

static const struct argp_option options[] = {
    {"pdf", PDF, NULL, 0, "Draw each plot as PDF too", 0},
    {"no-pictures", NO_PICTURES, NULL, 0,
     "Leave out the pictures of structures, each of which costs a simulation", 0},
    TT_FIGURE_OPTION(FIGURE),
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    if (key == FIGURE)
        return tt_figure_option_take(&((report_options *)own)->figure, value, error);
    tt_report_options *chosen = &((report_options *)own)->report;
    *(key == PDF ? &chosen->pdf : &chosen->no_pictures) = true;
    return TT_OK;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    const char *path = arguments->operands[0];
    tt_terminal terminal;
    tt_callbacks callbacks = tt_terminal_callbacks(&terminal);
    report_options *own = arguments->own;
    tt_report_options *chosen = &own->report;
    chosen->figure = own->figure.size ? &own->figure : NULL;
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
    .help = "Writes DIR/report.html and DIR/plots/ from a folder of results. The work may be "
            "finished, stopped or still running.",
    .examples = "  termitune report runs/royal-chamber\n"
                "  termitune report runs/royal-chamber --pdf --figure azimuth=60",
    .shared = 0,
    .options = options,
    .own_size = sizeof(report_options),
    .option = option,
    .run = run,
};

#include <string.h>

#include "app/search/folder.h"

/* Only rank 0 can see the folder, so the ranks start before the command is known. */
static tt_status lead(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    (void)cluster;
    tt_folder *folder = NULL;
    TT_TRY(tt_folder_look(arguments->operands[0], &folder, error));
    const tt_command *command = tt_command_find(tt_folder_get(folder, "command"));
    bool resumable = command && command->resume;
    if (!resumable && strcmp(tt_folder_get(folder, "command"), "run") == 0)
        tt_error_set(error, "%s was written by `run`; `run --from` goes on from a world file",
                     arguments->operands[0]);
    else if (!resumable)
        tt_error_set(error, "%s was written by `%s`, which this version cannot resume",
                     arguments->operands[0], tt_folder_get(folder, "command"));
    tt_folder_close(folder);
    return resumable ? command->resume(arguments, error) : TT_BAD_INPUT;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead, arguments, error);
}

const tt_command tt_command_resume = {
    .name = "resume",
    .summary = "go on with a search, sweep or comparison",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .help = "Goes on with work that was stopped or killed, with the settings and inputs stored in "
            "its folder and on any number of ranks; the results are those of an unbroken run. "
            "--budget gives a search more evaluations in all, and --repeats a comparison more "
            "searches.",
    .examples = "  mpirun termitune resume runs/royal-chamber\n"
                "  termitune resume runs/royal-chamber --budget 4000\n",
    .shared = TT_OPTION_BUDGET | TT_OPTION_REPEATS | TT_OPTION_NO_REPORT,
    .run = run,
};

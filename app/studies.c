#include "app/studies.h"

#include <sched.h>
#include <stdlib.h>

#include "app/progress.h"
#include "app/signals.h"
#include "common/command_line.h"
#include "common/file.h"
#include "optimizer/mpi/launcher.h"
#include "study/kind.h"
#include "termitune/report/report.h"

tt_status tt_search_experiment_load(const tt_arguments *arguments, tt_experiment **experiment,
                                    tt_error *error)
{
    TT_TRY(tt_experiment_load(arguments->operands[0], arguments->sets, experiment, error));
    return tt_search_options_apply(arguments, experiment, error);
}

tt_status tt_search_options_apply(const tt_arguments *arguments, tt_experiment **experiment,
                                  tt_error *error)
{
    if (arguments->seed_given)
        TT_TRY(tt_experiment_set_int(experiment, "optimizer.seed", arguments->first_seed, "--seed",
                                     error));
    if (arguments->budget)
        TT_TRY(tt_experiment_set_int(experiment, "optimizer.budget", arguments->budget, "--budget",
                                     error));
    return TT_OK;
}

static tt_status print_summary(const tt_study *study, tt_error *error)
{
    char *text = NULL;
    TT_TRY(tt_report_summary(tt_study_path(study), &text, error));
    fputs(text, stderr);
    free(text);
    return TT_OK;
}

static tt_status print_answer(const tt_study *study, tt_error *error)
{
    if (!tt_study_answer(study))
        return TT_OK;
    char path[TT_PATH_MAX];
    char *bytes = NULL;
    size_t size = 0;
    TT_TRY(tt_path_join(tt_study_path(study), tt_study_answer(study), path, error));
    TT_TRY(tt_file_read(path, SIZE_MAX / 2, &bytes, &size, error));
    fwrite(bytes, 1, size, stdout);
    free(bytes);
    return TT_OK;
}

static tt_status write_report(const tt_study *study, tt_error *error)
{
    tt_report_options options = {.size = sizeof options,
                                 .callbacks = tt_cluster_callbacks(study->cluster)};
    TT_TRY(tt_report_write(tt_study_path(study), &options, error));
    fprintf(stderr, "Report: %s/report.html\n", tt_study_path(study));
    return TT_OK;
}

/* The answer comes last, since a reader such as `head` may end the program. */
static tt_status tell_success(const tt_study *study, bool reporting, tt_error *error)
{
    TT_TRY(print_summary(study, error));
    tt_status status = reporting ? write_report(study, error) : TT_OK;
    tt_error later;
    tt_status printed = print_answer(study, status == TT_OK ? error : &later);
    return status == TT_OK ? printed : status;
}

static void tell_how_to_go_on(const tt_study *study, tt_status status, tt_error *error)
{
    tt_error ignored;
    if (status == TT_STOPPED && print_summary(study, &ignored) == TT_OK)
        print_answer(study, &ignored);
    tt_say("%s", status == TT_STOPPED && tt_signalled() ? "stopped by a signal" : error->message);
    error->message[0] = '\0';
    fputs("To go on: termitune resume ", stderr);
    tt_shell_quote(tt_study_path(study), stderr);
    putc('\n', stderr);
}

static void tell_of_idle_cores(const tt_cluster *cluster, const tt_arguments *arguments)
{
    cpu_set_t cores;
    if (tt_cluster_ranks(cluster) == 1 && !arguments->jobs && !tt_launcher_find().joins &&
        sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1)
        fprintf(stderr, "This uses 1 of %d cores; --jobs %d uses all, with the same results\n",
                CPU_COUNT(&cores), CPU_COUNT(&cores));
}

static tt_status lead(tt_cluster *cluster, tt_study_maker *make, const tt_arguments *arguments,
                      tt_error *error)
{
    tt_study *study = NULL;
    TT_TRY(make(cluster, arguments, &study, error));
    tell_of_idle_cores(cluster, arguments);
    tt_status status = tt_study_run(study, error);
    if (status == TT_OK)
        status = tell_success(study, !arguments->no_report && !study->no_report, error);
    else if (status != TT_BAD_INPUT && !study->dead_end && tt_folder_exists(tt_study_path(study)))
        tell_how_to_go_on(study, status, error);
    tt_study_destroy(study);
    return status;
}

tt_status tt_study_main(tt_study_maker *make, const tt_arguments *arguments, tt_error *error)
{
    tt_signals_catch();
    tt_terminal terminal;
    tt_callbacks callbacks = tt_terminal_callbacks(&terminal);
    callbacks.cancelled = tt_signals_cancelled;
    tt_cluster_def def = {.size = sizeof def,
                          .callbacks = &callbacks,
                          .kernels = arguments->kernels,
                          .command_line = arguments->command_line,
                          .jobs = arguments->jobs};
    tt_cluster *cluster = NULL;
    TT_TRY(tt_cluster_create(&def, &cluster, error));
    tt_status status = tt_cluster_rank(cluster) == 0 ? lead(cluster, make, arguments, error)
                                                     : tt_cluster_serve(cluster, error);
    tt_cluster_destroy(cluster);
    return status;
}

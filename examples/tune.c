/* A program on libtermitune: a search for the swarm that roofs over its queen, with a report.
 *
 *     cc -O2 tune.c -o tune $(pkg-config --cflags --libs termitune) && ./tune royal-chamber tuned
 */
#include <stdio.h>
#include <stdlib.h>
#include <termitune.h>

int main(int argc, char **argv)
{
    if (argc < 3)
        return fputs("Usage: tune EXPERIMENT FOLDER [KEY=VALUE...]\n", stderr), TT_BAD_INPUT;
    tt_error error;
    tt_experiment *experiment = NULL;
    tt_cluster *cluster = NULL;
    tt_study *study = NULL;
    char *summary = NULL;
    bool failed = tt_experiment_load(argv[1], (const char *const *)argv + 3, &experiment, &error) ||
                  tt_cluster_create(NULL, &cluster, &error);
    tt_evolve_def def = {.size = sizeof def, .experiment = experiment, .out = argv[2]};
    if (!failed && tt_cluster_rank(cluster) > 0) /* under mpirun */
        failed = tt_cluster_serve(cluster, &error);
    else if (!failed)
        failed = tt_evolve_create(cluster, &def, &study, &error) || tt_study_run(study, &error) ||
                 tt_report_write(argv[2], NULL, &error) ||
                 tt_report_summary(argv[2], &summary, &error);
    if (failed)
        fprintf(stderr, "tune: %s\n", error.message);
    else if (summary)
        fputs(summary, stdout);
    free(summary);
    tt_study_destroy(study);
    tt_cluster_destroy(cluster);
    tt_experiment_destroy(experiment);
    return failed;
}

/* What the commands that run a study share. */
#ifndef TT_APP_STUDIES_H
#define TT_APP_STUDIES_H

#include "app/command.h"
#include "termitune/study/study.h"

typedef tt_status tt_study_maker(tt_cluster *cluster, const tt_arguments *arguments,
                                 tt_study **study, tt_error *error);

/* The whole of such a command, on every rank. Rank 0 makes the study, runs it, tells its outcome,
 * writes its report and prints its answer; the others evaluate. */
tt_status tt_study_main(tt_study_maker *make, const tt_arguments *arguments, tt_error *error);

/* The first operand with --set, --seed and --budget. The caller destroys it, after a failure too.
 */
tt_status tt_search_experiment_load(const tt_arguments *arguments, tt_experiment **experiment,
                                    tt_error *error);

/* Replaces the experiment by one with --seed and --budget. */
tt_status tt_search_options_apply(const tt_arguments *arguments, tt_experiment **experiment,
                                  tt_error *error);

#endif

/* One search with its folder: what `evolve` runs one of, and a comparison many of at once. */
#ifndef TT_STUDY_EVOLVE_TUNING_H
#define TT_STUDY_EVOLVE_TUNING_H

#include "study/folder.h"

typedef struct tt_tuning tt_tuning;

/* Refuses what tt_tuning_create would refuse of an experiment on any host, and writes nothing.
 * With `own_fitness`, which is a caller's function, no score needs a weight. */
tt_status tt_tuning_check(const tt_experiment *experiment, bool own_fitness, tt_error *error);

/* Says what the search would do that its author is unlikely to have meant. */
void tt_tuning_warn(const tt_cluster *cluster, const tt_experiment *experiment);

/* Makes the folder of an `evolve` (NULL for one under runs/). The search's seed and budget are the
 * experiment's optimizer.seed and optimizer.budget. The experiment is not needed afterwards. */
tt_status tt_tuning_create(tt_cluster *cluster, const tt_experiment *experiment, const char *path,
                           tt_tuning **tuning, tt_error *error);

/* Goes on with a folder, finished or not. `budget` raises the budget; 0 keeps it. */
tt_status tt_tuning_open(tt_cluster *cluster, const char *path, int budget, tt_tuning **tuning,
                         tt_error *error);

/* As tt_tuning_open, in the folder of another kind of study, which must outlive the search. */
tt_status tt_tuning_open_within(tt_cluster *cluster, tt_folder *folder, int budget,
                                tt_tuning **tuning, tt_error *error);

void tt_tuning_destroy(tt_tuning *tuning);

tt_folder *tt_tuning_folder(const tt_tuning *tuning);

/* Whether it has a recommendation, provisional or not. */
bool tt_tuning_has_answer(const tt_tuning *tuning);

/* Runs the searches at once, each through its race and validation, and writes their files; if they
 * are stopped, with a provisional recommendation. Read them with study/evolve/results.h. */
tt_status tt_tunings_run(tt_cluster *cluster, tt_tuning *const *tunings, size_t count,
                         tt_error *error);

/* After the search is finished: runs the evaluations that its report needs, into probes.csv. */
tt_status tt_tuning_probe(tt_tuning *tuning, tt_error *error);

#endif

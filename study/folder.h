/* A folder of results. Its folder.csv holds `key,value` notes: which command made it, so that
 * `resume` and `report` know, and whatever that command needs to go on. One process at a time may
 * write to it; the lock is the kernel's, so it ends with the process, however that ends.
 *
 * Notes that every folder has:
 *     command       `evolve`, `sweep`, ...
 *     command_line  what was typed, quoted for a shell, if a command made it
 *     fitness_from  `function` if a caller's function gave the fitness
 *     version       of the program
 *     state         `finished`, or else `unfinished`
 *     seconds, busy_seconds, ranks   wall time and time spent evaluating over all runs; the last
 *                                    run's ranks
 *     rank_seconds  each run's wall time times its ranks
 */
#ifndef TT_STUDY_FOLDER_H
#define TT_STUDY_FOLDER_H

#include <stdbool.h>

#include "formats/experiment/experiment.h"
#include "study/dispatch.h"

typedef struct tt_folder tt_folder;

/* Makes and locks `path`, or for NULL the first free of runs/NAME, runs/NAME-2 and so on. A folder
 * that holds anything is refused. It counts as a folder of results from the first tt_folder_save,
 * so store all that `resume` needs before that. */
tt_status tt_folder_create(const tt_cluster_def *setup, const char *path, const char *name,
                           const char *command, tt_folder **folder, tt_error *error);

/* Locks it, to go on with the work. Refuses one whose fitness came from elsewhere than it would
 * now. */
tt_status tt_folder_open(const tt_cluster_def *setup, const char *path, tt_folder **folder,
                         tt_error *error);

/* Takes no lock, for looking at work that may be running. */
tt_status tt_folder_look(const char *path, tt_folder **folder, tt_error *error);

void tt_folder_close(tt_folder *folder);

/* Whether `path` is a folder of results. */
bool tt_folder_exists(const char *path);

/* Whether some process is writing to a folder that we only look at. */
bool tt_folder_busy(const tt_folder *folder);

const char *tt_folder_path(const tt_folder *folder);

/* A note, or "" if there is none. */
const char *tt_folder_get(const tt_folder *folder, const char *key);

/* Sets a note, in memory until the next save. */
tt_status tt_folder_set(tt_folder *folder, const char *key, const char *value, tt_error *error);

/* Replaces folder.csv in one step. With a cluster, it first brings the notes of cost up to date. */
tt_status tt_folder_save(tt_folder *folder, const tt_cluster *cluster, tt_error *error);

/* Writes experiment.ini and inputs/, and notes the experiment's `name`. */
tt_status tt_folder_store_experiment(tt_folder *folder, const tt_experiment *experiment,
                                     tt_error *error);

/* Reads it back, with that name. It does not check the versions. */
tt_status tt_folder_load_experiment(const tt_folder *folder, tt_experiment **experiment,
                                    tt_error *error);

#endif

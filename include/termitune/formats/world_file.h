/** @file
 * World files: HDF5 in the VTKHDF 1.0 ImageData layout, with all that a trial needs to go on under
 * `/state`. The same state gives the same bytes. Every message starts with the path.
 */
#ifndef TT_FORMATS_WORLD_FILE_H
#define TT_FORMATS_WORLD_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../fitness/trial.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Rises when an older program could no longer read the files. */
enum { TT_WORLD_FORMAT = 1 };

/** The bytes of the file, which the caller frees. */
tt_status tt_world_encode(tt_trial *trial, uint8_t **bytes, size_t *size, tt_error *error);

/** Writes the trial as it stands. A failure leaves `path` as it was. */
tt_status tt_world_write(const char *path, tt_trial *trial, tt_error *error);

/** Puts a new trial of the same experiment into the stored state, its step and seed included.
 * Refuses a file without a state, or one whose size, pheromones or number of agents differ. */
tt_status tt_world_restore(const char *path, tt_trial *trial, tt_error *error);

/** Loads a file into a new trial, to be scored. A file with a state that fits the experiment is
 * restored, and `*has_history` is true. Of any other only the terrain, any first ground, those
 * pheromones that the experiment names and, if there are as many, the agents' positions are taken.
 */
tt_status tt_world_load(const char *path, tt_trial *trial, bool *has_history, tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
